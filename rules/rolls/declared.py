"""What a game declares to have these rolls."""

from dataclasses import dataclass
from functools import cached_property

from rules.actions import Action
from rules.rolls.contests import Resistances
from rules.rolls.extended import ExtendedRules


@dataclass(frozen=True)
class RollRules:
    """Each that is `None` is not offered. The two actions are reached from the plain roll."""

    contest: Action | None = None
    resistances: Resistances = Resistances({})  # noqa: RUF009 (it is frozen)
    teamwork: Action | None = None
    extended: ExtendedRules | None = ExtendedRules()  # noqa: RUF009

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        return tuple(filter(None, (self.contest, self.teamwork)))
