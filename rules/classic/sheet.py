"""Attributes, kinds of character, and what follows from them."""

from collections.abc import Mapping

from rules.fields import Choice, Dots, Whole, options
from rules.figures import Figure, Rated, TraitGroup, dotted

ATTRIBUTES = {
    "Physical": "Strength, Dexterity, Stamina",
    "Social": "Charisma, Manipulation, Appearance",
    "Mental": "Perception, Intelligence, Wits",
}
ATTRIBUTE_GROUPS = frozenset(label.lower() for label in ATTRIBUTES)
KINDS = options(mortal="Mortal", vampire="Vampire", ghoul="Ghoul", mage="Mage", garou="Garou")
BREEDS = options(homid="Homid", metis="Metis", lupus="Lupus")
FORMS = options(homid="Homid", glabro="Glabro", crinos="Crinos", hispo="Hispo", lupus="Lupus")
STARTING_TRAITS = {"willpower": 3}
STARTING_BY_KIND = {"ghoul": {"potence": 1}}
VIRTUES_AND_HUMANITY = (
    *dotted("Conscience", 0),
    Dots("Self-Control", 0, 10, key="self_control", default=0),
    *dotted("Courage, Humanity", 0),
)
ARETE = Dots("Arete", 0, 10, key="arete", default=0)
TRAIT_KINDS = {
    **dict.fromkeys(("potence", "protean"), ("vampire", "ghoul")),
    **dict.fromkeys(("gnosis", "primal_urge", "breed", "form"), ("garou",)),
    "generation": ("vampire",),
    **dict.fromkeys(("quintessence", "arete"), ("mage",)),
    **{each.key: ("mortal", "vampire", "ghoul", "mage") for each in VIRTUES_AND_HUMANITY},
}
HEALTH_LEVELS = 7
ABILITY_GROUPS = frozenset({"talents", "skills", "knowledges"})
VIRTUES = "virtues"
"""The group of traits whose rolls take no wound penalty, in a game that has it."""
NATURE = (
    Choice("Kind", KINDS, key="kind", default="mortal"),
    Whole("Generation", 4, 16, key="generation", default=13),
    Choice("Breed", BREEDS, key="breed", default="homid"),
    Choice("Form", FORMS, key="form", default="homid"),
    Whole("Quintessence when full", 0, 100, key="quintessence", default=0),
)
PRIMAL_URGE = Dots("Primal-Urge", 0, 10, key="primal_urge", default=0)
_NAMED_BY_RULES = {
    "physical": ("strength", "dexterity", "stamina"),
    "mental": ("wits",),
    "talents": ("alertness", "athletics", "brawl", "dodge"),
    "skills": ("archery", "firearms", "heavy_weapons", "melee", "throwing"),
    "advantages": ("fortitude",),
}
_PLACES = {
    key: (key.replace("_", " ").title(), group)
    for group, keys in _NAMED_BY_RULES.items()
    for key in keys
}


def attributes_and_abilities(abilities: Mapping[str, str]) -> tuple[TraitGroup, ...]:
    """A sheet's first six groups, with a game's own Talents, Skills and Knowledges."""
    return (
        *(
            TraitGroup(label.lower(), "Attributes", label, dotted(names, 2))
            for label, names in ATTRIBUTES.items()
        ),
        *(
            TraitGroup(label.lower(), "Abilities", label, dotted(names, 0), extendable=True)
            for label, names in abilities.items()
        ),
    )


def rated(figure: Figure, *keys: str) -> tuple[Rated, ...]:
    return tuple(Rated(key, _PLACES[key][0], figure.rating(key), _PLACES[key][1]) for key in keys)


def is_vampire(figure: Figure) -> bool:
    return bool(figure.traits["kind"] == "vampire")


def luck(figure: Figure) -> int:
    """The 1s that they ignore on any roll at all."""
    return int(figure.traits.get("charmed_existence", 0))


def willpower(figure: Figure) -> int:
    return figure.rating("willpower")


def health_levels(figure: Figure) -> int:
    """The levels down to Incapacitated. Any beyond the usual seven are more Bruised levels."""
    return max(1, HEALTH_LEVELS + figure.bonus("health"))


def movement(figure: Figure) -> dict[str, int]:
    """Yards a turn."""
    dexterity = figure.rating("dexterity")
    paces = {"walk": 7, "jog": 12 + dexterity, "run": 20 + 3 * dexterity}
    speed = figure.in_force.speed
    return {pace: speed(max(0, yards + figure.bonus(pace))) for pace, yards in paces.items()}
