"""The course of an attack in either edition: notice, choose, roll, then catch or Dodge."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rules.asks import Ask, Choose
from rules.chain import Chain, Names, Outcome, Stage, attack_opening
from rules.dice import FUMBLE, Roll
from rules.effects import Caught, Damage, Effect, Lands, Role
from rules.gear import listed
from rules.pool.catching import tell_mishap
from rules.pool.defender import Stance
from rules.pool.dice import EXCEPTIONAL

CUT_HAND = Damage(Role.TARGET, "lethal", 1)


class Wounding(Protocol):
    """An edition's way from successes to damage. It is hashable."""

    def damage(self, successes: int) -> tuple[Damage, ...]: ...


class Guard(NamedTuple):
    """How the attack goes if the target takes one stance."""

    stance: Stance
    attack: Roll
    counter: Roll | None = None
    """Their catch, or their rolled Dodge."""


class Blow(NamedTuple):
    guard: int
    """Which of the guards; `UNNOTICED` for a target who never saw it coming."""
    successes: int = 0
    stopped: str = ""
    """`caught`, `cut` or `dodged`."""


UNNOTICED = -1


@dataclass(frozen=True)
class Exchange(Chain[Blow]):
    kind: str
    guards: tuple[Guard, ...]
    """The first is taken unless the target is asked and picks another."""
    wounding: Wounding
    notice: Roll | None = None
    unnoticed: Guard | None = None
    unhurt_from: float = 0
    """A catch with fewer successes than this cuts the hand."""
    mishap: tuple[Effect, ...] = ()

    def start(self) -> Blow:
        return Blow(0)

    def stages(self) -> Sequence[Stage[Blow]]:
        return (
            Stage(lambda blow: self.notice, lambda _, rolled: Blow(0 if rolled > 0 else UNNOTICED)),
            Stage(self._choice, self._chosen),
            Stage(lambda blow: self._guard(blow).attack, lambda blow, n: Blow(blow.guard, n)),
            Stage(self._counter, self._countered),
        )

    def _guard(self, blow: Blow) -> Guard:
        if blow.guard == UNNOTICED and self.unnoticed:
            return self.unnoticed
        return self.guards[blow.guard]

    def _choice(self, blow: Blow) -> Ask | None:
        if blow.guard == UNNOTICED or len(self.guards) == 1:
            return None
        picks = tuple(guard.stance.pick for guard in self.guards)
        return Choose(Role.TARGET, "Defence", picks, picks[0].key)

    def _chosen(self, blow: Blow, key: str) -> Blow:
        return Blow([guard.stance.pick.key for guard in self.guards].index(key))

    def _counter(self, blow: Blow) -> Ask | None:
        return self._guard(blow).counter if blow.successes > 0 else None

    def _countered(self, blow: Blow, rolled: int) -> Blow:
        if self.guards[blow.guard].stance.response == "catch":
            if rolled <= blow.successes:
                return blow
            return Blow(blow.guard, 0, "cut" if rolled < self.unhurt_from else "caught")
        if rolled >= blow.successes:
            return Blow(blow.guard, 0, "dodged")
        return Blow(blow.guard, blow.successes - rolled) if rolled > 0 else blow

    def finish(self, state: Blow) -> Outcome:
        costs = self._guard(state).stance.costs
        thrown = self.kind == "throw"
        if state.successes == FUMBLE:
            return Outcome("fumble", fumble=True, effects=costs + self.mishap)
        if state.stopped in ("caught", "cut"):
            cut = (CUT_HAND,) if state.stopped == "cut" else ()
            return Outcome(state.stopped, effects=costs + cut + ((Caught(),) if thrown else ()))
        lands = (Lands(),) if thrown else ()
        if not state.successes:
            return Outcome(state.stopped or "miss", effects=costs + lands)
        damage = self.wounding.damage(state.successes)
        return Outcome("hit", True, False, state.successes, costs + damage + lands)

    def tell(self, outcome: Outcome, names: Names) -> str:
        if outcome.fumble and self.mishap:
            return tell_mishap(outcome, names)
        opening = attack_opening(self.kind, names)
        if outcome.success:
            dealt = listed(*(f"{e.points} {e.kind}" for e in outcome.effects if type(e) is Damage))
            how = "hits squarely" if outcome.successes >= EXCEPTIONAL else "hits"
            return f"{opening} and {how}" + (f" for {dealt}." if dealt else ", but does no harm.")
        return (
            opening
            + {
                "fumble": " and misses badly: a dramatic failure!",
                "miss": " and misses.",
                "dodged": ", who dodges.",
                "caught": ", who catches it.",
                "cut": ", who catches it and takes 1 lethal from its edge.",
            }[outcome.key]
        )
