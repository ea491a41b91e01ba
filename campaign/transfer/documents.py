"""The JSON files that characters and campaigns travel in."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError

from campaign.equipment.lists.encodings import decode
from campaign.equipment.lists.tables import MEGABYTE
from campaign.ui.errors import Refused
from rules import registry
from rules.errors import InputError
from rules.schema import Json
from rules.system import RuleSystem

VERSION = 1
CHARACTER = "throwdown-character"
CAMPAIGN = "throwdown-campaign"
MOST_CHARACTER_BYTES = 5 * MEGABYTE
MOST_CAMPAIGN_BYTES = 200 * MEGABYTE
DEEPEST = 30
LARGEST = 2**63


def envelope(format: str, system: RuleSystem) -> Json:
    return {"format": format, "version": VERSION, "system": system.key}


def parse(data: bytes, most: int) -> Json:
    """A JSON object that any database can store."""
    if len(data) > most:
        raise Refused(f"The file is larger than {most // MEGABYTE} MB.")
    try:
        document = json.loads(decode(data))
    except json.JSONDecodeError as error:
        raise Refused(
            f"The file is cut short, or is not JSON (line {error.lineno}, column {error.colno})."
        ) from None
    except (ValueError, RecursionError):
        raise Refused("The file is nested too deeply, or holds a number far too long.") from None
    if not isinstance(document, dict):
        raise Refused("The file holds no character and no campaign.")
    _check_storable(document)
    return document


def _check_storable(document: Json) -> None:
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        deeper: list[Any] = []
        texts = []
        for value in level:
            if isinstance(value, str):
                texts.append(value)
            elif isinstance(value, dict):
                texts += value
                deeper += value.values()
            elif isinstance(value, list):
                deeper += value
            elif value is not None and not abs(value) < LARGEST:
                raise Refused("The file holds a number that is too large, or is not a number.")
        text = "".join(texts)
        if "\0" in text or text.encode(errors="replace").decode() != text:
            raise Refused("The file holds characters that are not text.")
        level = deeper
    if level:
        raise Refused("The file is nested too deeply.")


def open_envelope(document: Json, format: str) -> RuleSystem:
    """The system that the file is for, once its format and version are known to be readable."""
    what = format.rpartition("-")[2]
    if document.get("format") != format:
        others = {CHARACTER: "It holds one character.", CAMPAIGN: "It holds a whole campaign."}
        hint = others.get(str(document.get("format")), "")
        raise Refused(f"This is not a Throwdown {what} file. {hint}".strip())
    if type(version := document.get("version")) is not int or version < 1:
        raise Refused("The file does not say which version it is.")
    if version > VERSION:
        raise Refused(f"The file is from a newer Throwdown (version {version}). Upgrade this one.")
    with blaming("the file"):
        return registry.system(document.get("system"))


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turn a failed check into a refusal that says where in the file it was."""
    try:
        yield
    except InputError as error:
        raise Refused(f"In {place}: {str(error).rstrip('.')}.") from None
    except ValidationError as error:
        raise Refused(f"In {place}: {error.messages[0].rstrip('.')}.") from None


def list_in(holder: Json, key: str) -> list[Any]:
    found = holder.get(key)
    if not isinstance(found, list):
        raise Refused(f"The file has no list of {key}.")
    return found
