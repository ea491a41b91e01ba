"""Two people's edits of one text, merged line by line."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

THEIRS, YOURS, END = "⟪ Saved by someone else ⟫", "⟪ Yours ⟫", "⟪ End of both ⟫"


class Merged(NamedTuple):
    text: str
    has_clashes: bool
    """Both changed the same lines. The text then has both versions, between marks."""


class Edit(NamedTuple):
    """Lines that replace `start:end` of the original."""

    start: int
    end: int
    lines: list[str]
    is_yours: bool


def merge(original: str, theirs: str, yours: str) -> Merged:
    if theirs in (original, yours):
        return Merged(yours, has_clashes=False)
    base = _lines(original)
    edits = sorted([*_edits(base, theirs, is_yours=False), *_edits(base, yours, is_yours=True)])
    merged: list[str] = []
    done, has_clashes = 0, False
    for group in _overlapping(edits):
        start, end = group[0].start, max(each.end for each in group)
        their_lines, your_lines = (
            _applied(base, start, end, [each for each in group if each.is_yours == side])
            for side in (False, True)
        )
        merged += base[done:start]
        if their_lines in (base[start:end], your_lines):
            merged += your_lines
        elif your_lines == base[start:end]:
            merged += their_lines
        else:
            merged += [THEIRS, *their_lines, YOURS, *your_lines, END]
            has_clashes = True
        done = end
    return Merged("\n".join(merged + base[done:]), has_clashes)


def _lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def _edits(base: list[str], text: str, *, is_yours: bool) -> Iterator[Edit]:
    lines = _lines(text)
    for tag, start, end, first, last in SequenceMatcher(None, base, lines).get_opcodes():
        if tag != "equal":
            yield Edit(start, end, lines[first:last], is_yours)


def _overlapping(edits: list[Edit]) -> list[list[Edit]]:
    """Edits belong together if they share a line, or if they start at the same place."""
    groups: list[list[Edit]] = []
    for edit in edits:
        last = groups[-1] if groups else []
        if any(edit.start < each.end or edit.start == each.start for each in last):
            last.append(edit)
        else:
            groups.append([edit])
    return groups


def _applied(base: list[str], start: int, end: int, edits: list[Edit]) -> list[str]:
    lines: list[str] = []
    for edit in edits:
        lines += base[start : edit.start] + edit.lines
        start = edit.end
    return lines + base[start:end]
