"""One character, as a file. Its gear keeps the figures that it had."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.campaigns.access import Viewer
from campaign.characters.models import Character, Holding
from campaign.characters.operations.lifecycle import log_creation
from campaign.characters.sheets import Carried, load_one
from campaign.equipment.catalogue import Listing, available, listings
from campaign.equipment.models import NOTES_LENGTH
from campaign.equipment.wording import folded
from campaign.images.encoding import PORTRAIT, Picture, read_stored
from campaign.images.operations import store
from campaign.journal.changes import ChangeSet
from campaign.journal.models import EDIT
from campaign.journal.operations import once, record
from campaign.transfer import definitions
from campaign.transfer.checks import check
from campaign.transfer.columns import dump_fields, dump_value, known_keys, load_bytes, load_fields
from campaign.transfer.documents import CHARACTER, blaming, envelope, open_envelope
from campaign.transfer.references import FAVOURITES, GONE, Model, label, plain_fields, translated
from campaign.transfer.upgrades import upgraded
from campaign.ui.errors import Refused
from rules.errors import InputError
from rules.powers.definitions import Definition
from rules.schema import Json, as_object, dump, refuse_unknown

MAX_HOLDINGS = 500
# The fields left out have a meaning only within one campaign.
SHEET = tuple(f for f in plain_fields(Character) if f.name not in ("archived", "temporary"))
GEAR = tuple(
    f for f in plain_fields(Holding) if f.name not in ("x", "y", "retired", "lit_in", "lit_gap")
)


def export_character(viewer: Viewer, character: Character) -> Json:
    campaign = viewer.campaign
    loaded = load_one(campaign, character)
    carried = sorted(loaded.carried, key=lambda each: each.holding.pk)
    numbers = {each.holding.pk: number for number, each in enumerate(carried, start=1)}
    listed = listings(campaign, {each.holding.item for each in carried if each.holding.item})
    notes = {each.item.pk: each.notes for each in listed}
    sheet = dump_fields(character, SHEET)
    sheet["favourites"] = _favourites(character, numbers)
    if not viewer.is_gm:
        del sheet["gm_notes"]
    gear = [_dump_gear(each, notes.get(each.holding.item_id or 0, "")) for each in carried]
    own = {definitions.KEY: definitions.dump_for_character(loaded.figure)}
    portrait = {"portrait": dump_value(character.portrait.content)} if character.portrait else {}
    parts = {"character": sheet, "gear": gear, **own, **portrait}
    return {**envelope(CHARACTER, campaign.system), **parts}


def _dump_gear(carried: Carried, notes: str) -> Json:
    name, kind, stats, _ = carried.gear
    figures = {"name": name, "kind": kind, "stats": dump(stats) if kind else {}}
    return dump_fields(carried.holding, GEAR) | figures | {"notes": notes}


def _favourites(character: Character, holdings: dict[int, int]) -> Json:
    def translate(model: Model, pk: int) -> int:
        return holdings.get(pk, GONE) if model is Holding else GONE

    return dict(translated(FAVOURITES, character.favourites, translate))


@dataclass
class CharacterFile:
    """A character read from a file, checked but not saved."""

    character: Character
    holdings: list[Holding] = field(default_factory=list)
    new_definitions: list[Definition] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What the import changes."""
    portrait: Picture | None = None


