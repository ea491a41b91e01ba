"""An encounter's rows as a fight's state, and back."""

from collections.abc import Collection
from typing import Any

from campaign.actions.stores import SceneStore, Whereabouts, combatant_of, square_of, stack_of
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.characters.sheets import Carried, Sheet, load_one
from campaign.encounters import models
from campaign.encounters.models import Encounter, EncounterState
from campaign.journal.changes import ChangeSet
from campaign.ui.ids import by_id
from rules.fight.events import Event
from rules.fight.ground import NO_MAP, Gap, Grid
from rules.fight.layout import dump_layout
from rules.fight.state import (
    Combatant,
    FightState,
    FightStatus,
    GroundStack,
    Presence,
    TurnStatus,
)
from rules.fight.supplies import surrounded

NO_PART_OF_A_FIGHT = [
    f"character__{field}"
    for field in ("notes", "gm_notes", "profile", "favourites", "requests", "last_choices")
]


class EncounterStore(SceneStore):
    def __init__(self, encounter: Encounter) -> None:
        self.id, self.encounter = encounter.pk, encounter
        super().__init__(encounter.campaign)
        self.plan_fields: dict[str, float | None] = {}
        """Changes to the floor plan, which the engine knows nothing of, for the next log line."""
        self.floor_plan = encounter.floor_plan if encounter.has_map else None
        rows = by_id(encounter.combatants.select_related("character").defer(*NO_PART_OF_A_FIGHT))
        self.rows = {row.character_id: row for row in rows}
        self.combatant_ids = {character_id: row.pk for character_id, row in self.rows.items()}
        characters = {row.pk: character_id for character_id, row in self.rows.items()}
        self.gaps = {
            frozenset((characters[gap.one_id], characters[gap.other_id])): gap
            for gap in models.Gap.objects.filter(one__encounter=encounter)
        }
        sheets = self.load_sheets(row.character for row in self.rows.values())
        around = frozenset(encounter.conditions)
        self.state = self.build_state(
            (surrounded(each, around) for each in map(_combatant, self.rows.values(), sheets)),
            surroundings=around,
            status=FightStatus(encounter.state),
            name=encounter.name,
            ground=encounter.grid,
            gaps={pair: gap for pair, row in self.gaps.items() if (gap := _gap(row)) != Gap()},
            lying=tuple(map(_lying, self.lying)),
            round=encounter.round,
            ordered=encounter.ordered,
            real_dice=encounter.real_dice,
            phase=encounter.phase,
            shared_cards=tuple(encounter.shared_cards),
            totals_only=encounter.totals_only,
        )

    def newcomer(self, character: Character, *, side: int, hidden: bool) -> Combatant:
        """Someone for `Join`. They get a row, if they have none, in which they are absent."""
        if character.pk not in self.rows:
            row = self.rows[character.pk] = self.encounter.combatants.create(character=character)
            self.sheets[character.pk] = sheet = load_one(self.campaign, character)
            self.state = self.state.having(_combatant(row, sheet))
        return self.state.combatants[character.pk]._replace(side=side, hidden=hidden)

    def changes_for(self, event: Event) -> ChangeSet:
        changes, before, after = super().changes_for(event), event.before, event.after
        for field, value in encounter_fields(after).items():
            changes.set(self.encounter, field, value)
        if isinstance(after.ground, Grid) and after.ground is not before.ground:
            for field, value in dump_layout(after.ground.layout).items():
                changes.set(self.encounter, field, value)
        self.store_plan(changes)
        for pair in sorted(before.gaps.keys() | after.gaps.keys(), key=sorted):
            if before.gaps.get(pair) != after.gaps.get(pair):
                self._store_gap(changes, pair, after.gaps.get(pair, Gap()))
        if after.status is FightStatus.ENDED and before.status is not FightStatus.ENDED:
            # What lies on the ground can now be picked up from a sheet.
            for holding in self.campaign.holdings.filter(scene=self.id, retired=False):
                for field in ("scene", "x", "y", "thrown_by"):
                    changes.set(holding, field, None, label=f"{holding}: where it is")
        return changes

    def store_plan(self, changes: ChangeSet) -> None:
        for name, value in self.plan_fields.items():
            changes.set(self.encounter, name.removesuffix("_id"), value)

    def store_combatant(self, changes: ChangeSet, before: Combatant, after: Combatant) -> None:
        super().store_combatant(changes, before, after)
        row, (x, y) = self.rows[after.id], square_of(after.place)
        for field in ("presence", "side", "hidden", "turn", "initiative", "tiebreak", "roll_off"):
            changes.set(row, field, getattr(after, field))
        for field, value in {"hand": after.hand, "cover": after.cover, "x": x, "y": y}.items():
            changes.set(row, field, value)
        changes.set(row, "holds", after.holds)
        changes.set(row, "pinned", after.pinned)
        # Mark by mark, so that undoing one action is not blocked by another mark's change.
        for key in sorted({*row.marks, *after.figure.marks}):
            changes.set(row, "marks", after.figure.mark(key) or None, key=key)

    def _store_gap(self, changes: ChangeSet, pair: frozenset[int], gap: Gap) -> None:
        one, other = sorted((self.rows[each] for each in pair), key=lambda row: row.pk)
        if pair not in self.gaps:
            self.gaps[pair] = models.Gap.objects.create(one=one, other=other)
        for field, value in gap._asdict().items():
            changes.set(self.gaps[pair], field, value, label=f"{one} to {other}: {field}")


