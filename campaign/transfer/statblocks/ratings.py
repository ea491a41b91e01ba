"""Lists such as "Athletics 2, Brawl (Holds) 3, Iron Stamina ••"."""

import re
from dataclasses import dataclass, field

from campaign.transfer.statblocks.text import DOT

TOKEN = re.compile(
    rf"(?P<end>[,;]|\|(?= ?[^\W\d])|\n{DOT} (?=[^\W\d])|\.(?=\s*\Z))"
    r"|[(\[](?P<bracket>(?:[^()\[\]]|\([^()]{0,100}\)){0,400})[)\]]"
    rf"|(?P<rating>{DOT}+|\d{{1,2}}(?![\w-]|\.\d))(?P<more>(?:/\d{{1,2}}){{1,5}})?"
    rf"|(?P<word>[^\s,;|()\[\]{DOT}]{{0,80}}[^\s,;|()\[\]{DOT}.]|[^\s|])"
)
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SPELT_NUMBER = f"(?a:{'|'.join(NUMBERS)})"
BRACKETED_RATING = re.compile(
    rf"(?:level\s|[-+])?({DOT}+|\d{{1,2}}|{SPELT_NUMBER})"
    r"(?:[\s-]?(?:pts?|points?|dots?|dice)\.?(?:\s?(?:merit|flaw))?)?"
    r"|dice\spool:?\s(\d{1,2})",
    re.IGNORECASE,
)


@dataclass
class PrintedRating:
    name: str = ""
    dots: int | None = None
    brackets: list[str] = field(default_factory=list)
    """What else it has in brackets: specialties, or its figure in each form."""
    text: str = ""
    """As it was written."""


def number_of(written: str) -> int:
    """It is in digits, in dots, or a word."""
    if written.isalpha():
        return NUMBERS.index(written.lower()) + 1
    return written.count(DOT) or int(written)


def read_ratings(text: str) -> list[PrintedRating]:
    """A level in brackets, as in "(2) Spirit Speech, Name the Spirit", rates what follows it."""
    ratings, level = [], None
    for tokens in _entries(text):
        rating = PrintedRating(text=" ".join(text[tokens[0].start() : tokens[-1].end()].split()))
        words = []
        for token in tokens:
            if token["word"]:
                words.append(token["word"])
            elif token["rating"]:
                rating.dots = number_of(token["rating"])
                rating.brackets += [token["more"][1:]] if token["more"] else []
            elif (found := BRACKETED_RATING.fullmatch(token["bracket"])) and not words:
                level = number_of(found[1] or found[2])
            elif bracket := " ".join(token["bracket"].split()):
                rating.brackets.append(bracket)
        if rating.dots is None:
            rating.dots = _take_bracketed_rating(rating.brackets, level)
        rating.name = " ".join(words).replace(" .", ".").removeprefix("and ").strip(" :-–—.")
        ratings.append(rating)
    return ratings


def _entries(text: str) -> list[list[re.Match[str]]]:
    """The tokens of each entry. A word after a rating starts another, even with no comma."""
    entries: list[list[re.Match[str]]] = [[]]
    is_rated = False
    start = 2 if text.startswith(f"{DOT} ") and text[2:3].isalpha() else 0
    for token in TOKEN.finditer(text, start):
        if token["end"] or (is_rated and token["bracket"] is None):
            entries.append([])
            is_rated = False
        if token["bracket"] is not None:
            # A rating in brackets ends an entry, and so does a heading such as "(Physical)".
            is_rated |= bool(entries[-1]) == bool(BRACKETED_RATING.fullmatch(token["bracket"]))
        if not token["end"]:
            entries[-1].append(token)
            is_rated |= bool(token["rating"])
    return [each for each in entries if each]


def _take_bracketed_rating(brackets: list[str], default: int | None) -> int | None:
    for bracket in brackets:
        if found := BRACKETED_RATING.fullmatch(bracket):
            brackets.remove(bracket)
            return number_of(found[1] or found[2])
    return default
