"""The Foregone Trail: throwing, shooting and melee, on one deal of cards."""

from rules.foregone import blasts, draws, guns, melee, shots, throws, weapons
from rules.foregone.health import CONDITIONS, TRACK
from rules.foregone.house_rules import HouseRules
from rules.foregone.items import CATALOGUE, ITEM_KINDS
from rules.foregone.making import ADVANCEMENT, CREATION
from rules.foregone.profile import LISTS, PROFILE
from rules.foregone.sheet import TRAIT_GROUPS, derived
from rules.foregone.turn import Round
from rules.look import Look
from rules.rolls.declared import RollRules
from rules.system import RuleSystem

FOREGONE = RuleSystem(
    key="foregone",
    name="The Foregone Trail",
    summary="A western with playing cards: bet on the Flop, Turn or River against a break.",
    unit="sq",
    look=Look(
        on_light=(134, 56, 8),
        on_dark=(242, 168, 110),
        mark="M12 2l3 5h6l-3 5 3 5h-6l-3 5-3-5H3l3-5-3-5h6zM12 12h.01",  # A sheriff's star
    ),
    trait_groups=TRAIT_GROUPS,
    quick_traits=("throwing", "shooting", "melee", "blood", "sweat", "tears"),
    derived=derived,
    health=TRACK,
    conditions=CONDITIONS,
    turns=Round(),
    item_kinds=(*ITEM_KINDS, guns.KIND, weapons.KIND),
    catalogue=CATALOGUE + guns.CATALOGUE + weapons.CATALOGUE,
    actions=throws.ACTIONS + draws.ACTIONS + shots.ACTIONS + melee.ACTIONS + blasts.ACTIONS,
    cover=shots.COVER,
    house_rules=HouseRules,
    rolls=RollRules(extended=None),
    profile=PROFILE,
    trait_lists=LISTS,
    creation=CREATION,
    advancement=ADVANCEMENT,
)
