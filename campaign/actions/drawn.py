"""The note that an action form carries, so that its options are only drawn when they must be."""

import zlib
from typing import NamedTuple

from django.http import QueryDict


class DrawnFor(NamedTuple):
    """What the options on a page were drawn for. They are drawn again when any of it changes."""

    action: str = ""
    place: str = ""
    """A digest of the target, and of what the scene says about them."""
    rest: str = ""
    nonce: str = ""

    @classmethod
    def read(cls, data: QueryDict) -> "DrawnFor":
        parts = str(data.get("drawn", "")).split(".")
        is_sound = len(parts) == len(cls._fields) and parts[-1].isalnum()
        return cls(*parts) if is_sound else cls()

    def __str__(self) -> str:
        return ".".join(self)


def digest(*parts: object) -> str:
    return f"{zlib.crc32(repr(parts).encode()):x}"
