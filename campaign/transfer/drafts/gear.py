"""The gear of a draft sheet."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from campaign.equipment.lists.cells import read_cell
from campaign.equipment.lists.columns import read_header
from campaign.equipment.lists.kinds import (
    BOW_FIGURES,
    BOW_IN_NAME,
    adds_strength,
    fields_by_key,
    has_range,
    likeliest,
)
from campaign.equipment.lists.spellings import UnclearCell, words
from campaign.transfer.drafts.report import ImportReport
from rules.errors import InputError
from rules.figures import NOTHING
from rules.gear import Gear, ItemKind, Starter
from rules.schema import Json, plain
from rules.system import RuleSystem

MAX_LINES = 500
MAX_DETAILS = 20
SPELLINGS = {"lt": "light", "hvy": "heavy", "armor": "armour", "armored": "armoured", "ax": "axe"}
UNARMED = re.compile(
    r"\b(bite|claws?|fangs|talons?|punch|kick|fists?|brawl|unarmed|grapple|knuckles"
    r"|teeth|tail|beak|gore|horns?|tusks?|hoof|hooves|sting|trample|tentacles?)\b"
)
RANGE_KEYS = {"ranges", "range", "max_band"}


class GearList:
    """The lines of a character file's gear."""

    def __init__(self, system: RuleSystem, report: ImportReport) -> None:
        self.system, self.report = system, report
        self.lines: list[Json] = []
        self.notes: list[str] = []
        """What the source says of its gear that fills no field."""

    def lose(self, name: str, *what: str) -> None:
        if what:
            more = [f"and {len(what) - MAX_DETAILS} more"] if len(what) > MAX_DETAILS else []
            self.report.lost.append(f"{name}: {', '.join([*what[:MAX_DETAILS], *more])}.")

    def starter(self, name: str) -> Starter | None:
        """The starter item of that name, in any order of words: "Pistol, Lt." is Light pistol."""
        return _starters(self.system).get(_words_of(name))

    def add(
        self, name: str, figures: Mapping[str, Any], categories: Sequence[str] = (), **more: Any
    ) -> Gear | None:
        """Figures that are left out are the starter item's. `more` are fields of its line."""
        if len(self.lines) >= MAX_LINES:
            self.lose(name, "the sheet has no room for more")
            return None
        starter, line = self.starter(name), {"name": name, **more}
        if starter or figures:
            kind = self._kind(name, figures, categories)
            usual = starter.stats if starter and starter.kind == kind.key else {}
            bow = BOW_FIGURES if has_range(kind) and BOW_IN_NAME.search(words(name)) else {}
            line |= self.checked(name, kind, {**bow, **figures}, usual)
            unused = (k for k, value in figures.items() if value and k not in fields_by_key(kind))
            self.lose(name, *(f"{key.replace('_', ' ')} {figures[key]}" for key in unused))
        self.lines.append(line)
        return self._gear(line)

    def add_cells(
        self,
        name: str,
        cells: Mapping[str, str],
        categories: Sequence[str] = (),
        *,
        given: Mapping[str, Any] = NOTHING,
        strength: int = 0,
        **more: Any,
    ) -> Gear | None:
        """From cells as the books spell them, by header, and any figures already `given`.

        Where damage adds to Strength, a bare number is taken to include `strength`.
        """
        figures = dict(given)
        found, is_total = list(categories), False
        columns = read_header(self.system, ["Name", *cells])[1:]
        for column, (header, cell) in zip(columns, cells.items(), strict=True):
            try:
                reading = read_cell(self.system, column, cell)
            except UnclearCell as problem:
                self.report.unread.append(f"{name}: {header} “{cell}” {problem}.")
                self.notes.append(f"{name}: {header}: {cell}")
                continue
            figures = reading.estimated | reading.mentioned | figures | reading.stated
            found += (*reading.categories, *["melee"] * reading.adds_strength)
            is_total |= column.key == "damage" and reading.is_unsigned
            if reading.note or (header == "Special" and cell.strip(" -–—")):
                self.notes.append(f"{name}: {reading.note or cell}")
        if is_total and adds_strength(self._kind(name, figures, found)):
            self._take_off_strength(name, figures, strength)
        return self.add(name, figures, found, **more)

    def _take_off_strength(self, name: str, figures: Json, strength: int) -> None:
        if 0 < strength <= figures["damage"]:
            self.report.changed.append(
                f"{name}: damage {figures['damage']} is taken to include Strength {strength}."
            )
            figures["damage"] -= strength

    def _kind(self, name: str, figures: Mapping[str, Any], categories: Sequence[str]) -> ItemKind:
        starter = self.starter(name)
        if starter and (kind := self.system.item_kind(starter.kind)):
            fits = figures.keys() <= fields_by_key(kind).keys()
            if fits and ("damage" not in figures or not kind.worn):
                return kind
        if {"melee", "thrown", "unarmed"} & {*categories}:
            figures = {key: value for key, value in figures.items() if key not in RANGE_KEYS}
        unarmed = ["unarmed"] if UNARMED.search(words(name)) else []
        default = ["melee"] if "damage" in figures else []
        return likeliest(self.system, figures, [*unarmed, *categories, *default], [], False)

    def checked(self, name: str, kind: ItemKind, figures: Json, usual: Mapping[str, Any]) -> Json:
        """The kind and the figures that the rules accept. With none, it is kept by name alone."""
        fields, stats = fields_by_key(kind), dict(usual)
        for key in filter(fields.__contains__, figures):
            try:
                stats[key] = plain(fields[key].clean(figures[key]))
            except InputError as error:
                self.lose(name, f"{fields[key].label} {figures[key]} ({error.problem})")
        try:
            kind.gear(name, stats)
        except InputError as error:
            self.lose(name, f"its figures ({error}). It is kept by name alone")
            return {}
        return {"kind": kind.key, "stats": stats}

    def _gear(self, line: Json) -> Gear | None:
        if "kind" not in line:
            return None
        return self.system.item_kind(line["kind"]).gear(line["name"], line["stats"])

    def _armours(self) -> list[Json]:
        """Those that are worn, the best first."""
        kinds = self.system.worn_kinds
        worn = [line for line in self.lines if line.get("equipped") and line.get("kind") in kinds]
        protecting = ("soak", "general", "ballistic")
        return sorted(worn, key=lambda line: -sum(line["stats"].get(k, 0) for k in protecting))

    def worn(self) -> Gear | None:
        return next(map(self._gear, self._armours()), None)

    def finish(self) -> list[Json]:
        """Elsewhere several armours may be worn. Here only one counts, so the best is worn."""
        worn = self._armours()
        for line in worn[1:]:
            line["equipped"] = False
            self.report.changed.append(
                f"Only one armour is worn here: {worn[0]['name']}, and not {line['name']}."
            )
        return self.lines


def _words_of(name: str) -> frozenset[str]:
    return frozenset(SPELLINGS.get(word, word) for word in words(name).split()) - {"a", "an"}


@lru_cache(maxsize=16)
def _starters(system: RuleSystem) -> dict[frozenset[str], Starter]:
    return {_words_of(each.name): each for each in system.catalogue}
