"""A campaign's items in its file. They play the same wherever the file is imported."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from campaign.campaigns.models import Campaign
from campaign.equipment.catalogue import listings
from campaign.equipment.models import Item, Override
from campaign.equipment.shelves import record_of
from campaign.equipment.wording import folded
from campaign.transfer.columns import dump_fields, known_keys, load_fields
from campaign.transfer.references import plain_fields
from rules.errors import InputError
from rules.schema import Json


class Packed(NamedTuple):
    """An item from a file, unsaved."""

    item: Item
    shared: bool
    """It came from the site's catalogue."""
    override: Override | None


def items_of(campaign: Campaign) -> list[Item]:
    """Its own items, and those of the site's that it uses or overrides."""
    wanted = (
        Q(campaign=campaign)
        | Q(pk__in=campaign.holdings.values("item"))
        | Q(pk__in=campaign.overrides.values("item"))
    )
    return list(Item.objects.known_to(campaign).filter(wanted).order_by("kind", "name", "id"))


def dump_items(campaign: Campaign, items: Sequence[Item]) -> list[Json]:
    return [
        {
            "id": number,
            **dump_fields(item, plain_fields(Item)),
            "shared": item.campaign_id is None,
            "override": override and dump_fields(override, plain_fields(Override)),
        }
        for number, (item, _, override) in enumerate(listings(campaign, items), start=1)
    ]


def load_item(campaign: Campaign, data: Json) -> Packed:
    given = known_keys(data, plain_fields(Item), "id", "shared", "override")
    item = Item(campaign=campaign, system_key=campaign.system_key)
    load_fields(item, plain_fields(Item), given)
    item.clean()
    if not isinstance(shared := given.get("shared", False), bool):
        raise InputError("shared", "must be true or false")
    if given.get("override") is None:
        return Packed(item, shared, None)
    override, fields = Override(campaign=campaign, item=item), plain_fields(Override)
    load_fields(override, fields, known_keys(given["override"], fields))
    override.clean()
    return Packed(item, shared, override)


def place_items(campaign: Campaign, packed: Sequence[Packed]) -> None:
    """Give each item an id: that of the site's same item, or else a new one in the campaign."""
    site = list(Item.objects.shared(campaign.system_key))
    by_key = {(item.kind, item.key): item for item in site}
    by_name = {(item.kind, folded(item.name)): item for item in site}
    own, overrides = [], {}
    for item, shared, override in packed:
        twin = by_key.get((item.kind, item.key)) or by_name.get((item.kind, folded(item.name)))
        if shared and twin and twin.pk not in overrides:
            item.pk = twin.pk
            overrides[twin.pk] = _making_up_the_difference(campaign, twin, item, override)
        else:
            if override:
                *_, item.stats, item.notes, item.retired = record_of(item, override)
            own.append(item)
    Item.objects.bulk_create(own)
    Override.objects.bulk_create(each for each in overrides.values() if each)


def _making_up_the_difference(
    campaign: Campaign, twin: Item, item: Item, override: Override | None
) -> Override | None:
    here, there = record_of(twin), record_of(item, override)
    pinned = override or Override()
    stats = {k: v for k, v in there.stats.items() if v != here.stats[k] or k in pinned.stats}
    notes = there.notes if there.notes != here.notes or pinned.notes is not None else None
    hidden = pinned.hidden or (there.retired and not here.retired)
    if not stats and notes is None and not hidden:
        return None
    return Override(campaign=campaign, item=twin, stats=stats, notes=notes, hidden=hidden)
