"""What a GM does to many characters at once."""

from django.db.models import Q

from campaign.campaigns.access import Viewer
from campaign.characters.earning import store_earned
from campaign.characters.models import Character, CharacterQuerySet
from campaign.characters.sheets import Sheet, load, store
from campaign.journal.changes import ChangeSet
from campaign.journal.models import Entry
from campaign.journal.operations import once, record
from rules.aftermath import after
from rules.dice import counted
from rules.effects import Role
from rules.powers.using import BEATS
from rules.sheets.experience import EXPERIENCE
from rules.sheets.profile import LEVEL

PARTY = "party"
MINUTES = {"minute": 1, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
AWARDS = {
    EXPERIENCE: ("experience", "experience"),
    BEATS: ("Beat", "Beats"),
    LEVEL: ("level", "levels"),
}


def party_of(viewer: Viewer) -> CharacterQuerySet:
    return Character.objects.roster().filter(campaign=viewer.campaign, is_npc=False)


def pass_time(
    viewer: Viewer,
    amount: int,
    unit: str,
    *,
    willpower: int = 0,
    npcs: bool = False,
    token: str = "",
) -> Entry:
    """Let wounds heal and powers run out, and give each character some Willpower back."""
    with once(viewer, token):
        roster = Character.objects.roster().filter(campaign=viewer.campaign)
        resting = roster.filter(Q() if npcs else Q(is_npc=False))
        changes, lines, public = ChangeSet(), [], []
        for sheet in load(viewer.campaign, resting):
            if healed := _rest(changes, sheet, amount * MINUTES[unit], willpower):
                lines.append(f"{sheet.character} heals {healed}.")
                public += [] if sheet.character.is_npc else lines[-1:]
        opening = [f"{counted(amount, f'{unit} passes', f'{unit}s pass')}."]
        if willpower:
            opening.append(f"Everyone regains up to {willpower} Willpower.")
        return record(
            viewer,
            PARTY,
            " ".join(opening + lines),
            public_text=" ".join(opening + public),
            changes=changes,
            token=token,
        )


def award_experience(
    viewer: Viewer,
    characters: CharacterQuerySet,
    points: int,
    reason: str = "",
    token: str = "",
    award: str = EXPERIENCE,
) -> None:
    """`award` is what the points are: one of the game's `advancement.awards`."""
    advancement = viewer.campaign.system.advancement
    with once(viewer, token):
        changes, names = ChangeSet(), []
        for character in characters.all():
            earned = advancement.earn(award, points, character.traits, character.profile)
            store_earned(changes, character, earned)
            is_converted = earned.points and award != EXPERIENCE
            names.append(
                f"{character} (+{earned.points} experience)" if is_converted else character.name
            )
        text = f"{counted(points, *AWARDS[award])} to {', '.join(names)}"
        text += f": {reason}" if reason else "."
        record(viewer, PARTY, text, public=True, changes=changes, token=token)


def _rest(changes: ChangeSet, sheet: Sheet, minutes: int, willpower: int) -> str:
    """Rest one character, and say what healed."""
    track, before = sheet.system.health, sheet.figure
    ended = sheet.system.turns.time_passes(before, minutes)
    figure = after(sheet.system, before, Role.ACTOR, ended, sheet.character.campaign.house)
    figure, spare = track.rest(figure, minutes + sheet.character.minutes_rested)
    spent = max(0, figure.willpower_spent - willpower)
    store(changes, sheet, figure._replace(willpower_spent=spent))
    changes.set(sheet.character, "minutes_rested", spare)
    return " and ".join(
        f"{was - now} {kind.label.lower()}"
        for kind, was, now in zip(track.kinds, before.wounds, figure.wounds, strict=True)
        if now < was
    )
