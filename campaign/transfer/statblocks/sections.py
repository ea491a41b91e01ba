"""Join each label's wrapped lines, stepping over the page numbers and running heads among them."""

import re
from dataclasses import replace

from campaign.transfer.drafts.words import squashed
from campaign.transfer.statblocks import tables
from campaign.transfer.statblocks.labels import LabelRole, Vocabulary
from campaign.transfer.statblocks.pieces import Piece
from campaign.transfer.statblocks.ratings import read_ratings
from campaign.transfer.statblocks.text import DOT

LISTS = (LabelRole.TRAITS, LabelRole.LIST, LabelRole.SPECIALTIES, LabelRole.POOLS, LabelRole.GEAR)
UNFINISHED = (",", ";", ":", "&", " and", "/", " —", " –")
STARTS_WITH_FIGURE = re.compile(rf"[(\[{DOT}]|[-+]?\d")
BRACKETS = re.compile(r"\([^()]*(\)|$)|^[^()]*\)")
PLAIN_WORD = re.compile(r"(?<![\w'’-])(?!(?:and|the|for|with|from)\b)[a-z]{2,}")
LEVEL_OF_THE_NEXT = re.compile(r"[,;] \([^()]{1,20}\)$")
"""As in "Razor Claws; (Level Two)"."""
WORDS_OF_PROSE = 3
SUBHEADINGS = re.compile(r"(Fighting )?Style|Status|Allies|Contacts|Languages?|Level \w+")


class BlockSection:
    """A piece, with the lines that go on from it."""

    def __init__(self, piece: Piece) -> None:
        self.piece = piece
        self.lines: list[str] = []
        self.depth = 0
        self.add(piece.text)

    def add(self, text: str) -> None:
        self.lines += [text] if text else []
        self.depth = max(0, self.depth + text.count("(") - text.count(")"))

    @property
    def is_unfinished(self) -> bool:
        if self.depth or not self.lines or self.lines[-1].endswith(UNFINISHED):
            return True
        return self.piece.role is LabelRole.LIST and bool(
            LEVEL_OF_THE_NEXT.search(self.lines[-1][-30:])
        )

    @property
    def ends_in_a_name(self) -> bool:
        return bool(self.lines) and self.lines[-1][-1].isalpha()


def join_lines(vocabulary: Vocabulary, pieces: list[Piece]) -> list[Piece]:
    sections: list[BlockSection] = []
    current, after_blank = None, False
    for piece in pieces:
        if piece.is_blank:
            after_blank = True
            continue
        if piece.role is LabelRole.ROW and current:
            _take_wrapped_name(sections, piece)
        if current and _goes_on(vocabulary, current, piece, after_blank):
            current.add(str(piece))
        else:
            role = LabelRole.TRAITS if piece.role is LabelRole.TEXT and piece.traits else piece.role
            sections.append(BlockSection(replace(piece, role=role)))
            if not (current and _interrupts(vocabulary, current, piece)):
                current = sections[-1]
        after_blank = False
    return [replace(each.piece, text="\n".join(each.lines)) for each in sections]


def _take_wrapped_name(sections: list[BlockSection], row: Piece) -> None:
    last, name = sections[-1], row.cells[tables.NAME]
    is_wrapped = last.is_unfinished or not name[:1].isupper()
    is_text = last.piece.role is LabelRole.TEXT and not last.piece.is_furniture
    if is_text and len(last.lines) == 1 and is_wrapped:
        row.cells[tables.NAME] = f"{sections.pop().lines[0]} {name}"


def _interrupts(vocabulary: Vocabulary, section: BlockSection, piece: Piece) -> bool:
    """Whether it is a line of the page, after which the section may go on."""
    if piece.role is not LabelRole.TEXT or piece.traits:
        return False
    return piece.is_furniture or (
        section.piece.role in LISTS and _is_heading(vocabulary, section, piece)
    )


def _is_heading(vocabulary: Vocabulary, section: BlockSection, piece: Piece) -> bool:
    text = piece.text
    if section.depth or re.search(rf"[\d,(){DOT}]", text) or _is_prose(text):
        return False
    if section.piece.role is LabelRole.TRAITS:
        key = squashed(text)
        return not any(each.startswith(key) or each.endswith(key) for each in vocabulary.traits)
    return text.isupper() and not "".join(section.lines[-1:]).isupper()


def _goes_on(
    vocabulary: Vocabulary, section: BlockSection, piece: Piece, after_blank: bool
) -> bool:
    role = section.piece.role
    if piece.label:
        return role is LabelRole.LIST and _is_entry(section, piece)
    if piece.role is not LabelRole.TEXT:
        return False
    if not section.lines and role not in (*LISTS, LabelRole.PROSE, LabelRole.UNKNOWN):
        return role is not LabelRole.NUMBER or bool(STARTS_WITH_FIGURE.match(piece.text))
    if _interrupts(vocabulary, section, piece):
        return False
    if role in LISTS:
        return _list_goes_on(vocabulary, section, piece, after_blank)
    if role in (LabelRole.PROSE, LabelRole.UNKNOWN, LabelRole.TEXT):
        return not section.piece.is_furniture and (section.is_unfinished or not piece.traits)
    is_wrapped = piece.text[0].islower() or piece.text.startswith(("(", f"{DOT} "))
    return role is not LabelRole.ROW and not piece.traits and (section.is_unfinished or is_wrapped)


def _is_entry(section: BlockSection, piece: Piece) -> bool:
    """Whether what looks like a label starts an entry, as in "Fighting Style: Boxing 2"."""
    if piece.role is not LabelRole.UNKNOWN:
        return False
    is_rated = any(each.dots for each in read_ratings(piece.text)[:1])
    is_open = section.is_unfinished or (section.ends_in_a_name and is_rated)
    is_known = is_rated and SUBHEADINGS.fullmatch(piece.label)
    return bool(is_open or is_known) and not _is_prose(piece.text)


def _list_goes_on(
    vocabulary: Vocabulary, section: BlockSection, piece: Piece, after_blank: bool
) -> bool:
    text, role = piece.text, section.piece.role
    if section.depth:
        return True
    if role is LabelRole.GEAR and not piece.traits:
        is_short = not _is_prose(text) and "," in text and section.ends_in_a_name
        is_wrapped = text[0].islower() or text.startswith(("(", f"{DOT} "))
        return section.is_unfinished or is_wrapped or is_short
    if _is_prose(text) and not piece.traits:
        return False
    if section.is_unfinished or STARTS_WITH_FIGURE.match(text):
        return role is not LabelRole.GEAR
    first = next(iter(read_ratings(text)), None)
    if first is None or role is LabelRole.GEAR:
        return False
    if role is LabelRole.TRAITS:
        return first.dots is not None or "," in text
    is_wrapped, key = section.ends_in_a_name and not after_blank, squashed(first.name)
    if vocabulary.is_number(key) and role is not LabelRole.POOLS:
        # "Willpower 5" is a line of its own, but "Stamina 2" may end "Iron Stamina 2".
        return key in vocabulary.listed or (is_wrapped and key in vocabulary.attributes)
    return first.dots is not None or "," in text or is_wrapped


def _is_prose(text: str) -> bool:
    plain = len(PLAIN_WORD.findall(BRACKETS.sub("", text)))
    return plain >= WORDS_OF_PROSE or bool(plain and text.rstrip('”"').endswith((".", "!", "?")))
