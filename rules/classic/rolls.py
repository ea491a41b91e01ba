"""The actions that are not attacks: any pool, declaring, aiming and reloading."""

from dataclasses import dataclass
from typing import Annotated

from rules.actions import Action, Attempt, Plan, reasons
from rules.asks import Modifier
from rules.classic import marks
from rules.classic.dice import STANDARD
from rules.classic.effort import (
    DiceRules,
    OwnAction,
    Roller,
    Share,
    dice_in,
    has_dice,
    modifiers,
    next_slot,
    no_dice,
    spending_willpower,
)
from rules.classic.levels import helpless
from rules.classic.options import ActionCount, ActionNumber, Specialty, Willpower
from rules.contest import Contest, Deed, NoOptions, inflicting, named_after, reloading
from rules.dice import Roll, term
from rules.effects import Role, SetMark
from rules.fields import Option, Text, Whole
from rules.figures import Figure, Rated
from rules.modifiers import Purpose, Query
from rules.powers.damage import Hit, intake
from rules.staples import BarePool, OpposedPool, Reflexive
from rules.turns import ACTED


@dataclass(frozen=True, kw_only=True)
class AnyPool:
    pool: BarePool = 0
    difficulty: Annotated[int, Whole("Difficulty", 0, 30)] = STANDARD
    willpower: Willpower = False
    specialty: Specialty = False
    modifier: Annotated[int, Whole("Modifier", -100, 100, rare=True)] = 0


@dataclass(frozen=True, kw_only=True)
class OpposedRoll(AnyPool):
    opposed_pool: OpposedPool = None
    opposed_difficulty: Annotated[
        int, Whole("The target's difficulty", 0, 30, rare=True, defender=True)
    ] = STANDARD


@dataclass(frozen=True, kw_only=True)
class SomethingElse(OpposedRoll):
    damage_type: str | None = None
    """Each game declares it again, with its own kinds."""
    condition: Annotated[str, Text("A success leaves them", 40, help="Such as Immobilised.")] = ""
    reflexive: Reflexive = False
    actions: ActionCount = None
    action_number: ActionNumber = None


@dataclass(frozen=True)
class Declaring:
    actions: Annotated[
        int, Whole("Actions this turn", 1, marks.MAX_ACTIONS, help="Dodges and parries count.")
    ] = 2


def _gathered(figure: Figure, traits: tuple[Rated, ...]) -> Share:
    perceives = any(trait.key == "perception" for trait in traits)
    return modifiers(Query(figure, Purpose.PERCEPTION if perceives else Purpose.ACTION, traits))


def own_roll(attempt: Attempt[AnyPool, DiceRules], action: OwnAction | None) -> tuple[Roll, Share]:
    """With no `action`, the roll takes none."""
    actor, situation, traits = attempt.actor, attempt.situation, attempt.traits
    dice = term("Dice", situation.pool), term("Modifier", situation.modifier)
    share = (
        Share(dice, (Modifier("Base", situation.difficulty),))
        + _gathered(actor, traits)
        + spending_willpower(actor, Role.ACTOR, situation.willpower)
    )
    if action:
        share += action(attempt, dice_in(actor, traits, share))
    else:
        share += Share(refusals=reasons(helpless(actor)))
    rolled = Roller(actor, Role.ACTOR, attempt.house).roll(
        named_after(traits),
        traits,
        share,
        ability=getattr(situation, "ability", 0),
        specialty=situation.specialty,
        willpower=situation.willpower,
    )
    return rolled, share + Share(refusals=no_dice(rolled))


def roll(attempt: Attempt[AnyPool, DiceRules]) -> Plan:
    rolled, share = own_roll(attempt, None)
    return Plan((Contest(rolled),), share.costs, share.refusals)


def something_else(
    action: OwnAction, conditions: tuple[Option, ...], attempt: Attempt[SomethingElse, DiceRules]
) -> Plan:
    situation = attempt.situation
    rolled, share = own_roll(attempt, None if situation.reflexive else action)
    (target,) = attempt.targets
    chain = Contest(
        rolled,
        resistance(attempt),
        situation.damage_type,
        inflicting(situation.condition, conditions + target.rulebook.condition_options),
        intake=intake(target, Hit(situation.damage_type)) if situation.damage_type else None,
    )
    return Plan((chain,), share.costs, share.refusals)


def resistance(attempt: Attempt[OpposedRoll, DiceRules]) -> Roll | None:
    situation, (target,) = attempt.situation, attempt.targets
    dice = term("Dice", situation.opposed_pool or 0)
    return targets_roll(target, attempt.opposing, attempt.house, situation.opposed_difficulty, dice)


def targets_roll(
    target: Figure,
    traits: tuple[Rated, ...],
    house: DiceRules,
    difficulty: int,
    *dice: Modifier | None,
) -> Roll | None:
    """`None` if they have no dice for it, or are unable to make it."""
    share = _gathered(target, traits) + Share(dice)
    base = Share(difficulty=(Modifier("Base", difficulty),))
    rolled = Roller(target, Role.TARGET, house).roll(named_after(traits), traits, base + share)
    return rolled if has_dice(rolled) and not (share.refusals or helpless(target)) else None


def declare(attempt: Attempt[Declaring, DiceRules]) -> Plan:
    actions = attempt.situation.actions
    plans = "one action" if actions == 1 else f"{actions} actions"
    deed = Deed(
        f"{{actor}} declares {plans} this turn.", (SetMark(Role.ACTOR, marks.DECLARED, actions),)
    )
    too_late = attempt.actor.mark(ACTED) > 0 and "Actions are declared before the first is taken."
    return Plan((deed,), refusals=reasons(helpless(attempt.actor), too_late))


def aim(attempt: Attempt[NoOptions, DiceRules]) -> Plan:
    turns = min(marks.MAX_AIM, attempt.actor.mark(marks.AIM) + 1)
    used = next_slot(attempt.actor, Role.ACTOR).price
    deed = Deed("{actor} takes aim.", (SetMark(Role.ACTOR, marks.AIM, turns),))
    return Plan((deed,), used.costs, used.refusals)


def reload(attempt: Attempt[NoOptions, DiceRules]) -> Plan:
    used = next_slot(attempt.actor, Role.ACTOR).price
    deed, refusals = reloading(attempt.gear)
    return Plan((deed,), used.costs, used.refusals + refusals)


AIM_AND_RELOAD = (
    Action("aim", "Aim", NoOptions, aim, reports=()),
    Action("reload", "Reload", NoOptions, reload, item_kinds=("gun",), reports=()),
)
