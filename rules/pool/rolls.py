"""The actions that are not attacks: any pool, aiming, dodging, reloading, staying conscious."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from rules.actions import COUNTS, Action, Attempt, Plan, reasons
from rules.asks import Modifier
from rules.contest import Contest, Deed, NoOptions, inflicting, named_after, reloading
from rules.dice import Roll, term
from rules.effects import Role, SetCondition, SetMark
from rules.fields import Choice, Text, Whole
from rules.figures import Figure, Rated
from rules.holds import is_grappling
from rules.modifiers import Purpose, Query
from rules.pool.attacker import Share, an_action, willpower
from rules.pool.dice import AGAIN
from rules.pool.edition import Edition
from rules.pool.health import TRACK, can_act
from rules.pool.items import DAMAGE_KINDS
from rules.pool.reach import Reach
from rules.pool.sheet import CONDITIONS, rated
from rules.pool.situation import Rote, Specialty, Willpower
from rules.pool.turn import AIM, DODGING, MAX_AIM, STAYED_CONSCIOUS, can_react
from rules.powers.damage import Hit, intake
from rules.staples import (
    BarePool,
    DiceModifier,
    OpposedPool,
    Reflexive,
    any_roll_action,
    something_else_action,
)

PERCEPTION = {"wits", "composure"}
ANY_DISTANCE = Reach(())


@dataclass(frozen=True, kw_only=True)
class AnyPool:
    pool: BarePool = 0
    modifier: Annotated[int, Whole("Modifier", -100, 100, rare=True)] = 0
    willpower: Willpower = False
    specialty: Specialty = False
    again: Annotated[int | None, Choice("Dice earned", AGAIN, rare=True)] = 10
    rote: Rote = False


@dataclass(frozen=True, kw_only=True)
class SomethingElse(AnyPool):
    opposed_pool: OpposedPool = None
    damage_type: Annotated[str | None, Choice("Each success deals", DAMAGE_KINDS)] = None
    condition: Annotated[str, Text("A success leaves them", 40, help="Such as Prone.")] = ""
    reflexive: Reflexive = False


@dataclass(frozen=True)
class Steadying:
    modifier: DiceModifier = 0


def roll_of(
    edition: Edition,
    role: Role,
    figure: Figure,
    traits: tuple[Rated, ...],
    *terms: Modifier | None,
    again: int | None = 10,
    rote: bool = False,
) -> Roll:
    perceives = {trait.key for trait in traits} == PERCEPTION
    query = Query(figure, Purpose.PERCEPTION if perceives else Purpose.ACTION, traits)
    gathered = edition.modifiers(query)
    return edition.roll(role, named_after(traits), gathered, *terms, again=again, rote=rote)


def own_roll(edition: Edition, attempt: Attempt[AnyPool, Any], *terms: Modifier | None) -> Roll:
    situation = attempt.situation
    return roll_of(
        edition,
        Role.ACTOR,
        attempt.actor,
        attempt.traits,
        term("Dice", situation.pool),
        term("Modifier", situation.modifier),
        term("Specialty", situation.specialty * 1),
        *terms,
        again=situation.again,
        rote=situation.rote,
    )


def resistance(edition: Edition, attempt: Attempt[Any, Any], dice: int | None) -> Roll | None:
    """The target's roll, if they have traits or `dice` for one, and are able to make it."""
    (target,) = attempt.targets
    if not ((attempt.opposing or dice is not None) and can_act(target)):
        return None
    return roll_of(edition, Role.TARGET, target, attempt.opposing, term("Dice", dice or 0))


def paid_for(edition: Edition, attempt: Attempt[AnyPool, Any]) -> Share:
    """What goes into a roll that takes no action."""
    spent = willpower(edition, attempt.actor, attempt.situation.willpower)
    return Share(refusals=reasons(TRACK.unable(attempt.actor))).plus(spent)


def roll(edition: Edition, attempt: Attempt[AnyPool, Any]) -> Plan:
    share = paid_for(edition, attempt)
    return Plan((Contest(own_roll(edition, attempt, *share.terms)),), share.costs, share.refusals)


def something_else(
    edition: Edition, attempt: Attempt[SomethingElse, Any], reach: Reach = ANY_DISTANCE
) -> Plan:
    situation, (target,) = attempt.situation, attempt.targets
    share = willpower(edition, attempt.actor, situation.willpower)
    if situation.reflexive:
        share = share.plus(Share(refusals=reasons(TRACK.unable(attempt.actor))))
    else:
        share = share.plus(an_action(attempt.actor))
    chain = Contest(
        own_roll(edition, attempt, *share.terms, reach.penalty),
        resistance(edition, attempt, situation.opposed_pool),
        situation.damage_type,
        inflicting(situation.condition, CONDITIONS + target.rulebook.condition_options),
        intake=intake(target, Hit(situation.damage_type)) if situation.damage_type else None,
    )
    return reach.plan((chain,), share)


def stay_conscious(edition: Edition, attempt: Attempt[Steadying, Any]) -> Plan:
    stamina = edition.modifiers(
        Query(attempt.actor, Purpose.RECOVERY, rated(attempt.actor, "stamina"))
    )
    chain = Contest(
        edition.roll(
            Role.ACTOR, "Stamina", stamina, term("Extra dice", attempt.situation.modifier)
        ),
        on_success=(SetMark(Role.ACTOR, STAYED_CONSCIOUS),),
        on_failure=(SetCondition(Role.ACTOR, "unconscious"),),
        wins="stays conscious",
        loses="passes out",
    )
    return Plan((chain,), refusals=reasons(TRACK.unable(attempt.actor)))


def aim(attempt: Attempt[NoOptions, Any]) -> Plan:
    turns = min(MAX_AIM, attempt.actor.mark(AIM) + 1)
    used = an_action(attempt.actor)
    deed = Deed("{actor} takes aim.", (SetMark(Role.ACTOR, AIM, turns),))
    return Plan((deed,), used.costs, used.refusals)


def dodge(attempt: Attempt[NoOptions, Any]) -> Plan:
    used = an_action(attempt.actor)
    stuck = not can_react(attempt.actor) and "The surprised and the immobilised cannot Dodge."
    held = is_grappling(attempt.actor) and "Nobody in a hold can Dodge."
    deed = Deed("{actor} dodges for the rest of the turn.", (SetMark(Role.ACTOR, DODGING),))
    return Plan((deed,), used.costs, used.refusals or reasons(held or stuck))


def reload(attempt: Attempt[NoOptions, Any]) -> Plan:
    used = an_action(attempt.actor)
    deed, refusals = reloading(attempt.gear)
    return Plan((deed,), used.costs, used.refusals + refusals)


def shared_actions(edition: Edition) -> tuple[Action, ...]:
    return (
        any_roll_action(AnyPool, partial(roll, edition)),
        something_else_action(SomethingElse, partial(something_else, edition)),
        Action("aim", "Aim", NoOptions, aim, reports=()),
        Action("dodge", "Dodge", NoOptions, dodge, reports=()),
        Action("reload", "Reload", NoOptions, reload, item_kinds=("gun",), reports=()),
        Action(
            "stay_conscious",
            "Stay conscious",
            Steadying,
            partial(stay_conscious, edition),
            reports=COUNTS,
            success_label="Stays up",
        ),
    )
