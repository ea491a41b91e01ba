"""Creating, copying, archiving, locking, revealing and handing over characters."""

from django.utils.text import Truncator

from campaign.accounts.models import User
from campaign.campaigns.access import Viewer
from campaign.characters.access import may_copy, may_restore
from campaign.characters.creation import copy_character, create_character
from campaign.characters.models import NAME_LENGTH, Character
from campaign.characters.operations.editor import Editor
from campaign.characters.sheets import load_one
from campaign.journal.operations import once
from campaign.ui.errors import Refused
from rules.powers.rulebook import KIND
from rules.sheets.creation import starting_traits

SWITCHES = {
    "archived": ("restored", "archived"),
    "locked": ("traits unlocked", "traits locked"),
    "revealed": ("hidden from players", "revealed to players"),
    "temporary": ("added to the roster", "taken off the roster"),
}
"""What the log says when each is turned off, and on."""


def create(
    viewer: Viewer,
    name: str,
    *,
    concept: str = "",
    is_npc: bool = False,
    player: User | None = None,
    kind: str = "",
    by_the_book: bool = False,
    token: str = "",
) -> Character:
    """A GM makes anyone. A player makes a character of their own."""
    if not viewer.is_gm:
        is_npc, player = False, viewer.user
    system = viewer.campaign.system
    traits = {KIND: kind, **system.starting_by_kind.get(kind, {})} if kind else {}
    if by_the_book:
        traits = starting_traits(system, traits, {}) | traits
    fields = {"concept": concept, "is_npc": is_npc, "player": player, "in_creation": by_the_book}
    with once(viewer, token):
        character = create_character(viewer.campaign, name, traits, archived=True, **fields)
        return log_creation(viewer, character, "created", token)


def copy(editor: Editor) -> Character:
    original, viewer = editor.character, editor.viewer
    if not may_copy(viewer, original):
        raise Refused("Only a GM can copy a character that is locked or archived.")
    name = f"{Truncator(original.name).chars(NAME_LENGTH - 7)} (copy)"[:NAME_LENGTH]
    player = None if viewer.is_gm else viewer.user
    duplicate = copy_character(original, name, player=player, archived=True)
    return log_creation(viewer, duplicate, f"copied from {original}", editor.token)


def switch(editor: Editor, field: str, *, on: bool) -> None:
    """Turn one of `SWITCHES` on or off. A player may only archive, and restore what they did."""
    if field != "archived":
        _check_gm(editor)
    elif editor.character.archived and not (on or may_restore(editor.viewer, editor.character)):
        raise Refused(f"Only a GM can restore {editor.character}.")
    if field == "revealed" and on and editor.character.temporary:
        raise Refused("Reveal this one at its encounter's table, where it may still be hidden.")
    editor.changes.set(editor.character, field, on)
    editor.save(SWITCHES[field][on])


def hand_over(editor: Editor, player: User | None, *, is_npc: bool) -> None:
    _check_gm(editor)
    editor.changes.set(editor.character, "player", player)
    editor.changes.set(editor.character, "is_npc", is_npc)
    kind = "an NPC" if is_npc else "a player character"
    editor.save(f"now {kind}, played by {player or 'the GM'}")


def _check_gm(editor: Editor) -> None:
    if not editor.viewer.is_gm:
        raise Refused("Only a GM can do that.")


def log_creation(viewer: Viewer, character: Character, how: str, token: str) -> Character:
    """Log a new character, which was created archived, so that an undo archives it again."""
    editor = Editor(viewer, load_one(viewer.campaign, character), token)
    editor.changes.set(character, "archived", False)
    editor.save(how, for_players="created")
    return character
