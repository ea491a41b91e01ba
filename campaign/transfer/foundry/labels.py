"""Names for WoD20's ids, and for the translation keys that it stores in place of text."""

import re

from campaign.transfer.drafts.words import squashed

TRANSLATION_KEY = re.compile(r"wod(\.\w+)+")
# Those that are more than the id with a capital letter.
NAMES = (
    *("Blood pool", "Self-Control", "Primal-Urge", "Martial Arts", "Hearth Wisdom", "World Anvil"),
    *("Pack name", "Pack totem", "Changing breed", "Roleplay tip", "Children of Gaia"),
    *("Black Furies", "Get of Fenris", "Black Hand", "Iteration X", "Wu Lung"),
)
RENAMED = {
    "set": "Followers of Set",
    "anarch": "Anarch Movement",
    "bonegnawer": "Bone Gnawers",
    "glasswalker": "Glass Walkers",
    "redtalon": "Red Talons",
    "shadowlord": "Shadow Lords",
    "silentstrider": "Silent Striders",
    "silverfang": "Silver Fangs",
    "stargazer": "Stargazers",
    "blackspiraldancer": "Black Spiral Dancers",
    "skindancer": "Skin Dancers",
    "whitehowler": "White Howlers",
    "akashic": "Akashic Brotherhood",
    "chorus": "Celestial Chorus",
    "ecstasy": "Cult of Ecstasy",
    "speakers": "Dreamspeakers",
    "hermes": "Order of Hermes",
    "ether": "Society of Ether",
    "adepts": "Virtual Adepts",
    "nwo": "New World Order",
    "hollow": "Hollow Ones",
    "generationmod": "Temporary change of generation",
}


TITLES = {squashed(name): name for name in NAMES} | RENAMED


def title(key: str) -> str:
    key = squashed(key)[:60]
    return TITLES.get(key) or key.capitalize() or "Unnamed"


def translated(text: str) -> str:
    """Gives "Brujah" for `wod.bio.vampire.brujah`, and any other text as it is."""
    if not TRANSLATION_KEY.fullmatch(text):
        return text
    *_, group, key = text.split(".")
    return f"Path: {title(key)}" if group == "path" and key != "humanity" else title(key)
