"""Convert an actor of the `mta` system (Chronicles of Darkness) to a character file."""

import re

from campaign.characters.models import NAME_LENGTH
from campaign.transfer.documents import Converted
from campaign.transfer.drafts import dice_pools, printed
from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.sheet import CONCEPT_LENGTH, FilePool, SheetBuilder
from campaign.transfer.drafts.words import one_line, squashed
from campaign.transfer.foundry.mta_items import BONUSES, read_items
from campaign.transfer.foundry.nodes import WORKED_OUT, Node, data_of, items_of
from campaign.ui.errors import Refused
from rules.schema import Json
from rules.sheets.profile import POWER
from rules.system import MOST_WOUNDS, RuleSystem

HEADINGS = ("physical", "mental", "social")
SHAPES = ("attributes_physical", "eph_physical", "best_dice_pool")
"""Each type of actor has one of these."""
KINDS = {"scelesti": "mage", "sleeper": "mortal", "": "mortal"}
# Every actor has every kind's fields. For each kind: its groups of ratings, and its pool.
OF_KIND = {
    "vampire": (("vampire_traits",), "vitae"),
    "ghoul": ((), "vitae"),
    "werewolf": (("werewolf_traits", "werewolf_renown"), "essence"),
    "mage": (("mage_traits", "arcana_gross", "arcana_subtle"), "mana"),
    "proximi": ((), "mana"),
    "changeling": (("changeling_traits",), "glamour"),
    "demon": (("demon_traits",), "aether"),
    "hunter": (("hunter_traits",), ""),
    "sineater": (("sineater_traits", "haunts"), "plasm"),
    "ephemeral": (("eph_general", "arcana_gross", "arcana_subtle"), "essence"),
}
DISCIPLINES = ("disciplines_common", "disciplines_unique", "disciplines_own")
ANCHORS = {"vampire": ("Mask", "Dirge"), "werewolf": ("Blood", "Bone")}
"""What the sheet calls its `virtue` and `vice`."""
UNTOUCHED = {
    "potency": 1,
    "integrity": 7,
    "scelestiType": "Rabashak",
    "dread_powers": 2,
    **dict.fromkeys(("wisdom", "humanity", "harmony", "aether"), 7),
    **dict.fromkeys(("joining", "wyrd", "mantle", "primalUrge", "primum", "synergy", "gnosis"), 1),
    **dict.fromkeys(("glamour", "goblinDebt", "plasm", "essence_dark"), 10),
    "clarity": 2,
    "dream_health": 5,
}
"""What a new actor has, other than nothing, in the fields of kinds that it is not."""
BEATS_IN_AN_EXPERIENCE = 5
USUAL_SIZE = 5
DEFAULT_PORTRAIT = "icons/svg/mystery-man.svg"


def fits(system: RuleSystem) -> bool:
    return system.traits.keys() >= {"resolve", "composure", "weaponry"}


def is_mta(document: Json) -> bool:
    data = data_of(Node(document, ImportReport()))
    return any(key in data for key in SHAPES)


def convert(system: RuleSystem, document: Json) -> Converted:
    if not fits(system):
        raise Refused(
            f"A Foundry Chronicles of Darkness actor has traits that {system.name} does not."
        )
    sheet = SheetBuilder(system, ImportReport())
    actor = Node(document, sheet.report)
    data = data_of(actor)
    sheet.called = actor["name"].line(NAME_LENGTH)
    sheet.concept = data["concept"].line(CONCEPT_LENGTH)
    sheet.is_npc = actor["type"].value != "character"
    if "beats" not in system.traits:
        sheet.report.changed.append("Its gear and powers keep their second-edition figures.")
    kind = _read_kind(sheet, data)
    _read_attributes_and_skills(sheet, data)
    groups, pool = OF_KIND.get(kind, ((), ""))
    _read_powers(sheet, data, groups)
    _read_modifiers(sheet, data["derivedTraits"])
    own_figures = _read_dice_pools(sheet, data)
    read_items(sheet, items_of(actor))
    printed.check_derived(sheet, own_figures, keep=True)
    _read_state(sheet, data, pool)
    _read_experience(sheet, data)
    _read_biography(sheet, data)
    _report_the_rest(sheet, actor)
    return sheet.finish()


