"""Find where each character's block starts, and which line is its name."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile
from operator import attrgetter
from typing import NamedTuple

from campaign.transfer.statblocks.labels import LabelRole, Vocabulary
from campaign.transfer.statblocks.pieces import Piece, is_page_mark
from campaign.transfer.statblocks.ratings import read_ratings
from campaign.transfer.statblocks.text import DOT
from campaign.ui.errors import Refused

MAX_BLOCKS = 50
MAX_NAME_LENGTH = 80
MAX_NAME_WORDS = 10
MAX_PLAIN_NAME_WORDS = 4
"""In a name that has only its first capital."""
MIN_FIGURES = 2
"""With fewer, a heading is not a character's."""
BODY = (
    LabelRole.TRAITS,
    LabelRole.LIST,
    LabelRole.NUMBER,
    LabelRole.POOLS,
    LabelRole.ROW,
    LabelRole.ARMOR,
)
SMALL_WORDS = re.compile(r"\b(of|the|and|in|de[lr]?|van|von|l[ae]|d[aiu]|al|ibn|bin|aka|a)\b")
UNFINISHED = (",", ";", "&", "(", " and", " at", " of", " the", " to", " in", " with")
POOLS, ATTRIBUTES = "dice pools", "attributes"
RIVALS = {POOLS: ATTRIBUTES, ATTRIBUTES: POOLS}
"""A character has one or the other."""


class Name(NamedTuple):
    """A line that may be a character's name."""

    at: int
    doubt: int


class Block(NamedTuple):
    name: str
    """Empty if none was found."""
    pieces: list[Piece]


def split(vocabulary: Vocabulary, pieces: list[Piece]) -> list[Block]:
    """Every piece but the names is in one of the blocks. With no figures there are none."""
    body = [at for at, piece in enumerate(pieces) if _is_body(piece)]
    if not body:
        return []
    first_name = _best_name(pieces, 0, body[0])
    starts = [(0, first_name.at if first_name else None)]
    seen: dict[str, int] = {}
    names: list[Name] = []
    for before, at in zip([body[0], *body], body, strict=False):
        names += filter(None, [_best_name(pieces, before + 1, at)])
        marks = _marks(vocabulary, pieces[at])
        rivals = {RIVALS.get(mark, mark) for mark in marks}
        earlier = max((seen[mark] for mark in rivals if mark in seen), default=at)
        # A line that the block already has belongs to the next, which began at a name since then.
        since = takewhile(partial(_is_after, earlier), reversed(names))
        if name := min(since, key=attrgetter("doubt"), default=None):
            starts.append((name.at, name.at))
        elif _starts_again(vocabulary, pieces[at], seen):
            starts.append((_first_detail(pieces, before, at), None))
        else:
            seen |= dict.fromkeys(marks, at)
            continue
        theirs = range(starts[-1][0], at + 1)
        seen, names = {mark: n for n in theirs for mark in _marks(vocabulary, pieces[n])}, []
    return _blocks(pieces, starts)


def _is_after(place: int, name: Name) -> bool:
    return name.at > place


def _is_body(piece: Piece) -> bool:
    is_rated = piece.role is not LabelRole.NUMBER or re.search(rf"[\d{DOT}]|^$", piece.text)
    return bool(is_rated and (piece.role in BODY or piece.traits))


def _marks(vocabulary: Vocabulary, piece: Piece) -> set[str]:
    """What a block has only once, unless a line is wrongly repeated."""
    marks = set(piece.traits)
    if piece.role is LabelRole.POOLS or (piece.role is LabelRole.TRAITS and not marks):
        marks |= {each.name for each in read_ratings(piece.text) if each.dots is not None}
    if piece.role is LabelRole.POOLS:
        marks.add(POOLS)
    elif piece.role is LabelRole.TRAITS and marks & vocabulary.attributes:
        marks.add(ATTRIBUTES)
    return marks


def _starts_again(vocabulary: Vocabulary, piece: Piece, seen: dict[str, int]) -> bool:
    """With no name before it, only a second labelled list of Attributes starts a block."""
    again = piece.traits & vocabulary.attributes & seen.keys()
    return piece.role is LabelRole.TRAITS and bool(again)


def _first_detail(pieces: list[Piece], before: int, at: int) -> int:
    return next((n for n in range(before + 1, at) if pieces[n].role is LabelRole.DETAIL), at)


