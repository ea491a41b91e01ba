"""The cards that show acts to a viewer: one that waits, or its log line once it has one."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.actions.extended import unfinished
from campaign.actions.models import Act, ActQuerySet
from campaign.actions.operations import may_steer
from campaign.actions.progress import ExtendedProgress, progress_after
from campaign.actions.scenes import Scene, find_scene
from campaign.campaigns.access import Viewer
from campaign.campaigns.snapshots import snapshot
from campaign.journal.reading import LogLine, line_for
from rules.fight.runs import ActionRun
from rules.fight.view import prompts
from rules.fight.view.prompts import WaitingView, waiting_view


@dataclass(frozen=True)
class ActCard:
    id: int
    steers: bool
    line: LogLine | None = None
    waiting: WaitingView | None = None
    progress: ExtendedProgress | None = None


def visible_acts(viewer: Viewer) -> ActQuerySet:
    acts = viewer.campaign.acts.select_related("entry", "actor")
    return (
        acts if viewer.is_gm else acts.exclude(entry=None, hidden=True).exclude(entry__hidden=True)
    )


def card_for(viewer: Viewer, act: Act) -> ActCard | None:
    """`None` if the viewer may not know of the act."""
    if act.entry:
        if (line := line_for(viewer, act.entry)) is None:
            return None
        return ActCard(act.pk, may_steer(viewer, act), line, progress=progress_after(viewer, act))
    scene = find_scene(viewer, act.scene_id)
    run = scene and scene.state.run(act.pk)
    return _waiting_card(scene, run) if scene and run else None


def _waiting_card(scene: Scene, run: ActionRun) -> ActCard | None:
    state, seat = scene.state, scene.seat
    view = waiting_view(state, run, seat)
    return ActCard(run.id, prompts.may_steer(state, run, seat), waiting=view) if view else None


def _waiting_cards(scene: Scene) -> list[ActCard]:
    return [card for run in scene.state.waiting if (card := _waiting_card(scene, run))]


def prompt_cards(viewer: Viewer) -> list[ActCard]:
    """Whatever waits for this viewer's answer, in any scene."""
    acts = viewer.campaign.acts
    scene_ids = snapshot(viewer, ("scenes that wait",), lambda: acts.open().scene_ids())
    scenes = filter(None, (find_scene(viewer, each) for each in scene_ids))
    cards = sorted((card for scene in scenes for card in _waiting_cards(scene)), key=_id)
    return [card for card in cards if card.waiting and card.waiting.needs_this_seat]


def unfinished_cards(scene: Scene, actor_id: int, *, at_table: bool = False) -> list[ActCard]:
    """The waiting actions that the viewer can cancel, and this actor's extended actions.

    The table has only those that were last rolled there.
    """
    viewer, cards = scene.viewer, [card for card in _waiting_cards(scene) if card.steers]
    last_rolls = (each.rolls[-1] for each in unfinished(viewer, actor_id))
    ids = [roll.pk for roll in last_rolls if not at_table or roll.scene_id == scene.id]
    acts = visible_acts(viewer).filter(pk__in=ids).order_by("-id") if ids else ()
    return cards + [card for act in acts if (card := card_for(viewer, act))]


def latest_cards(scene: Scene) -> list[ActCard]:
    """The newest act in a scene that the viewer may know of, and their own that still wait."""
    viewer = scene.viewer
    act = _newest_closed(viewer, scene.id)
    last = card_for(viewer, act) if act else None
    waiting = _waiting_cards(scene)
    newest = max(filter(None, [last, *waiting]), key=_id, default=None)
    state, controls = scene.state, scene.seat.controls
    doing = {r.id for r in state.waiting if any(controls(state.combatants[c]) for c in r.who.doers)}
    own = [card for card in waiting if card.id in doing]
    return without_repeats(filter(None, [newest, *reversed(own)]))


def _newest_closed(viewer: Viewer, scene_id: int | None) -> Act | None:
    def newest(**conditions: bool) -> Act | None:
        entries = viewer.campaign.entries.filter(scene=scene_id, act__isnull=False, **conditions)
        with_acts = entries.select_related("act").defer("act__inputs", "act__replies")
        return next((entry.act for entry in with_acts.order_by("-id")[:1]), None)

    act = snapshot(viewer, ("latest act", scene_id), newest)
    if act and act.entry and act.entry.hidden and not viewer.is_gm:
        return snapshot(viewer, ("latest public act", scene_id), lambda: newest(hidden=False))
    return act


def without_repeats(cards: Iterable[ActCard]) -> list[ActCard]:
    return list({card.id: card for card in cards}.values())


def _id(card: ActCard) -> int:
    return card.id
