"""An actor's clan, story, money and the like, as a sheet's details or as lines of its notes."""

from collections.abc import Iterator

from campaign.transfer.drafts.sheet import SheetBuilder
from campaign.transfer.foundry.labels import title
from campaign.transfer.foundry.nodes import Node

# Where the fields are: for a mage's focus, and in the `PC` layout.
SECTIONS = ("focus", "bio")
DETAILS = {"sect": "tradition"}
"""Our names, where they differ. A vampire has no tradition, so their sect stays a note."""


def read_biography(sheet: SheetBuilder, data: Node) -> str:
    """Takes every plain field that nothing else has read, since each type of actor has its own."""
    lines = []
    for key, node in _fields(data):
        if any(node.unread()):
            is_custom = node.value == "custom" and data["custom"][key]
            node.skip()
            text = (data["custom"][key] if is_custom else node).prose()
            if text and not sheet.name(DETAILS.get(key, key), text):
                lines.append(f"{title(key)}: {text}")
    data.skip("custom")
    return "\n".join(lines + _money(data["money"]) + _money(data["gear"]["money"]))


def _fields(data: Node) -> Iterator[tuple[str, Node]]:
    fields = [
        pair for holder in (data, *map(data.__getitem__, SECTIONS)) for pair in holder.items()
    ]
    fields += [(key, field["value"]) for key, field in _splat_fields(data)]
    fields += [("gear", data["gear"]["notes"]), ("rank", data["renown"]["rank"])]
    if data["settings"]["variant"].value != "general":
        fields.append(("variant", data["settings"]["variant"]))
    for key, node in fields:
        if type(node.value) in (str, int, float):
            yield key, node


def _splat_fields(data: Node) -> Iterator[tuple[str, Node]]:
    for key, field in data["bio"]["splatfields"].items():
        field.skip("listdata")
        yield key, field


def _money(money: Node) -> list[str]:
    places = {"carried": "Money carried", "bank": "Money in the bank"}
    return [f"{label}: {money[key].line()}" for key, label in places.items() if money[key]]
