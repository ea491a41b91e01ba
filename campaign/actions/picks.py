"""The actions on offer in the action form, grouped as it draws them."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from campaign.actions.selection import ActionPick, Selection
from rules.blasts import THROW_AT, explosive
from rules.fight.holds import locked_with
from rules.fight.state import Stack
from rules.holds import GRAB, GRAPPLE, LET_GO

MAX_CHIPS = 16
"""More targets than this are offered as a list."""


class MoveButton(NamedTuple):
    value: str
    label: str
    picked: bool


class MoveButtons(NamedTuple):
    by_stack: list[tuple[Stack, list[MoveButton]]]
    everyday: list[MoveButton]
    rare: list[MoveButton]
    improvised: list[MoveButton]
    at_a_spot: list[tuple[Stack, list[MoveButton]]]
    """Throwing ordinary weapons at a place, which is folded away too."""

    @property
    def unfolded(self) -> bool:
        thrown = [button for _, buttons in self.at_a_spot for button in buttons]
        return any(button.picked for button in self.rare + self.improvised + thrown)


def _label(move: ActionPick) -> str:
    return move.granted.name if move.granted else move.action.label


def move_buttons(selection: Selection) -> MoveButtons:
    def buttons(moves: Iterable[ActionPick]) -> list[MoveButton]:
        return [MoveButton(m.value, _label(m), m is selection.move) for m in moves]

    def everyday(move: ActionPick) -> bool:
        if move.action.key in (GRAB, GRAPPLE, LET_GO):
            return in_a_hold
        return bool(move.action.targets or move.action.is_plain_roll)

    in_a_hold = locked_with(selection.scene.state, selection.actor) is not None
    at_a_spot = [
        move
        for move in selection.moves
        if move.action.key == THROW_AT and move.stack and not explosive(move.stack.gear)
    ]
    by_stack = groupby((m for m in selection.moves if m not in at_a_spot), lambda move: move.stack)
    bare = [move for move in selection.moves if not (move.stack or move.improvised)]
    return MoveButtons(
        by_stack=[(stack, buttons(moves)) for stack, moves in by_stack if stack],
        everyday=buttons(filter(everyday, bare)),
        rare=buttons(move for move in bare if not everyday(move)),
        improvised=buttons(move for move in selection.moves if move.improvised),
        at_a_spot=[(move.stack, buttons([move])) for move in at_a_spot if move.stack],
    )
