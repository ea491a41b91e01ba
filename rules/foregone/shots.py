"""Shooting, which is a bet like a throw, and reloading."""

from dataclasses import dataclass
from math import inf
from typing import Annotated

from rules.actions import Action, Attempt, Fact, Plan, Ring, reasons, remembered
from rules.asks import Modifier, Sum
from rules.chain import Names, Outcome, attack_opening
from rules.contest import NoOptions, reloading
from rules.cover import CoverRules
from rules.dice import counted, term
from rules.effects import AddMark, Damage, Effect, Role, SetRounds
from rules.fields import Choice, Whole, options
from rules.foregone import guns
from rules.foregone.betting import Deal
from rules.foregone.guns import Gun
from rules.foregone.health import INJURED, damage, in_words, unable
from rules.foregone.house_rules import HouseRules
from rules.foregone.placing import DEAL, DEALT, Betting, Bettor, already_acted, place
from rules.foregone.results import Stakes, Tier, hit_in_words
from rules.foregone.sheet import level
from rules.foregone.table import HARDEST, edges
from rules.movement import MAX_MOVED, MOVED
from rules.staples import REMEMBERED
from rules.turns import ACTED

TIERS = options(
    miss="Miss", graze="Graze", basic="Basic hit", standard="Standard hit", enhanced="Enhanced hit"
)
STANCES = options(standing="Standing", braced="Braced", prone="Prone")
ROWS_NEARER = {"standing": 0, "braced": 1, "prone": 2}
COVER = CoverRules(
    ("concealment",), of_grade=lambda grade, durability: (("concealment", grade),) if grade else ()
)
UNCONFIRMED = (
    "Hand sizes, card values, a shot's results and a gun's damage are our guesses; "
    "house rules can change them."
)
# What an overruled shot with empty hands is read as.
ANY_GUN = Gun(table="light_revolver")


@dataclass(frozen=True, kw_only=True)
class Shooting(Betting):
    stance: Annotated[str, Choice("Stance", STANCES, help="It helps from mid Shooting.")] = (
        "standing"
    )
    concealment: Annotated[
        int, Whole("The target's cover", 0, 3, help="1 a little hidden, 2 half, 3 nearly all.")
    ] = 0
    moved: Annotated[
        int | None, Whole("Squares moved", 0, MAX_MOVED, help=REMEMBERED, rare=True)
    ] = None


Shot = Attempt[Shooting, HouseRules]


@dataclass(frozen=True)
class ShotStakes(Stakes):
    def tell(self, outcome: Outcome, names: Names) -> str:
        opening = attack_opening("shoot", names)
        if outcome.key == "miss":
            return f"{opening}, and misses."
        if outcome.key == "graze":
            hurts = tuple(each for each in outcome.effects if isinstance(each, Damage))
            return f"{opening}: a graze, for {in_words(hurts)}."
        return f"{opening}: {hit_in_words(outcome)}."


def shoot(attempt: Shot) -> Plan:
    situation, gear, house = attempt.situation, attempt.gear, attempt.house
    gun = gear.stats if gear and isinstance(gear.stats, Gun) else ANY_GUN
    column, shifts = guns.COLUMNS[gun.table], _shifts(attempt)
    found = guns.look_up(column, situation.distance, shifts.total, house)
    where = f"Distance {situation.distance:g}"
    if shifts.total:
        way = "further" if shifts.total > 0 else "nearer"
        where += f", {counted(abs(shifts.total), 'row', 'rows')} {way}"
    read = Modifier("Out of range", HARDEST) if found is None else Modifier(where, found)
    shooter = Bettor(
        house.hand(attempt.actor, "shooting"),
        Sum("Break", (read,)),
        (shifts,) if shifts.terms else (),
    )
    bet = place(situation, house, (shooter,), _stakes(attempt, gun))
    breaks = {
        row: guns.look_up(column, row, shifts.total, house) for row in edges(house.between_rows)
    }
    dealing = situation.phase == DEAL
    return Plan(
        (Deal(bet) if dealing else bet,),
        refusals=reasons(
            unable(attempt.actor),
            already_acted(attempt.actor),
            gear is None and "The shooter must hold the weapon.",
            gear is not None and gear.rounds == 0 and "It is not loaded.",
            found is None and "That is out of range: the shooting table has no entry for it.",
        ),
        facts=() if found is None else (Fact("break", found, f"Break {found}"),),
        rings=tuple(Ring(f"Break {n}", row) for row, n in breaks.items() if n is not None),
        notes=(DEALT, UNCONFIRMED) if dealing else (UNCONFIRMED,),
    )


def _shifts(attempt: Shot) -> Sum:
    situation, skill = attempt.situation, level(attempt.actor, "shooting")
    house, nearer = attempt.house, ROWS_NEARER[situation.stance]
    if situation.stance == "prone" and house.prone_is_braced:
        nearer += ROWS_NEARER["braced"]
    terms = (
        term(f"{skill.title()} Shooting", int(skill in ("low", "mid"))),
        term("Moved", remembered(situation.moved, attempt.actor, MOVED)),
        term(situation.stance.title(), 0 if skill == "low" else -nearer),
        term("Cover", (0, *house.cover_rows)[situation.concealment]),
    )
    return Sum("Rows further", tuple(filter(None, terms)))


def _stakes(attempt: Shot, gun: Gun) -> ShotStakes:
    house, rounds = attempt.house, attempt.gear.rounds if attempt.gear else None
    usual = house.gun_damage(guns.COLUMNS[gun.table].power)
    basic, standard, enhanced = (
        damage(Role.TARGET, own or (f"{blood}B" if blood else ""))
        for own, blood in zip((gun.basic, gun.standard, gun.enhanced), usual, strict=True)
    )
    grazing = 0 if house.graze == "none" else sum(each.points for each in basic)
    graze = (Damage(Role.TARGET, house.graze, grazing),) if grazing else ()
    # Holding costs nothing, so the action and the round are spent by the outcome.
    spent: tuple[Effect, ...] = (AddMark(Role.ACTOR, ACTED),)
    if rounds:
        spent += (SetRounds(rounds - 1),)
    margins = (-inf, house.shot_graze, house.shot_basic, house.shot_standard, house.shot_enhanced)
    harms = ((), graze, basic, standard, (*enhanced, INJURED))
    return ShotStakes(
        tuple(Tier(key, label, least) for (key, label), least in zip(TIERS, margins, strict=True)),
        tuple(
            Outcome(key, key not in ("miss", "graze"), effects=(*harm, *spent))
            for (key, _), harm in zip(TIERS, harms, strict=True)
        ),
        attempt.situation.distance,
        paired=False,
    )


def reload(attempt: Attempt[NoOptions, HouseRules]) -> Plan:
    deed, refusals = reloading(attempt.gear)
    if not attempt.house.reload_is_an_action:
        return Plan((deed,), refusals=reasons(unable(attempt.actor)) + refusals)
    cannot = reasons(unable(attempt.actor), already_acted(attempt.actor))
    return Plan((deed,), (AddMark(Role.ACTOR, ACTED),), cannot + refusals)


ACTIONS = (
    Action(
        "shoot",
        "Shoot",
        Shooting,
        shoot,
        ("gun",),
        targets=1,
        attack=True,
        reports=("success", "damage"),
        tiers=TIERS,
        without=("partner_cards",),
    ),
    Action("reload", "Reload", NoOptions, reload, ("gun",), reports=()),
)
