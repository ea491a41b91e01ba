"""The items of an `mta` actor: its gear, merits, powers, conditions and forms."""

from django.utils.text import Truncator

from campaign.characters.entries import MAX_BONUS, NAME, Merit
from campaign.characters.models import MAX_QUANTITY
from campaign.transfer.drafts import dice_pools
from campaign.transfer.drafts.sheet import NOTE_LENGTH, SheetBuilder
from campaign.transfer.drafts.words import one_line, squashed
from campaign.transfer.foundry.nodes import WORKED_OUT, Node, data_of
from rules.figures import condition_key
from rules.schema import Json
from rules.sheets.profile import MERIT, POWER

WEAPONS = ("melee", "firearm", "explosive")
GEAR = (*WEAPONS, "armor", "equipment", "ammo", "container", "vehicle", "service")
BONUSES = {key: key for key in ("size", "speed", "defense", "health", "willpower")} | {
    "initiativeMod": "initiative"
}
"""Our keys for the derived traits that can take a bonus."""
FIGURES = {
    "damage": "damage",
    "initiativeMod": "initiative",
    "penetration": "piercing",
    "strengthReq": "strength",
    "size": "size",
    "force": "force",
}
USUAL_ATTACKS = (
    *({"strength", "brawl"}, {"strength", "weaponry"}),
    *({"dexterity", "firearms"}, {"dexterity", "athletics"}),
)


def read_items(sheet: SheetBuilder, items: list[Node]) -> None:
    """Dice pools come last, since they depend on the rest."""
    for item in sorted(items, key=lambda each: each["type"].word().endswith("dicepool")):
        (name,), data, sort = item.path, data_of(item), item["type"].line()
        text = data["description"].prose()
        if sort == "form" and sheet.admits("form", squashed(name)):
            if data["effectsActive"].flag():
                sheet.choose("form", squashed(name))
            sheet.note(name, text)
            sheet.report.changed.append("The forms have this game's figures, and not the file's.")
            continue
        if sort in GEAR:
            _read_gear(sheet, name, sort, data)
            sheet.note(name, text)
        elif sort in ("condition", "tilt"):
            sheet.conditions.append(condition_key(name, sheet.system.conditions))
            sheet.note(name, text)
        elif sort.endswith("dice_pool"):
            _read_dice_pool(sheet, name, data)
            sheet.note(name, text)
        elif sort != "form" or sheet.kind == "werewolf":
            _read_power(sheet, name, MERIT if sort == "merit" else POWER, data, text)
        else:
            sheet.gear.lose(name, "a form, which only a werewolf can take")
            continue
        _report_the_rest(sheet, name, item)


def _read_power(sheet: SheetBuilder, name: str, kind: str, data: Node, text: str) -> None:
    dots = data["rating"].number() or data["level"].number()
    bonuses = _bonuses(sheet, name, data)
    if len(note := one_line(text)) > NOTE_LENGTH:
        sheet.note(name, text)
    short = Truncator(note).chars(NOTE_LENGTH)
    sheet.add(Merit(name[: NAME.length], kind, sheet.clamped(name, dots), short, bonuses))


def _effects(data: Node) -> list[tuple[str, int]]:
    effects = data["effects"].elements()
    return [(each["name"].line().rpartition(".")[2], each["value"].number()) for each in effects]


def _bonuses(sheet: SheetBuilder, name: str, data: Node) -> tuple[tuple[str, int], ...]:
    bonuses: dict[str, int] = {}
    is_active = data["effectsActive"].flag() or data["equipped"].flag()
    for target, amount in _effects(data):
        key = BONUSES.get(target) or sheet.trait(target)
        if key and is_active:
            total = bonuses.get(key, 0) + amount
            bonuses[key] = sheet.clamped(name, total, MAX_BONUS, -MAX_BONUS)
        elif amount:
            off = "" if is_active else ", which is switched off"
            sheet.gear.lose(name, f"its {amount:+} to {target}{off}")
    return tuple(sorted(bonuses.items()))


def _read_gear(sheet: SheetBuilder, name: str, sort: str, data: Node) -> None:
    quantity = data["quantity"].number() if "quantity" in data else 1
    line: Json = {
        "equipped": data["equipped"].flag(),
        "quantity": sheet.clamped(f"{name}, a quantity of", quantity, MAX_QUANTITY, 1),
    }
    sheet.gear.lose(name, *(f"its {amount:+} to {target}" for target, amount in _effects(data)))
    if sort == "armor":
        sheet.gear.add(name, _armor_figures(data), ["armor"], **line)
    elif sort in WEAPONS:
        _read_weapon(sheet, name, sort, data, line)
    else:
        sheet.gear.add(name, {}, **line)


def _armor_figures(data: Node) -> Json:
    return {
        "general": data["rating"].number(),
        "ballistic": data["ballistic"].number(),
        "defense_penalty": abs(data.either("defenseMod", "defensePenalty").number()),
        "speed_penalty": abs(data.either("speedMod", "speedPenalty").number()),
        "strength": data["strengthReq"].number(),
    }


def _read_weapon(sheet: SheetBuilder, name: str, sort: str, data: Node, line: Json) -> None:
    figures = {ours: data[theirs].number() for theirs, ours in FIGURES.items() if theirs in data}
    more: Json = {"damage_type": data["damageType"].word(), "blast": data["blastArea"].number()}
    more |= {"aerodynamic": data["aerodynamic"].flag(), "clip": data["capacity"].number()}
    rolled = [each.word() for each in data["dicePool"]["attributes"].elements()]
    if rolled and set(rolled) not in USUAL_ATTACKS:
        sheet.gear.lose(name, f"attacking with {' + '.join(rolled).title():.80}")
    if "applyDefense" in data and data["applyDefense"].flag() != (sort == "melee"):
        sheet.gear.lose(name, "ignoring Defense" if sort == "melee" else "facing Defense")
    if sort == "firearm":
        ranges = (data["ranges"][band].number() for band in ("short", "medium", "long"))
        cells, category = {"Range": "/".join(map(str, ranges))}, "gun"
        line |= _rounds(data["magazine"], more["clip"])
        if loaded := data["magazine"]["name"].line():
            sheet.gear.lose(name, f"being loaded with {loaded}")
    else:
        said = data["weaponType"].word()
        cells, category = {}, "unarmed" if "brawl" in rolled else said or "melee"
    given = figures | {key: value for key, value in more.items() if value}
    sheet.gear.add_cells(name, cells, [category], given=given, **line)


def _rounds(magazine: Node, clip: int) -> Json:
    """A gun with no magazine is loaded, since many tables do not count rounds."""
    rounds = data_of(magazine)["quantity"].number()
    magazine.skip()
    return {"rounds": rounds} if magazine and 0 <= rounds < clip else {}


def _read_dice_pool(sheet: SheetBuilder, name: str, data: Node) -> None:
    pool = data["value"].number()
    if "damage" not in data:
        dice_pools.rate_pool(sheet, name, pool)
        return
    figures = {"damage": data["damage"].number(), "piercing": data["penetration"].number()}
    if gear := sheet.gear.add(name, figures):
        dice_pools.check_attack(sheet, gear, pool, may_rate=True)


def _report_the_rest(sheet: SheetBuilder, name: str, item: Node) -> None:
    data = data_of(item)
    data.skip("effectsActive", "statusVisibility")
    unread = [each.describe(start=1) for each in data.unread(WORKED_OUT)]
    sheet.gear.lose(name, *unread, *["its active effects"] * bool(item["effects"]))
