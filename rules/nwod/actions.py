"""Attacks and passes: one roll, from which Defense and armour are taken."""

from functools import partial
from typing import NamedTuple

from rules.actions import Action, Attempt, Plan
from rules.asks import Modifier
from rules.dice import term
from rules.effects import Damage, Role
from rules.figures import Figure
from rules.nwod import ranges
from rules.nwod.house_rules import HouseRules
from rules.nwod.items import Armor, Gun, Knuckles
from rules.nwod.sheet import EDITION
from rules.nwod.situation import Missile, Passing
from rules.pool import attacker, defender
from rules.pool.catching import Pass, catch_terms, mishap
from rules.pool.defender import Stance
from rules.pool.edition import WILLPOWER_DEFENSE
from rules.pool.exchange import Exchange, Guard
from rules.pool.items import Weapon, armor_of
from rules.pool.sheet import attribute
from rules.pool.situation import MOST_TARGETS, RANGED, Attack

Attacking = Attempt[Attack, HouseRules]


class PointPerSuccess(NamedTuple):
    kind: str

    def damage(self, successes: int) -> tuple[Damage, ...]:
        return (Damage(Role.TARGET, self.kind, successes),)


def attack(kind: str, attempt: Attacking) -> Plan:
    weapon = attempt.stats(Knuckles if kind == "unarmed" else Weapon)
    situation = attempt.situation
    if isinstance(weapon, Gun) and kind == "shoot":
        reach = ranges.at_range(weapon.ranges, situation.distance)
    elif kind == "throw":
        reach = ranges.thrown(attempt.actor, weapon, situation.distance)
    else:
        reach = ranges.in_close(situation.distance)
    share = attacker.attack(EDITION, attempt, kind, reach.chance_die)
    terms = (
        *share.terms,
        term("Weapon", weapon.damage),
        reach.penalty,
        term("Concealment", -situation.concealment if kind in RANGED else 0),
        *(situation.elements if isinstance(situation, Missile) and kind == "throw" else ()),
    )
    parts = tuple(
        _exchange(kind, attempt, weapon, target, terms, reach.chance_die)
        for target in attempt.targets
    )
    refusals = share.refusals + reach.refusals
    return Plan(parts, share.costs, refusals, reach.facts, reach.rings, reach.notes)


def _exchange(
    kind: str,
    attempt: Attacking,
    weapon: Weapon,
    target: Figure,
    terms: tuple[Modifier | None, ...],
    chance_die: bool,
) -> Exchange:
    situation = attempt.situation
    terms += attacker.posture(situation, target, kind), _armor(kind, situation, weapon, target)

    def guard(stance: Stance) -> Guard:
        roll = EDITION.roll(
            Role.ACTOR,
            "Throw" if kind == "throw" else "Attack",
            *terms,
            _defense(situation, target, stance),
            again=weapon.again,
            rote=situation.rote,
            chance_die=chance_die,
        )
        if stance.response == "catch" and isinstance(situation, Missile):
            catcher = catch_terms(target, situation.catch_modifier, stance.willpower)
            return Guard(stance, roll, EDITION.roll(Role.TARGET, "Catch", *catcher))
        return Guard(stance, roll)

    stances = defender.stances(
        EDITION,
        attempt,
        target,
        evadable=kind != "shoot" or situation.distance <= ranges.ARMS_LENGTH,
        catchable=kind == "throw" or (kind == "shoot" and target.traits["catches_bullets"]),
    )
    notice = None
    if situation.awareness == "may_notice" and stances != (defender.HELPLESS,):
        senses = attribute(target, "wits"), attribute(target, "composure")
        notice = EDITION.roll(Role.TARGET, "Notice", *senses)
    return Exchange(
        kind,
        tuple(map(guard, stances)),
        PointPerSuccess(_damage_kind(kind, situation, weapon, target)),
        notice,
        guard(defender.HELPLESS) if notice else None,
        attempt.house.unhurt_from(weapon),
        mishap(weapon) if kind == "throw" else (),
    )


def _defense(situation: Attack, target: Figure, stance: Stance) -> Modifier | None:
    if stance.response not in ("defend", "dodge"):
        return None
    dodging = stance.response == "dodge"
    whole = EDITION.defense(target) * (2 if dodging else 1)
    left = max(0, whole - defender.worn_by(situation, target))
    return term("Dodge" if dodging else "Defense", -left - WILLPOWER_DEFENSE * stance.willpower)


def _armor(kind: str, situation: Attack, weapon: Weapon, target: Figure) -> Modifier | None:
    if situation.avoids_armor:
        return None
    armor = armor_of(target)
    rating = armor.ballistic if kind == "shoot" else armor.general
    return term("Armour", -max(0, rating - weapon.piercing))


def _damage_kind(kind: str, situation: Attack, weapon: Weapon, target: Figure) -> str:
    armor = armor_of(target)
    bullet = kind == "shoot" and isinstance(weapon, Gun) and weapon.firearm and not weapon.piercing
    bulletproof = isinstance(armor, Armor) and armor.bulletproof and not situation.avoids_armor
    return "bashing" if bullet and bulletproof else weapon.damage_type


def pass_to(attempt: Attempt[Passing, HouseRules]) -> Plan:
    situation, weapon, (receiver,) = attempt.situation, attempt.stats(Weapon), attempt.targets
    reach = ranges.thrown(attempt.actor, weapon, situation.distance)
    share = attacker.effort(EDITION, attempt, "throw", reach.chance_die)
    throw = EDITION.roll(
        Role.ACTOR,
        "Throw",
        *share.terms,
        reach.penalty,
        *situation.elements,
        rote=situation.rote,
        chance_die=reach.chance_die,
    )
    chain = Pass(
        EDITION,
        throw,
        catch_terms(receiver, situation.catch_modifier) if defender.can_react(receiver) else None,
        weapon.damage_type if attempt.house.fumbled_pass_hurts else None,
        mishap(weapon),
    )
    refusals = share.refusals + reach.refusals
    return Plan((chain,), share.costs, refusals, reach.facts, reach.rings, reach.notes)


def _attack(key: str, label: str, situation: type, *kinds: str, targets: int = 1) -> Action:
    return Action(
        key,
        label,
        situation,
        partial(attack, key),
        kinds,
        bare_handed=key == "unarmed",
        targets=targets,
        attack=True,
    )


ACTIONS = (
    _attack("shoot", "Shoot", Missile, "gun", targets=MOST_TARGETS),
    _attack("throw", "Throw", Missile, "weapon"),
    _attack("melee", "Strike", Attack, "weapon"),
    _attack("unarmed", "Punch or kick", Attack, "brawling"),
    Action("pass", "Pass", Passing, pass_to, ("weapon", "gun"), targets=1, success_label="Caught"),
)
