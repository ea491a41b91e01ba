"""Cut the lines at their labels, and say what each piece is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from campaign.transfer.drafts.words import squashed
from campaign.transfer.statblocks import tables
from campaign.transfer.statblocks.labels import LabelRole, Vocabulary
from campaign.transfer.statblocks.ratings import PrintedRating, read_ratings
from campaign.transfer.statblocks.text import DOT

OTHER_LABEL = re.compile(r"([A-Z][\w'’/&.-]{0,24}(?: [\w'’/&.-]{1,24}){0,3}) ?:(?!//)")
NUMBERS = re.compile(
    rf"[-+]?(?:{DOT}+|\d{{1,3}}(?: ?/ ?\d{{1,3}})?)(?!\w)(?: ?\([^()]{{0,100}}\))?[,;.]?"
)
POOL_LINE = re.compile(r"([^():]{2,60}\(dice pool:? \d{1,2}\))[\s:–—-]*", re.IGNORECASE)
GENERAL_POOLS = re.compile(r"(?:(?:Physical|Mental|Social):? \d{1,2}[,;\s]{0,2}){3}")
RATED_PATH = re.compile(r"([A-Z][^\d,:()]{2,50}) (\d{1,2})")
PAGE_NUMBER = re.compile(r"(?:page |p\. ?)?(?:1[1-9]|[2-9]\d|\d{3})", re.IGNORECASE)
BOOK_PART = re.compile(
    r"(?:\d{1,3}\s+)?(?:chapter|appendix)\b.{0,70}|.{0,60}\(order #\d+\)"
    r"|(?:\d{1,3}\s+)?[^:]{0,50} anniversary edition(?:\s+\d{1,3})?",
    re.IGNORECASE,
)
END_OF_A_NAME = re.compile(r"\([^()]{1,30}\)")
NUMBERED_HEAD = re.compile(r"\d{2,3}\s([^\d,(]{3,60})|([^\d,(]{3,60})\s(?:1[1-9]|[2-9]\d|\d{3})")
RATING = re.compile(rf"(?:{DOT}+|\d)(?: ?[,;(|]|$)")
MAX_LINES_BETWEEN_ROWS = 2
MAX_PAGE_BREAK_LINES = 8
MAX_TRAIT_WORDS = 3
MAX_BACKGROUND_DOTS = 5
HEADINGS = (LabelRole.TRAITS, LabelRole.LIST, LabelRole.POOLS, LabelRole.GEAR, LabelRole.PROSE)
"""Their labels may stand alone on a line, with no colon."""
TABLES = (LabelRole.TEXT, LabelRole.GEAR, LabelRole.ARMOR)
"""They may hold the header of a table."""


@dataclass
class Piece:
    role: LabelRole
    label: str
    text: str
    cells: dict[str, str] = field(default_factory=dict)
    traits: frozenset[str] = frozenset()
    """The game's traits and derived figures that it rates."""
    is_furniture: bool = False
    """It looks like a page's number or running head."""

    @property
    def key(self) -> str:
        return squashed(self.label)

    @property
    def is_blank(self) -> bool:
        return not (self.label or self.text)

    def __str__(self) -> str:
        return " ".join((f"{self.label}: {self.text}" if self.label else self.text).split())


def cut(vocabulary: Vocabulary, lines: list[str]) -> list[Piece]:
    unwrapped = vocabulary.label.sub(_on_one_line, _rejoined(vocabulary, tables.join_cells(lines)))
    pieces: list[Piece] = []
    header: tables.Header = ()
    missed = 0
    for line in unwrapped.split("\n"):
        for piece in _cut_line(vocabulary, line):
            if piece.role in TABLES and (found := tables.read_header(piece.text)):
                piece, header, missed = (
                    Piece(LabelRole.GEAR, piece.label or "Weapons", ""),
                    found,
                    0,
                )
            elif header and not missed and (row := _row_ended_by(piece, pieces)):
                row.cells[tables.NAME] += f" {piece.text}"
                row.text += f" {piece.text}"
                continue
            elif header and piece.role is LabelRole.TEXT and not _rated(vocabulary, piece.text):
                piece.cells = tables.read_row(header, piece.text)
                piece.role = LabelRole.ROW if piece.cells else LabelRole.TEXT
                missed = 0 if piece.cells else missed + _is_content(piece)
                header = header if missed <= MAX_LINES_BETWEEN_ROWS else ()
            else:
                header = ()
            pieces.append(piece)
    _describe(vocabulary, pieces)
    return pieces


def _is_content(piece: Piece) -> bool:
    return not (piece.is_blank or is_page_mark(piece.text))


def _row_ended_by(piece: Piece, earlier: list[Piece]) -> Piece | None:
    """The row above, if this is the second line of its name, such as "(shotgun)"."""
    if piece.label or not END_OF_A_NAME.fullmatch(piece.text):
        return None
    above = next(filter(_is_content, reversed(earlier[-MAX_PAGE_BREAK_LINES:])), None)
    return above if above and above.role is LabelRole.ROW else None


def _rejoined(vocabulary: Vocabulary, lines: list[str]) -> str:
    """With no break before a rating, after "Name:", or before an entry that reads as a heading."""
    parts = lines[:1]
    for above, line in pairwise(lines):
        last_word = above[-30:].rpartition(" ")[2]
        is_rating = RATING.match(line) and squashed(last_word) in vocabulary.traits
        is_name = above.casefold() == "name:" and ":" not in line
        is_entry = above.endswith(",") and _is_heading(vocabulary, line)
        parts += [" " if is_name or is_entry or (is_rating and last_word.isalpha()) else "\n", line]
    return "".join(parts)


def _is_heading(vocabulary: Vocabulary, line: str) -> bool:
    return vocabulary.roles.get(squashed(line)) in HEADINGS and line[-1].isalpha()


