"""Melee for a stake, in a game of cards: whom a fighter goes for, and when they raise."""

from collections.abc import Mapping, Sequence

from rules.asks import Choose, Reply
from rules.cards.wagers import Wager
from rules.fight.commands import GiveAnswer
from rules.fight.policy.arms import distance_between, weapon
from rules.fight.policy.orders import Orders
from rules.fight.state import Combatant, FightState
from rules.fight.tactics import is_staked


def fights_for_a_stake(state: FightState, combatant: Combatant, orders: Orders) -> bool:
    use = weapon(state.system, combatant, orders)
    return use is not None and is_staked(use.action)


def nearest(
    state: FightState, combatant: Combatant, enemies: Sequence[Combatant], reach: float
) -> list[Combatant]:
    """Those in reach, or else the nearest: at two squares a round, they cannot pick and choose."""
    distances = [distance_between(state, combatant, each) for each in enemies]
    within = max(reach, min(distances, default=0))
    return [each for each, far in zip(enemies, distances, strict=True) if far <= within]


def next_answer(state: FightState, orders: Mapping[int, Orders]) -> GiveAnswer | None:
    """For the first action that waits for somebody's choice."""
    for run in state.waiting:
        if run.question and isinstance(ask := run.question.ask, Choose) and run.asked is not None:
            pick = _pick(ask, orders[run.asked].tactics.raises)
            return GiveAnswer(run.id, len(run.played.steps), Reply(result=pick))
    return None


def _pick(ask: Choose, raises: str) -> str:
    if raises == "never" or not isinstance(ask, Wager):
        return ask.default
    return ask.bold if raises == "always" or ask.has_good_hand else ask.cautious
