"""Melee between neighbours: who holds how many cards, and with what weapon."""

from dataclasses import dataclass
from typing import Annotated

from rules.actions import Action, Attempt, Plan, Ring, reasons
from rules.cards import poker, read_cards
from rules.effects import AddMark, Role, SetMark
from rules.fields import Choice, Whole, options
from rules.foregone.duel import Duel, DuelState, Terms
from rules.foregone.health import unable
from rules.foregone.house_rules import HouseRules
from rules.foregone.items import Thing
from rules.foregone.placing import SEEN, SeenCards, already_acted, at_most
from rules.foregone.turn import RIVER, shared_by
from rules.foregone.weapons import LABELS, WEAPONS, Weapon
from rules.gear import Gear
from rules.staples import Distance
from rules.turns import ACTED

NEIGHBOURS = 1.5
"""Squares that touch at a corner are neighbours too."""
UNARMED = WEAPONS["unarmed"]
GUESSED = "Stakes and raises are our guesses; house rules can change them."
NO_RAISES = "These odds are for the opening stake, if nobody raises or withdraws."
SAMPLED = f"They are sampled from {poker.SAMPLES:,} deals, and can be 1 point in 100 out."


@dataclass(frozen=True, kw_only=True)
class Melee(SeenCards):
    distance: Distance = 1
    stake: Annotated[int, Whole("Sweat to stake", 1, 99, help="More hits harder.")] = 1
    target_weapon: Annotated[
        str | None,
        Choice(
            "The target's weapon",
            options(**LABELS),
            help="Empty: our guess, the longest that they carry.",
            rare=True,
            defender=True,
        ),
    ] = None


def as_weapon(gear: Gear | None) -> Weapon | None:
    stats = gear.stats if gear else None
    if isinstance(stats, Thing):
        return WEAPONS[stats.melee] if stats.melee else None
    return stats if isinstance(stats, Weapon) else None


def _targets_weapon(attempt: Attempt[Melee, HouseRules]) -> Weapon:
    if named := attempt.situation.target_weapon:
        return WEAPONS[named]
    carried = filter(None, map(as_weapon, attempt.target_gear[0] if attempt.target_gear else ()))
    return max(carried, key=lambda each: each.reach, default=UNARMED)


def melee(attempt: Attempt[Melee, HouseRules]) -> Plan:
    situation, house, actor, (target,) = (
        attempt.situation,
        attempt.house,
        attempt.actor,
        attempt.targets,
    )
    own, other = as_weapon(attempt.gear) or UNARMED, _targets_weapon(attempt)
    sizes = (
        house.hand(actor, "melee") + max(0, own.reach - other.reach),
        house.hand(target, "melee") + max(0, other.reach - own.reach),
    )
    at_most(situation, "shared_cards", shared_by(RIVER), "shared cards")
    deck = house.deck_without(situation, *SEEN)
    dealt, theirs, shared = (read_cards(getattr(situation, key)) for key in SEEN)
    hand = dealt[: sizes[0]]
    missing = sizes[0] - len(hand), sizes[1], shared_by(RIVER) - len(shared)
    known = poker.Prospects(hand, shared, missing, dealt[sizes[0] :], house.packs)
    helpless = house.fallen_lose_melee and unable(target) is not None
    terms = Terms((own, other), house.melee_stakes, helpless, house.melee_raises == "tiers")
    targets_action = (SetMark(Role.TARGET, ACTED),) if house.melee_takes_both_actions else ()
    hands = hand, theirs[: sizes[1]]
    table = DuelState(hands, shared, deck, situation.stake, may_raise=house.late_melee_raises)
    return Plan(
        (Duel(terms, table, sizes, known),),
        (AddMark(Role.ACTOR, ACTED), *targets_action),
        reasons(
            unable(actor),
            already_acted(actor),
            situation.distance > NEIGHBOURS and "That is out of reach: melee is for neighbours.",
        ),
        rings=(Ring("In reach", NEIGHBOURS),),
        notes=reasons(NO_RAISES, known.is_sampled and SAMPLED, GUESSED),
        hands=sizes,
    )


ACTIONS = (
    Action(
        "melee",
        "Strike",
        Melee,
        melee,
        ("weapon", "object"),
        targets=1,
        attack=True,
        reports=("success", "damage"),
        tiers=options(hit="Wins", tie="Ties", lost="Loses, and is hit"),
        suits=lambda gear: as_weapon(gear) is not None,
    ),
    Action(
        "unarmed",
        "Brawl",
        Melee,
        melee,
        targets=1,
        attack=True,
        reports=("success", "damage"),
        tiers=options(hit="Wins", tie="Ties", lost="Loses, and is hit"),
    ),
)
