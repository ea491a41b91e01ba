"""The four attacks: every rule's share of the pool and the difficulty, and the damage to come."""

from typing import Any

from rules.actions import Attempt, Plan, reasons, remembered
from rules.asks import Modifier
from rules.blasts import Toss, explosive
from rules.classic import sheet
from rules.classic.effort import Roller, Share, modifiers, no_dice, spending_willpower
from rules.classic.exchange import Exchange, Wounding, wounding
from rules.classic.firing import ammunition, counting_shots
from rules.classic.items import idle_stats
from rules.classic.levels import helpless
from rules.classic.marks import AIM
from rules.classic.options import MAX_TARGETS
from rules.classic.reach import ARMS_LENGTH, Reach, in_close, shot, thrown
from rules.classic.soak import soak
from rules.dice import term
from rules.effects import Role, SetMark
from rules.figures import Figure
from rules.holds import from_outside
from rules.modifiers import Modifiers, Purpose, Query
from rules.powers.damage import hit_with, intake
from rules.powers.rolls import elusiveness
from rules.staples import CLOSE, RANGED, attack_action
from rules.storyteller import complications, locations
from rules.storyteller.complications import LONG_RANGE, TABLE
from rules.storyteller.defence import guards
from rules.storyteller.house_rules import HouseRules
from rules.storyteller.items import TECHNIQUES, Arms, Gun, Technique, Weapon
from rules.storyteller.multiple_actions import an_action
from rules.storyteller.situation import Attack, Shot, Throw

Attacking = Attempt[Attack, HouseRules]
ABILITIES = {"unarmed": "brawl", "melee": "melee", "throw": "throwing", "shoot": "firearms"}
TOSS_ROWS = dict(complications.FOR_TOSSES.options)
ANY_HIT = Modifier("Any hit", 2)
NO_PARRY = "Shots cannot be parried. A shield counts as cover: choose that complication."


def attack(kind: str, attempt: Attacking) -> Plan:
    if kind == "throw" and explosive(attempt.gear):
        return toss(attempt)
    actor, situation, arms = attempt.actor, attempt.situation, _arms(kind, attempt)
    ability = arms.ability if isinstance(arms, Gun) else ABILITIES[kind]
    traits = sheet.rated(actor, "dexterity", ability)
    reach = _reach(kind, attempt, arms)
    among = len(attempt.targets) + situation.other_targets
    share = (
        Share(difficulty=(_base_difficulty(situation, arms),))
        + an_action(actor, Role.ACTOR, situation.actions, situation.action_number)
        + reach.share
        + modifiers(Query(actor, Purpose.ATTACK, traits, kind, attempt, attempt.gear))
        + target_share(kind, attempt)
        + circumstances(kind, attempt, arms, among)
        + (_missile(attempt, arms) if kind in RANGED else Share())
        + spending_willpower(actor, Role.ACTOR, situation.willpower)
    )
    roll = Roller(actor, Role.ACTOR, attempt.house).roll(
        "Attack",
        traits,
        share,
        specialty=situation.specialty,
        willpower=situation.willpower,
        shared=len(attempt.targets) > 1,
    )
    wounds = _wounding(kind, attempt, arms)
    firearm = isinstance(arms, Gun) and arms.ability != "archery"
    hit = hit_with(arms, arms.damage_type, kind, firearm=firearm, location=situation.location or "")
    intakes = [intake(target, hit) for target in attempt.targets]
    parts = tuple(
        Exchange(
            kind,
            roll,
            guards(attempt, place, arms.size),
            wounds,
            soak(target, hit._replace(kind=intakes[place].kind)),
            intakes[place],
            not attempt.house.damage_counts_before_defence,
            place,
            among,
        )
        for place, target in enumerate(attempt.targets)
    )
    notes = reasons(kind == "shoot" and situation.response == "parry" and NO_PARRY)
    return Plan(parts, share.costs, share.refusals + no_dice(roll), rings=reach.rings, notes=notes)


def toss(attempt: Attempt[Any, Any]) -> Plan:
    """A throw at a place."""
    actor, situation, arms = attempt.actor, attempt.situation, _arms("throw", attempt)
    traits = sheet.rated(actor, "dexterity", ABILITIES["throw"])
    reach = _reach("throw", attempt, arms)
    share = (
        Share(difficulty=(Modifier("Base", arms.difficulty),))
        + an_action(actor, Role.ACTOR, situation.actions, situation.action_number)
        + reach.share
        + modifiers(Query(actor, Purpose.ATTACK, traits, "throw", attempt, attempt.gear))
        + TABLE.share(tuple(k for k in situation.complications if k in TOSS_ROWS))
        + Share(
            (term("Extra dice", situation.modifier),),
            (term("Extra", situation.difficulty_modifier),),
            (SetMark(Role.ACTOR, AIM, 0),) if actor.mark(AIM) else (),
        )
        + _missile(attempt, arms)
        + spending_willpower(actor, Role.ACTOR, situation.willpower)
    )
    roll = Roller(actor, Role.ACTOR, attempt.house).roll(
        "Throw", traits, share, specialty=situation.specialty, willpower=situation.willpower
    )
    refusals = share.refusals + no_dice(roll)
    return Plan((Toss.of(roll, attempt),), share.costs, refusals, rings=reach.rings)


def target_share(kind: str, attempt: Attacking) -> Share:
    """One roll serves all the targets, so the nearest sets its modifiers."""
    if not attempt.targets:
        return Share()
    query = Query(attempt.targets[0], Purpose.ATTACKED, (), kind, attempt)
    return modifiers(query, (complications.cover, _elusiveness, into_a_hold))


