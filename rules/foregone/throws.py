"""Throwing to attack, to relocate, or to set off an explosive."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from rules.actions import Action, Attempt, Fact, Plan, reasons
from rules.blasts import AT_THEIR_FEET, THROW_AT, AtAPlace, explosive
from rules.effects import AddMark, Role
from rules.fields import Flag, Number, Option
from rules.figures import Figure
from rules.foregone import breaks
from rules.foregone.betting import Deal
from rules.foregone.health import unable
from rules.foregone.house_rules import HouseRules
from rules.foregone.items import SIZES, Thing, thing_in_hand
from rules.foregone.placing import DEAL, DEALT, Betting, Bettor, place
from rules.foregone.results import ATTACK, RELOCATE, Stakes, Tier, as_house_ruled, outcome_of
from rules.turns import ACTED

UNCONFIRMED = (
    "Hand sizes, skill modifiers and card values are our guesses; house rules can change them."
)


@dataclass(frozen=True, kw_only=True)
class Throwing(Betting, AtAPlace):
    space: Annotated[
        float | None,
        Number("Room at the target, in feet", 0, 1000, help="Empty: room enough.", rare=True),
    ] = None
    mismatched: Annotated[bool, Flag("The partners are not of similar size", rare=True)] = False


Throw = Attempt[Throwing, HouseRules]


def throw(tiers: tuple[Tier, ...], attempt: Throw) -> Plan:
    """An explosive is always thrown at a place."""
    situation, thing = attempt.situation, thing_in_hand(attempt.gear)
    tiers = RELOCATE if thing.blast else as_house_ruled(tiers, attempt.house)
    throwers = (attempt.actor, attempt.partner) if attempt.partner else (attempt.actor,)
    columns = breaks.columns_for(throwers, thing, attempt.house)
    found = [column.at(situation.distance) for column in columns]
    # Holding costs nothing, so the action is spent by the outcome rather than by the plan.
    spent = tuple(AddMark(role, ACTED) for role in (Role.ACTOR, Role.PARTNER)[: len(throwers)])
    outcomes = tuple(
        outcome_of(tier, thing, situation.distance, spent, attempt.house) for tier in tiers
    )
    aimed_at = situation.thing or (AT_THEIR_FEET if thing.blast and attempt.targets else "")
    stakes = Stakes(tiers, outcomes, situation.distance, len(throwers) > 1, aimed_at)
    bettors = [
        Bettor(attempt.house.hand(each), column.explained(situation.distance), (column.difficulty,))
        for each, column in zip(throwers, columns, strict=True)
    ]
    bet = place(situation, attempt.house, bettors, stakes)
    dealing = situation.phase == DEAL
    return Plan(
        (Deal(bet) if dealing else bet,),
        refusals=_refusals(attempt, thing, None not in found),
        facts=tuple(
            Fact(key, value, f"{label} {value}")
            for (key, label), value in zip(_BREAKS.items(), found, strict=False)
            if value is not None
        ),
        rings=breaks.rings(columns),
        notes=(DEALT, UNCONFIRMED) if dealing else (UNCONFIRMED,),
    )


_BREAKS = {"break": "Break", "partner_break": "Partner's break"}


def _refusals(attempt: Throw, thing: Thing, in_range: bool) -> tuple[str, ...]:
    situation, partner = attempt.situation, attempt.partner
    alone = reasons(thing.size == "huge" and "A huge object takes two throwers.")
    return reasons(
        unable(attempt.actor),
        attempt.actor.mark(ACTED) > 0 and "A thrower can take no other action in the round.",
        attempt.gear is None and "The thrower must hold the object.",
        *(alone if partner is None else _pair_refusals(partner, thing, situation)),
        situation.space is not None
        and situation.space < thing.feet
        and f"The object needs {thing.feet:g} ft of room at the target.",
        not in_range and "That is out of range: the break table has no entry for it.",
    )


def _pair_refusals(partner: Figure, thing: Thing, situation: Throwing) -> tuple[str, ...]:
    return reasons(
        unable(partner, "A partner"),
        partner.mark(ACTED) > 0 and "The partner has already acted this round.",
        situation.mismatched and "Partners must be of similar size.",
        SIZES[thing.size].paired_as is None
        and "Two can throw only an object that is at least large.",
    )


def _options(tiers: tuple[Tier, ...]) -> tuple[Option, ...]:
    return tuple(Option(tier.key, tier.label) for tier in tiers)


ACTIONS = (
    Action(
        "throw",
        "Throw",
        Throwing,
        partial(throw, ATTACK),
        ("object",),
        targets=1,
        partner=True,
        attack=True,
        reports=("success", "damage"),
        tiers=_options(ATTACK),
        suits=lambda gear: not explosive(gear),
    ),
    Action(
        "relocate",
        "Relocate",
        Throwing,
        partial(throw, RELOCATE),
        ("object",),
        targets=1,
        target_optional=True,
        partner=True,
        reports=("success",),
        tiers=_options(RELOCATE),
        success_label="On target",
        suits=lambda gear: not explosive(gear),
    ),
    Action(
        THROW_AT,
        "Throw at a spot",
        Throwing,
        partial(throw, RELOCATE),
        ("object",),
        targets=1,
        target_optional=True,
        partner=True,
        reports=("success",),
        tiers=_options(RELOCATE),
        success_label="On target",
        suits=lambda gear: explosive(gear) is not None,
    ),
)
