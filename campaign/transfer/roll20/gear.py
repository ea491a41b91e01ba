"""The sheet's five attacks and three armours."""

from campaign.characters.models import NAME_LENGTH
from campaign.transfer.drafts.sheet import SheetBuilder
from campaign.transfer.roll20.attributes import Attributes

ATTACKS, ARMOURS = 5, 3
ATTACK_COLUMNS = {
    "Damage": "damage",
    "Range": "range",
    "Clip": "magazine",
    "Initiative": "initiative",
    "Strength": "strength",
    "Size": "size",
}
ARMOR_COLUMNS = {"Strength": "strength", "Defense": "defense", "Speed": "speed"}
CATEGORIES = {"@{brawl}": "unarmed", "@{weaponry}": "melee", "@{athletics}": "thrown"}
"""An attack's type is the macro that rolls it."""


def read_attacks(sheet: SheetBuilder, attributes: Attributes) -> None:
    """The first row is the bare hands, which are gear only if they have been given damage."""
    for row in range(ATTACKS):
        name = attributes[f"attack_name{row}"].line(NAME_LENGTH)
        cells = _cells(attributes, ATTACK_COLUMNS, "attack", row)
        macro = str(attributes[f"attack_type{row}"].value).lower()
        categories = [word for skill, word in CATEGORIES.items() if skill in macro]
        if not row:
            name, categories = name or ("Unarmed" if cells else ""), ["unarmed"]
        if not (name or cells):
            continue
        name = name or f"Attack {row}"
        if "@{dexterity}" in macro and categories[:1] in (["unarmed"], ["melee"]):
            sheet.gear.lose(name, "attacking with Dexterity. Here it is Strength")
        is_gun = "@{firearms}" in macro
        if is_gun and "Range" not in cells and not sheet.gear.starter(name):
            sheet.note(name, ", ".join(f"{header} {cell}" for header, cell in cells.items()))
        in_hand = attributes.is_ticked(f"attack_{row}_flag")
        cells = {"Damage": "0"} | cells if cells or not sheet.gear.starter(name) else cells
        sheet.gear.add_cells(name, cells, ["gun"] if is_gun else categories, equipped=in_hand)


def read_armours(sheet: SheetBuilder, attributes: Attributes) -> None:
    for row in range(ARMOURS):
        name = attributes[f"armor_name{row}"].line(NAME_LENGTH)
        cells = _cells(attributes, ARMOR_COLUMNS, "armor", row)
        # The sheet draws the box that it calls ballistic first, where the books put general.
        first, second = (attributes[f"armor_{key}{row}"].line() for key in ("ballistic", "general"))
        if not (name or cells or first or second):
            continue
        name = name or "Armour"
        if first or second or not sheet.gear.starter(name):
            cells["Rating"] = f"{first or 0}/{second or 0}"
        if first != second:
            sheet.report.changed.append(
                f"{name}: {cells['Rating']} is read as general/ballistic, in the books' order."
            )
        sheet.note(name, attributes[f"armor_description{row}"].prose())
        is_worn = attributes.is_ticked(f"armor_flag{row}")
        sheet.gear.add_cells(name, cells, ["armor"], equipped=is_worn)


def _cells(attributes: Attributes, columns: dict[str, str], table: str, row: int) -> dict[str, str]:
    cells = {header: attributes[f"{table}_{key}{row}"].line() for header, key in columns.items()}
    blank = ("", "-", "0") if table == "attack" and not row else ("", "-")
    return {header: cell for header, cell in cells.items() if cell not in blank}
