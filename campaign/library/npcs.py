"""NPCs in the library. Each is a character's file, so it has its gear and the powers it needs."""

from campaign.campaigns.access import Viewer
from campaign.characters.creation import COPIED
from campaign.characters.models import Character
from campaign.characters.operations.lifecycle import log_creation
from campaign.encounters import roster
from campaign.encounters.models import Encounter
from campaign.journal.operations import once
from campaign.library.models import Kind, LibraryEntry
from campaign.library.operations import Contents, picture_of
from campaign.library.stock import StockFoe, summary_of
from campaign.transfer.character_file import export_character, read_character, save_character
from campaign.transfer.described import create_described

Npc = LibraryEntry | StockFoe


def contents_of(viewer: Viewer, character: Character) -> Contents:
    """The character as a secret NPC, unhurt and with its guns loaded."""
    kept = {name: getattr(character, name) for name in (*COPIED, "pk", "name", "favourites")}
    secret = {"is_npc": True, "revealed": False, "portrait_id": None}
    document = export_character(viewer, Character(campaign=viewer.campaign, **kept | secret))
    for thing in document["gear"]:
        thing["rounds"] = None
    summary = summary_of(character.concept, document["gear"])
    return Contents(Kind.NPC, summary, document, character.portrait)


def add_to_roster(viewer: Viewer, npc: Npc, token: str = "") -> list[str]:
    """Returns remarks on what else that changed. Undoing it archives the character."""
    with once(viewer, token):
        character, remarks = _create(viewer, npc, npc.name, temporary=False)
        log_creation(viewer, character, "added from the library", token)
    return remarks


def add_to_encounter(
    viewer: Viewer,
    encounter: Encounter,
    npc: Npc,
    *,
    count: int,
    side: int,
    hidden: bool,
    token: str = "",
) -> list[str]:
    """As numbered copies, which stay off the roster. Returns remarks on what else that changed."""
    remarks: list[str] = []

    def make(name: str) -> Character:
        character, said = _create(viewer, npc, name, temporary=True)
        remarks.extend(each for each in said if each not in remarks)
        return character

    roster.add_extras(
        viewer, encounter, npc.name, make, count=count, side=side, hidden=hidden, token=token
    )
    return remarks


def _create(viewer: Viewer, npc: Npc, name: str, *, temporary: bool) -> tuple[Character, list[str]]:
    """One for the roster starts archived, as `log_creation` needs."""
    fields = {"name": name, "is_npc": True, "temporary": temporary, "archived": not temporary}
    if isinstance(npc, StockFoe):
        return create_described(viewer.campaign, npc.described | fields), []
    file = read_character(viewer, npc.document)
    file.portrait = picture_of(npc)
    for field, value in fields.items():
        setattr(file.character, field, value)
    return save_character(viewer, file), file.remarks
