"""Rolling for the order of turns."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rules.asks import Answer, Reply
from rules.errors import InputError
from rules.fight.draft import Draft
from rules.fight.errors import ForbiddenError
from rules.fight.events import InitiativeRoll, InitiativeRolled
from rules.fight.state import Combatant, FightState, TurnStatus
from rules.turns import ByInitiative, Initiative

MAX_ROLL_OFFS = 20
"""Pools without a die would tie for ever."""


def initiative_of(state: FightState, rules: ByInitiative, combatant: Combatant) -> Initiative:
    held = state.in_hand(combatant)
    return rules.initiative(combatant.figure, held.gear if held else None, state.house)


def roll(
    draft: Draft, rules: ByInitiative, rolling: Sequence[int], typed: Mapping[int, Reply]
) -> None:
    """Give these combatants their places: by what was typed for them, or else by chance."""
    rolls = {}
    for who in rolling:
        initiative = initiative_of(draft.state, rules, draft[who])
        try:
            answer = _throw(draft, initiative, typed.get(who))
        except InputError as error:
            raise ForbiddenError(f"{draft[who].name}: {error.problem}.") from None
        score = initiative.score(answer.value)
        turn = TurnStatus.LOST if score is None else TurnStatus.WAITING
        score = None if score is None else score - rules.haste(draft[who].figure)
        draft.change(who, initiative=score, tiebreak=initiative.tiebreak, roll_off=0, turn=turn)
        rolls[who] = InitiativeRoll(who, initiative, answer, who in typed)
    for tied in _ties(draft.state):
        if any(who in rolls for who in tied):
            for who, thrown in _roll_off(draft, rules, tied).items():
                if who in rolls:
                    rolls[who] = rolls[who]._replace(roll_offs=thrown)
    in_order = (rolls[each.id] for each in draft.state.in_order if each.id in rolls)
    draft.news.append(InitiativeRolled(tuple(in_order)))


def _throw(draft: Draft, initiative: Initiative, reply: Reply | None = None) -> Answer:
    return initiative.roll.settle(reply or initiative.roll.improvise(draft.chance))


def _ties(state: FightState) -> list[list[int]]:
    groups = defaultdict(list)
    for each in state.in_order:
        if each.initiative is not None:
            groups[state.score(each), each.tiebreak].append(each.id)
    return [group for group in groups.values() if len(group) > 1]


def _roll_off(draft: Draft, rules: ByInitiative, tied: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """Order those who tied. Gives what each of them threw."""
    thrown: dict[int, tuple[int, ...]] = dict.fromkeys(tied, ())
    initiatives = {who: initiative_of(draft.state, rules, draft[who]) for who in tied}
    for _ in range(MAX_ROLL_OFFS):
        level = [who for who in tied if list(thrown.values()).count(thrown[who]) > 1]
        if not level:
            break
        for who in level:
            thrown[who] += (_throw(draft, initiatives[who]).value,)
    for rank, who in enumerate(sorted(tied, key=thrown.__getitem__)):
        draft.change(who, roll_off=rank)
    return thrown
