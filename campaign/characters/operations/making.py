"""A sheet's details, and making a character by the book."""

from collections.abc import Mapping
from typing import Any

from campaign.campaigns.access import writing
from campaign.campaigns.models import Campaign
from campaign.characters.operations.editor import Editor
from campaign.characters.operations.traits import put_traits, refit_wounds
from rules.sheets.creation import clean_budgets, following


def set_profile(editor: Editor, values: Mapping[str, Any]) -> None:
    """Other players cannot open the sheet, so they are not told what it now says."""
    sheet, lines = editor.sheet, []
    if traits := following(sheet.system, sheet.build, {}, values):
        editor.check_unlocked()
    for key, value in values.items():
        field, before = sheet.system.details[key], editor.character.profile.get(key)
        editor.changes.set(editor.character, "profile", value or None, key=key)
        was = f"{field.describe(before)} → " if before else ""
        lines.append(f"{field.label} {was}{field.describe(value) or 'cleared'}")
    lines += put_traits(editor, traits)
    editor.save(", ".join(lines) + refit_wounds(editor), for_players="details changed")


def finish(editor: Editor) -> None:
    editor.changes.set(editor.character, "in_creation", False)
    editor.save("ready to play")


def change_budgets(campaign: Campaign, edits: Mapping[str, Any]) -> None:
    with writing(campaign):
        campaign.refresh_from_db(fields=["budgets"])
        campaign.budgets = clean_budgets(campaign.system, {**campaign.budgets, **edits})
        campaign.save(update_fields=["budgets"])