def encounter_fields(state: FightState) -> dict[str, Any]:
    """The values of an `Encounter` row. All who may see the encounter may know them."""
    grid = state.ground if isinstance(state.ground, Grid) else NO_MAP
    return {
        "name": state.name,
        "state": state.status.value,
        "round": state.round,
        "ordered": state.ordered,
        "real_dice": state.real_dice,
        "phase": state.phase,
        "shared_cards": list(state.shared_cards),
        "totals_only": state.totals_only,
        "conditions": sorted(state.surroundings),
        "has_map": grid.in_use,
        "columns": grid.columns,
        "rows": grid.rows,
        "scale": grid.scale,
    }


def _combatant(row: models.Combatant, sheet: Sheet) -> Combatant:
    return combatant_of(
        sheet,
        figure=sheet.figure._replace(marks={key: n for key, n in row.marks.items() if n}),
        side=row.side,
        presence=Presence(row.presence),
        place=complex(row.x, row.y),
        cover=tuple(map(tuple, row.cover)),
        turn=TurnStatus(row.turn),
        initiative=row.initiative,
        tiebreak=row.tiebreak,
        roll_off=row.roll_off,
        hand=tuple(row.hand),
        hidden=row.hidden,
        holds=row.holds_id,
        pinned=row.pinned,
    )


def _gap(row: models.Gap) -> Gap:
    distance = row.distance
    return Gap(int(distance) if distance is not None and distance % 1 == 0 else distance, row.band)


def _lying(carried: Carried) -> GroundStack:
    holding = carried.holding
    place = None if holding.x is None or holding.y is None else complex(holding.x, holding.y)
    return GroundStack(stack_of(carried), place, holding.thrown_by_id)


class EncounterFinder:
    """How the `actions` app finds encounters."""

    def store(self, campaign: Campaign, encounter_id: int) -> EncounterStore | None:
        found = by_id(campaign.encounters.filter(pk=encounter_id))
        return EncounterStore(found[0]) if found else None

    def whereabouts(self, character_ids: Collection[int]) -> dict[int, Whereabouts]:
        """Of several: a running encounter before a paused or prepared one, then the newest."""
        rank = [EncounterState.PREPARED, EncounterState.PAUSED, EncounterState.RUNNING]
        rows = models.Combatant.objects.filter(
            character__in=character_ids, presence=Presence.PRESENT, encounter__state__in=rank
        ).values_list("character", "encounter", "encounter__state", "hidden")
        ranked = sorted(rows, key=lambda row: (rank.index(EncounterState(row[2])), row[1]))
        return {
            character_id: Whereabouts(encounter_id, state != EncounterState.PREPARED, hidden)
            for character_id, encounter_id, state, hidden in ranked
        }
