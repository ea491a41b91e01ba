"""A table of weapons or armour, whose columns a PDF may part with no more than one space."""

import re
from collections.abc import Iterator
from functools import lru_cache

NAME, DAMAGE, RATING, POOL, SPECIAL = "Name", "Damage", "Rating", "Dice Pool", "Special"
MAX_NAME_WORDS = 8
MAX_ROW_LENGTH = 200
MAX_PLAIN_WORDS = 3
BLANK = r"[-–—]{1,3}|n/a"
FORMS = r"(?: ?\([^()]{1,40}\))?"
DAMAGE_CELL = (
    r"(?:str(?:ength)?\.?(?: ?[-+] ?\d{1,2})?|[-+]?\d{1,2})"
    r"(?: ?/? ?(?:\(\w{1,10}\)|[lba]\b|lethal|bashing|agg(?:ravated)?))?"
)
# For each column, its headers and its cells.
COLUMNS = {
    POOL: (r"(?:dice|attack) pool|pool|dice|roll", rf"\d{{1,2}}\+?(?: dice)?{FORMS}"),
    NAME: (r"weapons?(?: ?/ ?attacks?)?|attacks?|armou?r|class|type|name", r".+"),
    DAMAGE: (r"damage|dmg\.?", DAMAGE_CELL),
    "Range": (
        r"ranges?",
        r"\d{1,4}(?: ?/ ?\d{1,4}){0,2}|melee|thrown|aero\w*|close|short|medium|long|extreme",
    ),
    "Clip": (r"clip|shots|capacity|ammo", r"\d{1,3}(?: ?\+ ?1)?"),
    "Initiative": (r"init(?:iative|\.)?(?: mod(?:ifier)?| penalty)?", r"[-+–]?\d{1,2}"),
    "Strength": (r"str(?:ength|\.)?", r"\d{1,2}"),
    "Size": (r"size", r"\d{1,2}(?:/?[pjtsln])?"),
    "Difficulty": (r"diff(?:iculty|\.)?", r"\d{1,2}"),
    "Rate": (r"rate", r"\d{1,2}"),
    "Conceal": (r"conceal(?:ment)?", r"[pjtn]"),
    RATING: (r"rating", r"\d{1,2}(?: ?/ ?\d{1,2})?"),
    "Defense": (r"defen[sc]e(?: penalty)?", r"-?\d"),
    "Speed": (r"speed(?: penalty)?", r"-?\d"),
    "Penalty": (r"(?:dex(?:terity)? )?penalty", r"-?\d"),
    SPECIAL: (r"special|notes?", r".+"),
}
HEADER = re.compile(
    "|".join(rf"\b({headers})(?!\w)" for headers, _ in COLUMNS.values()), re.IGNORECASE
)
Header = tuple[str, ...]


def _columns_in(line: str) -> Header:
    """Nothing, unless the line holds headers alone."""
    line = " ".join(line.split())
    if len(line) > MAX_ROW_LENGTH or HEADER.sub("", line).strip(" |"):
        return ()
    return tuple(list(COLUMNS)[(each.lastindex or 1) - 1] for each in HEADER.finditer(line))


def _main(header: Header) -> str:
    """The column that no row leaves empty."""
    return DAMAGE if DAMAGE in header else RATING


def read_header(line: str) -> Header:
    columns = _columns_in(line)
    if _main(columns) not in columns or len(columns) < 2 or len(set(columns)) < len(columns):
        return ()
    return (NAME, *(each for each in columns if each != NAME))


def read_row(header: Header, line: str) -> dict[str, str]:
    """The cells by column, or nothing if the line is no row."""
    if len(line) > MAX_ROW_LENGTH:
        return {}
    cells = [each.strip() for each in re.split(r"[\t|]", line.strip("| \t"))]
    main = header.index(_main(header))
    if len(cells) == len(header) and re.search(r"\d|^str", cells[main], re.IGNORECASE):
        return dict(zip(header, cells, strict=True))
    # A name may end in a number, as "Glock 17" does. The right reading fills the most columns.
    row = max(_readings(header, " ".join(cells).split()), key=_fit, default={})
    return {} if not row or _is_a_sentence(row) else row


def _readings(header: Header, words: list[str]) -> Iterator[dict[str, str]]:
    """One for each place at which the name may end."""
    for end in range(1, min(len(words), MAX_NAME_WORDS + 1)):
        name, rest = " ".join(words[:end]), " " + " ".join(words[end:])
        patterns = (_row_pattern(header, has_pool) for has_pool in (True, False))
        if found := next(filter(None, (each.fullmatch(rest) for each in patterns)), None):
            yield dict(zip((*header, SPECIAL), (name, *found.groups("")), strict=False))


def _fit(row: dict[str, str]) -> tuple[int, bool]:
    has_figure = (cell.strip("-–—") for column, cell in row.items() if column != SPECIAL)
    return sum(map(bool, has_figure)), not row.get(DAMAGE, "").isdecimal()


def _is_a_sentence(cells: dict[str, str]) -> bool:
    """Prose after a table may have a number in it too: "Only 2 guards stay by night"."""
    figures = [cell for column, cell in cells.items() if cell and column not in (NAME, SPECIAL)]
    is_vague = len(figures) == 1 and figures[0].isdecimal() and cells.get(SPECIAL)
    plain_words = sum(word.islower() for word in cells[NAME].partition("(")[0].split())
    return bool(is_vague) or plain_words > MAX_PLAIN_WORDS


@lru_cache(maxsize=64)
def _row_pattern(header: Header, has_pool: bool) -> re.Pattern[str]:
    """The cells after the name. One may be left out, and words may follow the last."""
    required = (_main(header), POOL) if has_pool else (_main(header),)
    columns = header[1:] if SPECIAL in header else (*header[1:], SPECIAL)
    cells = (
        f"(?: ({COLUMNS[each][1]}))" if each in required else f"(?: ({COLUMNS[each][1]}|{BLANK}))?"
        for each in columns
    )
    return re.compile("".join(cells), re.IGNORECASE)


def join_cells(lines: list[str]) -> list[str]:
    """Make rows of a table that came with each cell on a line of its own."""
    joined, at = [], 0
    while at < len(lines):
        end = at
        while end < min(len(lines), at + len(COLUMNS)) and len(_columns_in(lines[end])) == 1:
            end += 1
        header = read_header("\t".join(lines[at:end]))
        joined.append("\t".join(lines[at:end]) if header else lines[at])
        at = end if header else at + 1
        while header and _starts_row(header, lines, at):
            end = at + header.index(_main(header)) + 1
            while end < min(len(lines), at + len(header)) and _is_cell(header, lines, end):
                end += 1
            joined.append("\t".join(lines[at:end]))
            at = end
    return joined


def _starts_row(header: Header, lines: list[str], at: int) -> bool:
    place = at + header.index(main := _main(header))
    figure = lines[place] if place < len(lines) else ""
    has_name = bool(figure and re.match(r"[^\W\d]{2}[^:]*$", lines[at]))
    is_name = has_name and not re.fullmatch(COLUMNS["Range"][1], lines[at], re.IGNORECASE)
    return is_name and bool(re.fullmatch(COLUMNS[main][1], figure, re.IGNORECASE))


def _is_cell(header: Header, lines: list[str], at: int) -> bool:
    return bool(lines[at]) and ":" not in lines[at] and not _starts_row(header, lines, at)
