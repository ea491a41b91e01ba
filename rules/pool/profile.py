"""What the sheets of both editions name."""

from rules.sheets.profile import Detail, TraitList, named, names

DISCIPLINES = TraitList(
    "discipline",
    "Discipline",
    "Disciplines",
    kinds=("vampire", "ghoul"),
    suggestions=names("Animalism, Auspex, Dominate, Majesty, Nightmare, Obfuscate, Protean"),
    traits=("celerity", "vigor", "resilience"),
)
LISTS = (DISCIPLINES,)
CLAN_DISCIPLINES = {
    "Daeva": "Celerity, Majesty, Vigor",
    "Gangrel": "Animalism, Protean, Resilience",
    "Mekhet": "Auspex, Celerity, Obfuscate",
    "Nosferatu": "Nightmare, Obfuscate, Vigor",
    "Ventrue": "Animalism, Dominate, Resilience",
}
BY_KIND: tuple[Detail, ...] = (
    named("Clan", ", ".join(CLAN_DISCIPLINES), "vampire"),
    named(
        "Covenant",
        "Carthian Movement, Circle of the Crone, Invictus, Lancea Sanctum, Ordo Dracul, Unaligned",
        "vampire",
    ),
    named("Auspice", "Cahalith, Elodoth, Irraka, Ithaeur, Rahu", "werewolf"),
    named(
        "Tribe",
        "Blood Talons, Bone Shadows, Ghost Wolves, Hunters in Darkness, Iron Masters, Storm Lords",
        "werewolf",
    ),
    named("Path", "Acanthus, Mastigos, Moros, Obrimos, Thyrsus", "mage"),
    named(
        "Order",
        "Adamantine Arrow, Free Council, Guardians of the Veil, Mysterium, Silver Ladder",
        "mage",
    ),
)
