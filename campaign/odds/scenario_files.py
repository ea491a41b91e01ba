"""Scenarios as bytes: one to a line, or one JSON document, however it was saved."""

import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from rules.errors import InputError
from rules.scenarios import resolve
from rules.schema import Json

MAX_LINE_CHARACTERS = 64 * 1024
# Byte-order marks turn up mid-file when files are joined, and old editors end one with Ctrl-Z.
PADDING = " \t\r\n\ufeff\x1a\xa0"


class ScenarioLine(NamedTuple):
    number: int
    """Its line in the file, or its place in an array."""
    data: object
    """The scenario, or the `InputError` that kept it from being read."""


def decoded(source: io.BufferedReader) -> io.TextIOWrapper:
    """UTF-8, UTF-16 or UTF-32, with any kind of line end."""
    return io.TextIOWrapper(source, json.detect_encoding(source.peek(4)[:4]), errors="replace")


def parse(text: str) -> object:
    """The JSON value, or an `InputError`."""
    if "\ufffd" in text:
        return InputError("scenario", "is not UTF-8 or UTF-16 text")
    try:
        return json.loads(text.strip(PADDING), object_pairs_hook=_object)
    except InputError as error:
        return error
    except json.JSONDecodeError as error:
        return InputError("scenario", f"is not JSON: {error.msg}, at character {error.pos + 1}")
    except (ValueError, RecursionError):
        return InputError("scenario", "is nested too deeply, or holds too long a number")


def _object(pairs: list[tuple[str, Any]]) -> Json:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(twice[:40], "is given twice")
    return found


def line_by_line(lines: Iterable[str]) -> Iterator[ScenarioLine]:
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_CHARACTERS:
            problem = f"is longer than {MAX_LINE_CHARACTERS:,} characters"
            yield ScenarioLine(number, InputError("scenario", problem))
        elif line.strip(PADDING):
            yield ScenarioLine(number, parse(line))


def entries(lines: Iterator[str]) -> Iterator[ScenarioLine]:
    """Each scenario of a file. Lines are read only as they are needed, so a pipe gets answers."""
    start = []
    for line in lines:
        start.append(line)
        if line.strip(PADDING):
            break
    opening = "".join(start).strip(PADDING)
    if opening == "{" or opening.startswith("["):
        start.extend(lines)
        if not isinstance(document := parse("".join(start)), InputError):
            return numbered(document if isinstance(document, list) else [document])
    return line_by_line(chain(start, lines))


def numbered(scenarios: Iterable[object]) -> Iterator[ScenarioLine]:
    return (ScenarioLine(*each) for each in enumerate(scenarios, 1))


def answer(entry: ScenarioLine) -> Json:
    """The answer to a scenario, or else its line, the key at fault and the `error`."""
    if isinstance(entry.data, InputError):
        return mistake(entry.number, entry.data)
    try:
        return resolve(entry.data)
    except InputError as error:
        return mistake(entry.number, error)


def mistake(number: int, error: InputError) -> Json:
    return {"error": f"line {number}: {error}", "line": number, "key": error.key}
