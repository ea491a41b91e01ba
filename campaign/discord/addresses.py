"""A webhook's address. Only its numbers and its token are kept, so no user ever picks a host."""

import re
from dataclasses import dataclass, field

WEBHOOK_URL = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks"
    r"/(?P<number>[0-9]{1,20})/(?P<token>[A-Za-z0-9_-]{1,200})/?"
    r"(?:\?thread_id=(?P<thread>[0-9]{1,20}))?"
)


@dataclass(frozen=True)
class Address:
    number: str
    token: str = field(repr=False)
    thread: str = ""


def read_address(text: str) -> Address | None:
    """`None` unless all of the text is one of Discord's own HTTPS webhook addresses."""
    match = WEBHOOK_URL.fullmatch(text)
    return Address(**match.groupdict(default="")) if match else None
