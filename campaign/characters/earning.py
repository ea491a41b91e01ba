"""Experience as it is earned."""

from campaign.characters.models import Character
from campaign.journal.changes import ChangeSet
from rules.powers.using import BEATS
from rules.sheets.experience import Earned

MAX_EXPERIENCE = 1_000_000


def store_earned(changes: ChangeSet, character: Character, earned: Earned) -> None:
    changes.set(character, "experience", min(MAX_EXPERIENCE, character.experience + earned.points))
    for field, values in (("traits", earned.traits), ("profile", earned.profile)):
        for key, value in values.items():
            changes.set(character, field, value, key=key)


def cash_beats(changes: ChangeSet, character: Character) -> str:
    """Turn full sets of Beats into experience. Returns what to add to the log."""
    earned = character.campaign.system.advancement.from_beats(character.traits.get(BEATS, 0))
    if not earned.points:
        return ""
    store_earned(changes, character, earned)
    return f"; Beats become {earned.points} experience"
