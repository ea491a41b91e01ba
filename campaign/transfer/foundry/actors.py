"""Convert an actor to a character file. Any value that is not converted is reported as lost."""

from campaign.characters.models import NAME_LENGTH
from campaign.transfer.documents import Converted
from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.sheet import CONCEPT_LENGTH, SheetBuilder
from campaign.transfer.drafts.words import squashed
from campaign.transfer.foundry import gear, health, nature, traits
from campaign.transfer.foundry.biography import read_biography
from campaign.transfer.foundry.labels import title
from campaign.transfer.foundry.nodes import Node, data_of, items_of
from campaign.ui.errors import Refused
from rules.fields import Choice
from rules.schema import Json
from rules.system import RuleSystem

KINDS = {"werewolf": "garou", "changingbreed": "garou"}
LISTED = ("background", "discipline", "gift")
"""The types of item that have a heading of their own on a sheet."""
FIRST_VERSION_TO_COUNT_ROUNDS = 5
DEFAULT_PORTRAIT = "icons/svg/mystery-man.svg"


def fits(system: RuleSystem) -> bool:
    return system.traits.keys() >= {*traits.ATTRIBUTES, "willpower"}


def is_foundry(document: Json) -> bool:
    """Old files have no version stamp, so it goes by shape."""
    return "type" in document and isinstance(data_of(Node(document, ImportReport())).value, dict)


def convert(system: RuleSystem, document: Json) -> Converted:
    report = ImportReport()
    actor = Node(document, report)
    data = data_of(actor)
    if not data["attributes"]["strength"]:
        sort = actor["type"].line() or "unknown"
        raise Refused(
            f"This Foundry file is of type {sort}. It is not an actor of the WoD20 or mta system."
        )
    if not fits(system):
        raise Refused(f"A Foundry WoD20 actor has traits that {system.name} does not.")

    sheet = SheetBuilder(system, report)
    belongings = gear.GearReader(sheet.gear, counts_rounds=_counts_rounds(actor))
    traits.read_attributes(sheet, data["attributes"])
    traits.read_abilities(sheet, data["abilities"])
    traits.read_advantages(sheet, data, _read_kind(sheet, actor))
    nature.read_generation_and_breed(sheet, data)
    nature.read_shapes(sheet, data["shapes"])
    traits.read_spheres(sheet, data["spheres"])
    health.read_health_levels(sheet, data)
    health.read_soak_bonus(sheet, data["settings"]["soak"])
    for item in items_of(actor):
        _read_item(sheet, belongings, item)
    traits.fill_from_athletics(sheet)
    sheet.called = actor["name"].line(NAME_LENGTH)
    sheet.concept = (data["concept"] or data["bio"]["concept"]).line(CONCEPT_LENGTH)
    sheet.wounds = health.read_wounds(sheet, data["health"]["damage"])
    sheet.notes.append(read_biography(sheet, data))
    _report_the_rest(actor)
    return sheet.finish()


def _counts_rounds(actor: Node) -> bool:
    """Earlier versions left every gun at 0 rounds."""
    stamps = (
        actor["_stats"]["systemVersion"],
        actor["flags"]["exportSource"]["systemVersion"],
        data_of(actor)["settings"]["version"],
    )
    majors = (str(stamp.value)[:4].partition(".")[0] for stamp in stamps)
    is_recent = any(n.isdecimal() and int(n) >= FIRST_VERSION_TO_COUNT_ROUNDS for n in majors)
    return is_recent or actor["type"].value == "PC"


def _read_kind(sheet: SheetBuilder, actor: Node) -> str:
    settings, field = data_of(actor)["settings"], sheet.system.traits.get("kind")
    said = actor["type"]
    if said.value == "PC":
        said = settings["splat"] or settings["variantsheet"]
    kind = KINDS.get(said.word(), said.word())
    if kind == "mortal" and settings["variant"].value == "ghoul":
        kind = settings["variant"].word()
    if kind == "garou" and said.word() != "werewolf":
        sheet.report.changed.append("A changing breed has a Garou's forms here.")
    if isinstance(field, Choice) and kind in dict(field.options):
        sheet.traits["kind"] = kind
    elif kind:
        sheet.report.lost.append(f"Being of the type {said.line()}.")
    return kind


def _read_item(sheet: SheetBuilder, belongings: gear.GearReader, item: Node) -> None:
    data, sort = data_of(item), item["type"].line()
    (name,), subtype = item.path, data["type"].word()
    key = data["id"].word() or squashed(name)
    if nature.read_form_item(sheet, item):
        return
    if sort in gear.TYPES:
        belongings.add(item)
        if sheet.kind == "garou" and not all(form for _, form in data["forms"].items()):
            sheet.gear.lose(name, "counting in only some forms")
    elif sort == "Ability" or subtype.endswith("secondability"):
        traits.read_ability(sheet, key, item["name"].line() or name, data, subtype)
    elif sort == "Advantage":
        traits.read_advantage(sheet, key, name, data, data["settings"]["usetemporary"].flag())
    elif sort == "Sphere":
        if data["value"]:
            traits.read_power(sheet, title(key) if data["id"] else name, data, "sphere")
    elif sort in ("Power", "Feature"):
        kind = "power" if sort == "Power" else "flaw" if subtype == "flaw" else "merit"
        kind = subtype if subtype in LISTED else kind
        traits.read_power(sheet, item["name"].line() or name, data, kind)
    else:
        sheet.report.lost.append(f"{name} ({sort or 'an item of no type'}).")
        return
    unread = [each.describe(start=1) for each in data.unread()]
    sheet.gear.lose(name, *unread, *["its active effects"] * bool(item["effects"]))


def _report_the_rest(actor: Node) -> None:
    data, lost = data_of(actor), actor.report.lost
    for key, condition in data["conditions"].items():
        if condition.flag():
            lost.append(f"The condition {title(key.removeprefix('is'))}.")
    named = {
        "Favourite rolls.": data["favoriterolls"],
        "Flying.": data["movement"]["fly"]["isactive"],
        "Active effects.": actor["effects"],
        "The portrait and token.": actor["img"] and actor["img"].value != DEFAULT_PORTRAIT,
    }
    lost += [what for what, is_there in named.items() if is_there]
    # These are worked out from other values.
    data.skip("shapes", "favoriterolls", "soak", "movement", "listdata")
    data["initiative"].skip("base")
    lost += [f"In the file: {each.describe()}." for each in data.unread()]
