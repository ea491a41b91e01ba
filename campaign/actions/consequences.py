"""What the rest of the log does to waiting actions."""

from collections.abc import Sequence

from campaign.actions.models import ActState
from campaign.actions.playing import SceneEdit, set_progress
from campaign.actions.stores import find_store
from campaign.campaigns.access import Viewer
from campaign.journal.listeners import after_changes, before_undo
from campaign.journal.models import UNDO, Entry
from campaign.journal.operations import undo
from rules.fight.commands import Review


@after_changes
def review_waiting_actions(viewer: Viewer, entries: Sequence[Entry]) -> None:
    """Any change to a sheet, from any page, may leave a waiting action unable to happen."""
    campaign, last = viewer.campaign, entries[-1]
    for scene_id in campaign.acts.open().scene_ids():
        if store := find_store(campaign, scene_id):
            SceneEdit(viewer, store).run(Review(), cause=None if last.kind == UNDO else last)


@before_undo
def reopen_what_it_ended(viewer: Viewer, entry: Entry) -> None:
    """Take back the actions that a line settled or cancelled, and have them wait again."""
    acts = entry.caused_acts.select_related("entry").with_targets()
    for act in sorted(acts, key=lambda act: -(act.entry_id or 0)):
        if act.entry and act.entry != entry and not act.entry.undone_by_id:
            undo(viewer, act.entry)
        act.inputs, act.replies = act.before_cause()
        act.entry, act.cause, act.state = None, None, ActState.WAITING
        act.forget_what_it_made()
        store = find_store(viewer.campaign, act.scene_id, act.participants.everyone)
        if store:
            set_progress(act, store.state, act.run(viewer.campaign.system))
        act.save()
