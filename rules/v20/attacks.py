"""The four attacks, and a throw at a place: the pool, the difficulty and the damage to come."""

from typing import Any

from rules.actions import Attempt, Plan, reasons, remembered
from rules.asks import Modifier
from rules.blasts import Toss, explosive
from rules.classic import sheet
from rules.classic.effort import Roller, Share, dice_in, modifiers, no_dice, spending_willpower
from rules.classic.exchange import Exchange, Wounding, wounding
from rules.classic.firing import ammunition, counting_shots
from rules.classic.items import idle_stats
from rules.classic.levels import helpless
from rules.classic.marks import AIM
from rules.classic.options import MAX_TARGETS
from rules.classic.reach import ARMS_LENGTH, Reach, in_close, shot, thrown
from rules.classic.soak import soak
from rules.dice import Roll, term
from rules.effects import Role, SetMark
from rules.holds import from_outside, is_grappling, is_pinned
from rules.modifiers import Purpose, Query
from rules.powers.damage import hit_with, intake
from rules.powers.rolls import elusiveness
from rules.staples import CLOSE, RANGED, attack_action
from rules.v20.complications import (
    LOCATIONS,
    LONG_RANGE,
    MAX_FOR_OPPONENTS,
    POINT_BLANK,
    SCOPE,
    TABLE,
)
from rules.v20.defence import guards, why_not
from rules.v20.house_rules import HouseRules
from rules.v20.items import GAROU_CLAW, TECHNIQUES, Arms, Gun, Technique, Weapon
from rules.v20.situation import Attack, Shot, Throw
from rules.v20.split_pools import own_action

Attacking = Attempt[Attack, HouseRules]
ROLLED_WITH = {"unarmed": "brawl", "melee": "melee", "throw": "athletics", "shoot": "firearms"}
INTO_A_HOLD = Modifier("Shot into a hold", 2)


def attack(kind: str, attempt: Attacking) -> Plan:
    if kind == "throw" and explosive(attempt.gear):
        return toss(attempt)
    situation, arms = attempt.situation, _arms(kind, attempt)
    among = len(attempt.targets) + situation.other_targets
    reach = _reach(kind, attempt, arms)
    share = reach.share + circumstances(kind, attempt)
    if isinstance(arms, Gun):
        share += _firing(attempt, arms, among)
    roll, share = _roll("Attack", kind, attempt, arms, share)
    firearm = isinstance(arms, Gun) and arms.firearm
    hit = hit_with(arms, arms.damage_type, kind, firearm=firearm, location=situation.location or "")
    intakes, wounds = (
        [intake(each, hit) for each in attempt.targets],
        _wounding(kind, attempt, arms),
    )
    parts = tuple(
        Exchange(
            kind,
            roll,
            guards(attempt, place, kind, arms.damage_type),
            wounds,
            soak(target, hit._replace(kind=intakes[place].kind)),
            intakes[place],
            not attempt.house.damage_counts_before_defence,
            place,
            among,
        )
        for place, target in enumerate(attempt.targets)
    )
    useless = (why_not(situation.response, kind, arms.damage_type, t) for t in attempt.targets[:1])
    return Plan(parts, share.costs, share.refusals, rings=reach.rings, notes=reasons(*useless))


def toss(attempt: Attempt[Any, HouseRules]) -> Plan:
    """A throw at a place."""
    arms = attempt.stats(Weapon)
    reach = _reach("throw", attempt, arms)
    roll, share = _roll("Throw", "throw", attempt, arms, reach.share + _chosen(attempt, aims=True))
    return Plan((Toss.of(roll, attempt),), share.costs, share.refusals, rings=reach.rings)


def _roll(label: str, kind: str, attempt: Attacking, arms: Arms, more: Share) -> tuple[Roll, Share]:
    actor, situation = attempt.actor, attempt.situation
    traits = sheet.rated(actor, "dexterity", ROLLED_WITH[kind])
    share = (
        Share((term(_source(arms), arms.dice),), (Modifier("Base", arms.difficulty),))
        + modifiers(Query(actor, Purpose.ATTACK, traits, kind, attempt, attempt.gear))
        + more
        + spending_willpower(actor, Role.ACTOR, situation.willpower)
    )
    share += own_action(attempt, dice_in(actor, traits, share))
    roll = Roller(actor, Role.ACTOR, attempt.house).roll(
        label,
        traits,
        share,
        specialty=situation.specialty,
        willpower=situation.willpower,
        shared=len(attempt.targets) > 1,
    )
    return roll, share + Share(refusals=no_dice(roll))


