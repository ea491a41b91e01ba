"""An actor's Attributes, Abilities, pools and powers, in any of the three layouts."""

from collections.abc import Iterator

from campaign.transfer.drafts.sheet import NOTE_LENGTH, FilePool, SheetBuilder
from campaign.transfer.drafts.words import one_line, squashed
from campaign.transfer.foundry.labels import title
from campaign.transfer.foundry.nodes import Node

ATTRIBUTES = (
    *("strength", "dexterity", "stamina", "charisma", "manipulation", "appearance"),
    *("perception", "intelligence", "wits"),
)
UNUSED_ATTRIBUTES = ("composure", "resolve")
"""They stay at 1, unless the table has turned on the fifth edition's Attributes."""
ABILITY_GROUPS = ("talent", "skill", "knowledge")
FROM_ATHLETICS = ("dodge", "throwing")
POWERS_THAT_ARE_TRAITS = ("celerity", "fortitude", "potence", "protean", "time")
OTHER_VIRTUES = ("conviction", "instinct")
COSTS = ("willpower", "rage", "gnosis", "blood", "glamour")
POOLS = {"bloodpool": "blood"}


def read_attributes(sheet: SheetBuilder, attributes: Node) -> None:
    for key in ATTRIBUTES:
        if attributes[key]:
            read_ability(sheet, key, title(key), attributes[key], "")
        else:
            sheet.report.changed.append(f"The file has no {title(key)}, so it is the usual rating.")
    for key in UNUSED_ATTRIBUTES:
        if (dots := attributes[key]["value"].number()) > 1:
            sheet.report.lost.append(f"{title(key)} {dots}.")


def read_abilities(sheet: SheetBuilder, abilities: Node) -> None:
    """The old layout has them in groups, and the later one has them all together."""
    for outer, node in abilities.items():
        is_group = outer in ABILITY_GROUPS
        for key, ability in node.items() if is_group else [(outer, node)]:
            group = outer if is_group else ability["type"].word()
            read_ability(sheet, squashed(key), title(key), ability, group)


def read_ability(sheet: SheetBuilder, key: str, name: str, ability: Node, group: str) -> None:
    dots, specialty = ability["value"].number(), ability["speciality"].line()
    other_name = ability["altlabel"].line()
    if trait := sheet.rate(key, dots):
        if dots and other_name:
            sheet.report.changed.append(f"{other_name} is called {name} here.")
    elif dots or specialty:
        trait = sheet.add_own_trait(other_name or name, group, dots)
    sheet.add_specialty(specialty, trait)
    if bonus := ability["bonus"].number():
        sheet.report.lost.append(f"{name}: a bonus of {bonus:+}.")


def fill_from_athletics(sheet: SheetBuilder) -> None:
    dots = sheet.traits.get("athletics", 0)
    unrated = [key for key in FROM_ATHLETICS if dots and not sheet.traits.get(key)]
    if names := [key.title() for key in unrated if sheet.rate(key, dots)]:
        sheet.report.changed.append(
            f"WoD20 uses Athletics for dodging and throwing, so Athletics {dots} "
            f"also fills {' and '.join(names)}."
        )


def read_advantages(sheet: SheetBuilder, data: Node, kind: str) -> None:
    """Most have moved into `advantages`, and an upgraded actor also keeps its outdated copies."""
    seen = set()
    for key, advantage in (*_advantages_in(data["advantages"]), *_advantages_in(data)):
        if key in seen:
            advantage.skip()
            continue
        seen.add(key)
        is_used = data["settings"][f"has{key}"].flag() or (
            key == "bloodpool" and kind in ("vampire", "ghoul")
        )
        is_used |= bool(advantage["permanent"])
        read_advantage(sheet, key, title(key), advantage, is_used and "temporary" in advantage)


def _advantages_in(holder: Node) -> Iterator[tuple[str, Node]]:
    for key, node in holder.items():
        if key in ("virtues", "renown"):
            yield from (
                (name, each) for name, each in node.items() if name not in ("rank", "label")
            )
        elif key == "path" or "permanent" in node or "temporary" in node:
            yield key, node


def read_advantage(sheet: SheetBuilder, key: str, name: str, data: Node, is_pool: bool) -> None:
    """A permanent rating becomes a trait or a power, and a temporary one a pool."""
    label = data["custom"] if data["label"].value == "custom" else data["label"]
    name = label.line() or name
    permanent = max(data["permanent"].number(), data["value"].number(), key=abs)
    temporary = data["temporary"].number()
    data.skip("bearing", "bearingtext", "custom")  # A Path's bearing follows from its rating.
    is_humanity = key == "path" and squashed(name) in ("humanity", "path")
    per_turn = data["perturn"].number()
    trait = sheet.rate("humanity" if is_humanity else key, permanent)
    if trait and permanent and squashed(name) in OTHER_VIRTUES:
        sheet.report.changed.append(f"{name} is called {sheet.system.traits[trait].label} here.")
    if key == "willpower":
        if "temporary" in data:
            sheet.willpower_spent = max(0, sheet.traits[trait] - max(0, temporary))
        return
    if permanent and not trait:
        sheet.add_merit(name, "power", permanent)
    if temporary or is_pool:
        sheet.add_pool(
            FilePool(POOLS.get(key, key), name, temporary, data["max"].number(), per_turn)
        )


def read_spheres(sheet: SheetBuilder, spheres: Node) -> None:
    for key, sphere in spheres.items():
        if sphere["value"]:
            read_power(sheet, title(key), sphere, "sphere")
        sphere.skip("istechnocracy")


def read_power(sheet: SheetBuilder, name: str, data: Node, kind: str) -> None:
    """A power, merit, flaw or background keeps its name, its dots and the start of its text."""
    dots, level = data["value"].number(), abs(data["level"].number())
    text, key = one_line(item_text(data)), squashed(name)
    is_trait = kind in ("power", "discipline", "sphere") and key in POWERS_THAT_ARE_TRAITS
    if trait := sheet.rate(key, dots) if is_trait else "":
        lost = ["its text"] if text else []
    else:
        sheet.add_merit(name, kind, dots or level, text[:NOTE_LENGTH].strip())
        lost = ["the end of its text"] if len(text) > NOTE_LENGTH else []
    sheet.add_specialty(data["speciality"].line(), trait)
    if lost := lost + mechanics(data):
        sheet.report.lost.append(f"{name}: {', '.join(lost)}.")


def item_text(data: Node) -> str:
    parts = (data[key].prose() for key in ("description", "details", "reference"))
    return "\n".join(filter(None, parts))


def mechanics(data: Node) -> list[str]:
    """What Foundry does with a power or an item, which is not done here."""
    data.skip("difficulty", "isactive", "active", "combat", "bonuslist", "istechnocracy")
    dice = [title(key) for key in (data["dice1"].word(), data["dice2"].word()) if key]
    costs = [title(key) for key in COSTS if data[f"spend{key}"].flag()]
    found = {
        f"its roll of {' + '.join(dice)}": dice,
        f"its cost in {' and '.join(costs)}": costs,
        "its bonuses": data["bonuslist"],
    }
    return [what for what, is_there in found.items() if is_there]
