"""Tokens that share a square are hard to read, so at the table NPCs spread out."""

from dataclasses import replace

from rules.fight.commands import Move
from rules.fight.ground import Place
from rules.fight.policy.evading import is_exposed
from rules.fight.state import Combatant, FightState
from rules.fight.strides import allowance


def to_a_free_square(state: FightState, move: Move, enemy: Combatant) -> Move:
    """If someone stands at its end: to the nearest empty square that serves as well, if any."""
    ground, own = state.ground, state.combatants[move.who]
    taken = {each.place for each in state.present}
    if move.to not in taken or not ground.in_sight(move.to, enemy.place):
        return move
    left, path = allowance(state, own), ground.path(own.place, move.to)
    if left is None or path is None:
        return move
    runs = path.length > left.with_action

    def worth(square: Place) -> tuple[object, ...]:
        cover = ground.obstacle_between(enemy.place, square)
        danger = is_exposed(state, own, square)
        return ground.distance(square, enemy.place), cover and cover.grade, danger

    lengths = ground.within(own.place, left.whole_action if runs else left.with_action)
    free = ground.in_sight_of(enemy.place, [each for each in lengths if each not in taken])
    wanted = worth(move.to)
    nearest_first = sorted(free, key=lambda each: abs(each - move.to))
    return replace(move, to=next((s for s in nearest_first if worth(s) == wanted), move.to))
