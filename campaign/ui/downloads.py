"""Files for people to save, in which their text stays text."""

import csv
import re
from collections.abc import Iterable, Iterator

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

# What a spreadsheet would run. Leading apostrophes count too, so that guarding can be reversed.
FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[=+\-@])")
BYTE_ORDER_MARK = "\ufeff"  # Without it Excel does not read a CSV file as UTF-8.


def guard_cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value


def unguard_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(rows: Iterable[Iterable[object]], delimiter: str = ",") -> Iterator[str]:
    writer = csv.writer(_Echo(), delimiter=delimiter)
    yield BYTE_ORDER_MARK
    for row in rows:
        yield writer.writerow(map(guard_cell, row))


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header that saves a reply under a file name made from any text."""
    stem = slugify(name, allow_unicode=True)[:80] or "throwdown"
    return {"Content-Disposition": str(content_disposition_header(True, f"{stem}.{extension}"))}


def download(content: str | bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    return HttpResponse(content, content_type=content_type, headers=attachment(name, extension))


def csv_download(rows: Iterable[Iterable[object]], name: str) -> HttpResponse:
    return download("".join(csv_lines(rows)), name, "csv", "text/csv; charset=utf-8")
