"""One encounter with everyone in it, read in a fixed number of queries."""

from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign.campaigns.access import Viewer
from campaign.characters.access import controls, is_open_book
from campaign.characters.sheets import Carried, Sheet, load, on_the_ground
from campaign.encounters.grid import Square, squares_between
from campaign.encounters.models import Combatant, Encounter, Gap, Presence, Turn
from campaign.prepared import first, prepared
from rules.figures import Figure
from rules.system import RuleSystem


class Apart(NamedTuple):
    """How far apart two combatants are, so far as anyone has said."""

    distance: float | None = None
    band: str = ""


class Table:
    """It holds secrets: ask `seen_by` before showing anyone to a player."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.campaign = encounter.campaign
        self.system: RuleSystem = self.campaign.system

    @cached_property
    def house(self) -> Any:
        return self.campaign.house

    @cached_property
    def everyone(self) -> list[Combatant]:
        """Including those who have left."""
        everyone = _combatants(self.encounter.pk)
        for each in everyone:
            each.encounter = self.encounter
        return everyone

    @property
    def combatants(self) -> list[Combatant]:
        """Those present, in the order of their turns."""
        return sorted((c for c in self.everyone if c.presence == Presence.PRESENT), key=_place)

    @property
    def up(self) -> Combatant | None:
        return next((each for each in self.combatants if each.turn == Turn.UP), None)

    def seen_by(self, viewer: Viewer) -> list[Combatant]:
        return [each for each in self.combatants if sees(viewer, each)]

    def playing(self, character_id: int) -> Combatant | None:
        return next((c for c in self.combatants if c.character_id == character_id), None)

    def sheet(self, combatant: Combatant) -> Sheet:
        if combatant.character_id not in self._sheets:
            characters = [each.character for each in self.everyone]
            self._sheets.update({s.character.pk: s for s in load(self.campaign, characters)})
        return self._sheets[combatant.character_id]

    def figure(self, combatant: Combatant) -> Figure:
        """The sheet's figure, with what the table remembers."""
        return self.sheet(combatant).figure._replace(marks=dict(combatant.marks))

    def gap(self, one: Combatant, other: Combatant) -> Gap | None:
        return self.gaps.get(frozenset((one.pk, other.pk)))

    def typed(self, one: Combatant, other: Combatant) -> Apart | None:
        gap = self.gap(one, other)
        if gap is None or gap.distance is None:
            return Apart(band=gap.band) if gap and gap.band else None
        return Apart(int(gap.distance) if gap.distance % 1 == 0 else gap.distance, gap.band)

    def apart(self, one: Combatant, other: Combatant) -> Apart:
        """What was typed for this pair, or else what the map shows."""
        if typed := self.typed(one, other):
            return typed
        if not self.encounter.has_map:
            return Apart()
        return Apart(squares_between(square(one), square(other)) * self.encounter.scale)

    @cached_property
    def gaps(self) -> dict[frozenset[int], Gap]:
        return {frozenset((gap.one_id, gap.other_id)): gap for gap in _gaps(self.encounter.pk)}

    @cached_property
    def ground(self) -> list[Carried]:
        return on_the_ground(self.campaign, self.encounter.pk)

    @cached_property
    def _sheets(self) -> dict[int, Sheet]:
        return {}


def find_encounter(viewer: Viewer, encounter_id: int) -> Encounter | None:
    """An encounter that the viewer may see, freshly read."""
    encounter = first(_encounters(viewer.campaign.pk, encounter_id, is_gm=viewer.is_gm))
    if encounter:
        encounter.campaign = viewer.campaign
    return encounter


def find_table(viewer: Viewer, encounter_id: int) -> Table | None:
    """A table that the viewer may see, for reading."""

    def read() -> Table | None:
        if (encounter := find_encounter(viewer, encounter_id)) is None:
            return None
        return viewer.shared(("table", encounter_id), lambda: Table(encounter))

    return viewer.shared(("visible table", encounter_id, viewer.is_gm), read)


def sees(viewer: Viewer, combatant: Combatant) -> bool:
    return not combatant.hidden or controls(viewer, combatant.character)


def is_open(combatant: Combatant) -> bool:
    """Whether every player may know how they are doing."""
    return is_open_book(combatant.character)


def square(combatant: Combatant) -> Square:
    return Square(combatant.x, combatant.y)


@prepared
def _encounters(campaign_id: int, encounter_id: int, *, is_gm: bool) -> QuerySet[Encounter]:
    return Encounter.objects.visible_in(campaign_id, is_gm=is_gm).filter(pk=encounter_id)


@prepared
def _combatants(encounter_id: int) -> QuerySet[Combatant]:
    return Combatant.objects.filter(encounter=encounter_id).select_related("character")


@prepared
def _gaps(encounter_id: int) -> QuerySet[Gap]:
    return Gap.objects.filter(one__encounter=encounter_id)


def _place(combatant: Combatant) -> tuple[int, ...]:
    if combatant.initiative is None:
        return (1, combatant.side, combatant.pk)
    return (0, -combatant.initiative, -combatant.tiebreak, -combatant.roll_off, combatant.pk)
