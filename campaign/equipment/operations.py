"""Changes to single items, by a GM or by an equipment editor."""

from collections.abc import Iterator
from itertools import count

from django.db import IntegrityError

from campaign.campaigns.models import Campaign
from campaign.equipment.edits import ItemEdits, figures_for
from campaign.equipment.models import NAME_LENGTH, Item
from campaign.equipment.scopes import CatalogueScope, ItemRecord, record_of
from campaign.ui.errors import Refused, Stale
from rules import registry


def add_record(scope: CatalogueScope, record: ItemRecord) -> Item:
    with scope.writing():
        return Item.objects.get(pk=_save_under_free_name(scope, record).id or 0)


def change_item(
    scope: CatalogueScope, item_id: int, edits: ItemEdits
) -> tuple[ItemRecord, ItemRecord]:
    """Change one of the scope's own items, or override one of the site's.

    Gives the item before and after.
    """
    with scope.writing():
        found = scope.records(scope.editable_items().filter(pk=item_id).select_for_update())
        if not found:
            raise Stale("That item has just been taken out of the catalogue.")
        before, after = found[0], edits.applied_to(found[0], scope.system)
        if edits.renames:
            _save_under_free_name(scope, after)
        else:
            scope.save([after])
        if after.kind != before.kind:
            _follow_new_kind(Item.objects.get(pk=item_id))
    return before, after


def _save_under_free_name(scope: CatalogueScope, record: ItemRecord) -> ItemRecord:
    taken = Refused(f"{record.name} is already in the catalogue.")
    if scope.has_name(record.kind, record.name, record.id):
        raise taken
    try:
        return scope.save([record])[0]
    except IntegrityError:
        raise taken from None


def _follow_new_kind(item: Item) -> None:
    """Drop overridden figures that the new kind lacks. Nobody starts wearing a second armour."""
    for override in item.overrides.all():
        override.stats = figures_for(item.item_kind, override.stats)
        override.save(update_fields=["stats"])
    item.overrides.filter(stats={}, notes=None, hidden=False).delete()
    if item.item_kind.worn:
        item.holdings.update(equipped=False)


def reset_item(campaign: Campaign, item: Item) -> None:
    """Go back to the site's figures."""
    with CatalogueScope.of(campaign).writing():
        campaign.overrides.filter(item=item).delete()


def remove_item(campaign: Campaign, item: Item) -> bool:
    """Delete one of the campaign's own items. If it is in use, retire it and answer False."""
    scope = CatalogueScope.of(campaign)
    with scope.writing():
        chosen = scope.own_items().filter(pk=item.pk)
        if chosen.in_use().update(retired=True):
            return False
        chosen.delete()
    return True


def duplicate_item(item: Item) -> Item:
    """Copy one of the site's items, under a name that is free."""
    scope = CatalogueScope(registry.system(item.system_key))
    with scope.writing():
        name = next(each for each in _copy_names(item.name) if not scope.has_name(item.kind, each))
        return add_record(scope, record_of(item)._replace(id=None, name=name))


def _copy_names(name: str) -> Iterator[str]:
    for number in count(1):
        suffix = " (copy)" if number == 1 else f" (copy {number})"
        yield name[: NAME_LENGTH - len(suffix)] + suffix
