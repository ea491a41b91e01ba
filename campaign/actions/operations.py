"""Taking an action, from the roll until it is in the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from campaign.actions.extended import open_to
from campaign.actions.models import Act
from campaign.actions.playing import SceneEdit, editing, perform, submission
from campaign.actions.requests import ActionRequest, rated, repeatable, worth_remembering
from campaign.actions.scenes import scene_id_of
from campaign.actions.stores import SceneStore
from campaign.campaigns.access import Viewer
from campaign.characters.access import controlled
from campaign.characters.models import Character
from campaign.characters.uses import granted_tool
from campaign.journal.models import UNDO, Entry
from campaign.ui.errors import Refused
from rules.asks import Reply
from rules.blasts import THROW_AT
from rules.fight import commands
from rules.fight.planning import prepare
from rules.fight.view.seat import GM
from rules.holds import GRAB, GRAPPLE


def begin(
    viewer: Viewer,
    scene_id: int | None,
    command: commands.TakeAction,
    token: str = "",
    store: SceneStore | None = None,
) -> Act:
    """Roll an action, as far as it goes without anyone's answer.

    `store` saves a second read, for a caller who has read the scene under the lock and kept it.
    """
    with submission(viewer, token):
        if store:
            act = SceneEdit(viewer, store, token).run(command)
        else:
            act = perform(viewer, scene_id, command, token)
        assert act
        _remember(viewer, command)
    return act


def _remember(viewer: Viewer, command: commands.TakeAction) -> None:
    """Keep the actor's choices for their next form. They are no part of the sheet's history."""
    action = viewer.campaign.system.action(command.action)
    if (
        not command.targets
        or action.key in (GRAB, GRAPPLE, THROW_AT)
        or not (action.attack or action.item_kinds)
    ):
        return
    choices = {
        "move": f"{command.stack or granted_tool(command.granted)}:{action.key}",
        # A friend who was passed something is no target for the next attack.
        "target" if action.attack else "receiver": command.targets[0],
        action.key: worth_remembering(action, dict(command.options)),
    }
    actor = Character.objects.filter(pk=command.actor)
    actor.update(last_choices=actor.values_list("last_choices", flat=True).get() | choices)


def ask_everyone(request: ActionRequest, *, everywhere: bool, token: str = "") -> list[Act]:
    """Ask each player character for a plain roll: those in its scene, or all, wherever they are."""
    scene, action, viewer = request.scene, request.action, request.scene.viewer
    extended = request.command.extended
    if not action.is_plain_roll or action.targets or (extended and extended.id):
        raise Refused("Only a plain roll can be asked of everyone.")
    options = repeatable(action, dict(request.command.options))
    model = replace(request.command, options=options, for_its_player=True, powers=())
    party = viewer.campaign.characters.filter(is_npc=False).order_by("name__folded", "pk")
    here = [each.id for each in scene.state.present]
    acts: list[Act] = []
    with submission(viewer, token):
        for character in party.roster() if everywhere else party.filter(pk__in=here):
            scene_id = scene_id_of(character) if everywhere else scene.id
            with editing(viewer, scene_id, "" if acts else token, [character.pk]) as edit:
                sheet = edit.store.sheets[character.pk]
                traits = rated(sheet, (trait.key for trait in model.traits))
                command = replace(model, actor=character.pk, traits=traits)
                if not prepare(edit.state, command, GM).plan.refusals:
                    acts += filter(None, [edit.run(command)])
        if not acts:
            raise Refused("There is no player character here who could roll.")
    return acts


def answer(
    viewer: Viewer,
    act: Act,
    step: int,
    reply: Reply | None,
    *,
    real_dice: bool = False,
    token: str = "",
) -> None:
    """Give the awaited reply, or with `None` leave it to chance. `step` says which question."""
    perform(viewer, act.scene_id, commands.GiveAnswer(act.pk, step, reply, real_dice), token)


def answer_as_helper(
    viewer: Viewer, act: Act, helper: int, pick: str, *, real_dice: bool = False, token: str = ""
) -> None:
    perform(viewer, act.scene_id, commands.AnswerAsHelper(act.pk, helper, pick, real_dice), token)


def confirm(
    viewer: Viewer, act: Act, adjusted: Sequence[commands.Points] = (), token: str = ""
) -> None:
    perform(viewer, act.scene_id, commands.Confirm(act.pk, adjusted), token)


def cancel(viewer: Viewer, act: Act, token: str = "") -> None:
    perform(viewer, act.scene_id, commands.Cancel(act.pk), token)


def take_back(viewer: Viewer, act: Act, token: str = "") -> None:
    """Cancel a waiting action as a step of Undo, so that the next step passes over its line."""
    with submission(viewer, token):
        if closed := perform(viewer, act.scene_id, commands.Cancel(act.pk), token):
            Entry.objects.filter(pk=closed.entry_id or 0).update(kind=UNDO)


def change_wounds(
    viewer: Viewer,
    scene_id: int | None,
    target: Character,
    points: Mapping[str, int],
    *,
    heal: bool = False,
    reason: str = "",
    source: str = "",
    token: str = "",
) -> None:
    """Deal or heal damage with no roll. With no scene, it happens wherever the target is."""
    with submission(viewer, token):
        command = commands.ChangeWounds(target.pk, points, heal, reason, source)
        perform(viewer, scene_id or scene_id_of(target), command, token)


def may_steer(viewer: Viewer, act: Act) -> bool:
    """Whether they may cancel or repeat it. A player goes on with what a GM began for them."""
    if act.extended_id and not viewer.is_gm:
        return open_to(viewer).filter(pk=act.extended_id).exists()
    is_author = act.author_id == viewer.user.pk
    return viewer.is_gm or (is_author and controlled(viewer).filter(pk=act.actor_id).exists())
