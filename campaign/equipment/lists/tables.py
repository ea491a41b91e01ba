"""What every file becomes, a grid of text, and the limits on its size."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.equipment.wording import tidy_name
from campaign.ui.errors import Refused

MEGABYTE = 1024 * 1024
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED = 25 * MEGABYTE
MOST_ROWS = 10_000
MOST_COLUMNS = 100
LONGEST_CELL = 10_000
# Titles and headers do not count against the rows.
SPARE_ROWS = 50
# JSON's null: an empty cell, except that it picks an option such as "No again".
NULL = "∅"
LIMITS = (
    f"Up to {MOST_BYTES // MEGABYTE} MB ({MOST_UNPACKED // MEGABYTE} MB unpacked), "
    f"{MOST_ROWS:,} rows and {MOST_COLUMNS} columns."
)


class Unreadable(Refused):
    """Nothing in the file can be used."""


class Row(NamedTuple):
    sheet: str
    number: int
    cells: list[str]
    header: list[str] | None = None
    """A JSON object brings its own: its keys."""

    @property
    def place(self) -> str:
        return f"{self.sheet}, row {self.number}" if self.sheet else f"Row {self.number}"

    @property
    def text(self) -> str:
        """Enough of it to recognise it by."""
        return Truncator(tidy_name(" ".join(self.cells)[:200])).chars(60)


def too_many_rows() -> Unreadable:
    return Unreadable(f"The list has more than {MOST_ROWS:,} rows. Split it into several.")


def gather(rows: Iterable[Row]) -> list[Row]:
    """The rows that hold anything. Stops reading as soon as a limit is passed."""
    kept = []
    for row in rows:
        if not "".join(row.cells).strip():
            continue
        if any((row.header or row.cells)[MOST_COLUMNS:]):
            raise Unreadable(f"{row.place} has more than {MOST_COLUMNS} columns.")
        if max(map(len, row.cells + (row.header or []))) > LONGEST_CELL:
            raise Unreadable(f"{row.place} has a cell of more than {LONGEST_CELL:,} characters.")
        kept.append(row._replace(cells=row.cells[:MOST_COLUMNS]))
        if len(kept) > MOST_ROWS + SPARE_ROWS:
            raise too_many_rows()
    return kept
