"""An actor's weapons, armour and belongings."""

from typing import Any

from campaign.equipment.lists.kinds import fields_by_key, likeliest
from campaign.equipment.wording import folded
from campaign.transfer.foundry.nodes import Node
from rules.errors import InputError
from rules.schema import Json, plain
from rules.system import RuleSystem

WEAPONS = ("Melee Weapon", "Ranged Weapon")
BELONGINGS = ("Item", "Fetish")
UNSAID = ("size", "weight", "sharp")
TYPES = (*WEAPONS, "Armor", *BELONGINGS)


def read_gear(system: RuleSystem, item: Node, data: Node) -> Json:
    """One line of a character file's gear. What the rules cannot use is kept by name alone."""
    name, sort = item["name"].name() or "Unnamed item", item["type"].value
    gear: Json = {"name": name, "equipped": data["isequipped"].value is True}
    gear["notes"] = data["description"].prose()[:2000]
    if sort in BELONGINGS:
        if data["level"] or data["gnosis"]:
            item.problems.append(f"{name}: its powers. It is kept as a plain belonging.")
        return gear
    figures = _armor(name, data) if sort == "Armor" else _weapon(name, data, sort == WEAPONS[1])
    with_strength = sort in WEAPONS and "range" not in figures
    category = "unarmed" if data["isnatural"].value is True else "melee"
    kind = likeliest(system, figures, [category], [], with_strength)
    fields = fields_by_key(kind)
    # WoD20 has no size, weight or sharpness, but the starter item of the same name may.
    namesakes = (
        s for s in system.catalogue if (s.kind, folded(s.name)) == (kind.key, folded(name))
    )
    stats = {key: each.stats[key] for each in namesakes for key in UNSAID if key in each.stats}
    for key in filter(fields.__contains__, figures):
        try:
            stats[key] = plain(fields[key].clean(figures[key]))
        except InputError as error:
            item.problems.append(f"{name}: {fields[key].label} {figures[key]} ({error.problem}).")
    try:
        capacity = kind.gear(name, stats).rounds
    except InputError as error:
        item.problems.append(f"{name}: its figures ({error}). It is kept by name alone.")
        return gear
    if capacity and (rounds := max(0, data["clip"]["value"].number())) < capacity:
        gear["rounds"] = rounds
    return gear | {"kind": kind.key, "stats": stats}


def _weapon(name: str, data: Node, ranged: bool) -> dict[str, Any]:
    damage, attack = data["damage"], data["attack"]
    figures: dict[str, Any] = {
        "damage": damage["bonus"].number(),
        "damage_type": damage["type"].word() or "lethal",
        "difficulty": data["difficulty"].number() or 6,
        "two_handed": data["istwohanded"].value is True,
    }
    attribute = damage["attribute"].word()
    if ranged and attribute != "strength":
        figures["range"] = data["range"].number()
        figures["rate"] = data["rate"].number() or None
        figures["clip"] = data["clip"]["max"].number() or None
        figures["automatic"] = data["mode"]["hasfullauto"].value is True
        figures["ability"] = attack["ability"].word() or "firearms"
    elif ranged:
        data.problems.append(f"{name}: its range. Here a throw's range comes from Strength.")
    if attribute != "strength" and (attribute or not ranged):
        data.problems.append(f"{name}: the Attribute that its damage adds, or does not add.")
    if accuracy := attack["accuracy"].number():
        data.problems.append(f"{name}: accuracy {accuracy:+}.")
    if concealment := data["conceal"].name().removeprefix("NA"):
        data.problems.append(f"{name}: concealment {concealment}.")
    return figures


def _armor(name: str, data: Node) -> dict[str, Any]:
    soaks = {kind: data["soak"][kind].number() for kind in ("bashing", "lethal", "aggravated")}
    if len(set(soaks.values())) > 1:
        each = ", ".join(f"{dice} {kind}" for kind, dice in soaks.items())
        data.problems.append(f"{name}: separate soaks ({each}). The lethal one serves for all.")
    return {"soak": soaks["lethal"], "dexterity_penalty": abs(data["dexpenalty"].number())}