def words_of(key: str) -> str:
    """Gives "Theban Sorcery" for `thebanSorcery`."""
    return one_line(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key[:40])).title() or "Unnamed"


def _read_kind(sheet: SheetBuilder, data: Node) -> str:
    """Later versions name a ghoul and the like as a variant of another kind."""
    said, variant = data["characterType"], data["characterVariant"]
    same = squashed(str(variant.value)[:40])
    if same in ("mortal", said.word()):
        variant.skip()
    elif variant and (same in OF_KIND or same in KINDS):
        said = variant
    kind = KINDS.get(said.word(), said.word())
    if not sheet.become(kind):
        sheet.report.changed.append(f"This game has no {said.line()}, so they count as a mortal.")
        sheet.note("Kind", said.line())
    return "ephemeral" if "eph_physical" in data else kind


def _read_attributes_and_skills(sheet: SheetBuilder, data: Node) -> None:
    if "eph_physical" in data:
        places = (("physical", "power"), ("social", "finesse"), ("mental", "resistance"))
        sheet.rate_ephemeral(
            *(data[f"eph_{group}"][key]["value"].number() for group, key in places)
        )
    for group in (f"{each}_{heading}" for each in ("attributes", "skills") for heading in HEADINGS):
        for key, node in data[group].items():
            dots = _rating(node)
            if not dots and group.startswith("attributes"):
                sheet.report.changed.append(f"The file gives {words_of(key)} no dots.")
            trait = sheet.rate(squashed(key), dots)
            if not trait and (dots or node["specialties"]):
                trait = sheet.add_own_trait(words_of(key), group.partition("_")[2], dots)
            for specialty in node["specialties"].elements():
                sheet.add_specialty(specialty.line(), trait)


def _rating(node: Node) -> int:
    """Old actors have a bare number where later ones have a `value`."""
    return (node["value"] if isinstance(node.value, dict) else node).number()


def _read_powers(sheet: SheetBuilder, data: Node, groups: tuple[str, ...]) -> None:
    for group in (*groups, *DISCIPLINES):
        kind = "discipline" if group in DISCIPLINES else POWER
        for key, node in data[group].items():
            name, dots = node["label"].line() or words_of(key), _rating(node)
            is_default = key == "joining" and dots == UNTOUCHED[key]
            if kind == POWER and sheet.trait(name):
                sheet.rate(squashed(name), dots)
            elif dots and not is_default:
                sheet.add_rated(name, kind, dots)
    morality = sheet.trait("integrity") or sheet.trait("morality")
    if morality and data["integrity"]:
        sheet.rate(morality, _rating(data["integrity"]))


def _read_modifiers(sheet: SheetBuilder, derived: Node) -> None:
    """Each `value` is worked out again, so only the `mod` is read."""
    for _, trait in derived.items():
        trait.skip("value")
    size = USUAL_SIZE + derived["size"]["mod"].number()
    if not sheet.choose("size", size):
        sheet.report.lost.append(f"Size {size}.")
    for theirs, ours in BONUSES.items():
        if theirs != "size":
            sheet.add_bonus(f"{ours.title()} modifier", ours, derived[theirs]["mod"].number())
    general, ballistic = (derived[key]["mod"].number() for key in ("armor", "ballistic"))
    if general or ballistic:
        sheet.gear.add(
            "Natural armour", {"general": general, "ballistic": ballistic}, equipped=True
        )


