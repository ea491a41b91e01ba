"""Convert a Roll20 character to a character file. What fills no field is kept in its notes."""

import re
from urllib.parse import unquote

from campaign.characters.models import CONDITION, NAME_LENGTH
from campaign.transfer.documents import Converted
from campaign.transfer.drafts import printed
from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.sheet import CONCEPT_LENGTH, FilePool, SheetBuilder
from campaign.transfer.drafts.words import squashed
from campaign.transfer.foundry import mta
from campaign.transfer.foundry.nodes import MAX_TEXT_LENGTH, Node
from campaign.transfer.roll20 import gear
from campaign.transfer.roll20.attributes import ROW, Attributes
from campaign.ui.errors import Refused
from rules.figures import condition_key
from rules.schema import Json
from rules.sheets.profile import MERIT, POWER
from rules.system import RuleSystem

OF_THIS_SHEET = ("sheettype", "virtue", "wits", "resolve", "stamina", "athletics", "finesse")
OF_OTHER_SHEETS = ("charisma", "constitution")
# The sheet labels five of its boxes, and three of its tracks, by the kind of character.
BOXES = ("virtue", "vice", "age", "faction", "groupname")
LABELS = {
    "mortal": ("Virtue", "Vice", "Age", "Faction", "Group name"),
    "vampire": ("Mask", "Dirge", "Clan", "Bloodline", "Covenant"),
    "werewolf": ("Blood", "Bone", "Auspice", "Tribe", "Lodge"),
    "mage": ("Virtue", "Vice", "Path", "Order", "Legacy"),
}
OTHER_LABELS = ("Virtue", "Vice", "Kind", "Faction", "Group name")
TRACKS = {
    "vampire": ("Humanity", "Blood Potency", "Vitae"),
    "werewolf": ("Harmony", "Primal Urge", "Essence"),
    "mage": ("Wisdom", "Gnosis", "Mana"),
}
OTHER_TRACKS = ("Morality", "Potency", "Resource")
WOUNDS = {1: "bashing", 2: "lethal", 3: "aggravated"}
"""A health box shows a slash, a cross or a star."""
HEALTH_BOXES, WILLPOWER_BOXES, POOL_BOXES, BEAT_BOXES, OLD_ROWS = 24, 10, 30, 5, 16
EPHEMERAL = ("power", "finesse", "resistance")
OTHER_SKILLS = {"archery": "physical", "ride": "physical", "enigmas": "mental"}
OLD_DISCIPLINES = (
    "animalism auspex celerity dominate majesty nightmare obfuscate protean resilience vigor crúac"
)
BONUSES = {
    "bonus_health": ("Bonus Health", "health"),
    "bonus_willpower": ("Bonus Willpower", "willpower"),
    "fleet_of_foot": ("Speed bonus", "speed"),
    "fast_reflexes": ("Initiative bonus", "initiative"),
}
USUAL_SIZE = SPECIES_FACTOR = 5
BOOKKEEPING = re.compile(
    r".*(_flag|_penalty(_\d)?|_base|_era|_display)|attack(_\d_value)?|(balistic|general)_armor"
    r"|game_line|edition|entity|pagenumber|version|character_sheet|_reporder_.*"
)
"""What the sheet works out from other fields, or keeps about its own layout."""
SETTINGS = re.compile(r".*macro|dice_pool.*|roll.*|defense_select|moralhealth|homebrew_.*")
PROSE = re.compile(
    r"player|chronicle|flaws|allies|contacts|fame|gear|vehicles|herd|rites|fetishes|nimbus"
    r"|familiar|touchstones|history|description|notes"
)
SPECIALTY = re.compile(r"([^:(\-–]{1,40})[:(\-–]([^()]{1,60})\)?")
ESCAPED = re.compile(r"%u([0-9A-Fa-f]{4})")


def is_roll20(document: Json) -> bool:
    return "attribs" in _character(Node(document, ImportReport()))


def _character(document: Node) -> Node:
    """Old files have no wrapper."""
    return document["character"] or document


def convert(system: RuleSystem, document: Json) -> Converted:
    if not mta.fits(system):
        raise Refused(
            "Roll20 characters are read from its Chronicles of Darkness sheet, "
            f"which has traits that {system.name} does not."
        )
    sheet = SheetBuilder(system, ImportReport())
    character = _character(Node(document, sheet.report))
    attributes = Attributes(character["attribs"], sheet.report)
    if not attributes.has_any(OF_THIS_SHEET) or attributes.has_any(OF_OTHER_SHEETS):
        raise Refused("This Roll20 character was not made with the Chronicles of Darkness sheet.")
    on_sheet = attributes["character_name"].line(NAME_LENGTH)
    sheet.called = character["name"].line(NAME_LENGTH) or on_sheet
    if on_sheet != sheet.called:
        sheet.note("Name on the sheet", on_sheet)
    sheet.concept = attributes["concept"].line(CONCEPT_LENGTH)
    kind = _read_kind(sheet, attributes)
    _read_traits(sheet, attributes, kind)
    _read_details(sheet, attributes, kind)
    _read_rated_lists(sheet, attributes)
    _read_named_lists(sheet, attributes)
    _read_specialties(sheet, attributes)
    gear.read_attacks(sheet, attributes)
    gear.read_armours(sheet, attributes)
    _read_state(sheet, attributes, kind)
    _check_figures(sheet, attributes)
    _read_the_rest(sheet, character, attributes)
    return sheet.finish()


