"""What a GM does to the equipment of one campaign."""

from campaign.campaigns.models import Campaign
from campaign.equipment.models import Item
from campaign.equipment.shelves import Record, Shelf
from campaign.ui.errors import Refused


def save_item(campaign: Campaign, record: Record) -> None:
    """Add an item of the campaign's own, change one, or override one of the site's."""
    shelf = Shelf.of(campaign)
    with shelf.writing():
        if record.id is None and shelf.has_name(record.kind, record.name):
            raise Refused(f"{record.name} is already in the catalogue.")
        shelf.save([record])


def reset_item(campaign: Campaign, item: Item) -> None:
    """Go back to the site's figures."""
    with Shelf.of(campaign).writing():
        campaign.overrides.filter(item=item).delete()


def remove_item(campaign: Campaign, item: Item) -> bool:
    """Delete one of the campaign's own items. If it is in use, retire it and answer False."""
    shelf = Shelf.of(campaign)
    with shelf.writing():
        chosen = shelf.own_items().filter(pk=item.pk)
        if chosen.in_use().update(retired=True):
            return False
        chosen.delete()
    return True
