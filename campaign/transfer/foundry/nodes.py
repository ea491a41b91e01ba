"""Read JSON whose shape differs between versions, and remember which values have been read."""

import re
from collections.abc import Container, Iterator

from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.words import TAG, one_line, plain_text, squashed
from campaign.transfer.foundry.labels import translated
from campaign.ui.errors import Refused

MAX_ITEMS = 500
MAX_TEXT_LENGTH = 20_000
WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,9})(\.0*)?\s*", re.ASCII)
EMPTY: tuple[object, ...] = (None, False, "", "0", [], {})
# Wherever they are, these hold Foundry's own records, or figures that it works out from others.
BOOKKEEPING = {
    *("id", "parentid", "itemuuid", "version", "created", "iscreated", "settings", "image"),
    *("type", "label", "game", "era", "group", "groupname", "sort", "order", "max", "total"),
    *("roll", "rollable", "isrollable", "visible", "isvisible", "isfavorited", "isremovable"),
    *("alwaysspeciality", "isweapon", "ismeleeweapon", "israngedeweapon", "isequipped"),
}
WORKED_OUT = {"final", "raw", "isModified"}
"""The same, in the `mta` system."""

Path = tuple[str, ...]


class Node:
    """A place in the file. Whatever is missing, or of the wrong type, reads as empty."""

    def __init__(
        self, value: object, report: ImportReport, path: Path = (), read: set[Path] | None = None
    ) -> None:
        self.value, self.report, self.path = value, report, path
        self._read = set() if read is None else read

    def __getitem__(self, key: str) -> "Node":
        value = self.value.get(key) if isinstance(self.value, dict) else None
        return Node(value, self.report, (*self.path, key), self._read)

    def __bool__(self) -> bool:
        return self.value not in EMPTY

    def __contains__(self, key: str) -> bool:
        return isinstance(self.value, dict) and key in self.value

    def items(self) -> Iterator[tuple[str, "Node"]]:
        for key in self.value if isinstance(self.value, dict) else ():
            yield key, self[key]

    def elements(self) -> Iterator["Node"]:
        self.skip()
        for number, value in enumerate(self.value if isinstance(self.value, list) else (), 1):
            yield Node(value, self.report, (*self.path, str(number)), self._read)

    def either(self, key: str, older_key: str) -> "Node":
        """An upgraded actor keeps the older key, with a value that is out of date."""
        if key not in self:
            return self[older_key]
        self.skip(older_key)
        return self[key]

    def skip(self, *keys: str) -> None:
        """Count these keys as read, or with none this whole place."""
        self._read.update([(*self.path, key) for key in keys] or [self.path])

    def unread(self, ignoring: Container[str] = BOOKKEEPING) -> Iterator["Node"]:
        """Each value here that says something, and that nothing has read."""
        if self.path in self._read:
            return
        if not isinstance(self.value, dict):
            yield from [self] if self else []
        for key, child in self.items():
            if key not in ignoring:
                yield from child.unread(ignoring)

    def flag(self) -> bool:
        self.skip()
        return self.value in (True, "true")

    def number(self) -> int:
        self.skip()
        if not self:
            return 0
        if match := WHOLE_NUMBER.fullmatch(str(self.value).replace("−", "-")):
            return int(match[1])
        self.report.lost.append(f"{self.place()}: “{self.value!s:.40}” is not a whole number.")
        return 0

    def word(self) -> str:
        """An id, or the last part of a translation key such as `wod.abilities.talent`."""
        return squashed(self._string()[:200].rpartition(".")[2])

    def line(self, length: int = 60) -> str:
        text = translated(one_line(self._string()[:MAX_TEXT_LENGTH]))
        if len(text) > length:
            self.report.lost.append(f"The end of “{text[:length]}…”.")
        return text[:length].strip()

    def prose(self) -> str:
        if len(text := self._string()) > MAX_TEXT_LENGTH:
            self.report.lost.append(f"{self.place()}: all after {MAX_TEXT_LENGTH:,} characters.")
        return translated(plain_text(text[:MAX_TEXT_LENGTH]))

    def place(self, start: int = 0) -> str:
        """Where this is, for a message."""
        keys = [key for key in self.path[start:] if key not in ("system", "data")]
        return one_line(" › ".join(keys))[:80]

    def describe(self, start: int = 0) -> str:
        if self.value is True or isinstance(self.value, list):
            return self.place(start)
        text = translated(one_line(TAG.sub("", f"{self.value!s:.200}")))
        return f"{self.place(start)} “{text:.40}”"

    def _string(self) -> str:
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            return ""
        self.skip()
        return str(self.value)


def data_of(document: Node) -> Node:
    """An actor's or an item's own fields. Foundry called them `data` before its version 10."""
    return document["system"] or document["data"]


def items_of(actor: Node) -> list[Node]:
    """Each item's messages start with its name."""
    items = actor["items"].value
    if not isinstance(items, list):
        return []
    if len(items) > MAX_ITEMS:
        raise Refused(f"The actor has more than {MAX_ITEMS} items.")
    names = (Node(each, ImportReport())["name"].line() or "Unnamed" for each in items)
    return [Node(each, actor.report, (name,)) for each, name in zip(items, names, strict=True)]
