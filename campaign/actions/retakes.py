"""Taking an action over again: corrected, or repeated."""

from dataclasses import replace

from campaign.actions.extended import going_on_with
from campaign.actions.models import Act
from campaign.actions.operations import begin
from campaign.actions.playing import editing, submission
from campaign.actions.requests import rated, rated_like, repeatable
from campaign.actions.scenes import find_scene, scene_id_of, sheet_in
from campaign.actions.stores import SceneStore
from campaign.campaigns.access import Viewer
from campaign.characters.access import listed
from campaign.journal.operations import undo
from campaign.ui.errors import Refused, Stale
from rules.effects import Role
from rules.fight.commands import Correct, TakeAction
from rules.fight.planning import with_suggestions
from rules.fight.runs import ASK, ActionRun
from rules.fight.state import FightState, FightStatus
from rules.rolls.extended import Extended
from rules.schema import Json, dump


def correct(viewer: Viewer, act: Act, options: Json, token: str = "") -> None:
    """Take an action back and play it again with other options, keeping the dice."""
    with submission(viewer, token):
        act = Act.objects.with_targets().get(pk=act.pk)
        if act.entry:
            undo(viewer, act.entry)
            act.forget_what_it_made()
        run = act.run(viewer.campaign.system)
        with editing(viewer, act.scene_id, token, run.who.everyone) as edit:
            edit.store.acts[act.pk] = act
            edit.run(Correct(run, options))


def repeat(viewer: Viewer, act: Act, token: str = "", *, go_on: bool = False) -> Act:
    """The same action again, with everyone as they stand now.

    An extended action goes on. If it is over it begins anew, or with `go_on` is refused.
    """
    with submission(viewer, token):
        act = Act.objects.with_targets().get(pk=act.pk)
        run = act.as_begun(viewer.campaign.system)
        scene_id = scene_for_repeating(viewer, act, run)
        with editing(viewer, scene_id, character_ids=run.who.everyone) as edit:
            _check_everyone_is_here(viewer, edit.store, run)
            command = command_like(viewer, edit.state, run)
        if (action := act.extended) and (go_on or action.can_go_on):
            command = replace(command, extended=going_on_with(action))
        elif action:
            anew = Extended(action.goal, action.limit, action.interval, action.name)
            command = replace(command, extended=anew)
        return begin(viewer, scene_id, command, token)


def scene_for_repeating(viewer: Viewer, act: Act, run: ActionRun) -> int | None:
    """Where it was taken. A plain roll needs nobody else, so it follows an actor who has gone."""
    scene = find_scene(viewer, act.scene_id) if act.scene_id else None
    if scene and run.action.is_plain_roll and not act.actor.temporary:
        state = scene.state
        if state.status is FightStatus.ENDED or not state.combatants[act.actor_id].present:
            return scene_id_of(act.actor)
    return act.scene_id or scene_id_of(act.actor)


def _check_everyone_is_here(viewer: Viewer, store: SceneStore, run: ActionRun) -> None:
    ids = set(run.who.everyone)
    here = {each.id for each in store.state.present}
    if store.id is None:
        here &= set(listed(viewer).filter(archived=False).values_list("pk", flat=True))
    if not ids <= here:
        raise Stale("Someone who took part in that is no longer here.")


def command_like(viewer: Viewer, state: FightState, run: ActionRun) -> TakeAction:
    who, attempt, action = run.who, run.attempt, run.action
    actor = state.combatants[who.actor]
    if attempt.gear and not run.granted and actor.stack(run.stack) is None:
        raise Refused(f"{actor.name} no longer has that: {attempt.gear.name}.")
    options = repeatable(action, dump(attempt.situation))
    if who.targets and not action.is_plain_roll and state.status is not FightStatus.OPEN_PLAY:
        options = with_suggestions(state, action, actor.id, who.targets[0], options)
    keys = [trait.key for trait in attempt.traits]
    traits = rated(sheet_in(state, who.actor), keys) if keys else ()
    opposing = attempt.opposing and rated_like(sheet_in(state, who.targets[0]), attempt.opposing)
    return TakeAction(
        who.actor,
        action.key,
        who.targets,
        run.stack,
        options | ({"response": ASK} if attempt.ask_target else {}),
        partner=who.partner,
        traits=traits,
        opposing=opposing,
        helping=tuple(rated_like(sheet_in(state, each), traits) for each in run.helpers),
        hidden=run.hidden and viewer.is_gm,
        real_dice=Role.ACTOR in run.real_dice,
        granted=attempt.gear.name if run.granted and attempt.gear else "",
    )
