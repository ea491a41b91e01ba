"""The GM's last word on anything that the table remembers about a combatant."""

from collections.abc import Mapping
from typing import Any

from campaign.campaigns.access import Viewer
from campaign.characters.models import MOST_CONDITIONS
from campaign.characters.sheets import Carried, store_rounds
from campaign.encounters.models import Combatant, Encounter, Turn
from campaign.encounters.sitting import Sitting, sit, store_marks
from campaign.encounters.table import Table
from campaign.ui.errors import Refused, Stale
from rules.schema import Json

KIND = "override"
MARK, ROUNDS = "mark_", "rounds_"


def loaded_weapons(table: Table, combatant: Combatant) -> dict[str, Carried]:
    carried = table.sheet(combatant).carried
    return {f"{ROUNDS}{each.holding.pk}": each for each in carried if each.gear.rounds is not None}


def present_values(table: Table, combatant: Combatant) -> Json:
    """Everything that can be overridden, by the name of its form field."""
    figure = table.figure(combatant)
    return {
        "side": combatant.side,
        "hidden": combatant.hidden,
        "revealed": combatant.character.revealed,
        "initiative": combatant.initiative,
        "willpower": table.system.willpower_left(figure),
        "conditions": sorted(figure.conditions),
        **{MARK + mark.key: figure.mark(mark.key) for mark in table.system.turns.marks},
        **{name: each.gear.rounds for name, each in loaded_weapons(table, combatant).items()},
    }


def override(
    viewer: Viewer,
    encounter: Encounter,
    combatant_id: int,
    wanted: Mapping[str, Any],
    seen: Mapping[str, Any],
    token: str = "",
) -> None:
    """Set the values that differ from those `seen`, and leave the rest as they now are."""
    with sit(viewer, encounter, KIND, token) as table:
        combatant = table.find(combatant_id)
        now, was_hidden = present_values(table, combatant), combatant.hidden
        for name, value in wanted.items():
            if name in now and value not in (seen.get(name), now[name]):
                if now[name] != seen.get(name):
                    raise Stale(f"Someone changed {combatant} just before you. Look again.")
                _set(table, combatant, name, value)
        character = combatant.character
        if character.temporary and character.revealed and (combatant.hidden or not encounter.round):
            raise Refused("Players cannot see the statistics of someone they have not met.")
        changed = dict.fromkeys(_name(change.key or change.field) for change in table.changes)
        appears = f"{combatant} appears." if was_hidden else ""
        table.tell(f"Adjusted {combatant}: {', '.join(changed)}.", combatant, public=appears)


def _name(field: str) -> str:
    return {"willpower_spent": "Willpower"}.get(field, field.replace("_", " "))


def _set(table: Sitting, combatant: Combatant, name: str, value: Any) -> None:
    character = combatant.character
    if name.startswith(MARK):
        store_marks(
            table.changes, combatant, combatant.marks | {name.removeprefix(MARK): int(value)}
        )
    elif name.startswith(ROUNDS):
        store_rounds(table.changes, loaded_weapons(table, combatant)[name], value)
    elif name == "willpower":
        full = table.system.willpower(table.figure(combatant))
        table.changes.set(character, "willpower_spent", max(0, full - value))
    elif name == "conditions" and len(value) > MOST_CONDITIONS:
        raise Refused(f"A sheet has room for {MOST_CONDITIONS} conditions.")
    elif name in ("conditions", "revealed"):
        table.changes.set(character, name, value)
    else:
        table.set(combatant, **{name: value})
        if name == "initiative" and combatant.turn == Turn.LOST:
            table.set(combatant, turn=Turn.WAITING)
