"""Markup that is drawn once, and then found again by the values that it was drawn from.

Nothing here goes stale or reaches the wrong person: to get a piece of markup, a caller must
already hold everything that is in it.
"""

from collections import OrderedDict
from collections.abc import Callable
from hashlib import blake2b
from threading import Lock
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.ui.tokens import with_tokens

MOST_PIECES = 20_000
LONGEST_PIECE = 20_000

# The one that was used longest ago comes first.
_pieces: OrderedDict[bytes, SafeString] = OrderedDict()
_lock = Lock()


def drawn_once(values: object, draw: Callable[[], str]) -> SafeString:
    """What `draw` gives. It must depend only on `values`, whose `repr` must show all of them.

    Text, numbers, JSON, named tuples and dataclasses will do. Model instances will not.
    """
    key = blake2b(repr(values).encode(), digest_size=16).digest()
    if (piece := _pieces.get(key)) is None:
        piece = SafeString(draw())
    if len(piece) <= LONGEST_PIECE:
        with _lock:
            _pieces[key] = piece
            _pieces.move_to_end(key)
            if len(_pieces) > MOST_PIECES:
                _pieces.popitem(last=False)
    return piece


def render_once(request: HttpRequest | None, template: str, /, **values: Any) -> SafeString:
    """A template that is given these values and nothing else. The request is for forms' tokens."""
    html = drawn_once((template, values), lambda: render_to_string(template, values))
    return with_tokens(request, html)
