from campaign.equipment.operations import add_record
from campaign.equipment.scopes import CatalogueScope, ItemRecord
from rules.schema import dump


def add_item(campaign, kind, name, stats, notes=""):
    """An item for this campaign alone. Figures left out get their defaults."""
    figures = dump(campaign.system.item_kind(kind).gear(name, stats).stats)
    return add_record(CatalogueScope.of(campaign), ItemRecord(None, name, kind, figures, notes))
