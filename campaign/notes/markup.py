"""A note's Markdown. HTML in it stays text, and it shows only the campaign's own images.

The text names an image by the start of its digest, as in `![A map](image:3fa9c1d2e4b7)`. Unlike an
id, that is the same wherever the campaign is imported.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

KEY_LENGTH = 12
OWN_IMAGE = re.compile(rf"image:([0-9a-f]{{{KEY_LENGTH}}})")
SAFE_ADDRESS = re.compile(r"https?://|mailto:|/|#", re.IGNORECASE)
MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
MARKDOWN.enable(["table", "strikethrough"])
# A link defined once and used often could turn a note into hundreds of megabytes of HTML.
MARKDOWN.disable("reference")


class ShownImage(NamedTuple):
    key: str
    url: str
    width: int
    height: int


def image_markup(digest: str) -> str:
    return f"![](image:{digest[:KEY_LENGTH]})"


def image_keys(text: str) -> set[str]:
    """Of the images that the text shows. One that is only quoted, as in code, is not shown."""
    tokens = _inline(MARKDOWN.parse(text))
    return {key for token in tokens if token.type == "image" and (key := _key_of(token))}


@lru_cache(maxsize=64)
def to_html(text: str, images: tuple[ShownImage, ...] = ()) -> SafeString:
    """Cached, because an open note is drawn again whenever anything in its campaign changes."""
    tokens, by_key = MARKDOWN.parse(text), {each.key: each for each in images}
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # The title is the page's h1.
        elif token.type in ("table_open", "fence", "code_block"):
            token.attrSet("tabindex", "0")  # They scroll sideways on a phone.
        elif token.children:
            token.children = [new for each in token.children for new in _made_safe(each, by_key)]
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def to_plain(text: str) -> str:
    """Its words on one line, without their marks."""
    blocks = ([each] if each.children is None else each.children for each in MARKDOWN.parse(text))
    joined = " ".join("".join(map(_words_of, block)) for block in blocks)
    return " ".join(joined.split())


def _words_of(token: Token) -> str:
    return " " if token.type.endswith("break") else token.content


def _inline(tokens: list[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


def _key_of(image: Token) -> str:
    found = OWN_IMAGE.fullmatch(str(image.attrs["src"]))
    return found[1] if found else ""


def _made_safe(token: Token, images: dict[str, ShownImage]) -> list[Token]:
    if token.type == "link_open":
        return [_link(str(token.attrs["href"]))]
    if token.type != "image":
        return [token]
    if image := images.get(_key_of(token)):
        token.attrs |= {"src": image.url, "width": image.width, "height": image.height}
        return [token]
    # Loading another site's image would tell that site who is reading.
    address = str(token.attrs["src"])
    label = Token("text", "", 0, content=token.content or address)
    return [_link(address), label, Token("link_close", "a", -1)]


def _link(address: str) -> Token:
    """With any other kind of address it leads nowhere."""
    link = Token("link_open", "a", 1)
    if SAFE_ADDRESS.match(address):
        link.attrs = {"href": address, "rel": "noreferrer"}
    return link