def _read_kind(sheet: SheetBuilder, attributes: Attributes) -> str:
    """The sheet's type is a kind and an edition, such as `vampire2`."""
    said = attributes["sheettype"].line().lower() or "mortal1"
    kind = re.sub(r"\d", "", said)
    if not sheet.become(kind):
        sheet.report.changed.append(f"This game has no {kind}, so they count as a mortal.")
        sheet.note("Sheet", kind)
    is_first = "1" in said
    if is_first == ("beats" in sheet.system.traits):
        edition = "first" if is_first else "second"
        sheet.report.changed.append(
            f"The sheet is for the {edition} edition, and keeps its figures."
        )
    return kind


def _read_traits(sheet: SheetBuilder, attributes: Attributes, kind: str) -> None:
    rating = attributes.number
    if kind.endswith(("-ghost", "-geist")):
        sheet.rate_ephemeral(*(rating(name, 1) for name in EPHEMERAL))
    for group in sheet.system.trait_groups:
        for name in (squashed(field.key) for field in group.fields):
            if group.extendable or group.section == "Attributes":
                sheet.rate(name, rating(name, 0 if group.extendable else 1))
    for name, heading in OTHER_SKILLS.items():
        if dots := rating(name, 0):
            sheet.add_own_trait(name.title(), heading, dots)
    _read_tracks(sheet, attributes, kind)
    _read_settings(sheet, attributes)


def _read_tracks(sheet: SheetBuilder, attributes: Attributes, kind: str) -> None:
    rating = attributes.number
    morality, potency, _ = TRACKS.get(kind, OTHER_TRACKS)
    if "morality" in attributes:
        sheet.rate(sheet.trait(morality) or "integrity", rating("morality", 0))
    if sheet.trait(potency):
        sheet.rate(squashed(potency), rating("potency", 1))
    elif kind != "mortal":
        sheet.add_merit(potency, POWER, rating("potency", 1))


def _read_settings(sheet: SheetBuilder, attributes: Attributes) -> None:
    rating = attributes.number
    size = rating("base_size", USUAL_SIZE) + attributes.is_ticked("giant")
    size -= bool(attributes["small_framed"])
    if not sheet.choose("size", size):
        sheet.report.lost.append(f"Size {size}.")
    for name, (label, key) in BONUSES.items():
        sheet.add_bonus(label, key, rating(name, 0))
    sheet.add_bonus(
        "Species factor", "speed", rating("species_factor", SPECIES_FACTOR) - SPECIES_FACTOR
    )


def _read_details(sheet: SheetBuilder, attributes: Attributes, kind: str) -> None:
    for box, label in zip(BOXES, LABELS.get(kind, OTHER_LABELS), strict=True):
        is_anchor = box in BOXES[:2]
        has_own = (
            label.lower() in sheet.system.details and "1" not in attributes["sheettype"].line()
        )
        sheet.describe(box.title() if is_anchor and not has_own else label, attributes[box].prose())
    sheet.add_aspirations(attributes["aspirations"].prose())
    experience = attributes["experience"]
    if (text := experience.line()).isdecimal():
        sheet.experience = experience.number()
    elif text:
        sheet.not_understood(f"Experience: {text}")
    if (beats := attributes.count_ticked("beat", BEAT_BOXES)) and not sheet.choose("beats", beats):
        sheet.note("Beats", str(beats))


def _read_rated_lists(sheet: SheetBuilder, attributes: Attributes) -> None:
    """An upgraded sheet keeps the numbered rows that it has copied to its repeating sections."""
    powers = "discipline" if sheet.kind == "vampire" else POWER
    for section, field, kind, old_lists in (
        ("merits", "merit", MERIT, ("merit",)),
        ("abilities", "ability", powers, ("othertrait", "discipline", "arcana")),
    ):
        rows = [f"{row}{field}" for row in attributes.rows(section)]
        old = [f"{each}{number}" for each in old_lists for number in range(1, OLD_ROWS + 1)]
        new = [(attributes[f"{row}_name"].line(), attributes[row].number()) for row in rows]
        earlier = [(attributes[f"{row}_name"].line(), attributes[row].number()) for row in old]
        if kind != MERIT:
            named = ((name.title(), attributes[name].number()) for name in OLD_DISCIPLINES.split())
            earlier += [pair for pair in named if pair[1]]
        for name, dots in new or earlier:
            if name or dots:
                sheet.add_rated(name or "Unnamed", kind, dots)
        copied = {squashed(name) for name, _ in new}
        for name, dots in earlier if new else ():
            if (name or dots) and squashed(name) not in copied:
                sheet.not_understood(f"In the sheet's earlier layout: {name} {dots}")


