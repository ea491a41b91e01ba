"""The labels that the books give the lines of a stat block."""

import re
from enum import Enum, auto
from functools import lru_cache
from itertools import product

from campaign.transfer.drafts.words import squashed
from rules.fields import Whole
from rules.system import RuleSystem


class LabelRole(Enum):
    NAME = auto()
    TRAITS = auto()
    """Attributes, Skills or Virtues, each with a rating."""
    LIST = auto()
    """Merits, Disciplines and the like."""
    SPECIALTIES = auto()
    NUMBER = auto()
    DETAIL = auto()
    """A word or two, such as a clan."""
    POOLS = auto()
    GEAR = auto()
    ARMOR = auto()
    ROW = auto()
    """One row of a table of weapons."""
    PROSE = auto()
    UNKNOWN = auto()
    TEXT = auto()
    """A line with no label."""


POOLS = ("blood pool", "blood points", "vitae", "essence", "mana", "quintessence", "glamour")
PER_TURN = (
    *("", "/per turn", "/turn", "/max per turn", "/max. per turn", "/blood per turn"),
    *(" max/per turn", " (max/per turn)", " (max/turn)", " (per turn)"),
)
LISTS = {
    "merit": "merits, merit, merits/flaws, merits and flaws, merits & flaws",
    "flaw": "flaws, flaw, derangements",
    "background": "backgrounds",
    "discipline": "disciplines, discipline",
    "gift": "gifts",
    "sphere": "spheres",
    "power": "powers, dread powers, devotions, rites, rituals, arcana, rotes, numina, contracts, "
    "influences, manifestations, charms, renown, paths, thaumaturgical paths, necromantic paths, "
    "arts, realms, endowments",
}
"""For each kind of named entry, the labels that list it."""
SPELLINGS = {
    LabelRole.NAME: "name, character name",
    LabelRole.TRAITS: "attributes, abilities, talents, skills, knowledges, knowledge, virtues, "
    "physical, social, mental, advantages, traits, mental attributes, physical attributes, "
    "social attributes, mental skills, physical skills, social skills",
    LabelRole.LIST: ", ".join(LISTS.values()),
    LabelRole.SPECIALTIES: "specialties, specialities, skill specialties",
    LabelRole.NUMBER: "health, health levels, corpus, willpower, defense, defence, initiative, "
    "initiative modifier, initiative mod, speed, size, soak, morality, integrity, humanity, "
    "harmony, wisdom, clarity, wyrd, rank, paradox, experience, xp, "
    + ", ".join(map("".join, product(("", "max "), POOLS, PER_TURN))),
    LabelRole.DETAIL: "concept, clan, sire, covenant, bloodline, sect, embrace, embraced, age, "
    "apparent age, regnant, domitor, breed, auspice, tribe, lodge, tradition, path, road, order, "
    "legacy, nature, demeanor, demeanour, nature/demeanor, virtue, vice, virtue/vice, mask, dirge, "
    "blood, bone, aspirations, aspiration, kind, type, template, player, chronicle, seeming, kith, "
    "court, touchstone, touchstones, ban, bane, real name, position, species, willpower/scene",
    LabelRole.POOLS: "dice pools, general dice pools, combat dice pools, standard dice pools, "
    "exceptional dice pools, combat pools, general pools, pools, best at, best dice pool, "
    "worst at, worst dice pool, all other pools, all other dice pools",
    LabelRole.GEAR: "weapons/attacks, weapons, attacks, weapon, attack, equipment, gear, "
    "possessions",
    LabelRole.ARMOR: "armor, armour, armor rating",
    LabelRole.PROSE: "background, description, quote, image, history, notes, note, personality, "
    "roleplaying hints, roleplaying notes, storytelling hints, haven, secrets, goals, weakness, "
    "fetishes",
}
TRAITS_ENDING = re.compile(r".* (attributes|skills|abilities|talents|knowledges)", re.IGNORECASE)


class Vocabulary:
    """The labels of the books, with those that one game declares."""

    def __init__(self, system: RuleSystem) -> None:
        numbers = {each.label for each in system.traits.values() if isinstance(each, Whole)}
        numbers.discard("Generation")
        spelt = {
            **dict.fromkeys(numbers, LabelRole.NUMBER),
            **dict.fromkeys((each.label for each in system.details.values()), LabelRole.DETAIL),
            **{label: role for role, labels in SPELLINGS.items() for label in labels.split(", ")},
            "generation": LabelRole.DETAIL,
        }
        self.roles = {squashed(label): role for label, role in spelt.items()}
        self.traits = frozenset(map(squashed, numbers))
        self.attributes = frozenset(
            squashed(each.label)
            for group in system.trait_groups
            if group.section == "Attributes"
            for each in group.fields
        )
        self._short = {key[:length]: key for key in self.attributes for length in (3, 4, 5)}
        self.listed = frozenset(
            squashed(name)
            for each in system.lists.values()
            for name in (*each.traits, *each.suggestions)
        )
        """The entries of its lists, of which some are also the names of traits."""
        longest_first = sorted(spelt, key=len, reverse=True)
        either = "|".join(map(_pattern, longest_first))
        # Looking for the colon first saves trying every label at every place.
        before_colon = rf"(?=[a-z][^:]{{1,{len(longest_first[0]) + 4}}}+:)"
        self.label = re.compile(rf"(?<![\w/-]){before_colon}({either}) ?:", re.IGNORECASE)

    def role_of(self, label: str) -> LabelRole:
        unlisted = LabelRole.TRAITS if TRAITS_ENDING.fullmatch(label) else LabelRole.UNKNOWN
        return self.roles.get(squashed(label), unlisted)

    def is_number(self, name: str) -> bool:
        return self.roles.get(self.key_of(name)) is LabelRole.NUMBER

    def key_of(self, name: str) -> str:
        """An Attribute may be shortened, as in "Str 3, Dex 2, Stam 3"."""
        return self._short.get(key := squashed(name), key)


def _pattern(label: str) -> str:
    return re.escape(label).replace("\\ ", r"\s").replace("/", r"\s?/\s?")


@lru_cache(maxsize=16)
def vocabulary_of(system: RuleSystem) -> Vocabulary:
    return Vocabulary(system)


def list_kind(label: str) -> str:
    key = squashed(label)
    return next(kind for kind, all_ in LISTS.items() if key in map(squashed, all_.split(", ")))
