"""Which kind of item a row describes, going by the fields that it fills."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from campaign.equipment.lists.spellings import words
from rules.fields import Field
from rules.gear import ItemKind
from rules.system import RuleSystem

SYNONYMS = {
    "gun": "ranged|firearms?|guns|bows?|archery|pistols?|handguns?|rifles?|shotguns?|smgs?",
    "thrown": "throw|throwing",
    "brawling": "brawl|unarmed",
    "gear": "equipment|tools?|misc",
}


@lru_cache(maxsize=256)
def fields_by_key(kind: ItemKind) -> dict[str, Field]:
    return {field.key: field for field in kind.fields}


def kind_named(system: RuleSystem, cell: str) -> ItemKind | None:
    name = words(cell)
    return next((k for k in system.item_kinds if name in (words(k.key), words(k.label))), None)


@lru_cache(maxsize=1024)
def is_category(kind: ItemKind, category: str) -> bool:
    """Whether a word such as "melee" or "firearm" describes this kind."""
    category = re.sub(" weapons?$", "", category)
    word = next((w for w, others in SYNONYMS.items() if re.fullmatch(others, category)), category)
    return not {word, category}.isdisjoint(f"{kind.key} {words(kind.label)}".split())


def adds_strength(kind: ItemKind) -> bool:
    damage = fields_by_key(kind).get("damage")
    return damage is not None and "strength" in f"{damage.label} {damage.help}".casefold()


def likeliest(
    system: RuleSystem,
    figures: Mapping[str, Any],
    categories: Collection[str],
    known_as: Collection[str],
    with_strength: bool,
) -> ItemKind:
    """`known_as` holds the kinds under which the catalogue already has the row's name."""
    filled = tuple((key, bool(value)) for key, value in figures.items())
    return _likeliest(system, filled, tuple(categories), tuple(known_as), with_strength)


@lru_cache(maxsize=1024)
def _likeliest(
    system: RuleSystem,
    filled: tuple[tuple[str, bool], ...],
    categories: tuple[str, ...],
    known_as: tuple[str, ...],
    with_strength: bool,
) -> ItemKind:
    figures = dict(filled)
    kinds = system.item_kinds
    # A row with only the fields that every kind has is the plainest kind.
    telling = any(key not in fields_by_key(kind) for kind in kinds for key in figures)

    def doubt(kind: ItemKind) -> tuple[int, ...]:
        fields = fields_by_key(kind)
        left_over = [value for key, value in figures.items() if key not in fields]
        return (
            with_strength and not adds_strength(kind),
            sum(left_over),
            -sum(is_category(kind, category) for category in categories),
            len(left_over),
            kind.key not in known_as,
            sum(field.required and key not in figures for key, field in fields.items()),
            0 if telling else len(fields),
        )

    return min(kinds, key=doubt)
