"""Install each starter item once. After that, admins may edit, rename or delete it."""

from django.db import DEFAULT_DB_ALIAS, transaction

from campaign.equipment.models import InstalledStarter, Item
from rules.gear import Starter
from rules.schema import dump
from rules.system import RuleSystem


def install_starters(system: RuleSystem, using: str = DEFAULT_DB_ALIAS) -> None:
    record = InstalledStarter.objects.using(using)
    installed = set(record.filter(system_key=system.key).values_list("key", flat=True))
    new = [starter for starter in system.catalogue if starter.key not in installed]
    if not new:
        return
    items = [starter_item(system, starter) for starter in new]
    marks = [InstalledStarter(system_key=system.key, key=starter.key) for starter in new]
    with transaction.atomic(using):
        # A conflict is an admin's item of the same name, or another process starting up.
        Item.objects.using(using).bulk_create(items, ignore_conflicts=True)
        record.bulk_create(marks, ignore_conflicts=True)


def add_later_figures(system: RuleSystem, using: str) -> None:
    """A starter that nobody has edited gains the figures that its kind lacked at the time."""
    starters = {(each.key, each.kind): each for each in system.catalogue}
    items = Item.objects.using(using).filter(system_key=system.key, campaign=None)
    for pk, key, kind, stats in items.values_list("pk", "key", "kind", "stats"):
        starter = starters.get((key, kind))
        if starter and starter.stats.keys() - stats.keys():
            figures = starter_item(system, starter).stats
            if stats.items() <= figures.items():
                items.filter(pk=pk).update(stats=figures)


def starter_item(system: RuleSystem, starter: Starter) -> Item:
    gear = system.item_kind(starter.kind).gear(starter.name, starter.stats)
    return Item(
        system_key=system.key,
        key=starter.key,
        kind=starter.kind,
        name=starter.name,
        stats=dump(gear.stats),
    )
