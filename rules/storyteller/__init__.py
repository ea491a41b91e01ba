"""Classic Storyteller, with R. Daniel Paddock's revised dice and combat."""

from functools import partial

from rules.classic.derived import derived
from rules.classic.holds import PRONE
from rules.classic.making import ADVANCEMENT, creation
from rules.classic.outside_fights import roll_rules
from rules.classic.profile import LISTS_WITH_TIME, PROFILE
from rules.classic.sheet import STARTING_BY_KIND, STARTING_TRAITS, TRAIT_KINDS, willpower
from rules.holds import GRAPPLING
from rules.look import Look
from rules.powers.actions import power_actions, taking_powers
from rules.storyteller.actions import ACTIONS, Contesting, Helped
from rules.storyteller.complications import COVER, TABLE
from rules.storyteller.health import CONDITIONS, TRACK
from rules.storyteller.house_rules import HouseRules
from rules.storyteller.items import CATALOGUE, ITEM_KINDS
from rules.storyteller.powers import RULEBOOK
from rules.storyteller.traits import QUICK_TRAITS, TRAIT_GROUPS
from rules.storyteller.turn import StorytellerTurns, initiative_dice
from rules.system import RuleSystem

STORYTELLER: RuleSystem = RuleSystem(
    key="storyteller",
    name="Classic Storyteller",
    summary="Attack, defence, damage and soak, with Paddock's revised dice and combat.",
    unit="yd",
    look=Look(
        on_light=(0, 92, 90),
        on_dark=(112, 212, 200),
        mark="M12 12c-2.5-2-4-4-4-6a4 4 0 0 1 8 0c0 2-1.5 4-4 6v10M6 13h12",  # An ankh
    ),
    trait_groups=TRAIT_GROUPS,
    quick_traits=QUICK_TRAITS,
    starting_traits=STARTING_TRAITS,
    derived=partial(derived, initiative_dice),
    willpower=willpower,
    health=TRACK,
    conditions=(*CONDITIONS, PRONE, GRAPPLING, *RULEBOOK.condition_options),
    turns=StorytellerTurns(),
    item_kinds=ITEM_KINDS,
    catalogue=CATALOGUE,
    actions=taking_powers(lambda: STORYTELLER, ACTIONS),
    house_rules=HouseRules,
    cover=COVER,
    fire_modes=TABLE.fire_modes,
    willpower_at_once=1,
    rolls=roll_rules(lambda: STORYTELLER, Contesting, Helped),
    rulebook=RULEBOOK,
    power_actions=power_actions(lambda: STORYTELLER),
    trait_kinds=TRAIT_KINDS,
    starting_by_kind=STARTING_BY_KIND,
    profile=PROFILE,
    trait_lists=LISTS_WITH_TIME,
    creation=creation(humanity_price=1),
    advancement=ADVANCEMENT,
)
