"""What a vampire, a ghoul or a werewolf has beyond dots: generation, breed and form."""

import re

from campaign.transfer.drafts.sheet import SheetBuilder
from campaign.transfer.drafts.words import squashed
from campaign.transfer.foundry.nodes import Node, data_of

GENERATION = re.compile(r"(\d{1,2})(st|nd|rd|th)?", re.ASCII | re.IGNORECASE)
SHAPE = "shapeform"
"""The type of the items that hold forms, in the `PC` layout."""


def read_generation_and_breed(sheet: SheetBuilder, data: Node) -> None:
    """A value that the game has no place for is left unread, and so goes among the notes."""
    generation, breed = _biographical(data, "generation"), _biographical(data, "breed")
    number = GENERATION.fullmatch(str(generation.value).strip())
    if number and sheet.choose("generation", int(number[1])):
        generation.skip()
    if sheet.choose("breed", squashed(str(breed.value)[:200].rpartition(".")[2])):
        breed.skip()


def _biographical(data: Node, key: str) -> Node:
    return data[key] or data["bio"]["splatfields"][key]["value"]


def read_shapes(sheet: SheetBuilder, shapes: Node) -> None:
    for key, shape in shapes.items():
        if shape["isactive"].flag() and not sheet.choose("form", key):
            sheet.report.lost.append(f"Being in the shape {key[:40]}.")


def read_form_item(sheet: SheetBuilder, item: Node) -> bool:
    """Whether it is one of the game's forms, or a bonus of one, which the form here gives."""
    data = data_of(item)
    if item["type"].value == "Bonus":
        return sheet.admits("form", data["parentid"].value)
    if data["type"].word() != SHAPE:
        return False
    form = data["label"].word() or item["name"].word()
    if sheet.admits("form", form) and data["isactive"].flag():
        sheet.choose("form", form)
    return sheet.admits("form", form)
