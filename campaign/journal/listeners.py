"""How a higher app hears of what the log records, undoes and reveals, in the same transaction."""

from collections.abc import Callable, Sequence

from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign
from campaign.journal.models import Entry

AfterChanges = Callable[[Viewer, Sequence[Entry]], None]
BeforeUndo = Callable[[Viewer, Entry], None]
AfterReveal = Callable[[Campaign, Sequence[int]], None]

AFTER_CHANGES: list[AfterChanges] = []
BEFORE_UNDO: list[BeforeUndo] = []
AFTER_REVEAL: list[AfterReveal] = []


def after_changes(listener: AfterChanges) -> AfterChanges:
    """Call it at the end of each submission that changed anything, with the entries that did."""
    AFTER_CHANGES.append(listener)
    return listener


def before_undo(listener: BeforeUndo) -> BeforeUndo:
    """Call it with each entry that is about to be undone. It may undo what followed from that."""
    BEFORE_UNDO.append(listener)
    return listener


def after_reveal(listener: AfterReveal) -> AfterReveal:
    """Call it with the ids of the entries that were hidden until now."""
    AFTER_REVEAL.append(listener)
    return listener
