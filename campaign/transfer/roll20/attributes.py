"""A Roll20 character's flat list of attributes, which remembers what has been read."""

import re
from collections.abc import Iterable, Iterator

from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.words import one_line
from campaign.transfer.foundry.nodes import Node
from campaign.ui.errors import Refused

MAX_ATTRIBUTES = 3000
ROW = re.compile(r"repeating_([^_]{1,40})_([^_]{1,40})_(.{1,60})")
TICKED = ("1", "on", "true")


class Attributes:
    """Names are in lower case. One that is absent has never been touched."""

    def __init__(self, listed: Node, report: ImportReport) -> None:
        if len(entries := list(listed.elements())) > MAX_ATTRIBUTES:
            raise Refused(f"The character has more than {MAX_ATTRIBUTES:,} attributes.")
        self._report = report
        self._values: dict[str, object] = {}
        self._read: set[str] = set()
        for entry in entries:
            name = one_line(str(entry["name"].value)[:200]).casefold()
            for key, node in ((name, entry["current"]), (f"{name}_max", entry["max"])):
                if node.value in (None, ""):
                    continue
                if self._values.setdefault(key, node.value) != node.value:
                    report.lost.append(f"A second {key:.60} of “{node.value!s:.40}”.")

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def __getitem__(self, name: str) -> Node:
        self._read.add(name)
        return Node(self._values.get(name), self._report, (name,))

    def has_any(self, names: Iterable[str]) -> bool:
        return not self._values.keys().isdisjoint(names)

    def number(self, name: str, untouched: int) -> int:
        return self[name].number() if name in self else untouched

    def is_ticked(self, name: str) -> bool:
        return str(self[name].value).lower() in TICKED

    def count_ticked(self, series: str, boxes: int) -> int:
        return sum(self.is_ticked(f"{series}_box{number}") for number in range(1, boxes + 1))

    def rows(self, section: str) -> list[str]:
        """The start of the names in each row of a repeating section."""
        found = filter(None, map(ROW.fullmatch, self._values))
        rows = (f"repeating_{section}_{each[2]}_" for each in found if each[1] == section)
        return list(dict.fromkeys(rows))

    def unread(self) -> Iterator[tuple[str, Node]]:
        for name in [each for each in self._values if each not in self._read]:
            if node := self[name]:
                yield name, node
