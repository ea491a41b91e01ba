"""Powers, pools and conditions in the library, each with the table's others that it refers to."""

from dataclasses import replace
from enum import StrEnum

from campaign.campaigns.access import Viewer
from campaign.library.models import Kind, LibraryEntry
from campaign.library.operations import Contents
from campaign.rulebooks.operations import adopt
from campaign.rulebooks.scopes import RulebookScope
from campaign.transfer.definitions import KEY, with_needs
from campaign.transfer.documents import envelope
from campaign.transfer.upgrades import upgraded
from rules.powers.definitions import DEFINITIONS, Definition, dump_definition
from rules.powers.fields import read_typed

FORMAT = "throwdown-power"


class PowerMatch(StrEnum):
    """What a campaign has under an entry's key."""

    NONE_OF_ITS_OWN = "none"
    SAME = "same"
    DIFFERENT = "different"


def scope_of(viewer: Viewer) -> RulebookScope:
    return RulebookScope(viewer.campaign.system, viewer.campaign)


def contents_of(scope: RulebookScope, definition: Definition) -> Contents:
    rows = [dump_definition(each) for each in with_needs([definition], scope.rulebook.own)]
    document = {**envelope(FORMAT, scope.system), KEY: rows}
    return Contents(Kind.POWER, scope.sentence(definition), document)


def standing_of(scope: RulebookScope, entry: LibraryEntry) -> PowerMatch:
    definition = _definitions(entry)[0]
    listing = scope.listings.get((definition.tag, definition.key))
    if listing and listing.definition == definition:
        return PowerMatch.SAME
    return PowerMatch.DIFFERENT if listing and listing.row else PowerMatch.NONE_OF_ITS_OWN


def add_to_campaign(viewer: Viewer, entry: LibraryEntry, *, replacing: bool = False) -> list[str]:
    """Returns the names of the others that came with it."""
    definition, *needed = _definitions(entry)
    stored = adopt(scope_of(viewer), definition, needed, replacing=replacing)
    return [each.name for each in stored if each != definition]


def _definitions(entry: LibraryEntry) -> list[Definition]:
    """The entry's own, under the entry's name, and then those that it needs."""
    document = entry.document
    rows = (upgraded(row, KEY, document, document["version"]) for row in document[KEY])
    first, *needed = (read_typed(DEFINITIONS, row) for row in rows)
    return [replace(first, name=entry.name), *needed]
