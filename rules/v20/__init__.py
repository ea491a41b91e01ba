"""Vampire and Werewolf, 20th Anniversary."""

from functools import partial

from rules.classic.derived import derived
from rules.classic.holds import PRONE
from rules.classic.making import ADVANCEMENT, creation
from rules.classic.outside_fights import roll_rules
from rules.classic.profile import LISTS, PROFILE
from rules.classic.sheet import STARTING_BY_KIND, STARTING_TRAITS, TRAIT_KINDS, willpower
from rules.holds import GRAPPLING
from rules.look import Look
from rules.powers.actions import power_actions, taking_powers
from rules.system import RuleSystem
from rules.v20.actions import ACTIONS
from rules.v20.complications import COVER, TABLE
from rules.v20.health import CONDITIONS, TRACK
from rules.v20.house_rules import HouseRules
from rules.v20.items import CATALOGUE, ITEM_KINDS
from rules.v20.powers import RULEBOOK
from rules.v20.traits import QUICK_TRAITS, TRAIT_GROUPS
from rules.v20.turn import V20Turns, initiative_rating

V20: RuleSystem = RuleSystem(
    key="v20",
    name="20th Anniversary",
    summary="Vampire and Werewolf as most classic tables play them: V20 and W20.",
    unit="yd",
    look=Look(
        on_light=(122, 24, 108),
        on_dark=(220, 152, 204),
        mark="M12 2c3 5 7 8 7 13a7 7 0 0 1-14 0c0-5 4-8 7-13zM9 15a3 3 0 0 0 3 3",  # Blood
    ),
    trait_groups=TRAIT_GROUPS,
    quick_traits=QUICK_TRAITS,
    starting_traits=STARTING_TRAITS,
    derived=partial(derived, initiative_rating),
    willpower=willpower,
    health=TRACK,
    conditions=(*CONDITIONS, PRONE, GRAPPLING, *RULEBOOK.condition_options),
    turns=V20Turns(),
    item_kinds=ITEM_KINDS,
    catalogue=CATALOGUE,
    actions=taking_powers(lambda: V20, ACTIONS),
    house_rules=HouseRules,
    cover=COVER,
    fire_modes=TABLE.fire_modes,
    willpower_at_once=1,
    rolls=roll_rules(lambda: V20),
    rulebook=RULEBOOK,
    power_actions=power_actions(lambda: V20),
    trait_kinds=TRAIT_KINDS,
    starting_by_kind=STARTING_BY_KIND,
    profile=PROFILE,
    trait_lists=LISTS,
    creation=creation(humanity_price=2),
    advancement=ADVANCEMENT,
)
