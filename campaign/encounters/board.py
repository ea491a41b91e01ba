"""What the table's page shows one viewer. Templates get these values, and never the state."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from campaign.actions.models import Act
from campaign.actions.scenes import Scene
from campaign.campaigns.access import Viewer
from campaign.encounters.drawing import initials
from campaign.encounters.operations import moment
from campaign.journal.models import Entry
from campaign.journal.operations import last_undoable
from campaign.journal.reading import LogLine, lines, log
from rules.fight.events import EventKind
from rules.fight.view.board import BoardView, CombatantView, board_view
from rules.fight.view.powers import PowerButtons, buttons_in
from rules.fight.view.reports import heading
from rules.simulation.autoplay import npcs_to_play


class BoardRow(NamedTuple):
    pk: int
    """Of the `Combatant` row, which URLs name."""
    initials: str
    combatant: CombatantView
    portrait: str
    """Its address, or empty."""


class UndoButton(NamedTuple):
    url: str
    text: str


@dataclass(frozen=True)
class Board:
    view: BoardView
    rows: list[BoardRow]
    moment: str
    """Empty unless the viewer may move the fight on."""
    powers: list[tuple[CombatantView, PowerButtons]]
    """For a player who is waiting, and so has no action form: what they can still use."""
    can_play_npcs: bool

    @cached_property
    def up(self) -> BoardRow | None:
        return next((row for row in self.rows if row.combatant is self.view.up), None)

    @property
    def pickers(self) -> list[BoardRow]:
        return [row for row in self.rows if row.combatant.can_pick_up]


def board_for(scene: Scene) -> Board:
    view, ids = board_view(scene.state, scene.seat), scene.combatant_ids
    rows = [
        BoardRow(ids[each.id], initials(each.name), each, scene.portraits.get(each.id, ""))
        for each in view.rows
    ]
    state, is_waiting = scene.state, not (scene.viewer.is_gm or view.my_turn)
    own = (each for each in view.rows if each.mine and is_waiting)
    buttons = ((each, buttons_in(state, state.combatants[each.id], scene.seat)) for each in own)
    powers = [pair for pair in buttons if pair[1].usual]
    can_play_npcs = scene.viewer.is_gm and bool(npcs_to_play(state))
    return Board(view, rows, moment(state, ids) if view.may_advance else "", powers, can_play_npcs)


def undo_button(scene: Scene) -> UndoButton | None:
    """What Undo takes back: the newest thing done, even if that is an action which still waits."""
    campaign = scene.viewer.campaign
    entry = last_undoable(scene.viewer, scene.id)
    if scene.state.waiting:
        run = scene.state.waiting[-1]
        if entry is None or Act.objects.filter(pk=run.id, created__gte=entry.created).exists():
            url = reverse("actions:take_back", args=[campaign.pk, run.id])
            return UndoButton(url, heading(scene.state, run, scene.seat))
    if entry is None:
        return None
    # A bet's result goes back with the cards that settled it, and a cancelling with its cause.
    if entry.kind == EventKind.ACTION.value:
        entry = Entry.objects.filter(caused_acts__entry=entry, undone_by=None).first() or entry
    return UndoButton(reverse("journal:undo", args=[campaign.pk, entry.pk]), entry.text)


def summary(viewer: Viewer, encounter_id: int) -> LogLine | None:
    standing = log(viewer, kind=EventKind.SUMMARY.value, scene=encounter_id).filter(undone_by=None)
    return next(iter(lines(viewer, standing[:1])), None)