def _read_dice_pools(sheet: SheetBuilder, data: Node) -> dict[str, int]:
    """A brief nightmare has three pools. Gives the figures that Foundry works out from them."""
    if "best_dice_pool" not in data:
        return {}
    usual, best = data["all_other_dicepools"].number(), data["best_dice_pool"]["value"].number()
    dice_pools.rate_all_pools(sheet, usual)
    for name in data["best_dice_pool"]["descriptions"].elements():
        dice_pools.rate_pool(sheet, name.line() or "Best dice pool", best)
    worst = data["worst_dice_pool"]
    if names := ", ".join(each.line() for each in worst["descriptions"].elements()):
        sheet.not_understood(f"Worst at, with {worst['value'].number()} dice: {names}")
    quickest = max(usual, best)
    figures = {"health": 2 + best, "defense": usual, "speed": 5 + quickest, "initiative": quickest}
    return figures | {"willpower": data["willpower"]["max"].number()}


def _read_state(sheet: SheetBuilder, data: Node, pool: str) -> None:
    """The health track counts down from its `max`, past the aggravated, lethal and bashing."""
    health, marks = data["health"], ("aggravated", "lethal", "value")
    left = [health["max"].number()]
    for kind, mark in zip(("aggravated", "lethal", "bashing"), marks, strict=True):
        left.append(health[mark].number() if mark in health else left[-1])
        if points := sheet.clamped(f"{kind.title()} damage", left[-2] - left[-1], MOST_WOUNDS):
            sheet.wounds[kind] = points
    printed.check_derived(sheet, {"health": left[0]} if left[0] else {})
    data["willpower"].skip("max")  # Foundry works it out again, so the file's may be out of date.
    if "value" in data["willpower"]:
        full, now = sheet.system.willpower(sheet.figure()), data["willpower"]["value"].number()
        sheet.willpower_spent = full - sheet.clamped("Willpower left", now, full)
        if sheet.willpower_spent:
            sheet.report.changed.append(f"Willpower stands at {now} of {full}, as in the file.")
    current, maximum = (data[pool][key].number() for key in ("value", "max"))
    if current or maximum:
        sheet.add_pool(FilePool(pool, pool.title(), current, maximum, 0))
        printed.check_pool(sheet, pool, max(current, maximum), None)


def _read_experience(sheet: SheetBuilder, data: Node) -> None:
    """Later versions keep a list of the Beats that were earned and spent."""
    beats = data["beats"].number() + BEATS_IN_AN_EXPERIENCE * data["experience"].number()
    beats += sum(each["beats"].number() for each in data["progress"].elements())
    sheet.experience, beats = divmod(beats, BEATS_IN_AN_EXPERIENCE)
    if beats and not sheet.choose("beats", beats):
        sheet.note("Beats", str(beats))
    if arcane := sum(each["arcaneBeats"].number() for each in data["progress"].elements()):
        sheet.not_understood(f"Arcane Beats: {arcane}")
    if data["progress"]:
        sheet.report.lost.append("The list of Beats earned and spent. What is left is kept.")


def _read_biography(sheet: SheetBuilder, data: Node) -> None:
    anchors = dict(zip(("virtue", "vice"), ANCHORS.get(sheet.kind, ()), strict=False))
    sheet.add_aspirations(data["aspirations"].prose())
    for key, node in data.items():
        is_text = isinstance(node.value, str) or key == "age"
        if is_text and any(node.unread()) and not _is_untouched(node):
            own = anchors.get(key, "")
            sheet.describe(
                own if own.lower() in sheet.system.details else words_of(key), node.prose()
            )
        elif key.startswith("touchstones"):
            for level, touchstone in node.items():
                sheet.note(f"Touchstone {one_line(level):.10}", touchstone.prose())


def _is_untouched(node: Node) -> bool:
    usual = (UNTOUCHED[key] for key in node.path[-2:] if key in UNTOUCHED)
    return any(node.value in (each, str(each)) for each in usual)


def _report_the_rest(sheet: SheetBuilder, actor: Node) -> None:
    data_of(actor).skip("isNameKnown", "isTypeKnown", "usesDreadPowers")
    if actor["effects"]:
        sheet.report.lost.append("Active effects.")
    if actor["img"] and actor["img"].value != DEFAULT_PORTRAIT:
        sheet.report.lost.append("The portrait and token.")
    for node in data_of(actor).unread(WORKED_OUT):
        if not _is_untouched(node):
            sheet.not_understood(node.describe())
