"""The traits on a sheet."""

from rules.classic.sheet import (
    ARETE,
    NATURE,
    PRIMAL_URGE,
    VIRTUES_AND_HUMANITY,
    attributes_and_abilities,
)
from rules.fields import Flag
from rules.figures import TraitGroup, dotted

ABILITIES = {
    "Talents": "Acting, Alertness, Athletics, Brawl, Dodge, Empathy, Intimidation, Leadership, "
    "Streetwise, Subterfuge",
    "Skills": "Animal Ken, Archery, Drive, Etiquette, Firearms, Heavy Weapons, Melee, Music, "
    "Repair, Security, Stealth, Survival, Throwing",
    "Knowledges": "Bureaucracy, Computer, Finance, Investigation, Law, Linguistics, Medicine, "
    "Occult, Politics, Science",
}
CHARMED = Flag(
    "Charmed Existence",
    key="charmed_existence",
    default=False,
    help="Ignores one more 1 on any roll. It costs 2 points; a character who already had it "
    "gets back 2 freebie points or 1-2 experience.",
    rare=True,
)
TRAIT_GROUPS = (
    *attributes_and_abilities(ABILITIES),
    TraitGroup(
        "advantages",
        "Other traits",
        "Advantages",
        (
            *dotted("Willpower, Celerity, Fortitude, Potence, Protean, Time, Rage, Gnosis", 0),
            PRIMAL_URGE,
            ARETE,
        ),
    ),
    TraitGroup("morality", "Other traits", "Virtues", VIRTUES_AND_HUMANITY),
    TraitGroup("nature", "Other traits", "Origin", (*NATURE, CHARMED), rollable=False),
)
QUICK_TRAITS = (
    *("strength", "dexterity", "stamina", "wits", "willpower"),
    *("brawl", "dodge", "melee", "firearms"),
)