def into_a_hold(query: Query) -> Modifiers | None:
    if query.attempt is None or not from_outside(query.attempt.actor, query.figure):
        return None
    shot = term("Shot into a hold", 2 * (query.attack == "shoot"))
    return Modifiers((Modifier("Target in a hold", 2),), (shot,))


def _elusiveness(query: Query) -> Modifiers | None:
    if not (found := elusiveness(query)) or query.attempt is None:
        return None
    situation = query.attempt.situation
    unaware = situation.backstab or "sniping" in situation.complications or helpless(query.figure)
    return None if unaware else found


def _arms(kind: str, attempt: Attacking) -> Arms:
    if kind == "unarmed":
        named = attempt.situation.technique
        return Technique(**TECHNIQUES[named]) if named else attempt.stats(Technique)
    if kind == "shoot":
        return attempt.stats(Arms)
    weapon = attempt.stats(Weapon)
    return weapon.thrown() if kind == "throw" else weapon


def _reach(kind: str, attempt: Attacking, arms: Arms) -> Reach:
    distance = attempt.situation.distance
    if isinstance(arms, Gun):
        return shot(arms.range, distance, LONG_RANGE)
    if isinstance(arms, Weapon) and kind == "throw":
        return thrown(attempt.actor, arms.weight, distance, LONG_RANGE)
    return in_close(distance)


def _base_difficulty(situation: Attack, arms: Arms) -> Modifier:
    if situation.spray_yards:
        return Modifier("Spray base", 6 + situation.spray_yards)
    if isinstance(arms, Gun) and situation.distance <= ARMS_LENGTH:
        return complications.POINT_BLANK
    return Modifier("Base", arms.difficulty)


def circumstances(kind: str, attempt: Attacking, arms: Arms, among: int) -> Share:
    actor, situation = attempt.actor, attempt.situation
    keys, location, backstab = situation.complications, situation.location, situation.backstab
    if location:
        keys = tuple(key for key in keys if key != "specific_area")
    if "immobilized" not in keys and all("immobilized" in t.conditions for t in attempt.targets):
        keys += ("immobilized",)
    harder = locations.DIFFICULTIES[location] if location and "far_limb" not in keys else 0
    return TABLE.share(keys) + Share(
        (
            term("Backstab", backstab.attack if backstab else 0),
            term("Extra dice", situation.modifier),
        ),
        (term(f"At the {location}", harder), term("Extra", situation.difficulty_modifier)),
        (SetMark(Role.ACTOR, AIM, 0),) if actor.mark(AIM) else (),
        reasons(
            bool(backstab) and kind not in CLOSE and "Only a blow can be a backstab.",
            among > 1 and not situation.spray_yards and "Only a spray takes several targets.",
            _maimed(actor, arms, situation),
        ),
    )


def _maimed(actor: Figure, arms: Arms, situation: Attack) -> str | None:
    useless = [limb for limb, hurts in locations.USELESS.items() if hurts & actor.conditions]
    if arms.two_handed and ("hand" in useless or "arm" in useless):
        return "This takes two hands, and one is useless."
    if situation.technique == "kick" and "leg" in useless:
        return "Nobody can kick with a useless leg."
    return None


def _missile(attempt: Attacking, arms: Arms) -> Share:
    actor, situation = attempt.actor, attempt.situation
    turns = max(remembered(situation.aim, actor, AIM), "aiming" in situation.complications)
    aim = actor.rating("perception") if turns else 0
    rate = arms.rate if isinstance(arms, Gun) else None
    earlier, share = counting_shots(actor, situation.earlier_shots, rate)
    share += Share(
        (term("Aiming", min(aim, turns) if attempt.house.aiming_builds_up else aim),),
        (term("Earlier shots", earlier),),
    )
    if not isinstance(arms, Gun):
        return share
    rounds, spray = attempt.gear.rounds if attempt.gear else None, situation.spray_yards or 0
    share += Share((term("Spray", spray and max(0, 8 - spray)),))
    return share + ammunition(arms, rounds, situation.complications, spray)


def _wounding(kind: str, attempt: Attacking, arms: Arms) -> Wounding:
    actor, situation, is_shot = attempt.actor, attempt.situation, isinstance(arms, Gun)
    traits = () if is_shot else sheet.rated(actor, "strength")
    return wounding(
        Query(actor, Purpose.DAMAGE, traits, kind, attempt, attempt.gear),
        (
            term("Technique" if isinstance(arms, Technique) else "Weapon", arms.damage),
            ANY_HIT,
            term("Backstab", situation.backstab.damage if situation.backstab else 0),
        ),
        1 if is_shot else 5,
        rolled=not attempt.house.damage_unrolled,
        location=situation.location or "",
        sharp=arms.sharp and situation.location in locations.LIMBS,
    )


def grab_share(attempt: Attacking) -> Share:
    return target_share("unarmed", attempt) + circumstances("unarmed", attempt, Technique(), 1)


IDLE_STATS = idle_stats(Weapon, Gun)
ATTACKS = (
    attack_action(attack, "shoot", "Shoot", Shot, "gun", MAX_TARGETS, idle_stats=IDLE_STATS),
    attack_action(attack, "melee", "Strike", Attack, "weapon", idle_stats=IDLE_STATS),
    attack_action(attack, "throw", "Throw", Throw, "weapon", idle_stats=IDLE_STATS),
    attack_action(attack, "unarmed", "Fight unarmed", Attack, "technique", idle_stats=IDLE_STATS),
)
