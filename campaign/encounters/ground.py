"""Moving about, and picking up what lies there."""

from campaign.campaigns.access import Viewer
from campaign.characters import inventory
from campaign.encounters.grid import Square, squares_between, within
from campaign.encounters.models import Encounter
from campaign.encounters.sitting import sit
from campaign.encounters.table import square
from campaign.ui.errors import Refused, Stale

KIND = "move"


def move(
    viewer: Viewer, encounter: Encounter, combatant_id: int, to: Square, token: str = ""
) -> None:
    """Squares can be shared: refusing one would show a player where someone is hiding."""
    with sit(viewer, encounter, KIND, token) as table:
        combatant = table.find(combatant_id)
        if not viewer.is_gm:
            table.check_running()
        if not table.encounter.has_map or to != within(table.encounter, to):
            raise Refused("That square is not on the map.")
        distance = squares_between(square(combatant), to) * table.encounter.scale
        if not distance:
            return
        table.set(combatant, x=to.x, y=to.y)
        for pair, gap in table.gaps.items():
            if combatant.pk in pair:
                label = f"{combatant}: a typed distance"
                table.changes.set(gap, "distance", None, label=label)
                table.changes.set(gap, "band", "", label=label)
        table.tell(f"{combatant} moves {distance} {table.system.unit}.", combatant)


def pick_up(
    viewer: Viewer, encounter: Encounter, combatant_id: int, holding_id: int, token: str = ""
) -> None:
    with sit(viewer, encounter, KIND, token) as table:
        combatant = table.find(combatant_id)
        if not viewer.is_gm:
            table.check_running()
        lying = inventory.lying(table.campaign.pk).filter(scene=encounter.pk)
        if (holding := lying.filter(pk=holding_id).first()) is None:
            raise Stale("That is no longer on the ground.")
        inventory.move(table.changes, holding, combatant.character, holding.quantity)
        table.tell(f"{combatant} picks up {holding}.", combatant)
