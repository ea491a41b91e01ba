"""A sheet's traits and lists as rows under headings, for its template."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.text import slugify

from campaign.characters.entries import Merit, OwnTrait, Specialty, read_all
from campaign.characters.sheets import Sheet
from campaign.ui.folding import fold
from rules.fields import Dots, Field
from rules.figures import TraitGroup
from rules.schema import fields_of
from rules.sheets.creation import BudgetLine, Tally, tally
from rules.sheets.profile import TraitList, is_for
from rules.sheets.ratings import is_usual

DEFAULT_DOTS = 5
OWN_DOTS = fields_of(OwnTrait)[-1]


class TraitRow(NamedTuple):
    key: str
    label: str
    value: Any
    text: str
    dots: int
    """How many dots to draw; none for a trait that is not shown as dots."""
    bonus: int
    specialties: list[tuple[str, str]]
    pick: str
    """What names it in a roll, if it can be rolled."""
    entry_of: str = ""
    """The character's field that holds it, if it is not one of the game's traits."""
    note: str = ""


class SheetGroup(NamedTuple):
    declared: TraitGroup
    rows: list[TraitRow]
    budget: BudgetLine | None


class SheetSection(NamedTuple):
    slug: str
    title: str
    groups: list[SheetGroup]

    @property
    def extendable(self) -> bool:
        return any(group.declared.extendable for group in self.groups)


class ListSection(NamedTuple):
    declared: TraitList
    rows: list[TraitRow]
    budget: BudgetLine | None


def section_fields(sheet: Sheet, slug: str) -> list[Field]:
    groups = [group for group in sheet.system.trait_groups if slugify(group.section) == slug]
    return [field for group in groups for field in group.fields if sheet.shows(field)]


@dataclass(frozen=True)
class Sections:
    sheet: Sheet

    @cached_property
    def tally(self) -> Tally | None:
        """What is left to spend, while the character is being made by the book."""
        sheet, character = self.sheet, self.sheet.character
        if not character.in_creation:
            return None
        return tally(sheet.system, sheet.build, character.campaign.budgets)

    @cached_property
    def traits(self) -> list[SheetSection]:
        sections: dict[str, SheetSection] = {}
        for group in self.sheet.system.trait_groups:
            slug = slugify(group.section)
            section = sections.setdefault(slug, SheetSection(slug, group.section, []))
            if (rows := list(self._rows(group))) or not group.fields:
                keys = (group.key, *(row.key for row in rows))
                section.groups.append(SheetGroup(group, rows, self._budget(*keys)))
        return list(sections.values())

    @cached_property
    def lists(self) -> list[ListSection]:
        """Those of their kind, and any other in which they have something."""
        system, sections = self.sheet.system, []
        for listed in system.trait_lists:
            fields = filter(self._is_shown, map(system.traits.__getitem__, listed.traits))
            rows = [self._trait_row(field, rollable=True) for field in fields]
            rows += self._entry_rows(listed)
            if rows or is_for(listed, system.kind_of(self.sheet.figure)):
                sections.append(ListSection(listed, rows, self._budget(listed.key)))
        return sections

    def _budget(self, *keys: str) -> BudgetLine | None:
        lines = (line for _, lines in self.tally.budgets for line in lines) if self.tally else ()
        return next((line for line in lines if line.allowed and set(line.of) & set(keys)), None)

    def _rows(self, group: TraitGroup) -> Iterator[TraitRow]:
        for field in group.fields:
            if field.key not in self.sheet.system.list_of and self._is_shown(field):
                yield self._trait_row(field, rollable=group.rollable)
        for key, trait in self._own_traits.items():
            if trait.group == group.key:
                row = self._row(OWN_DOTS, key, trait.name, trait.dots)
                yield row._replace(pick=key if group.rollable else "", entry_of="own_traits")

    def _is_shown(self, field: Field) -> bool:
        sheet = self.sheet
        if sheet.figure.traits[field.key] != field.default:
            return sheet.shows(field)
        if field.rare or self._is_kept_by_hand(field):
            return False
        return is_usual(sheet.system, sheet.figure, field.key)

    def _is_kept_by_hand(self, field: Field) -> bool:
        """A sheet that is older than a trait may have it as a counter or a merit."""
        character = self.sheet.character
        if field.key in character.traits:
            return False
        entries = (*character.counters.values(), *character.merits.values())
        return any(fold(each["name"]) == fold(field.label) for each in entries)

    def _entry_rows(self, listed: TraitList) -> Iterator[TraitRow]:
        for key, merit in self._merits.items():
            if merit.kind == listed.key:
                row = self._row(OWN_DOTS, key, merit.name, merit.dots)
                yield row._replace(
                    text=listed.describe(merit.dots),
                    dots=0 if listed.levels else row.dots,
                    pick=f"merit:{key}" if merit.dots else "",
                    entry_of="merits",
                    note=merit.note,
                )

    def _trait_row(self, field: Field, *, rollable: bool) -> TraitRow:
        row = self._row(field, field.key, field.label, self.sheet.figure.traits[field.key])
        return row._replace(pick=field.key) if rollable else row

    def _row(self, field: Field, key: str, label: str, value: Any) -> TraitRow:
        dots = 0
        if isinstance(field, Dots):
            is_small = max(value, field.default or 0) <= DEFAULT_DOTS
            dots = min(field.high, DEFAULT_DOTS if is_small else max(value, 10))
        specialties = [
            (at, each.name) for at, each in self._specialties.items() if each.trait == key
        ]
        bonus = self.sheet.figure.bonus(key)
        return TraitRow(key, label, value, field.describe(value), dots, bonus, specialties, "")

    @cached_property
    def _own_traits(self) -> dict[str, OwnTrait]:
        return read_all(OwnTrait, self.sheet.character.own_traits)

    @cached_property
    def _merits(self) -> dict[str, Merit]:
        return read_all(Merit, self.sheet.character.merits)

    @cached_property
    def _specialties(self) -> dict[str, Specialty]:
        return read_all(Specialty, self.sheet.character.specialties)
