"""Chronicles of Darkness, with range bands."""

from rules.chronicles import blasts, holds
from rules.chronicles.actions import ACTIONS, offers, withholds
from rules.chronicles.house_rules import HouseRules
from rules.chronicles.items import CATALOGUE, ITEM_KINDS
from rules.chronicles.making import ADVANCEMENT, CREATION
from rules.chronicles.powers import RULEBOOK
from rules.chronicles.profile import PROFILE
from rules.chronicles.sheet import EDITION, TRAIT_GROUPS, ChroniclesTurns, derived
from rules.holds import GRAPPLING
from rules.look import Look
from rules.pool.health import TRACK
from rules.pool.outside_fights import roll_rules
from rules.pool.profile import LISTS
from rules.pool.sheet import CONDITIONS, MORTALS, QUICK_TRAITS, TRAIT_KINDS, willpower
from rules.pool.situation import COVER, FIRE_MODES
from rules.powers.actions import power_actions, taking_powers
from rules.system import RuleSystem

CHRONICLES: RuleSystem = RuleSystem(
    key="chronicles",
    name="Chronicles of Darkness",
    summary="The second edition, with five range bands, cover and a rolled Dodge.",
    unit="m",
    look=Look(
        on_light=(88, 54, 158),
        on_dark=(198, 176, 250),
        mark="M12 2 23 21H1zM7 15q5-5 10 0-5 5-10 0zM12 15h.01",  # An eye in a triangle
    ),
    trait_groups=TRAIT_GROUPS,
    quick_traits=QUICK_TRAITS,
    derived=derived,
    willpower=willpower,
    health=TRACK,
    conditions=(*CONDITIONS, GRAPPLING, *RULEBOOK.condition_options),
    turns=ChroniclesTurns(),
    item_kinds=ITEM_KINDS,
    catalogue=CATALOGUE,
    actions=taking_powers(lambda: CHRONICLES, ACTIONS + blasts.ACTIONS + holds.ACTIONS),
    house_rules=HouseRules,
    cover=COVER,
    fire_modes=FIRE_MODES,
    willpower_at_once=1,
    offers=offers,
    withholds=withholds,
    rolls=roll_rules(lambda: CHRONICLES, EDITION),
    rulebook=RULEBOOK,
    power_actions=power_actions(lambda: CHRONICLES),
    trait_kinds=TRAIT_KINDS | {"integrity": MORTALS},
    profile=PROFILE,
    trait_lists=LISTS,
    creation=CREATION,
    advancement=ADVANCEMENT,
)
