"""Rolling for the order of turns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from campaign.encounters import sitting
from campaign.encounters.models import Combatant, Turn
from campaign.encounters.sitting import Sitting
from campaign.encounters.table import Table, is_open
from campaign.ui.errors import Refused
from rules.asks import Answer, Reply
from rules.errors import InputError
from rules.schema import Json
from rules.turns import ByInitiative, Initiative

MOST_ROLL_OFFS = 20
"""Pools without a die would tie for ever."""


def initiative_of(table: Table, combatant: Combatant) -> Initiative:
    worn = table.system.worn_kinds
    in_hand = (
        gear
        for holding, gear in table.sheet(combatant).carried
        if holding.equipped and gear.kind and gear.kind not in worn
    )
    turns = cast(ByInitiative, table.system.turns)
    return turns.initiative(table.figure(combatant), next(in_hand, None), table.house)


def roll(table: Sitting, rolling: Sequence[Combatant], typed: Mapping[int, Reply]) -> None:
    """Give these combatants their places: by what was typed for them, or else by chance."""
    rolls = {}
    for each in rolling:
        initiative = initiative_of(table, each)
        try:
            answer = _throw(initiative, typed.get(each.pk))
        except InputError as error:
            raise Refused(f"{each}: {error.problem}.") from None
        score = initiative.score(answer.value)
        table.set(each, initiative=score, tiebreak=initiative.tiebreak, roll_off=0)
        table.set(each, turn=Turn.LOST if score is None else Turn.WAITING)
        rolls[each] = {
            "name": str(each),
            "score": score,
            "bonus": initiative.bonus,
            "pool": initiative.roll.describe(),
            "words": answer.words,
            "pieces": [piece._asdict() for piece in answer.pieces],
            "typed": each.pk in typed,
            "roll_offs": [],
        }
    for tied in _ties(table):
        if any(each in rolls for each in tied):
            _roll_off(table, tied, rolls)
    _report(table, rolls)


def _throw(initiative: Initiative, reply: Reply | None = None) -> Answer:
    return initiative.roll.settle(reply or initiative.roll.improvise(sitting.RNG))


def _ties(table: Table) -> list[list[Combatant]]:
    groups = defaultdict(list)
    for each in table.combatants:
        if each.initiative is not None:
            groups[each.initiative, each.tiebreak].append(each)
    return [group for group in groups.values() if len(group) > 1]


def _roll_off(table: Sitting, tied: Sequence[Combatant], rolls: Mapping[Combatant, Json]) -> None:
    thrown: dict[Combatant, list[int]] = {each: [] for each in tied}
    for _ in range(MOST_ROLL_OFFS):
        level = [each for each in tied if list(thrown.values()).count(thrown[each]) > 1]
        for each in level:
            thrown[each].append(_throw(initiative_of(table, each)).value)
    for rank, each in enumerate(sorted(tied, key=thrown.__getitem__)):
        table.set(each, roll_off=rank)
        if each in rolls:
            rolls[each]["roll_offs"] = thrown[each]


def _report(table: Sitting, rolls: Mapping[Combatant, Json]) -> None:
    """Players get the order, the dice of those whose statistics are open, and no roll-offs."""
    order = [each for each in table.combatants if each in rolls]
    seen = [each for each in order if not each.hidden]
    table.detail["initiative"] = [rolls[each] for each in order]
    table.public_detail["initiative"] = [
        rolls[each] | {"roll_offs": []} if is_open(each) else {"name": str(each)} for each in seen
    ]
    public = [_scored(each) if is_open(each) else str(each) for each in seen]
    table.tell(_sentence([_scored(each) for each in order]), public=_sentence(public))


def _scored(combatant: Combatant) -> str:
    score = "loses the turn" if combatant.initiative is None else combatant.initiative
    return f"{combatant} ({score})"


def _sentence(places: Sequence[str]) -> str:
    return f"Initiative: {', '.join(places)}." if places else ""
