"""The JSON files for characters and campaigns."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from campaign.equipment.lists.encodings import decode
from campaign.equipment.lists.tables import MEGABYTE
from campaign.transfer import upgrades
from campaign.transfer.json_stream import NotUnicode, StreamedList, read_object
from campaign.transfer.upgrades import Document
from campaign.ui.errors import Refused
from rules import registry
from rules.errors import InputError
from rules.schema import Json
from rules.system import RuleSystem

CHARACTER = "throwdown-character"
CAMPAIGN = "throwdown-campaign"
MAX_CHARACTER_BYTES = 5 * MEGABYTE
MAX_CAMPAIGN_BYTES = 200 * MEGABYTE
MAX_CAUSE_LENGTH = 300


class Converted(NamedTuple):
    """A character's file, made from another program's or another game's."""

    document: Json
    changed: list[str]
    """How one edition's figures were read as the other's."""
    lost: list[str]
    unread: Sequence[str] = ()
    """What was not understood. It is in the character's notes."""
    differs: Sequence[str] = ()
    """Where a figure that the source prints is not the one worked out here."""


def envelope(format: str, system: RuleSystem) -> Json:
    return {"format": format, "version": upgrades.VERSION, "system": system.key}


def read_small_file(data: bytes) -> Json:
    """A character's file, or a Foundry actor's."""
    try:
        return read_object(BytesIO(data))
    except NotUnicode:
        return read_object(BytesIO(decode(data).encode()))


def open_envelope(document: Document, format: str) -> RuleSystem:
    """The system that the file is for, once its format and version are known to be readable."""
    what = format.rpartition("-")[2]
    if document.get("format") != format:
        others = {CHARACTER: "It holds one character.", CAMPAIGN: "It holds a whole campaign."}
        hint = others.get(str(document.get("format")), "")
        raise Refused(f"This is not a Throwdown {what} file. {hint}".strip())
    if type(version := document.get("version")) is not int or version < 1:
        raise Refused("The file does not say which version it is.")
    if version > upgrades.VERSION:
        raise Refused(f"The file is from a newer Throwdown (version {version}). Upgrade this one.")
    with blaming("the file"):
        return registry.system(document.get("system"))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turn a failed check into a refusal that says where in the file it was."""
    try:
        yield
    except InputError as error:
        raise Refused(f"In {place}: {str(error)[:MAX_CAUSE_LENGTH].rstrip('.')}.") from None
    except ValidationError as error:
        raise Refused(f"In {place}: {error.messages[0][:MAX_CAUSE_LENGTH].rstrip('.')}.") from None


def batches_in(document: Document, key: str) -> Iterable[list[Any]]:
    """One of the file's lists, a part at a time."""
    found = document.get(key)
    if isinstance(found, StreamedList):
        return found.batches()
    if isinstance(found, list):
        return [found]
    raise Refused(f"The file has no list of {key}.")