def _read_named_lists(sheet: SheetBuilder, attributes: Attributes) -> None:
    for section in ("numina", "ephemeral-manifestations"):
        for row in attributes.rows(section):
            if name := attributes[f"{row}{section}"].line():
                sheet.add_rated(name, POWER, 0)
    for row in attributes.rows("conditions"):
        if name := attributes[f"{row}name"].line(CONDITION.length):
            sheet.conditions.append(condition_key(name, sheet.system.conditions))


def _read_specialties(sheet: SheetBuilder, attributes: Attributes) -> None:
    """They are free text, mostly "Brawl (Holds)", "Brawl: Holds" or "Holds (Brawl)"."""
    for number in range(1, 5):
        text = attributes[f"specializations{number}"].line(MAX_TEXT_LENGTH)
        for each in filter(None, map(str.strip, re.split(r"[;,](?![^()]{0,60}\))", text))):
            found = SPECIALTY.fullmatch(each)
            one, other = (part.strip() for part in found.groups()) if found else ("", "")
            if sheet.trait(one) and other:
                sheet.add_specialty(other, sheet.trait(one))
            elif sheet.trait(other) and one:
                sheet.add_specialty(one, sheet.trait(other))
            else:
                sheet.not_understood(f"Specialty: {each}")


def _read_state(sheet: SheetBuilder, attributes: Attributes, kind: str) -> None:
    for number in range(1, HEALTH_BOXES + 1):
        code = attributes[f"healthbox_{number}"].number()
        if code in WOUNDS:
            sheet.wounds[WOUNDS[code]] = sheet.wounds.get(WOUNDS[code], 0) + 1
        elif code:
            sheet.not_understood(f"Health box {number}: {code}")
    if crossed := attributes.count_ticked("willpower", WILLPOWER_BOXES):
        full = sheet.system.willpower(sheet.figure())
        sheet.willpower_spent = sheet.clamped("Willpower spent", crossed, full)
        sheet.report.changed.append(f"Crossed Willpower boxes are read as spent: {crossed}.")
    name = TRACKS.get(kind, OTHER_TRACKS)[2]
    boxes, counted = attributes.count_ticked("vitae", POOL_BOXES), attributes["vitae"].number()
    uses_counter = attributes.is_ticked("vitae_counter") or not boxes
    left, other = (counted, boxes) if uses_counter else (boxes, counted)
    maximum = attributes["vitae_max"].number()
    if left or maximum or (kind in TRACKS and "vitae" in attributes):
        sheet.add_pool(FilePool(name.lower(), name, left, maximum, 0))
    if maximum:
        printed.check_pool(sheet, name.lower(), maximum, None)
    if not uses_counter:
        sheet.report.changed.append(f"Crossed {name} boxes are read as what is left: {left}.")
    if other not in (0, left):
        sheet.report.lost.append(f"{name}: a second count, of {other}.")


def _check_figures(sheet: SheetBuilder, attributes: Attributes) -> None:
    """The sheet stores these before armour. Its token bars may change Health and Willpower."""
    stored = {"health": "health", "willpower": "willpower", "defense": "defense_base"}
    names = {
        key: f"{name}_max" if f"{name}_max" in attributes else name for key, name in stored.items()
    }
    figures = {key: attributes[name].number() for key, name in names.items() if name in attributes}
    printed.check_derived(sheet, figures)


def _read_the_rest(sheet: SheetBuilder, character: Node, attributes: Attributes) -> None:
    settings = []
    for name, node in attributes.unread():
        row = ROW.fullmatch(name)
        label = f"{row[1]} {row[3]}" if row else name[:60]
        if PROSE.fullmatch(name):
            sheet.note(name.title(), node.prose())
        elif SETTINGS.fullmatch(name):
            settings.append(label)
        elif not BOOKKEEPING.fullmatch(name):
            sheet.not_understood(f"{label}: {node.prose() or node.describe()}")
    sheet.gear.lose("The sheet's settings and rolls", *settings)
    sheet.note("Biography", _unescaped(character["bio"]))
    sheet.gm_notes.append(_unescaped(character["gmnotes"]))
    extras = {
        "The portrait and token.": character["avatar"] or character["defaulttoken"],
        "Its macros.": character["abilities"],
        "Its tags.": character["tags"] and character["tags"].value != "[]",
    }
    sheet.report.lost += [what for what, is_there in extras.items() if is_there]


def _unescaped(node: Node) -> str:
    """Roll20 keeps this HTML as JavaScript's `escape` writes it, which leaves no space."""
    text = node.value
    if isinstance(text, str) and " " not in text:
        text = ESCAPED.sub(lambda code: chr(int(code[1], 16)), unquote(text, "latin-1"))
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Node(text, node.report, node.path).prose()
