"""From a campaign's sheets to a fight, and whether those sheets have changed since."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from campaign.actions.stores import stack_of
from campaign.campaigns.models import Campaign
from campaign.characters.sheets import Sheet, load
from campaign.encounters import models as encounters
from campaign.encounters.store import EncounterStore
from campaign.odds.lab.unused import unused_on
from campaign.odds.models import Run, Source
from campaign.ui.errors import Refused
from rules.fight.ground import Gap
from rules.fight.ranges import FURTHEST, band_distance
from rules.fight.state import Combatant, FightState, TurnStatus
from rules.fight.tactics import USUAL_TACTICS, Tactics
from rules.figures import rested
from rules.simulation.arming import armed, weapons_among
from rules.simulation.fight import MAX_FIGHTERS, Carried, Fight, Fighter, Side
from rules.simulation.under_way import fuses_in, holds_in
from rules.snapshots import dump_figure, dump_gear


class CastSheet(NamedTuple):
    """A sheet's part in a fight."""

    sheet: Sheet
    side: int
    copies: int = 1


class Cast(NamedTuple):
    fight: Fight
    sources: list[Source]


def weapons(sheet: Sheet) -> tuple[Carried, ...]:
    house = sheet.character.campaign.house
    return weapons_among(sheet.system, house, map(stack_of, sheet.carried))


def fighter_from(sheet: Sheet, fresh: bool) -> Fighter:
    figure, carried = sheet.figure, weapons(sheet)
    if fresh:
        figure = rested(figure)
        full = (each.gear._replace(rounds=each.gear.stats.capacity) for each in carried)
        carried = tuple(each._replace(gear=gear) for each, gear in zip(carried, full, strict=True))
    return Fighter(sheet.character.name, figure, carried=carried)


def from_roster(
    campaign: Campaign,
    parts: Sequence[CastSheet],
    distance: float,
    fresh: bool,
    tactics: Mapping[int, Tactics],
) -> Cast:
    fighters = []
    for sheet, side, copies in parts:
        one = replace(fighter_from(sheet, fresh), unused=unused_on(sheet))
        names = [f"{one.name} {n + 1}" for n in range(copies)] if copies > 1 else [one.name]
        fighters += [(side, replace(one, name=name)) for name in names]
    return Cast(_fight(campaign, fighters, distance, tactics), sources_for(parts, fresh))


def recast(run: Run, old: Fight) -> Cast:
    """With those of a run's characters that still exist."""
    sources = {s.character: s for s in run.sources.select_related("character") if s.character}
    parts = [
        CastSheet(sheet, source.side, source.copies)
        for sheet, source in zip(load(run.campaign, sources), sources.values(), strict=True)
    ]
    by_name = {side.name: side.tactics for side in old.sides}
    tactics = {side.value: by_name.get(side.label, USUAL_TACTICS) for side in encounters.Side}
    return from_roster(run.campaign, parts, old.nearest_enemy(0), run.fresh, tactics)


def from_encounter(encounter: encounters.Encounter, fresh: bool) -> Cast:
    store = EncounterStore(encounter)
    # In order of joining, which unlike the order of turns is the same from round to round.
    present = list(store.state.present)
    fighters = [(each.side, _combatant(store, each, fresh)) for each in present]
    fight = _fight(encounter.campaign, fighters, _typed_distance(store), {})
    if encounter.has_map:
        fight = replace(fight, grid=encounter.grid)
    if not fresh:
        fight = replace(fight, holds=holds_in(store.state), fuses=fuses_in(store.state))
    parts = [CastSheet(store.sheets[each.id], each.side) for each in present]
    return Cast(fight, sources_for(parts, fresh))


def _combatant(store: EncounterStore, combatant: Combatant, fresh: bool) -> Fighter:
    state, spot = store.state, combatant.place * store.encounter.scale
    sheet = store.sheets[combatant.id]
    fighter = replace(
        fighter_from(sheet, fresh), spot=spot, cover=combatant.cover, unused=unused_on(sheet)
    )
    if fresh:
        return replace(fighter, figure=fighter.figure._replace(surroundings=state.surroundings))
    unlit = (each for each in combatant.carried if not each.fuse)
    rolled = state.ordered and any(each.initiative is not None for each in state.present)
    return replace(
        fighter,
        figure=combatant.figure,
        carried=weapons_among(state.system, state.house, unlit),
        key=combatant.id,
        place=state.in_order.index(combatant) if rolled else None,
        has_gone=rolled and combatant.turn in (TurnStatus.DONE, TurnStatus.LOST),
    )


def _typed_distance(store: EncounterStore) -> float | None:
    """`None` if the map says it all; otherwise the middle one of the distances between foes."""
    state = store.state
    pairs = [(a, b) for a in state.present for b in state.present if a.side < b.side]
    if store.encounter.has_map and all(frozenset((a.id, b.id)) not in state.gaps for a, b in pairs):
        return None
    known = [each for pair in pairs if (each := _distance(state, state.gap(*pair))) is not None]
    return min(FURTHEST, median(known)) if known else 1


def _distance(state: FightState, gap: Gap) -> float | None:
    return band_distance(state.system, state.house, gap.band) if gap.band else gap.distance


def _fight(
    campaign: Campaign,
    fighters: Sequence[tuple[int, Fighter]],
    distance: float | None,
    tactics: Mapping[int, Tactics],
) -> Fight:
    sides = tuple(
        Side(side.label, own, tactics.get(side, USUAL_TACTICS))
        for side in encounters.Side
        if (own := tuple(fighter for number, fighter in fighters if number == side))
    )
    if len(sides) < 2:
        raise Refused("A fight needs someone on each of two sides.")
    if len(fighters) > MAX_FIGHTERS:
        raise Refused(f"The lab takes fights of {MAX_FIGHTERS} at most; this has {len(fighters)}.")
    return armed(Fight(campaign.system, campaign.house, sides, distance))


def sources_for(parts: Sequence[CastSheet], fresh: bool) -> list[Source]:
    return [
        Source(
            character=sheet.character,
            name=sheet.character.name,
            digest=_digest(sheet, fresh),
            side=side,
            copies=copies,
        )
        for sheet, side, copies in parts
    ]


def _digest(sheet: Sheet, fresh: bool) -> str:
    """Of all that a fight takes from a sheet, and so not of its notes, name or rulebook."""
    fighter = fighter_from(sheet, fresh)
    counted = [each.reloads for each in fighter.carried if each.reloads is not None]
    # With no reloads counted the spares are never drawn, and the digest is that of version 1.0.
    drawn = (each for each in fighter.carried if counted or not each.spare)
    carried = [*((dump_gear(each.gear), each.quantity) for each in drawn), *counted]
    figure = fighter.figure._replace(rulebook=sheet.system.rulebook, surroundings=frozenset())
    text = json.dumps([dump_figure(sheet.system, figure), carried], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def changes_since(run: Run) -> list[str]:
    """The names of whatever is no longer as the run found it."""
    sources = list(run.sources.select_related("character"))
    sheets = load(run.campaign, [source.character for source in sources if source.character])
    digests = {sheet.character.pk: _digest(sheet, run.fresh) for sheet in sheets}
    changed = [each.name for each in sources if digests.get(each.character_id or 0) != each.digest]
    if run.encounter_id:
        present = encounters.Combatant.objects.filter(
            encounter=run.encounter_id, presence=encounters.Presence.PRESENT
        )
        if set(present.values_list("character", flat=True)) != set(digests):
            changed.append("who is in the encounter")
    system = run.campaign.system
    if system.house(run.house_rules) != run.campaign.house:
        changed.append("the house rules")
    return changed
