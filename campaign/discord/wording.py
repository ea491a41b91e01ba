"""The players' wording of a line, in Discord's Markdown."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from campaign.journal.models import NOTE, Entry

MAX_LENGTH = 2000
MARKUP = re.compile(r"[\\*_~`|<>#+\[\]:@/-]|(?<=[0-9])\.")
"""What can begin emphasis, a heading, a list, a quote, a link, a mention or an emoji."""
CHARACTER = r"(?:\\.|[^\\])"
"""With its backslash. Its `length` is 2 at most, so 1,000 of them always fit."""
PART = re.compile(rf"{CHARACTER}{{1,999}}(?:\s|\Z)|{CHARACTER}{{1,1000}}", re.DOTALL)


def escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)


def length(text: str) -> int:
    """An emoji counts twice, which is safe however Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def parts_of(entry: Entry) -> list[str]:
    """Each fits in one message. Further lines are quoted, so that none can pass for a roll."""
    author = f"**{escaped(entry.author_name)}**: " if entry.kind == NOTE else ""
    lines = "\n> ".join(filter(str.strip, escaped(entry.public_text).splitlines()))
    small = (escaped(" ".join(each.split())) for each in _small_print(entry.public_detail))
    text = "\n-# ".join([author + lines, *filter(None, small)])
    parts = [text] if length(text) <= MAX_LENGTH else PART.findall(text)
    return [part.strip() for part in parts if not part.isspace()]


def _small_print(detail: object) -> Iterator[str]:
    """What players read under a line: the dice and cards, how the hurt stand, and the footnotes."""
    for step in _listed(detail, "steps", dict):
        if faces := " ".join(str(piece.get("face")) for piece in _listed(step, "pieces", dict)):
            label = " · ".join(str(step[key]) for key in ("by", "label") if step.get(key))
            words = f" ({step['words']})" if step.get("words") else ""
            yield f"{label}: {faces}{words}"
    for each in _listed(detail, "aftermath", dict):
        standing = [str(each.get("word")), *_listed(each, "conditions", str)]
        yield f"{each.get('name')}: {', '.join(standing)}"
    yield " ".join(_listed(detail, "notes", str))


def _listed(detail: object, key: str, kind: type) -> list[Any]:
    """A line that came in a campaign's file can hold anything."""
    values = detail.get(key) if isinstance(detail, Mapping) else None
    return [each for each in values if isinstance(each, kind)] if isinstance(values, list) else []
