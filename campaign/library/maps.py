"""Maps in the library. Each is a kept map's row, as a campaign's file has it."""

from campaign.accounts.submissions import submitted_once
from campaign.campaigns.access import Viewer, writing
from campaign.encounters import maps
from campaign.encounters.models import Encounter, KeptMap, Map
from campaign.images.operations import store
from campaign.journal.operations import once
from campaign.library.models import Kind, LibraryEntry
from campaign.library.operations import Contents, picture_of
from campaign.transfer.columns import dump_fields, load_fields
from campaign.transfer.documents import envelope
from campaign.transfer.references import label, plain_fields
from campaign.transfer.upgrades import upgraded

FORMAT = "throwdown-map"
FIELDS = tuple(field for field in plain_fields(KeptMap) if field.name != "name")


def contents_of(viewer: Viewer, source: Map) -> Contents:
    row = dump_fields(KeptMap(**maps.fields_of(source)), FIELDS)
    document = {**envelope(FORMAT, viewer.campaign.system), "map": row}
    return Contents(Kind.MAP, f"{source.columns} by {source.rows} squares", document, source.plan)


def add_to_campaign(viewer: Viewer, entry: LibraryEntry, token: str = "") -> KeptMap:
    """Among its kept maps, unless the very same one is there."""
    campaign, document = viewer.campaign, entry.document
    copy = KeptMap(campaign=campaign)
    row = upgraded(document["map"], label(KeptMap), document, document["version"])
    load_fields(copy, FIELDS, row)
    picture = picture_of(entry)
    with writing(campaign), submitted_once(viewer.user, token):
        copy.plan = store(campaign, picture) if picture else None
        namesakes = campaign.maps.filter(name=entry.name)
        same = (each for each in namesakes if maps.fields_of(each) == maps.fields_of(copy))
        return next(same, None) or maps.keep_copy(campaign, copy, entry.name)


def use_in(viewer: Viewer, encounter: Encounter, entry: LibraryEntry, token: str = "") -> None:
    with once(viewer, token):
        maps.use_map(viewer, encounter.pk, add_to_campaign(viewer, entry).pk, token)
