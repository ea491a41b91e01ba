"""Who changed what on a sheet."""

from collections import Counter

from django.db.models import Exists, OuterRef, Q, Subquery

from campaign.campaigns.access import Viewer
from campaign.characters.models import Character, Holding
from campaign.journal.dependencies import changes_to
from campaign.journal.models import UNDO, Change, EntryQuerySet
from campaign.journal.reading import history


def history_of(viewer: Viewer, character: Character) -> EntryQuerySet:
    """The entries that changed the character or what they then carried, newest first.

    A player gets only those from the times when the character was theirs.
    """
    entries = history(viewer, character, also=to_belongings(character))
    return entries if viewer.is_gm else entries.filter(_while_played_by(viewer, character))


def to_belongings(character: Character) -> Q:
    """Picks the changes to stacks while this character had them, with their coming and going."""
    label = Holding._meta.label_lower
    in_campaign = Holding.objects.filter(campaign=character.campaign_id)
    moves = Change.objects.filter(changes_to(Holding, in_campaign, "character"))
    departures = moves.filter(before=character.pk)
    theirs = set(character.holdings.values_list("pk", flat=True))
    their_moves = moves.filter(Q(object_id__in=theirs) | Q(before=character.pk))
    moved = set(their_moves.values_list("object_id", flat=True))
    always_theirs = Q(model=label, object_id__in=theirs - moved)
    if not moved:
        return always_theirs
    # A stack was with whoever it next left. If it has not moved since, it was where it is now.
    later_moves = Change.objects.filter(
        model=label,
        object_id=OuterRef("object_id"),
        field="character",
        entry__gte=OuterRef("entry"),
    )
    next_move = Subquery(later_moves.order_by("entry", "pk").values("pk")[:1])
    changes = Change.objects.filter(model=label, object_id__in=moved).alias(next_move=next_move)
    while_theirs = changes.filter(
        Q(next_move__in=departures.values("pk"))
        | Q(object_id__in=theirs, next_move=None)
        | Q(field="character", after=character.pk)
    )
    return always_theirs | Q(model=label, object_id__in=moved, pk__in=while_theirs)


def received_from_others(character: Character) -> dict[Holding, int]:
    """How many of each stack they were given, caught or picked up, and may still have."""
    stacks = {each.pk: each for each in character.holdings.filter(retired=False)}
    standing = Change.objects.filter(
        to_belongings(character), entry__undone_by=None, object_id__in=stacks
    )
    # What is added to a sheet comes out of no other stack.
    sources = Change.objects.filter(entry=OuterRef("entry"), model=OuterRef("model"))
    moved = Q(field="character") | Exists(sources.exclude(object_id=OuterRef("object_id")))
    counts: Counter[Holding] = Counter()
    for change in standing.filter(moved).exclude(entry__kind=UNDO):
        stack = stacks[change.object_id]
        if change.field == "quantity":
            counts[stack] += max(0, change.after - change.before)
        elif (change.field, change.after) in (("character", character.pk), ("retired", False)):
            counts[stack] = stack.quantity
    return {stack: min(count, stack.quantity) for stack, count in counts.items() if count}


def _while_played_by(viewer: Viewer, character: Character) -> Q:
    """Picks entries by their ids: from each handover to the viewer, up to the next handover."""
    handovers = Change.objects.filter(changes_to(Character, [character.pk], "player"))
    periods, start = Q(pk__in=[]), 0
    for end, player_id in handovers.order_by("entry").values_list("entry", "before"):
        if player_id == viewer.user.pk:
            periods |= Q(pk__gte=start, pk__lt=end)
        start = end
    return periods | Q(pk__gte=start) if character.player_id == viewer.user.pk else periods
