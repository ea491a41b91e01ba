"""The foes that every library starts with. Each game's are a file in `foes/`, named by its key."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.utils.text import slugify

from rules.schema import Json

FOLDER = Path(__file__).parent / "foes"


class StockFoe(NamedTuple):
    key: str
    name: str
    summary: str
    described: Json
    """As `transfer.described` takes it."""


def summary_of(concept: str, gear: list[Json]) -> str:
    return " · ".join(filter(None, [concept, ", ".join(each["name"] for each in gear)]))


@cache
def stock_foes(system_key: str) -> Mapping[str, StockFoe]:
    path = FOLDER / f"{system_key}.toml"
    listed = tomllib.loads(path.read_text("utf-8"))["foes"] if path.exists() else []
    foes = (
        StockFoe(
            slugify(each["name"]),
            each["name"],
            summary_of(each["concept"], each.get("gear", [])),
            each,
        )
        for each in listed
    )
    return {foe.key: foe for foe in foes}
