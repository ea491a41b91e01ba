"""Traits for a minor character who has only dice pools, such that they roll those pools."""

from campaign.equipment.lists.kinds import likeliest
from campaign.transfer.drafts.printed import attack_pool, differs
from campaign.transfer.drafts.sheet import MAX_DOTS, SheetBuilder
from campaign.transfer.drafts.words import squashed
from rules.figures import TraitGroup
from rules.gear import Gear
from rules.system import RuleSystem

MELEE_WEAPONS = "knife knives club baton nightstick bat sword machete axe"
OTHER_NAMES = {
    "brawl": "brawling unarmed fistfighting fighting handtohand grappling punch bite claw claws",
    "firearms": "shooting gun guns gunplay ranged pistol handgun revolver rifle shotgun smg",
    "weaponry": f"melee {MELEE_WEAPONS}",
    "melee": f"weaponry {MELEE_WEAPONS}",
    "drive": "driving",
    "stealth": "sneaking hiding",
}
"""What a pool of each of these Skills may be called."""
CLOSE_ATTACKS = {"brawl": "unarmed", "weaponry": "melee", "melee": "melee"}
HEADINGS = ("Physical", "Mental", "Social")


def skills_of(system: RuleSystem) -> set[str]:
    return {each.key for group in system.trait_groups if group.extendable for each in group.fields}


def rate_all_pools(sheet: SheetBuilder, pool: int) -> None:
    for heading in HEADINGS:
        rate_general_pool(sheet, heading, pool)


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
    called = {last, squashed(name.rpartition(" ")[2])}
    others = (key for key, names in OTHER_NAMES.items() if called.intersection(names.split()))
    key = next(filter(None, map(sheet.trait, (last, *others))), "")
    group = next((g for g in sheet.system.trait_groups if key in {f.key for f in g.fields}), None)
    attribute = _attribute_of_attack(sheet, key) or _attribute_beside(sheet, group)
    dots, label = sheet.clamped(name, max(1, pool - attribute)), name
    if group and group.extendable:
        sheet.traits[key] = max(dots, sheet.traits.get(key, 0))
        label = sheet.system.traits[key].label
    else:
        key = sheet.add_own_trait(name, "", dots)
    said = f"{name}, a pool of {pool}, gives {label} {dots} with an Attribute of {attribute}."
    higher = sheet.traits.get(key, dots)
    sheet.report.changed.append(said + f" Another pool gives {higher}." * (higher > dots))
    return key


def _attribute_of_attack(sheet: SheetBuilder, skill: str) -> int:
    """The Attribute that a close attack with that Skill rolls in this game; 0 for other Skills."""
    if skill not in CLOSE_ATTACKS:
        return 0
    figures = {"damage": 0}
    kind = likeliest(sheet.system, figures, [CLOSE_ATTACKS[skill]], [], True)
    pool = attack_pool(sheet, kind.gear(skill, figures))
    terms = pool.terms if pool else ()
    return next((value for label, value in terms if sheet.trait(label) not in ("", skill)), 0)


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
    skills = skills_of(sheet.system)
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
