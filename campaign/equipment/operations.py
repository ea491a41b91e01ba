"""What a GM does to the equipment of one campaign."""

from collections.abc import Mapping
from typing import Any

from campaign.campaigns.models import Campaign
from campaign.equipment.models import Item
from rules.schema import dump


def add_item(
    campaign: Campaign,
    kind: str,
    name: str,
    stats: Mapping[str, Any],
    *,
    notes: str = "",
    retired: bool = False,
) -> Item:
    """An item for this campaign alone. An improvised one is `retired`, to stay out of lists."""
    gear = campaign.system.item_kind(kind).gear(name, stats)
    return Item.objects.create(
        system_key=campaign.system_key,
        campaign=campaign,
        kind=kind,
        name=name,
        stats=dump(gear.stats),
        notes=notes,
        retired=retired,
    )