def read_character(viewer: Viewer, document: Json) -> CharacterFile:
    campaign = viewer.campaign
    if (system := open_envelope(document, CHARACTER)) is not campaign.system:
        raise Refused(f"That is a {system.name} character, and this is {campaign.system.name}.")
    file = CharacterFile(Character(campaign=campaign, archived=True))
    with blaming("the character"):
        refuse_unknown(
            document,
            ("format", "version", "system", "character", "gear", definitions.KEY, "portrait"),
        )
        given = _upgraded(document.get("character"), Character, document)
        load_fields(file.character, SHEET, known_keys(given, SHEET))
        file.character.clean()
        own = document.get(definitions.KEY, ())
        file.new_definitions, file.remarks = definitions.load_for_character(viewer, own)
        if document.get("portrait"):
            file.portrait = read_stored(load_bytes("portrait", document["portrait"]), PORTRAIT)
    if not viewer.is_gm:
        _give_to_player(viewer, file)
    if not isinstance(gear := document.get("gear"), list):
        raise Refused("The file has no list of gear.")
    if len(gear) > MAX_HOLDINGS:
        raise Refused(f"The character carries more than {MAX_HOLDINGS} things.")
    catalogue = {
        (each.item.kind, folded(each.item.name)): each
        for each in listings(campaign, available(campaign))
    }
    for number, data in enumerate(gear, start=1):
        with blaming(f"gear {number}"):
            _add_gear(file, _upgraded(data, Holding, document), catalogue)
    return file


def _upgraded(row: object, model: Model, document: Json) -> Json:
    return upgraded(as_object(row), label(model), document, document["version"])


def _give_to_player(viewer: Viewer, file: CharacterFile) -> None:
    character = file.character
    if character.gm_notes:
        file.remarks.append("The GM's notes are left out. Only a GM can import them.")
    character.player, character.gm_notes = viewer.user, ""
    character.is_npc = character.locked = character.revealed = False


def _add_gear(file: CharacterFile, data: object, catalogue: dict[tuple[str, str], Listing]) -> None:
    character = file.character
    given = known_keys(data, GEAR, "notes")
    holding = Holding(campaign=character.campaign, character=character)
    load_fields(holding, GEAR, given)
    check(holding)
    if not holding.name.strip():
        raise InputError("name", "is required")
    if not holding.quantity:
        raise InputError("quantity", "must be at least 1")
    if not isinstance(notes := given.get("notes", ""), str) or len(notes) > NOTES_LENGTH:
        raise InputError("notes", f"must be text of at most {NOTES_LENGTH} characters")
    match = catalogue.get((holding.kind, folded(holding.name)))
    if match and match.gear.stats != match.item.item_kind.gear("", holding.stats).stats:
        file.remarks.append(f"{holding.name} keeps its own figures, unlike this catalogue's.")
        match = None
    if notes and not (match and match.notes == notes):
        file.remarks.append(f"The notes on {holding.name} go among the character's notes.")
        character.notes = f"{character.notes}\n\n{holding.name}: {notes}".strip()
    if match:
        holding.item, holding.name, holding.kind, holding.stats = match.item, "", "", {}
    file.holdings.append(holding)


def import_character(viewer: Viewer, document: Json, token: str = "") -> Character:
    """A player's import is their own character. Undoing it archives the character."""
    with once(viewer, token):
        character = save_character(viewer, read_character(viewer, document))
        return log_creation(viewer, character, "imported", token)


def import_characters(
    viewer: Viewer, documents: Sequence[Json], token: str = ""
) -> list[Character]:
    """All of them or none, as one line of the log."""
    if len(documents) == 1:
        return [import_character(viewer, documents[0], token)]
    with once(viewer, token):
        characters = [save_character(viewer, read_character(viewer, each)) for each in documents]
        changes = ChangeSet()
        for character in characters:
            changes.set(character, "archived", False)
        played = ", ".join(each.name for each in characters if not each.is_npc)
        text = f"{', '.join(each.name for each in characters)}: imported"
        public_text = f"{played}: created" if played else ""
        record(viewer, EDIT, text, public_text=public_text, changes=changes, token=token)
        return characters


def save_character(viewer: Viewer, file: CharacterFile) -> Character:
    """The caller holds the lock, and writes the log entry."""
    character = file.character
    definitions.place_for_character(viewer, file.new_definitions)
    character.portrait = store(viewer.campaign, file.portrait) if file.portrait else None
    character.save()
    holdings = Holding.objects.bulk_create(file.holdings)
    ids = {number: holding.pk for number, holding in enumerate(holdings, start=1)}
    character.favourites = _favourites(character, ids)
    character.save(update_fields=["favourites"])
    return character