def _on_one_line(label: re.Match[str]) -> str:
    return " ".join(label[0].split())


def _cut_line(vocabulary: Vocabulary, line: str) -> Iterator[Piece]:
    label, *value = re.split(r"\s*[|\t]\s*", line)
    if BOOK_PART.fullmatch(line):
        yield Piece(LabelRole.TEXT, "", line)
    elif (
        len(value) == 1
        and vocabulary.role_of(label) is LabelRole.DETAIL
        and not tables.read_header(line)
    ):
        yield Piece(LabelRole.DETAIL, label.rstrip(": "), value[0])
    elif _is_heading(vocabulary, line):
        yield Piece(vocabulary.role_of(line), line, "")
    elif GENERAL_POOLS.fullmatch(line):
        yield Piece(LabelRole.POOLS, "Dice pools", line)
    elif pool := POOL_LINE.match(line):
        yield Piece(LabelRole.POOLS, "Dice pools", pool[1])
        yield from [Piece(LabelRole.PROSE, pool[1], rest)] if (rest := line[pool.end() :]) else []
    else:
        yield from _cut_at_labels(vocabulary, line)


def _cut_at_labels(vocabulary: Vocabulary, line: str) -> Iterator[Piece]:
    labels = list(_labels_in(vocabulary, line))
    starts = [*(each.start() for each in labels), len(line)]
    before = line[: starts[0]].strip(" \t|")
    # One dot before a label marks an item of a list.
    if not labels or before not in ("", DOT):
        yield Piece(LabelRole.TEXT, "", before)
    for label, end in zip(labels, starts[1:], strict=True):
        text = line[label.end() : end].strip(" \t|")
        yield from _labelled(
            vocabulary, label[1], text.rstrip(",;") if line[end : end + 1] else text
        )


def _labels_in(vocabulary: Vocabulary, line: str) -> Iterator[re.Match[str]]:
    start = 2 if line.startswith(f"{DOT} ") else 0
    known = vocabulary.label.match(line, start)
    first = known or OTHER_LABEL.match(line, start)
    inner = vocabulary.label.search(line, start, first.end()) if first and not known else None
    # In "Dana Korr Clan:" a name comes before the label, and in "Pack Name:" none does.
    if first and not (inner and line.count(" ", start, inner.start()) > 1):
        yield first
        start = first.end()
    depth = 0
    for label in vocabulary.label.finditer(line, start):
        between, start = line[start : label.start()], label.start()
        depth = max(0, depth + between.count("(") - between.count(")"))
        key = squashed(label[1])
        ends_a_name = between.rstrip(" ")[-1:].isalpha() and (
            key in vocabulary.traits or key == "name"
        )
        if label[1][0].isupper() and not depth and not ends_a_name:
            yield label


def _labelled(vocabulary: Vocabulary, label: str, text: str) -> Iterator[Piece]:
    role = vocabulary.role_of(label)
    number = NUMBERS.match(text) if role is LabelRole.NUMBER else None
    rest = text[number.end() :].strip() if number else ""
    if number and rest[:1].isupper():
        yield Piece(role, label, number[0])
        yield Piece(LabelRole.TEXT, "", rest)
    elif squashed(label) in ("path", "road", "morality") and (path := RATED_PATH.fullmatch(text)):
        yield Piece(LabelRole.NUMBER, path[1], path[2])
    elif role is LabelRole.NUMBER and squashed(label) == "appearance" and text and not number:
        yield Piece(LabelRole.PROSE, label, text)
    elif squashed(label) == "background" and _is_rated_list(text):
        yield Piece(LabelRole.LIST, "Backgrounds", text)
    else:
        yield Piece(role, label, text)


def _is_rated_list(text: str) -> bool:
    ratings = read_ratings(text)
    return bool(ratings) and all(
        each.name.istitle() and 0 < (each.dots or 0) <= MAX_BACKGROUND_DOTS for each in ratings
    )


def _describe(vocabulary: Vocabulary, pieces: list[Piece]) -> None:
    short = (each.text for each in pieces if each.role is LabelRole.TEXT)
    counts = Counter(text for text in short if text.isupper() and text[-1].isalpha())
    for piece in pieces:
        if piece.role is LabelRole.NUMBER:
            piece.traits = frozenset([piece.key])
        elif piece.role is LabelRole.TRAITS:
            piece.traits = _known(vocabulary, read_ratings(piece.text))
        elif piece.role is LabelRole.TEXT:
            piece.traits = _rated(vocabulary, piece.text)
            piece.is_furniture = not piece.traits and bool(
                counts[piece.text] > 1 or is_page_mark(piece.text) or _is_numbered(piece.text)
            )


def is_page_mark(text: str) -> bool:
    return bool(PAGE_NUMBER.fullmatch(text) or BOOK_PART.fullmatch(text))


def _is_numbered(text: str) -> bool:
    return bool((found := NUMBERED_HEAD.fullmatch(text)) and (found[1] or found[2])[0].isupper())


def _rated(vocabulary: Vocabulary, text: str) -> frozenset[str]:
    """The traits of a line that holds nothing but traits, of which the ends may be cut off."""
    if not re.search(rf"[\d{DOT}]", text):
        return frozenset()
    ratings = read_ratings(text)
    known = _known(vocabulary, ratings)
    is_list = all(each.name.count(" ") < MAX_TRAIT_WORDS for each in ratings)
    return known if is_list and 2 * len(known) >= len(ratings) else frozenset()


def _known(vocabulary: Vocabulary, ratings: list[PrintedRating]) -> frozenset[str]:
    rated = (each.name for each in ratings if each.dots is not None)
    return frozenset(map(vocabulary.key_of, filter(vocabulary.is_number, rated)))
