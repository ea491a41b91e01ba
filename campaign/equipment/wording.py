"""Names and notes in one form, however they were typed, so that they can be compared."""

import re
import unicodedata

INVISIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff]")


def tidy_name(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(INVISIBLE.sub("", text).split()))


def tidy_notes(text: str) -> str:
    lines = INVISIBLE.sub("", text).splitlines()
    return unicodedata.normalize("NFC", "\n".join(lines).strip())


def folded(name: str) -> str:
    """Two names are the same name if this is the same."""
    return tidy_name(name).replace("’", "'").casefold()
