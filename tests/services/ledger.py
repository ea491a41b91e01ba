"""An audit of a played campaign, which shares no code with the journal. See `Install.call`."""

from collections import Counter

from django.apps import apps
from django.db.models import Count, Sum

from campaign.accounts.models import User
from campaign.actions.models import Act
from campaign.campaigns.access import find_viewer
from campaign.characters.models import Character, Holding
from campaign.journal.models import Change, Entry
from campaign.journal.operations import last_undoable, undo


def audit():
    return {
        "tokens": list(Entry.objects.filter(kind="action").values_list("token", flat=True)),
        "faults": [*_broken_changes(), *_broken_acts()],
        "state": state(),
    }


def state():
    """Everyone's wounds, and how many things each holds. The ground is `None`."""
    things = (
        Holding.objects.filter(retired=False).values_list("character").annotate(Sum("quantity"))
    )
    return {
        "wounds": dict(Character.objects.values_list("pk", "wounds")),
        "things": dict(things),
    }


def _broken_changes():
    """Each value's changes must follow on from one another, and end at what is stored."""
    last = {}
    for change in Change.objects.order_by("entry", "id"):
        value = (change.model, change.object_id, change.field, change.key)
        if last.get(value, change.before) != change.before:
            yield f"{value} went to {last[value]}, then on from {change.before}"
        last[value] = change.after
    for (model, pk, field, key), logged in last.items():
        stored = apps.get_model(model)._base_manager.values_list(field, flat=True).get(pk=pk)
        if (stored.get(key) if key else stored) != logged:
            yield f"{model} {pk} has {field} {stored}, and the log says {key} {logged}"


def _broken_acts():
    """Every act here is a throw that waits for nobody: one entry, and one thing leaves a hand."""
    if Act.objects.filter(entry=None).exists():
        yield "An act has no entry"
    if Entry.objects.filter(kind="action", act=None).exists():
        yield "An entry has no act"
    thrown = Counter(dict(Act.objects.values_list("holding").annotate(Count("pk"))))
    for change in Change.objects.filter(entry__kind="action", field="quantity"):
        thrown[change.object_id] -= max(0, change.before - change.after)
    if any(thrown.values()):
        yield f"Throws and inventories differ by {thrown}"


def undo_every_action(campaign_id):
    """Step back, as the GM's Undo button does, and give the state that is left."""
    gm = find_viewer(User.objects.earliest("pk"), campaign_id)
    while Entry.objects.filter(kind="action", undone_by=None).exists():
        undo(gm, last_undoable(gm))
    return state()
