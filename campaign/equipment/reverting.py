"""Take back an imported list. Imports can be reverted in any order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.accounts.models import User
from campaign.equipment.importing import State, advance, imports_to, note_in_history
from campaign.equipment.models import Item, ListImport, Override
from campaign.equipment.scopes import CatalogueScope, ItemRecord, record_of
from rules import registry
from rules.errors import InputError
from rules.gear import listed
from rules.schema import Json, plain

MISSING = object()


class Reverted(NamedTuple):
    restored: int
    removed: int
    retired: int
    """Added items that are now on someone's sheet, or that a campaign has overridden."""
    kept: int
    """Items with a later edit or import, which stays."""

    def __str__(self) -> str:
        said = (
            f"{self.restored:,} restored, {self.removed:,} removed",
            self.retired and f"{self.retired:,} retired because a campaign carries or changed them",
            self.kept and f"{self.kept:,} keep changes made since",
        )
        return f"Reverted: {listed(*said)}."


@dataclass
class ItemImport:
    """What an import did to one item. `before` is None if it added the item.

    In a campaign's import, `before` leaves out the changed figures that followed the site's.
    """

    before: ItemRecord | None
    after: ItemRecord

    @classmethod
    def all_of(cls, batch: ListImport) -> list["ItemImport"]:
        system, steps = registry.system(batch.system_key), []
        for before, after in batch.steps:
            step = cls(before and ItemRecord(*before), ItemRecord(*after))
            # A figure that the game has gained since was at its default then.
            fields = system.item_kind(step.after.kind).fields
            gained = {f.key: plain(f.default) for f in fields if f.key not in step.after.stats}
            for record in filter(None, (step.before, step.after)):
                record.stats.update(gained)
            steps.append(step)
        return steps


class LaterImports:
    """The imports that were applied after one, and still stand."""

    def __init__(self, scope: CatalogueScope, batch: ListImport) -> None:
        later = imports_to(scope).filter(state=State.APPLIED, created__gte=batch.created)
        self._batches = [
            (each, ItemImport.all_of(each))
            for each in later.select_for_update().order_by("created", "id")
        ]
        self.steps_by_item: dict[int | None, list[ItemImport]] = defaultdict(list)
        for _, steps in self._batches:
            for step in steps:
                self.steps_by_item[step.after.id].append(step)

    def save(self) -> None:
        for batch, steps in self._batches:
            batch.steps = [(step.before, step.after) for step in steps]
            batch.save(update_fields=["steps"])


def revert(scope: CatalogueScope, batch: ListImport, author: User | None) -> Reverted:
    """Take back what an import did, except where the same field has been changed since.

    A later import of the same field keeps its value. It is rewritten as if this import had never
    been made, so that reverting it too gives the value from before both.
    """
    with scope.writing():
        advance(batch, State.APPLIED, State.REVERTED, "This import has already been reverted.")
        batch.refresh_from_db()
        later = LaterImports(scope, batch)
        present = {record.id: record for record in scope.records(scope.editable_items())}
        site = Item.objects.shared(scope.system.key).in_bulk() if scope.campaign else {}
        needed = _needed_ids(scope)
        restored, retired, removed, kept = [], [], [], 0
        for step in ItemImport.all_of(batch):
            if (now := present.get(step.after.id)) is None:
                continue
            later_steps = later.steps_by_item[now.id]
            if step.before:
                usual = record_of(site[now.id]) if now.id in site else now
                earlier = usual.values() | step.before.values()
                keys = _remove_from_later_steps(step.before, step.after, later_steps)
                restored.append((now, _restored(scope, now, step.after, earlier, keys)))
                kept += restored[-1][1].values() != earlier
            elif later_steps or now != step.after:
                kept += 1
                if later_steps and later_steps[0].before == step.after:
                    later_steps[0].before = None
            elif now.id in needed:
                retired.append((now, now._replace(retired=True)))
            else:
                removed.append(now.id or 0)
        later.save()
        scope.save([record for _, record in restored + retired])
        scope.own_items().filter(pk__in=removed).delete()
        note_in_history(batch, author, restored + retired, f"Reverted the import of {batch}.")
    return Reverted(sum(a != b for a, b in restored), len(removed), len(retired), kept)


def _needed_ids(scope: CatalogueScope) -> set[int]:
    """The items whose deletion would take a sheet's line or a campaign's figures with it."""
    overridden = Override.objects.with_values().filter(item__in=scope.own_items())
    carried = scope.own_items().in_use().order_by()
    return {*carried.values_list("pk", flat=True), *overridden.values_list("item", flat=True)}


def _remove_from_later_steps(
    before: ItemRecord, after: ItemRecord, later: Sequence[ItemImport]
) -> set[str]:
    """Give later steps the values from before this one, and return the keys that none changed."""
    old, new = before.values(), after.values()
    keys = {key for key, value in new.items() if old.get(key, MISSING) != value}

    def rewritten(record: ItemRecord) -> ItemRecord:
        values = record.values()
        keys.intersection_update({key for key in keys if values.get(key, MISSING) == new[key]})
        others = {key: value for key, value in values.items() if key not in keys}
        return record.with_values(others | {key: old[key] for key in keys & old.keys()})

    for step in later:
        step.before = step.before and rewritten(step.before)
        step.after = rewritten(step.after)
    return keys


def _restored(
    scope: CatalogueScope, now: ItemRecord, after: ItemRecord, earlier: Json, keys: set[str]
) -> ItemRecord:
    values, imported = now.values(), after.values()
    untouched = {key for key in keys if values.get(key, MISSING) == imported[key]}
    record = now.with_values(values | {key: earlier[key] for key in untouched})
    try:
        scope.system.item_kind(record.kind).gear(record.name, record.stats)
    except InputError:
        return now
    return record
