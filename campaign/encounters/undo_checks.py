"""What an undo must keep true of an encounter."""

from campaign.characters.models import Holding
from campaign.characters.undo_checks import things_changed_hands
from campaign.encounters.models import Combatant, Encounter, EncounterState, Presence
from campaign.journal.dependencies import UndoObstacle, after_undo, changes_to, link_fields
from rules.fight.roster import MAX_COMBATANTS

link_fields(Combatant, "x", "y")
link_fields(Encounter, "plan", "plan_x", "plan_y", "plan_width", "plan_height")


@after_undo(Combatant, "presence")
def the_encounter_has_room(combatant: Combatant) -> UndoObstacle | None:
    present = Combatant.objects.filter(encounter=combatant.encounter_id, presence=Presence.PRESENT)
    if combatant.presence != Presence.PRESENT or present.count() <= MAX_COMBATANTS:
        return None
    return UndoObstacle(
        f"{combatant.encounter} would hold more than {MAX_COMBATANTS} combatants",
        changes_to(Combatant, present, "presence"),
    )


@after_undo(Combatant, "presence")
def a_removed_thug_has_traded_nothing(combatant: Combatant) -> UndoObstacle | None:
    """An NPC made for the encounter leaves the game, with all they carry, if they never joined."""
    if combatant.presence == Presence.ABSENT and combatant.character.temporary:
        return things_changed_hands(combatant.character)
    return None


@after_undo(Combatant, "presence", "x", "y")
def the_token_is_on_the_map(combatant: Combatant) -> UndoObstacle | None:
    encounter = combatant.encounter
    fits = combatant.x < encounter.columns and combatant.y < encounter.rows
    if fits or combatant.presence != Presence.PRESENT:
        return None
    return UndoObstacle(
        f"{combatant} would be off the map",
        changes_to(Encounter, [encounter.pk], "columns", "rows")
        | changes_to(Combatant, [combatant.pk], "presence", "x", "y"),
    )


@after_undo(Encounter, "columns", "rows")
def every_token_is_on_the_map(encounter: Encounter) -> UndoObstacle | None:
    return next(filter(None, map(the_token_is_on_the_map, encounter.combatants.all())), None)


@after_undo(Holding, "scene", "retired")
def things_lie_where_they_can_be_picked_up(holding: Holding) -> UndoObstacle | None:
    if holding.retired or (encounter := holding.scene) is None:
        return None
    if encounter.state != EncounterState.ENDED:
        return None
    return UndoObstacle(
        f"{holding} would lie in {encounter}, which has ended",
        changes_to(Encounter, [encounter.pk], "state"),
    )


@after_undo(Combatant, "holds", "pinned")
def holds_link_two_each(combatant: Combatant) -> UndoObstacle | None:
    rows = list(Combatant.objects.filter(encounter=combatant.encounter_id))
    linked = [who for row in rows if row.holds_id for who in (row.character_id, row.holds_id)]
    pinned = {row.character_id for row in rows if row.pinned}
    if len(linked) == len(set(linked)) and pinned <= set(linked):
        return None
    return UndoObstacle(
        "someone would be in two holds, or pinned outside one",
        changes_to(Combatant, [row.pk for row in rows], "holds", "pinned"),
    )
