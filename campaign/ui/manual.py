"""The manual: the Markdown pages under docs/, served by the app so that they work offline."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

PAGE_LINK = re.compile(r"(?:\./)?([\w-]+)\.md(#.*)?")
LEADS_SOMEWHERE = re.compile(r"#|/|https?:|mailto:")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
FOR_PLAYING = (
    "campaigns",
    "sheets",
    "playing",
    "table",
    "maps",
    "preparing",
    "moving",
    "simulations",
    "equipment",
    "powers",
    "own-powers",
    "battlefield",
)
FOR_HOSTS_AND_DEVELOPERS = ("hosting", "api", "architecture", "interface", "new-system", "figures")


class Page(NamedTuple):
    key: str
    title: str
    path: Path


@cache
def pages() -> Mapping[str, Page]:
    found = (Page(path.stem, _title(path), path) for path in (settings.ROOT / "docs").glob("*.md"))
    return {page.key: page for page in sorted(found, key=_place)}


def _place(page: Page) -> tuple[int, str]:
    """Playing comes first and developing last, with each game's own page in between."""
    order = (*FOR_PLAYING, "", *FOR_HOSTS_AND_DEVELOPERS)
    return order.index(page.key if page.key in order else ""), page.title


def _title(path: Path) -> str:
    heading = re.search(r"^# (.+)", path.read_text("utf-8"), re.MULTILINE)
    return heading[1].replace("`", "") if heading else path.stem


def to_html(text: str) -> SafeString:
    tokens = MARKDOWN.parse(text)
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", slugify(tokens[at + 1].content))
        elif token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # They scroll sideways on a phone.
        for child in token.children or ():
            if child.type == "link_open":
                _relink(child)
    return SafeString(MARKDOWN.renderer.render(tokens, MARKDOWN.options, {}))


def _relink(link: Token) -> None:
    """Point a link at the served page. One to a source file has nowhere to go, and becomes text."""
    href = str(link.attrs["href"])
    if (target := PAGE_LINK.fullmatch(href)) and target[1] in pages():
        link.attrSet("href", reverse("manual", args=[target[1]]) + (target[2] or ""))
    elif not LEADS_SOMEWHERE.match(href):
        del link.attrs["href"]


@cache
def _body(page: Page) -> SafeString:
    return to_html(page.path.read_text("utf-8"))


@require_safe
def show_contents(request: HttpRequest) -> HttpResponse:
    return render(request, "ui/manual.html", {"pages": pages().values()})


@require_safe
def show_page(request: HttpRequest, page: str) -> HttpResponse:
    if (found := pages().get(page)) is None:
        raise Http404
    context = {"pages": pages().values(), "page": found, "body": _body(found)}
    return render(request, "ui/manual.html", context)
