"""What a search of the library finds."""

from django.db.models import Q

from campaign.campaigns.access import Viewer
from campaign.library.models import Kind, LibraryEntry, LibraryEntryQuerySet
from campaign.library.stock import StockFoe, stock_foes
from campaign.ui.folding import fold

MAX_WORDS = 10


def find_own(viewer: Viewer, kind: Kind, search: str = "") -> LibraryEntryQuerySet:
    entries = LibraryEntry.objects.of(viewer).filter(kind=kind)
    for word in search.split()[:MAX_WORDS]:
        entries = entries.filter(Q(name__folded__contains=word) | Q(summary__folded__contains=word))
    return entries if kind == Kind.POWER else entries.defer("document")


def find_stock(viewer: Viewer, search: str = "") -> list[StockFoe]:
    words = fold(search).split()[:MAX_WORDS]
    foes = stock_foes(viewer.campaign.system_key).values()
    return [foe for foe in foes if all(each in fold(f"{foe.name} {foe.summary}") for each in words)]
