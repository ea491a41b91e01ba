"""The traits on a sheet."""

from rules.classic.sheet import (
    ARETE,
    NATURE,
    PRIMAL_URGE,
    VIRTUES,
    VIRTUES_AND_HUMANITY,
    attributes_and_abilities,
)
from rules.figures import TraitGroup, dotted

ABILITIES = {
    "Talents": "Alertness, Athletics, Awareness, Brawl, Empathy, Expression, Intimidation, "
    "Leadership, Streetwise, Subterfuge",
    "Skills": "Animal Ken, Crafts, Drive, Etiquette, Firearms, Larceny, Melee, Performance, "
    "Stealth, Survival",
    "Knowledges": "Academics, Computer, Finance, Investigation, Law, Medicine, Occult, Politics, "
    "Science, Technology",
}
TRAIT_GROUPS = (
    *attributes_and_abilities(ABILITIES),
    TraitGroup(
        VIRTUES,
        "Other traits",
        "Willpower and Virtues",
        (*dotted("Willpower", 0), *VIRTUES_AND_HUMANITY),
    ),
    TraitGroup(
        "advantages",
        "Other traits",
        "Advantages",
        (*dotted("Celerity, Fortitude, Potence, Protean, Rage, Gnosis", 0), PRIMAL_URGE, ARETE),
    ),
    TraitGroup("nature", "Other traits", "Origin", NATURE, rollable=False),
)
QUICK_TRAITS = (
    *("strength", "dexterity", "stamina", "wits", "willpower"),
    *("athletics", "brawl", "melee", "firearms"),
)
