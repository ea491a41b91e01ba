"""An encounter's settings, and its way from prepared to ended."""

from collections.abc import Mapping
from typing import Any

from campaign.actions.operations import cancel_all
from campaign.campaigns.access import Viewer
from campaign.characters.models import Character
from campaign.encounters.grid import within
from campaign.encounters.models import Combatant, Encounter, Presence, State
from campaign.encounters.roster import KIND
from campaign.encounters.scene import TableScene
from campaign.encounters.sitting import Sitting, sit
from campaign.encounters.table import Table, is_open, square
from campaign.journal.operations import record
from campaign.journal.reading import Line, lines, log
from campaign.ui.errors import Refused, Stale
from rules.dice import counted
from rules.schema import Json

SUMMARY = "summary"


def configure(
    viewer: Viewer, encounter: Encounter, values: Mapping[str, Any], token: str = ""
) -> None:
    """Set its name and its map. Tokens that a smaller map leaves out move to its edge."""
    with sit(viewer, encounter, KIND, token) as table:
        table.set(table.encounter, **values)
        for each in table.combatants:
            table.set(each, **within(table.encounter, square(each))._asdict())
        table.tell(f"Changed the settings of {table.encounter}.", public="")


def pause(viewer: Viewer, encounter: Encounter, *, paused: bool, token: str = "") -> None:
    before, after = (State.RUNNING, State.PAUSED) if paused else (State.PAUSED, State.RUNNING)
    with sit(viewer, encounter, KIND, token) as table:
        if table.encounter.state != before:
            raise Stale(f"This encounter is not {before.label.lower()}.")
        table.set(table.encounter, state=after)
        table.tell(f"{table.encounter} {'is paused' if paused else 'goes on'}.")


def end(viewer: Viewer, encounter: Encounter, token: str = "") -> None:
    """Wounds are on the sheets already. What lies on the ground can be picked up from a sheet."""
    with sit(viewer, encounter, SUMMARY, token) as table:
        if table.encounter.state == State.PREPARED:
            raise Refused("This encounter has not begun. Delete it instead.")
        cancel_all(viewer, TableScene(viewer, Table(table.encounter)))
        table.set(table.encounter, state=State.ENDED)
        for holding in table.campaign.holdings.filter(scene=encounter.pk, retired=False):
            for field in ("scene", "x", "y"):
                table.changes.set(holding, field, None, label=f"{holding}: where it is")
        _summarise(table)


def discard(viewer: Viewer, encounter: Encounter, token: str = "") -> None:
    """Delete an encounter that never began, with the NPCs that were made for it."""
    with sit(viewer, encounter, KIND, token) as table:
        if table.encounter.state != State.PREPARED:
            raise Refused("An encounter that has begun is ended, not deleted.")
        table.campaign.acts.filter(scene=encounter.pk).delete()
        Character.objects.filter(temporary=True, combatants__encounter=encounter).delete()
        table.campaign.holdings.filter(scene=encounter.pk).update(scene=None, x=None, y=None)
        table.campaign.entries.filter(scene=encounter.pk).update(scene=None)
        table.encounter.delete()
        record(viewer, KIND, f"Deleted {encounter}.", token=token)


def summary(viewer: Viewer, encounter: Encounter) -> Line | None:
    standing = log(viewer, kind=SUMMARY, scene=encounter.pk).filter(undone_by=None)
    return next(iter(lines(viewer, standing[:1])), None)


def _summarise(table: Sitting) -> None:
    took_part = [each for each in table.everyone if each.presence != Presence.ABSENT]
    took_part.sort(key=lambda each: each.side)
    seen = [each for each in took_part if not each.hidden]
    table.detail["fates"] = [_fate(table, each, in_full=True) for each in took_part]
    table.public_detail["fates"] = [_fate(table, each, in_full=is_open(each)) for each in seen]
    ending = f"{table.encounter} ends after {counted(table.encounter.round, 'round', 'rounds')}."
    text, public = (f"{ending} {_roll_call(table, who)}" for who in (took_part, seen))
    table.tell(text, public=public)


def _roll_call(table: Table, who: list[Combatant]) -> str:
    return " ".join(f"{each}: {table.sheet(each).status.word.lower()}." for each in who)


def _fate(table: Table, combatant: Combatant, *, in_full: bool) -> Json:
    system, sheet = table.system, table.sheet(combatant)
    fate: Json = {
        "name": str(combatant),
        "side": combatant.get_side_display(),
        "left": combatant.presence == Presence.LEFT,
        "word": sheet.status.word,
        "down": sheet.status.standing.down,
    }
    if in_full:
        wounds = zip(system.health.kinds, sheet.figure.wounds, strict=True)
        fate["costs"] = [f"{points} {kind.label.lower()}" for kind, points in wounds if points]
        if spent := sheet.figure.willpower_spent:
            fate["costs"].append(f"{spent} Willpower spent")
        fate["costs"] += sorted(map(system.condition_label, sheet.figure.conditions))
    return fate
