"""Teamwork: each helper who agrees rolls, and then the leader does.

The helpers are the action's targets, so a fight stores, asks and hides them as it does any others.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from rules.actions import COUNTS, Action, Attempt, Plan, reasons
from rules.asks import Ask, Choose, Pick
from rules.chain import Chain, Names, Outcome, Stage
from rules.contest import Contest
from rules.dice import MAX_POOL, Roll
from rules.effects import Role
from rules.fields import Whole
from rules.figures import Figure, Rated

TEAMWORK = "teamwork"
MAX_HELPERS = 8
HELP = "help"
PICKS = (Pick(HELP, "Help"), Pick("decline", "Decline"))
HelperPool = Annotated[
    int, Whole("Each helper's dice", -MAX_POOL, MAX_POOL, help="Bare, or on top of the traits.")
]


class Helped(NamedTuple):
    help: int = 0
    """What the helpers have brought so far."""
    agreed: bool = False
    """The helper who was just asked has yet to roll."""
    result: int = 0


@dataclass(frozen=True)
class Teamwork(Chain[Helped]):
    """A game says what a helper's roll is worth, and what the leader does with that."""

    roll: Roll
    """The leader's, with no help."""
    helpers: tuple[Roll | None, ...]
    """`None` for one who is in no state to help."""

    @abstractmethod
    def worth(self, rolled: int) -> int: ...

    def leading(self, help: int) -> Roll:
        return self.roll

    def together(self, help: int, rolled: int) -> int:
        return rolled

    def request(self, helper: int) -> Choose | None:
        """The question for one helper, if they are able to help."""
        if self.helpers[helper] is None:
            return None
        return Choose(Role.TARGET, "Asked to help", PICKS, HELP, target=helper)

    @property
    def notes(self) -> tuple[str, ...]:
        left_out = None in self.helpers and "A helper with no dice, or who is down, is left out."
        return reasons("The odds take it that everyone who is asked will help.", left_out)

    def start(self) -> Helped:
        return Helped()

    def stages(self) -> Sequence[Stage[Helped]]:
        stages: list[Stage[Helped]] = []
        for helper, roll in enumerate(self.helpers):
            if roll is not None:
                stages += (
                    Stage(partial(_always, self.request(helper)), _take_answer),
                    Stage(partial(_if_agreed, replace(roll, target=helper)), self._take_help),
                )
        return *stages, Stage(lambda state: self.leading(state.help), self._take_result)

    def _take_help(self, state: Helped, rolled: int) -> Helped:
        return Helped(state.help + self.worth(rolled))

    def _take_result(self, state: Helped, rolled: int) -> Helped:
        return Helped(result=self.together(state.help, rolled))

    def finish(self, state: Helped) -> Outcome:
        return Contest(self.roll).finish((state.result, 0))

    def tell(self, outcome: Outcome, names: Names) -> str:
        return Contest(self.roll).tell(outcome, names)


def _always(ask: Ask | None, state: Helped) -> Ask | None:
    return ask


def _take_answer(state: Helped, pick: str) -> Helped:
    return state._replace(agreed=pick == HELP)


def _if_agreed(roll: Roll, state: Helped) -> Roll | None:
    return roll if state.agreed else None


def helpers_of(attempt: Attempt[Any, Any]) -> Iterator[tuple[Figure, tuple[Rated, ...]]]:
    """Each helper, with the traits that they roll."""
    return zip(attempt.targets, attempt.helping or [()] * len(attempt.targets), strict=True)


def teamwork_action(situation: type, plan: Callable[[Attempt[Any, Any]], Plan]) -> Action:
    return Action(
        TEAMWORK,
        "Teamwork",
        situation,
        plan,
        targets=MAX_HELPERS,
        picks_traits=True,
        reports=COUNTS,
        success_label="Success",
        like="roll",
    )
