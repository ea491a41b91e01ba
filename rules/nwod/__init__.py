"""World of Darkness, first edition."""

from rules.holds import GRAPPLING
from rules.look import Look
from rules.nwod import blasts, holds
from rules.nwod.actions import ACTIONS
from rules.nwod.house_rules import HouseRules
from rules.nwod.items import CATALOGUE, ITEM_KINDS
from rules.nwod.making import ADVANCEMENT, CREATION
from rules.nwod.powers import RULEBOOK
from rules.nwod.profile import PROFILE
from rules.nwod.sheet import EDITION, TRAIT_GROUPS, derived
from rules.pool.health import TRACK
from rules.pool.outside_fights import roll_rules
from rules.pool.profile import LISTS
from rules.pool.rolls import shared_actions
from rules.pool.sheet import CONDITIONS, MORTALS, QUICK_TRAITS, TRAIT_KINDS, willpower
from rules.pool.situation import COVER, FIRE_MODES
from rules.pool.turn import PoolTurns
from rules.powers.actions import power_actions, taking_powers
from rules.system import RuleSystem

NWOD: RuleSystem = RuleSystem(
    key="nwod",
    name="World of Darkness 1e",
    summary="The 2004 edition: one roll to hit and wound, with passing and catching.",
    unit="yd",
    look=Look(
        on_light=(36, 74, 150),
        on_dark=(152, 188, 250),
        mark="M14 3a9 9 0 1 0 7 12A8 8 0 0 1 14 3z",  # A crescent moon
    ),
    trait_groups=TRAIT_GROUPS,
    quick_traits=QUICK_TRAITS,
    derived=derived,
    willpower=willpower,
    health=TRACK,
    conditions=(*CONDITIONS, GRAPPLING, *RULEBOOK.condition_options),
    turns=PoolTurns(),
    item_kinds=ITEM_KINDS,
    catalogue=CATALOGUE,
    actions=taking_powers(
        lambda: NWOD, ACTIONS + shared_actions(EDITION) + blasts.ACTIONS + holds.ACTIONS
    ),
    house_rules=HouseRules,
    cover=COVER,
    fire_modes=FIRE_MODES,
    willpower_at_once=1,
    rolls=roll_rules(lambda: NWOD, EDITION),
    rulebook=RULEBOOK,
    power_actions=power_actions(lambda: NWOD),
    trait_kinds=TRAIT_KINDS | {"morality": MORTALS},
    profile=PROFILE,
    trait_lists=LISTS,
    creation=CREATION,
    advancement=ADVANCEMENT,
)
