"""Every action of the game, in the order of its menus."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from rules.actions import Action
from rules.blasts import throw_at_action
from rules.classic.blasts import classic_blast
from rules.classic.holds import ClassicHolds
from rules.classic.outside_fights import Leading
from rules.classic.rolls import (
    AIM_AND_RELOAD,
    AnyPool,
    Declaring,
    OpposedRoll,
    SomethingElse,
    declare,
    roll,
    something_else,
)
from rules.dice import MAX_POOL
from rules.fields import Choice, Whole
from rules.staples import any_roll_action, something_else_action
from rules.storyteller.attacks import ANY_HIT, ATTACKS, attack, grab_share, toss
from rules.storyteller.defence import guards
from rules.storyteller.health import CONDITIONS
from rules.storyteller.items import DAMAGE_KINDS, TECHNIQUES, Technique, Weapon
from rules.storyteller.multiple_actions import own_action
from rules.storyteller.recovery import RECOVERY_ROLLS
from rules.storyteller.situation import Attack, Tossing


@dataclass(frozen=True, kw_only=True)
class AnyRoll(AnyPool):
    ability: Annotated[
        int, Whole("1s ignored", 0, MAX_POOL, help="For a bare pool: the Ability.", rare=True)
    ] = 0


@dataclass(frozen=True, kw_only=True)
class Contesting(OpposedRoll, AnyRoll):
    pass


@dataclass(frozen=True, kw_only=True)
class Helped(Leading, AnyRoll):
    pass


@dataclass(frozen=True, kw_only=True)
class Other(SomethingElse, AnyRoll):
    damage_type: Annotated[str | None, Choice("Each success deals", DAMAGE_KINDS)] = None


HOLDS = ClassicHolds(
    Attack,
    ("technique", "location", "backstab"),
    own_action,
    grab_share,
    partial(guards, place=0, size=0),
    partial(attack, "unarmed"),
    Technique(**TECHNIQUES["bite"]),
    ANY_HIT,
)
ACTIONS = (
    *ATTACKS,
    any_roll_action(AnyRoll, roll),
    something_else_action(Other, partial(something_else, own_action, CONDITIONS)),
    Action("declare", "Declare several actions", Declaring, declare, reports=()),
    *AIM_AND_RELOAD,
    *RECOVERY_ROLLS,
    throw_at_action(Tossing, toss),
    classic_blast(Weapon),
    *HOLDS.actions(),
)