def _blocks(pieces: list[Piece], starts: list[tuple[int, int | None]]) -> list[Block]:
    blocks: list[Block] = []
    ends = [start for start, _ in starts[1:]] + [len(pieces)]
    for (start, name), end in zip(starts, ends, strict=True):
        own = [pieces[at] for at in range(start, end) if at != name]
        if sum(_figures(each) for each in own) >= MIN_FIGURES:
            title = "" if name is None else pieces[name].text
            blocks.append(Block(title, own if blocks else pieces[:start] + own))
        elif blocks:
            blocks[-1].pieces.extend(pieces[start:end])
        if len(blocks) > MAX_BLOCKS:
            raise Refused(f"That is more than {MAX_BLOCKS} stat blocks. Take fewer at a time.")
    return blocks


def _figures(piece: Piece) -> int:
    if piece.role in (LabelRole.POOLS, LabelRole.TRAITS):
        return MIN_FIGURES * sum(each.dots is not None for each in read_ratings(piece.text))
    return len(piece.traits)


def _best_name(pieces: list[Piece], start: int, end: int) -> Name | None:
    """Of the lines between two runs of figures, the likeliest. The later wins a tie."""
    return min(reversed(list(_names(pieces, start, end))), key=attrgetter("doubt"), default=None)


def _names(pieces: list[Piece], start: int, end: int) -> Iterator[Name]:
    details = 0
    for at in range(start, end):
        piece = pieces[at]
        details += piece.role is LabelRole.DETAIL
        if piece.role is LabelRole.NAME and piece.text:
            yield Name(at, -1)
        elif _may_be_name(piece) and not (at and _is_unfinished(pieces[at - 1])):
            yield Name(at, min(details, 3) + _doubt(pieces, at))


def _is_unfinished(piece: Piece) -> bool:
    is_empty = piece.role in (LabelRole.DETAIL, LabelRole.NAME, LabelRole.LIST) and not piece.text
    is_cut = piece.role is LabelRole.LIST and piece.text.endswith((" —", " –"))
    return is_empty or is_cut or piece.text.endswith(UNFINISHED)


def _may_be_name(piece: Piece) -> bool:
    text = piece.text
    if piece.role is not LabelRole.TEXT or piece.traits or not 0 < len(text) <= MAX_NAME_LENGTH:
        return False
    if is_page_mark(text) or DOT in text or text.endswith((*UNFINISHED, "!", "?", ":")):
        return False
    is_sentence = text.rstrip('”"').endswith(".") and not text.endswith(("Jr.", "Sr."))
    limit = MAX_NAME_WORDS if _is_capitalised(text) else MAX_PLAIN_NAME_WORDS
    starts_well = text.lstrip("“\"‘'")[:1].isalpha()
    return starts_well and not is_sentence and len(text.split()) <= limit


def _is_capitalised(text: str) -> bool:
    outside_brackets = SMALL_WORDS.sub("", text.partition("(")[0])
    return not any(word[0].islower() for word in outside_brackets.split())


def _doubt(pieces: list[Piece], at: int) -> int:
    blank = Piece(LabelRole.TEXT, "", "")
    piece, above = pieces[at], pieces[at - 1] if at else blank
    following = [each for each in pieces[at + 1 : at + 6] if not each.is_blank]
    below, further, *_ = *following, blank, blank
    has_subtitle = _may_be_name(below) and not below.is_furniture
    is_a_section = has_subtitle and (" " not in piece.text or piece.text[-1] in "sS")
    doubts = (
        (4, below.role is LabelRole.TEXT and below.text[:1].islower()),
        (3, piece.is_furniture or piece.text[0].islower()),
        (3, any(map(str.isdigit, piece.text))),
        (2, not _is_capitalised(piece.text)),
        (2, is_a_section and piece.text.isupper() and not below.text.lower().startswith("the ")),
        (1, _may_be_name(above) and not above.is_furniture and not _ends_a_list(pieces, at - 1)),
        (1, _ends_a_list(pieces, at) and has_subtitle),
        (1, is_page_mark(below.text)),
        (1, not (below.label or (has_subtitle and further.label))),
    )
    return sum(weight for weight, holds in doubts if holds)


def _ends_a_list(pieces: list[Piece], at: int) -> bool:
    """Whether it may be the end of a wrapped name in the list above it."""
    above = pieces[at - 1]
    is_list = above.role in (LabelRole.LIST, LabelRole.GEAR) or "," in above.text
    return bool(at and is_list and above.text[-1:].isalpha())
