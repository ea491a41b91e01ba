"""Changing traits, named entries and a sheet's name, notes and experience."""

from collections.abc import Mapping
from typing import Any

from campaign.characters.earning import MAX_EXPERIENCE, cash_beats
from campaign.characters.entries import (
    MAX_ENTRIES,
    SCHEMAS,
    Named,
    Specialty,
    new_key,
    read_all,
)
from campaign.characters.models import Character
from campaign.characters.operations.editor import Editor
from campaign.characters.sheets import Sheet, load_one, store
from campaign.ui.errors import Refused, Stale
from rules.errors import InputError
from rules.fields import Field
from rules.powers.rulebook import KIND
from rules.powers.using import BEATS, ending_group
from rules.schema import plain, read
from rules.sheets.creation import following

LOCKED_FIELDS = ("specialties", "own_traits", "merits", "learned")
"""The entries that are locked along with the traits."""
RATED = ("own_traits", "merits")
"""The entries whose dots can be tapped."""
DETAILS = {
    "name": "name",
    "concept": "concept",
    "notes": "notes",
    "gm_notes": "GM notes",
    "experience": "experience",
    "experience_spent": "experience spent",
}


def set_traits(editor: Editor, values: Mapping[str, Any]) -> None:
    editor.check_unlocked()
    sheet = editor.sheet
    values = {key: _cleaned(sheet.system.traits[key], value) for key, value in values.items()}
    implied = _starting_as(sheet, values.get(KIND))
    if editor.character.in_creation:
        implied |= following(sheet.system, sheet.build, values, {})
    lines = put_traits(editor, implied | values)
    beats = cash_beats(editor.changes, editor.character) if BEATS in values else ""
    editor.save(", ".join(lines) + beats + refit_wounds(editor))


def put_traits(editor: Editor, values: Mapping[str, Any]) -> list[str]:
    """Put clean values among the editor's changes. Returns what changed, for the log."""
    sheet, lines = editor.sheet, []
    for key, value in values.items():
        field, before = sheet.system.traits[key], sheet.figure.traits[key]
        if value != before:
            editor.changes.set(editor.character, "traits", plain(value), key=key)
            lines.append(f"{field.label} {field.describe(before)} → {field.describe(value)}")
            if key in sheet.figure.rulebook.chosen_by:
                for ended in ending_group(sheet.figure, key):
                    editor.changes.set(editor.character, "running", None, key=ended.key)
    return lines


def _cleaned(field: Field, value: object) -> Any:
    try:
        return field.clean(value)
    except InputError as error:
        raise Refused(f"{field.label} {error.problem}.") from None


def add_beat(editor: Editor) -> None:
    if BEATS not in editor.sheet.figure.traits:
        raise Refused("This game has no Beats.")
    set_traits(editor, {BEATS: editor.sheet.figure.traits[BEATS] + 1})


def _starting_as(sheet: Sheet, kind: Any) -> dict[str, int]:
    """The dots that someone gains by becoming another kind of character."""
    traits = sheet.figure.traits
    starting = {} if kind == traits.get(KIND) else sheet.system.starting_by_kind.get(kind, {})
    return {key: dots for key, dots in starting.items() if traits[key] < dots}


def refit_wounds(editor: Editor) -> str:
    """Fit the wounds to a track that the edit may have shrunk. Returns what to add to the log."""
    if not (editor.changes and editor.character.wounds):
        return ""
    campaign = editor.viewer.campaign
    sheet, track = load_one(campaign, editor.character), campaign.system.health
    figure = track.refit(sheet.figure, campaign.house)
    if figure == sheet.figure:
        return ""
    store(editor.changes, sheet, figure)
    return f"; wounds {track.describe(sheet.figure)} → {track.describe(figure)}"


def rate(editor: Editor, key: str, value: int, was: int) -> None:
    """Set the dots of one trait, the system's or the table's own, or of an entry in a list."""
    sheet = editor.sheet
    if key in sheet.system.traits:
        label = sheet.system.traits[key].label
        editor.check_seen(was, sheet.figure.traits[key], label, ("traits", key))
        set_traits(editor, {key: value})
    elif field := next((f for f in RATED if key in getattr(editor.character, f)), None):
        stored = getattr(editor.character, field)[key]
        name, dots = stored["name"], stored["dots"]
        editor.check_seen(was, dots, name, (field, key))
        try:
            rated = read(SCHEMAS[field], stored | {"dots": value})
        except InputError as error:
            raise Refused(f"{name} {error.problem}.") from None
        put_entry(editor, field, key, rated, f"{name} {dots} → {value}")
    else:
        raise Stale("That trait is not on the sheet.")


def add_entry(editor: Editor, field: str, entry: Named) -> None:
    if len(getattr(editor.character, field)) >= MAX_ENTRIES:
        raise Refused(f"A sheet has room for {MAX_ENTRIES} of these. Remove one first.")
    put_entry(editor, field, new_key(), entry, f"added {entry.name}")


def change_entry(editor: Editor, field: str, key: str, entry: Named) -> None:
    stored = getattr(editor.character, field)[key]
    figures = [
        f"{name} {stored[name]} → {now}"
        for name, now in entry.as_json().items()
        if isinstance(now, int) and stored.get(name, now) != now
    ]
    put_entry(editor, field, key, entry, ", ".join([f"changed {entry.name}", *figures]))


def remove_entry(editor: Editor, field: str, key: str) -> None:
    """A table's own skill takes its specialties with it."""
    character = editor.character
    for at, specialty in read_all(Specialty, character.specialties).items():
        if specialty.trait == key:
            editor.changes.set(character, "specialties", None, key=at)
    put_entry(editor, field, key, None, f"removed {getattr(character, field)[key]['name']}")


def put_entry(editor: Editor, field: str, key: str, entry: Named | None, what: str) -> None:
    if field in LOCKED_FIELDS:
        editor.check_unlocked()
    character = editor.character
    name = entry.name if entry else getattr(character, field)[key]["name"]
    editor.changes.set(
        character, field, entry and entry.as_json(), key=key, label=f"{character}: {name}"
    )
    editor.save(what + refit_wounds(editor) if field in ("merits", "learned") else what)


def set_details(editor: Editor, values: Mapping[str, Any]) -> None:
    """Change any of `DETAILS`. Players are not told that the GM's notes changed."""
    character, lines = editor.character, {}
    is_refund = values.get("experience_spent", MAX_EXPERIENCE) < character.experience_spent
    if "experience" in values or is_refund:
        editor.check_unlocked()
    _check_experience(character, values)
    for field, value in values.items():
        before, label = getattr(character, field), DETAILS[field]
        editor.changes.set(character, field, value)
        short = field == "name" or isinstance(value, int)
        lines[field] = f"{label} {before} → {value}" if short else f"{label} changed"
    public = ", ".join(words for field, words in lines.items() if field != "gm_notes")
    editor.save(", ".join(lines.values()), for_players=public)


def _check_experience(character: Character, values: Mapping[str, Any]) -> None:
    """A sheet that is overspent already can still be changed, though not for the worse."""
    earned = values.get("experience", character.experience)
    spent = values.get("experience_spent", character.experience_spent)
    if spent - earned > max(0, character.experience_spent - character.experience):
        raise Refused(f"{character} cannot spend {spent} experience, having earned {earned}.")
