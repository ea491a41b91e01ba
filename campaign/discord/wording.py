"""The players' wording of a line, in Discord's Markdown."""

import re
from collections.abc import Iterator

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
    """Each fits in one message."""
    author = f"**{escaped(entry.author_name)}**: " if entry.kind == NOTE else ""
    text = "\n".join([author + escaped(entry.public_text), *_rolls(entry)])
    parts = [text] if length(text) <= MAX_LENGTH else PART.findall(text)
    return [part.strip() for part in parts if not part.isspace()]


def _rolls(entry: Entry) -> Iterator[str]:
    """The dice and cards that players are shown, as small print."""
    for step in entry.public_detail.get("steps", ()):
        if faces := " ".join(str(piece["face"]) for piece in step.get("pieces", ())):
            label = " · ".join(filter(None, (step.get("by"), step.get("label"))))
            words = f" ({step['words']})" if step.get("words") else ""
            yield "-# " + escaped(f"{label}: {faces}{words}")
