"""Tell what a file or a paste holds, and make character files of it."""

import re

from campaign.equipment.lists.encodings import decode
from campaign.equipment.lists.tables import UnreadableList
from campaign.transfer import editions
from campaign.transfer.documents import Converted, read_small_file
from campaign.transfer.foundry import actors, mta
from campaign.transfer.json_stream import COMPRESSED
from campaign.transfer.roll20 import characters as roll20
from campaign.transfer.statblocks import reader as statblocks
from campaign.ui.errors import Refused
from rules.schema import Json
from rules.system import RuleSystem

JSON_START = re.compile(r'\s*(\{(?![{|])|\[\s*([\[{"\]]|\d+\s*[,\]]\s*($|\d)))')
JSON_KEY = re.compile(r'\{\s*"\w+"\s*:')
"""JSON after a comment is not valid, but neither is it a stat block."""
HEAD_LENGTH = 500
FENCE = re.compile(rb"\s*```\w*\s(.*)```\s*", re.DOTALL)
"""Chat programs put this around what is copied from them."""
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "rich text", b"\xd0\xcf\x11\xe0": "a Word document"}
WORD_PROCESSORS = re.compile(rb"PK\x03\x04.{26}(\[Content_Types]|mimetype|_rels/|word/)", re.DOTALL)


def sources(system: RuleSystem) -> list[str]:
    """What this game imports, in words."""
    read = {
        "a Throwdown character": True,
        "a Foundry VTT actor (WoD20)": actors.fits(system),
        "a Foundry VTT actor (Chronicles of Darkness)": mta.fits(system),
        "a Roll20 character": mta.fits(system),
        "stat blocks as plain text": statblocks.fits(system),
    }
    return [source for source, fits in read.items() if fits]


def read(
    system: RuleSystem, data: bytes, *, keep_printed: bool = False
) -> tuple[list[Converted], str]:
    """The characters, and the text if they were stat blocks."""
    data = fenced[1] if (fenced := FENCE.fullmatch(data)) else data
    if (text := _text_of(data)) is None:
        return [_read_json(system, data)], ""
    return _read_text(system, text, keep_printed), text


def _text_of(data: bytes) -> str | None:
    """A file's text, or `None` if it is to be read as JSON."""
    sorts = (name for start, name in DOCUMENTS.items() if data.startswith(start))
    if sort := next(sorts, "a word processor's document" if WORD_PROCESSORS.match(data) else ""):
        raise Refused(f"That file is {sort}. Open it, copy the stat blocks, and paste them here.")
    if data.startswith(COMPRESSED):
        return None
    try:
        # A PDF viewer gives a null for a glyph that it cannot name. UTF-16 has far more.
        text = decode(data.replace(b"\0", b"") if data.count(0) < len(data) / 100 else data)
    except UnreadableList:
        raise Refused("The file is not JSON or plain text. Save it as UTF-8 text.") from None
    return None if JSON_START.match(text) or JSON_KEY.search(text, 0, HEAD_LENGTH) else text


def _read_text(system: RuleSystem, text: str, keep_printed: bool) -> list[Converted]:
    if not statblocks.fits(system):
        raise Refused(f"That is not JSON, and {system.name} has no stat blocks to read.")
    if not (found := statblocks.convert(system, text, keep_printed=keep_printed)):
        raise Refused(
            "That is not JSON, and no stat block was found in it. A block needs a line such as "
            "“Attributes: Strength 3, Dexterity 2” or “Dice Pools: Brawl 5”."
        )
    return found


def _read_json(system: RuleSystem, data: bytes) -> Converted:
    document: Json = read_small_file(data)
    if roll20.is_roll20(document):
        return roll20.convert(system, document)
    if mta.is_mta(document):
        return mta.convert(system, document)
    if actors.is_foundry(document):
        return actors.convert(system, document)
    if editions.is_earlier(system, document):
        return editions.convert(system, document)
    return Converted(document, [], [])
