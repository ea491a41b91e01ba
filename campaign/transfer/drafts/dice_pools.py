"""Traits for a minor character who has only dice pools, such that they roll those pools."""

from campaign.transfer.drafts.printed import attack_pool, differs
from campaign.transfer.drafts.sheet import MAX_DOTS, SheetBuilder
from campaign.transfer.drafts.words import squashed
from rules.figures import TraitGroup
from rules.gear import Gear

FIGHTING = {
    "brawl": ("brawling", "unarmed", "fistfighting", "fighting", "handtohand", "grappling"),
    "firearms": ("shooting", "guns", "gunplay", "ranged"),
    "weaponry": ("melee",),
    "melee": ("weaponry",),
}
"""Other names for the traits that a fight rolls."""


def rate_general_pool(sheet: SheetBuilder, name: str, pool: int) -> bool:
    """Share a pool such as "Physical" between the Attributes and the Skills of that heading."""
    groups = [each for each in sheet.system.trait_groups if squashed(each.label) == squashed(name)]
    for group in groups:
        dots = pool // 2 if group.extendable else (pool + 1) // 2
        for field in group.fields:
            sheet.rate(squashed(field.key), dots)
    if groups:
        skills = f", and Skills {pool // 2}" if len(groups) > 1 else ""
        sheet.report.changed.append(
            f"{name} pools of {pool} become {name} Attributes {(pool + 1) // 2}{skills}."
        )
    return bool(groups)


def rate_pool(sheet: SheetBuilder, name: str, pool: int) -> str:
    """Rate the Skill of that name, or one of the table's own. Gives its key."""
    last = squashed(name.rpartition("+")[2])
    others = (key for key, names in FIGHTING.items() if last in names)
    key = next(filter(None, map(sheet.trait, (last, *others))), "")
    group = next((g for g in sheet.system.trait_groups if key in {f.key for f in g.fields}), None)
    attribute = _attribute_beside(sheet, group)
    dots = max(1, pool - attribute)
    if group and group.extendable:
        sheet.traits[key] = dots = sheet.clamped(name, dots)
    else:
        key = sheet.add_own_trait(name, "", dots)
    sheet.report.changed.append(
        f"{name}, a pool of {pool}, becomes {min(dots, MAX_DOTS)} dots with an Attribute of "
        f"{attribute}."
    )
    return key


def _attribute_beside(sheet: SheetBuilder, skills: TraitGroup | None) -> int:
    """The middle Attribute of the same heading, or of the first: Dexterity, Wits and the like."""
    groups = [each for each in sheet.system.trait_groups if each.section == "Attributes"]
    same = (each for each in groups if skills and each.label == skills.label)
    return sheet.figure().rating(next(same, groups[0]).fields[1].key)


def check_attack(
    sheet: SheetBuilder, gear: Gear, printed: int, *, thrown: bool = False, may_rate: bool = False
) -> None:
    """With `may_rate`, a Skill that is not yet rated takes the dots that give the printed pool."""
    pool = attack_pool(sheet, gear, thrown=thrown)
    skills = {f.key for g in sheet.system.trait_groups if g.extendable for f in g.fields}
    rolled = (sheet.trait(term.label) for term in (pool.terms if pool else ()))
    skill = next((key for key in rolled if key in skills), "")
    if may_rate and skill and skill not in sheet.traits:
        sheet.traits[skill] = 1
        trained = attack_pool(sheet, gear, thrown=thrown) or pool
        assert trained
        sheet.traits[skill] = dots = min(MAX_DOTS, max(0, 1 + printed - trained.total))
        label = sheet.system.traits[skill].label
        sheet.report.changed.append(f"{gear.name}, a pool of {printed}, gives {label} {dots}.")
        pool = attack_pool(sheet, gear, thrown=thrown)
    if pool is None:
        sheet.not_understood(f"{gear.name}: a dice pool of {printed}")
    elif pool.total != printed:
        terms = ", ".join(f"{label} {value}" for label, value in pool.terms)
        differs(sheet, f"Dice with {gear.name}", printed, f"{pool.total} ({terms})")
