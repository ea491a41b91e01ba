"""The break table, and a GM's changes to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from rules.fields import Words

PRINTED = {
    1: (5, 7, 9, 12, 15, 17, 20, 21, 22, 23, 25, 26, 27, 30),
    3: (7, 9, 12, 17, 20, 22, 25, 26, 27, 28, 30, 32, 35, 40),
    5: (10, 12, 17, 22, 30, 32, 35, 45, 55, 60, 62, 60, 70, 75),
    10: (15, 17, 35, 40, 50, 52, 55, 60, 65, 70, 75),
    15: (30, 35, 50, 50, 60, 62, 65, 70, 75),
    20: (45, 50, 60, 65, 70, 72, 75),
    25: (55, 60, 70, 75),
    30: (65, 75),
    40: (75,),
}
"""A row for each distance, with a column for each difficulty from 1."""
COLUMNS = 14
HARDEST = 75
CELL = re.compile(r"([0-9]{1,2}):([0-9]{1,2})=([0-9]{1,3}|none)")

Table = Mapping[tuple[int, int], int | None]


@dataclass(frozen=True)
class Cells(Words):
    """Changes to the table, each as `distance:difficulty=break`."""

    def _clean(self, value: object) -> tuple[str, ...]:
        changes = tuple(each.lower() for each in super()._clean(value))
        for change in changes:
            if not (cell := CELL.fullmatch(change)):
                raise self.error(f"{change!r} must be distance:difficulty=break, such as 5:12=65")
            if int(cell[1]) not in PRINTED:
                raise self.error(f"{change!r}: the rows are {', '.join(map(str, PRINTED))}")
            if not 1 <= int(cell[2]) <= COLUMNS:
                raise self.error(f"{change!r}: the difficulties run from 1 to {COLUMNS}")
        return changes


@lru_cache(maxsize=32)
def changed(changes: tuple[str, ...]) -> Table:
    cells: dict[tuple[int, int], int | None] = {
        (row, column): cell for row, line in PRINTED.items() for column, cell in enumerate(line, 1)
    }
    for row, column, cell in CELL.findall(" ".join(changes)):
        cells[int(row), int(column)] = None if cell == "none" else int(cell)
    return cells


def row_for(distance: float, between_rows: str) -> int | None:
    """`None` past the last row. `between_rows` is the house rule."""
    further = next((row for row in PRINTED if row >= distance), None)
    if further is None or between_rows == "further":
        return further
    return max((row for row in PRINTED if row <= distance), default=further)


def edges(between_rows: str) -> tuple[int, ...]:
    """For each row, the furthest whole distance that reads from it."""
    _, *later = rows = tuple(PRINTED)
    return rows if between_rows == "further" else (*(row - 1 for row in later), rows[-1])


def look_up(table: Table, distance: float, difficulty: int, between_rows: str) -> int | None:
    """The break, or `None` out of range."""
    row = row_for(distance, between_rows)
    return None if row is None else table.get((row, difficulty))