def circumstances(kind: str, attempt: Attacking) -> Share:
    """The target, and the options. One roll serves all targets, so the nearest sets these."""
    actor, situation = attempt.actor, attempt.situation
    keys, location, share = situation.all_complications, situation.location, Share()
    if attempt.targets:
        target = attempt.targets[0]
        if "immobilized" not in keys and (is_pinned(target) or is_grappling(target)):
            keys += ("immobilized",)
        sources = () if "behind" in keys or helpless(target) else (elusiveness,)
        share = modifiers(Query(target, Purpose.ATTACKED, (), kind, attempt), sources)
        if kind == "shoot" and from_outside(actor, target):
            share += Share(difficulty=(INTO_A_HOLD,))
    outnumbered = min(MAX_FOR_OPPONENTS, situation.opponents - 1) if kind in CLOSE else 0
    harder = (
        term("Concealment", situation.concealment),
        term(f"At the {location}", LOCATIONS[location].difficulty if location else 0),
        term("Outnumbered", outnumbered),
    )
    return (
        share + TABLE.share(keys) + Share(difficulty=harder) + _chosen(attempt, aims=kind in RANGED)
    )


def _chosen(attempt: Attacking, *, aims: bool) -> Share:
    """The extra dice and difficulty, and the aim, which any attack uses up."""
    actor, situation = attempt.actor, attempt.situation
    keys = situation.complications
    turns = max(remembered(situation.aim, actor, AIM), "aiming" in keys) if aims else 0
    return Share(
        (
            term("Aiming", min(turns, actor.rating("perception"))),
            SCOPE if turns and "scope" in keys else None,
            term("Extra dice", situation.modifier),
        ),
        (term("Extra", situation.difficulty_modifier),),
        (SetMark(Role.ACTOR, AIM, 0),) if actor.mark(AIM) else (),
    )


def _arms(kind: str, attempt: Attacking) -> Arms:
    if kind != "unarmed":
        return attempt.stats(Arms if kind == "shoot" else Weapon)
    named = attempt.situation.technique
    if named == "claw" and attempt.actor.traits["kind"] == "garou":
        return Technique(**GAROU_CLAW)
    return Technique(**TECHNIQUES[named]) if named else attempt.stats(Technique)


def _source(arms: Arms) -> str:
    return "Technique" if isinstance(arms, Technique) else "Weapon"


def _reach(kind: str, attempt: Attacking, arms: Arms) -> Reach:
    distance = attempt.situation.distance
    if isinstance(arms, Gun):
        return shot(arms.range, distance, LONG_RANGE)
    if isinstance(arms, Weapon) and kind == "throw":
        return thrown(attempt.actor, arms.weight, distance, LONG_RANGE)
    return in_close(distance)


def _firing(attempt: Attacking, gun: Gun, among: int) -> Share:
    situation, keys = attempt.situation, attempt.situation.all_complications
    _, counting = counting_shots(attempt.actor, situation.earlier_shots, gun.rate)
    rounds = attempt.gear.rounds if attempt.gear else None
    spread = among > 1 and "full_auto" not in keys and "Only full-auto takes several targets."
    return (
        Share(
            difficulty=(POINT_BLANK,) if situation.distance <= ARMS_LENGTH else (),
            refusals=reasons(spread),
        )
        + counting
        + ammunition(gun, rounds, keys, situation.spray_yards or 0)
    )


def _wounding(kind: str, attempt: Attacking, arms: Arms) -> Wounding:
    actor, location = attempt.actor, attempt.situation.location or ""
    traits = () if isinstance(arms, Gun) else sheet.rated(actor, "strength")
    return wounding(
        Query(actor, Purpose.DAMAGE, traits, kind, attempt, attempt.gear),
        (
            term(_source(arms), arms.damage),
            term(f"At the {location}", LOCATIONS[location].damage if location else 0),
        ),
        free_successes=1,
        rolled=not attempt.house.damage_unrolled,
        location=location,
    )


IDLE_STATS = idle_stats(Weapon, Gun)
ATTACKS = (
    attack_action(attack, "shoot", "Shoot", Shot, "gun", MAX_TARGETS, idle_stats=IDLE_STATS),
    attack_action(attack, "melee", "Strike", Attack, "weapon", idle_stats=IDLE_STATS),
    attack_action(attack, "throw", "Throw", Throw, "weapon", idle_stats=IDLE_STATS),
    attack_action(attack, "unarmed", "Fight unarmed", Attack, "technique", idle_stats=IDLE_STATS),
)
