"""A contested roll: both sides roll, and the higher result wins."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.actions import Action, Attempt, Plan
from rules.chain import Chain, Names, Outcome, Stage
from rules.contest import Score
from rules.dice import FUMBLE, Roll, counted
from rules.fields import options

CONTEST = "contest"
Keys = tuple[str, ...]
"""The traits of one pool."""


@dataclass(frozen=True)
class Contested(Chain[Score]):
    """An outcome's successes are the winner's, whichever side that is."""

    roll: Roll
    against: Roll | None
    """`None` if the opponent cannot resist."""
    cancels: bool
    """The loser's successes come off the winner's."""

    def start(self) -> Score:
        return 0, 0

    def stages(self) -> Sequence[Stage[Score]]:
        return (
            Stage(lambda score: self.roll, lambda score, rolled: (rolled, 0)),
            Stage(lambda score: self.against, lambda score, rolled: (score[0], max(0, rolled))),
        )

    def finish(self, state: Score) -> Outcome:
        ours, theirs, fumble = max(0, state[0]), state[1], state[0] == FUMBLE
        if ours == theirs:
            return Outcome("tie", fumble=fumble)
        successes = abs(ours - theirs) if self.cancels else max(ours, theirs)
        return Outcome("won" if ours > theirs else "lost", ours > theirs, fumble, successes)

    def tell(self, outcome: Outcome, names: Names) -> str:
        opening = f"{names.actor} rolls {self.roll.label} against {names.target}"
        ending = f": a {self.roll.dice.fumble_name}!" if outcome.fumble else "."
        if outcome.key == "tie":
            return f"{opening}, and neither wins{ending}"
        verb = "wins" if outcome.success else "loses"
        if self.cancels:
            margin = counted(outcome.successes, "success", "successes")
            return f"{opening} and {verb} by {margin}{ending}"
        if outcome.success:
            return f"{opening} and wins: {self.roll.dice.words(outcome.successes)}."
        return f"{opening} and loses{ending}"


@dataclass(frozen=True)
class Resistances:
    """What an opponent rolls, unless someone picks other traits."""

    by_traits: Mapping[Keys, Keys]
    """A roll that has all the traits of a key is resisted by its value. The first that fits counts.

    Any other roll is resisted by the same traits.
    """

    def usual(self, rolled: Iterable[str]) -> Keys:
        keys = tuple(rolled)
        fitting = (pool for some, pool in self.by_traits.items() if set(some) <= set(keys))
        return next(fitting, keys)

    def likely(self, rolled: Iterable[str]) -> tuple[Keys, ...]:
        """The usual pool, the same traits, and the game's two commonest resistances."""
        keys, pools = tuple(rolled), list(self.by_traits.values())
        commonest = sorted(dict.fromkeys(pools), key=pools.count, reverse=True)[:2]
        found: dict[frozenset[str], Keys] = {}
        for pool in filter(None, (self.usual(keys), keys, *commonest)):
            found.setdefault(frozenset(pool), pool)
        return tuple(found.values())


def contest_action(situation: type, plan: Callable[[Attempt[Any, Any]], Plan]) -> Action:
    return Action(
        CONTEST,
        "Contested roll",
        situation,
        plan,
        targets=1,
        picks_traits=True,
        reports=("success", "fumble"),
        tiers=options(won="Wins", tie="Neither wins", lost="Loses"),
        success_label="Success",
        like="roll",
    )
