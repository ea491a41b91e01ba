"""Throwing at a place, and a blast's one roll, in either edition."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.actions import Attempt, Plan
from rules.blasts import BEYOND, AtAPlace, Toss, tell_blast
from rules.chain import Chain, Names, Outcome, Stage
from rules.dice import Roll, term
from rules.effects import Role, SetMark
from rules.modifiers import Modifiers, Purpose
from rules.pool import attacker
from rules.pool.edition import Edition
from rules.pool.reach import Reach
from rules.pool.situation import Airborne
from rules.pool.turn import AIM
from rules.powers.damage import Intake

NO_CATCH = ("catch_modifier", "catch_willpower")


@dataclass(frozen=True, kw_only=True)
class Tossing(Airborne, AtAPlace):
    """A throw at a place."""


def plan_toss(edition: Edition, attempt: Attempt[Any, Any], reach: Reach) -> Plan:
    situation, aim = attempt.situation, attempt.actor.mark(AIM)
    query = attacker.query(attempt, "throw", Purpose.ATTACK)._replace(wounds=False)
    gathered = edition.modifiers(query)
    aiming = attacker.Share(
        (term("Aiming", aim),), (SetMark(Role.ACTOR, AIM, 0),) if aim else (), gathered.refusals
    )
    share = attacker.effort(edition, attempt, reach.chance_die).plus(aiming)
    roll = edition.roll(
        Role.ACTOR,
        "Throw",
        gathered,
        *share.terms,
        reach.penalty,
        *situation.elements,
        rote=situation.rote,
        chance_die=reach.chance_die,
    )
    return reach.plan((Toss.of(roll, attempt),), share)


def blast_roll(edition: Edition, label: str, dice: int) -> Roll | None:
    """It is the victim's own, so it is as secret as they are."""
    if dice < 1:
        return None
    return edition.roll(Role.TARGET, "Blast", Modifiers((term(label, dice),)))


@dataclass(frozen=True)
class Blast(Chain[int]):
    """Some points for certain, and one more for each success."""

    intake: Intake | None
    """`None` for someone beyond its reach."""
    points: int = 0
    """Less whatever protects them, so it may be negative."""
    roll: Roll | None = None
    with_a_success: int = 0

    def start(self) -> int:
        return 0

    def stages(self) -> Sequence[Stage[int]]:
        return (Stage(lambda _: self.roll, lambda _, rolled: rolled),)

    def finish(self, state: int) -> Outcome:
        if self.intake is None:
            return Outcome(BEYOND)
        points = self.points + (state + self.with_a_success if state > 0 else 0)
        return Outcome("hit", True, False, state, self.intake.dealing(Role.TARGET, points))

    def tell(self, outcome: Outcome, names: Names) -> str:
        return tell_blast(outcome, names)
