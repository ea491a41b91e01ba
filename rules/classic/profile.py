"""What the sheets of both classic games name."""

from dataclasses import replace

from rules.sheets.profile import TraitList, named, names

ARCHETYPES = (
    "Architect, Autocrat, Bon Vivant, Bravo, Caregiver, Celebrant, Child, Competitor, Conformist, "
    "Conniver, Curmudgeon, Deviant, Director, Fanatic, Gallant, Judge, Loner, Martyr, Monster, "
    "Pedagogue, Penitent, Perfectionist, Rebel, Rogue, Survivor, Thrill-Seeker, Traditionalist, "
    "Trickster, Visionary"
)
CLANS = (
    "Assamite, Brujah, Caitiff, Followers of Set, Gangrel, Giovanni, Lasombra, Malkavian, "
    "Nosferatu, Ravnos, Toreador, Tremere, Tzimisce, Ventrue"
)
CLAN_DISCIPLINES = {
    "Assamite": "Celerity, Obfuscate, Quietus",
    "Brujah": "Celerity, Potence, Presence",
    "Followers of Set": "Obfuscate, Presence, Serpentis",
    "Gangrel": "Animalism, Fortitude, Protean",
    "Giovanni": "Dominate, Necromancy, Potence",
    "Lasombra": "Dominate, Obtenebration, Potence",
    "Nosferatu": "Animalism, Obfuscate, Potence",
    "Ravnos": "Animalism, Chimerstry, Fortitude",
    "Toreador": "Auspex, Celerity, Presence",
    "Tremere": "Auspex, Dominate, Thaumaturgy",
    "Tzimisce": "Animalism, Auspex, Vicissitude",
    "Ventrue": "Dominate, Fortitude, Presence",
}
"""Caitiff have none, and the Malkavians' differ by sect and edition."""
TRIBES = (
    "Black Furies, Bone Gnawers, Children of Gaia, Fianna, Get of Fenris, Glass Walkers, "
    "Red Talons, Shadow Lords, Silent Striders, Silver Fangs, Stargazers, Uktena, Wendigo"
)
TRADITIONS = (
    "Akashic Brotherhood, Celestial Chorus, Cult of Ecstasy, Dreamspeakers, Euthanatos, "
    "Hollow Ones, Order of Hermes, Sons of Ether, Verbena, Virtual Adepts"
)
PROFILE = (
    named("Nature", ARCHETYPES),
    named("Demeanor", ARCHETYPES),
    named("Clan", CLANS, "vampire"),
    named("Sire", "", "vampire"),
    named("Auspice", "Ragabash, Theurge, Philodox, Galliard, Ahroun", "garou"),
    named("Tribe", TRIBES, "garou"),
    named("Tradition", TRADITIONS, "mage"),
)
BACKGROUNDS = TraitList(
    "background",
    "Background",
    "Backgrounds",
    suggestions=names(
        "Allies, Ancestors, Avatar, Contacts, Fame, Fetish, Generation, Herd, Influence, Kinfolk, "
        "Mentor, Pure Breed, Resources, Retainers, Rites, Status, Totem"
    ),
)
DISCIPLINES = TraitList(
    "discipline",
    "Discipline",
    "Disciplines",
    kinds=("vampire", "ghoul"),
    suggestions=names(
        "Animalism, Auspex, Chimerstry, Dementation, Dominate, Necromancy, Obfuscate, "
        "Obtenebration, Presence, Quietus, Serpentis, Thaumaturgy, Vicissitude"
    ),
    traits=("celerity", "fortitude", "potence", "protean"),
)
GIFTS = TraitList("gift", "Gift", "Gifts", kinds=("garou",))
SPHERES = TraitList(
    "sphere",
    "Sphere",
    "Spheres",
    kinds=("mage",),
    suggestions=names("Correspondence, Entropy, Forces, Life, Matter, Mind, Prime, Spirit, Time"),
)
LISTS = (DISCIPLINES, GIFTS, SPHERES, BACKGROUNDS)
LISTS_WITH_TIME = (
    *(DISCIPLINES, GIFTS),
    replace(SPHERES, suggestions=SPHERES.suggestions[:-1], traits=("time",)),
    BACKGROUNDS,
)
"""For the game in which the Sphere of Time is a trait."""
