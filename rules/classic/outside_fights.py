"""Contests, teamwork and extended actions, which both classic games play alike."""

from dataclasses import dataclass

from rules.actions import Attempt, Plan
from rules.classic.effort import DiceRules
from rules.classic.rolls import AnyPool, OpposedRoll, own_roll, resistance, targets_roll
from rules.dice import term
from rules.powers.actions import Game, taking_powers
from rules.rolls.contests import Contested, Resistances, contest_action
from rules.rolls.declared import RollRules
from rules.rolls.extended import ExtendedRules
from rules.rolls.teamwork import HelperPool, Teamwork, helpers_of, teamwork_action

RESISTANCES = Resistances(
    {
        ("intimidation",): ("willpower",),
        ("leadership",): ("willpower",),
        ("stealth",): ("perception", "alertness"),
        ("subterfuge",): ("perception", "empathy"),
        ("empathy",): ("manipulation", "subterfuge"),
        ("perception", "alertness"): ("dexterity", "stealth"),
    }
)


@dataclass(frozen=True, kw_only=True)
class Leading(AnyPool):
    helper_pool: HelperPool = 0


@dataclass(frozen=True)
class AddingSuccesses(Teamwork):
    """A botch adds nothing. The leader's stands only if no helper has a success."""

    def worth(self, rolled: int) -> int:
        return max(0, rolled)

    def together(self, help: int, rolled: int) -> int:
        return help + max(0, rolled) if help else rolled


def contest(attempt: Attempt[OpposedRoll, DiceRules]) -> Plan:
    rolled, share = own_roll(attempt, None)
    chain = Contested(rolled, resistance(attempt), cancels=True)
    return Plan((chain,), share.costs, share.refusals)


def teamwork(attempt: Attempt[Leading, DiceRules]) -> Plan:
    situation, (rolled, share) = attempt.situation, own_roll(attempt, None)
    dice = term("Dice", situation.helper_pool), term("Modifier", situation.modifier)
    helpers = tuple(
        targets_roll(helper, traits, attempt.house, situation.difficulty, *dice)
        for helper, traits in helpers_of(attempt)
    )
    chain = AddingSuccesses(rolled, helpers)
    return Plan((chain,), share.costs, share.refusals, notes=chain.notes)


def roll_rules(game: Game, opposed: type = OpposedRoll, leading: type = Leading) -> RollRules:
    """A game whose plain roll has more options gives these two situations with them."""
    contesting, helping = taking_powers(
        game, (contest_action(opposed, contest), teamwork_action(leading, teamwork))
    )
    return RollRules(contesting, RESISTANCES, helping, ExtendedRules(fumble_loses_all=True))
