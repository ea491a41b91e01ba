"""Cards drawn for anything but a throw. The game has no such rule, so these are ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rules.actions import Action, Attempt, Plan, reasons
from rules.asks import Modifier, Sum
from rules.cards import Draw, Drawn
from rules.chain import Chain, Names, Outcome, Stage
from rules.contest import inflicting
from rules.effects import AddMark, Effect, Role
from rules.fields import Text, Whole
from rules.foregone.health import CONDITIONS, Harm, damage, unable
from rules.foregone.house_rules import HouseRules
from rules.staples import Reflexive
from rules.turns import ACTED

MOST_CARDS = 10


@dataclass(frozen=True, kw_only=True)
class AnyCards:
    pool: Annotated[int | None, Whole("Cards", 1, MOST_CARDS, help="Empty: a thrower's hand.")] = (
        None
    )
    to_beat: Annotated[int, Whole("Break", 0, 200, help="The total to reach.")] = 0
    modifier: Annotated[int, Whole("Added to the total", -100, 100, rare=True)] = 0


@dataclass(frozen=True, kw_only=True)
class SomethingElse(AnyCards):
    opposed_pool: Annotated[
        int | None,
        Whole("The target's cards", 1, MOST_CARDS, help="Empty: none.", defender=True),
    ] = None
    harm: Annotated[str, Harm("A success deals", help="Blood, Sweat and Tears: 2B 3T.")] = ""
    condition: Annotated[str, Text("A success leaves them", 40, help="Such as Prone.")] = ""
    reflexive: Reflexive = False


@dataclass(frozen=True)
class Check(Chain[Outcome]):
    """A total that must reach the break, and beat the target's if they draw too."""

    draw: Draw
    to_beat: int
    modifier: int
    on_success: tuple[Effect, ...] = ()

    def start(self) -> Outcome:
        return Outcome("failure")

    def stages(self) -> Sequence[Stage[Outcome]]:
        return (Stage(lambda _: self.draw, self._count),)

    def _count(self, _: Outcome, drawn: Drawn) -> Outcome:
        total = max(0, drawn.own + self.modifier)
        if total < self.to_beat:
            return Outcome("failure")
        if self.draw.two_hands and total <= drawn.other:
            return Outcome("resisted")
        return Outcome("success", True, successes=total, effects=self.on_success)

    def finish(self, state: Outcome) -> Outcome:
        return state

    def tell(self, outcome: Outcome, names: Names) -> str:
        opening = f"{names.actor} draws" + (f" against {names.target}" * self.draw.two_hands)
        if not outcome.success:
            return f"{opening} and {'falls short' if outcome.key == 'failure' else 'loses'}."
        if self.draw.two_hands:
            return f"{opening} and wins."
        verdict = " and succeeds" if self.to_beat else ""
        return f"{opening} a total of {outcome.successes}{verdict}."


def _check(
    attempt: Attempt[AnyCards, HouseRules], against: int = 0, effects: tuple[Effect, ...] = ()
) -> Check:
    situation = attempt.situation
    count = situation.pool or attempt.house.hand(attempt.actor)
    figures = {"Break": situation.to_beat, "Added to the total": situation.modifier}
    draw = Draw(
        Role.ACTOR,
        "Draw",
        attempt.house.deck,
        count,
        against,
        two_hands=against > 0,
        contents=f"{count} for the hand, {against} for the target" if against else "",
        sums=tuple(Sum(label, (Modifier(label, n),)) for label, n in figures.items() if n),
    )
    return Check(draw, situation.to_beat, situation.modifier, effects)


def roll(attempt: Attempt[AnyCards, HouseRules]) -> Plan:
    return Plan((_check(attempt),), refusals=reasons(unable(attempt.actor)))


def something_else(attempt: Attempt[SomethingElse, HouseRules]) -> Plan:
    situation, (target,) = attempt.situation, attempt.targets
    against = 0 if unable(target) else situation.opposed_pool or 0
    effects = damage(Role.TARGET, situation.harm) + inflicting(situation.condition, CONDITIONS)
    busy = not situation.reflexive and attempt.actor.mark(ACTED) > 0
    return Plan(
        (_check(attempt, against, effects),),
        () if situation.reflexive else (AddMark(Role.ACTOR, ACTED),),
        reasons(unable(attempt.actor), busy and "They have already acted this round."),
    )


ACTIONS = (
    Action("roll", "Draw", AnyCards, roll, reports=("success",), success_label="Success"),
    Action(
        "other",
        "Something else",
        SomethingElse,
        something_else,
        targets=1,
        reports=("success", "damage"),
        success_label="Success",
    ),
)
