"""Contests, teamwork and extended actions, which both editions play alike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rules.actions import Attempt, Plan
from rules.dice import FUMBLE, MAX_POOL, Roll, term
from rules.effects import Role
from rules.figures import Figure, Rated
from rules.pool.edition import Edition
from rules.pool.health import can_act
from rules.pool.rolls import AnyPool, own_roll, paid_for, resistance, roll_of
from rules.powers.actions import Game, taking_powers
from rules.rolls.contests import Contested, Resistances, contest_action
from rules.rolls.declared import RollRules
from rules.rolls.extended import ExtendedRules
from rules.rolls.teamwork import HelperPool, Teamwork, helpers_of, teamwork_action
from rules.staples import OpposedPool

DRAMATIC_FAILURE_DICE = -4
RESISTANCES = Resistances(
    {
        ("intimidation",): ("resolve", "composure"),
        ("persuasion",): ("resolve", "composure"),
        ("stealth",): ("wits", "composure"),
        ("larceny",): ("wits", "composure"),
        ("subterfuge",): ("wits", "empathy"),
        ("empathy",): ("manipulation", "subterfuge"),
        ("wits", "composure"): ("dexterity", "stealth"),
    }
)


@dataclass(frozen=True, kw_only=True)
class Contesting(AnyPool):
    opposed_pool: OpposedPool = None


@dataclass(frozen=True, kw_only=True)
class Leading(AnyPool):
    helper_pool: HelperPool = 0


@dataclass(frozen=True)
class AddingDice(Teamwork):
    """Each of a helper's successes is a die for the leader."""

    with_dice: Callable[[int], Roll] = field(compare=False)

    def worth(self, rolled: int) -> int:
        return DRAMATIC_FAILURE_DICE if rolled == FUMBLE else rolled

    def leading(self, help: int) -> Roll:
        return self.with_dice(min(help, MAX_POOL - self.roll.sums[0].total))


def contest(edition: Edition, attempt: Attempt[Contesting, Any]) -> Plan:
    share = paid_for(edition, attempt)
    against = resistance(edition, attempt, attempt.situation.opposed_pool)
    chain = Contested(own_roll(edition, attempt, *share.terms), against, cancels=False)
    return Plan((chain,), share.costs, share.refusals)


def teamwork(edition: Edition, attempt: Attempt[Leading, Any]) -> Plan:
    share = paid_for(edition, attempt)

    def with_dice(help: int) -> Roll:
        return own_roll(edition, attempt, *share.terms, term("Helpers", help))

    helpers = tuple(_help(edition, attempt.situation, *each) for each in helpers_of(attempt))
    chain = AddingDice(with_dice(0), helpers, with_dice)
    notes = (*chain.notes, "The leader's pool is shown with the likeliest help.")
    return Plan((chain,), share.costs, share.refusals, notes=notes)


def _help(
    edition: Edition, situation: Leading, helper: Figure, traits: tuple[Rated, ...]
) -> Roll | None:
    if not can_act(helper):
        return None
    bare = term("Dice", situation.helper_pool)
    return roll_of(edition, Role.TARGET, helper, traits, bare, term("Modifier", situation.modifier))


def rolls_allowed(attempt: Attempt[AnyPool, Any]) -> int:
    """Attribute + Skill + specialty. A bare pool stands for the first two."""
    situation, traits = attempt.situation, attempt.traits
    return (sum(each.dots for each in traits) if traits else situation.pool) + situation.specialty


def roll_rules(game: Game, edition: Edition) -> RollRules:
    contesting, helping = taking_powers(
        game,
        (
            contest_action(Contesting, partial(contest, edition)),
            teamwork_action(Leading, partial(teamwork, edition)),
        ),
    )
    return RollRules(contesting, RESISTANCES, helping, ExtendedRules(rolls_allowed))
