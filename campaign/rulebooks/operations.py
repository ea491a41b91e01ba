"""Everything that changes a table's own definitions, or the site's."""

import re
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Any

from campaign.campaigns.models import Campaign
from campaign.equipment.scopes import CatalogueScope
from campaign.rulebooks.loading import start_edition
from campaign.rulebooks.models import OwnDefinition
from campaign.rulebooks.scopes import Address, ListedDefinition, RulebookScope
from campaign.ui.errors import Refused, Stale
from campaign.ui.folding import fold
from rules.errors import InputError
from rules.powers.checks import MAX_DEFINITIONS, needs, read_definition
from rules.powers.definitions import Definition, Pool, dump_definition
from rules.powers.fields import joined

MAX_ROWS = MAX_DEFINITIONS // 2
"""For the site, and as many again for a campaign."""
MAX_SLUG_LENGTH = 24


def add(scope: RulebookScope, definition: Definition) -> None:
    """Its key is made from its name, and never changes."""
    with _editing(scope) as now:
        _check_name(now, definition)
        put(now, [replace(definition, key=_new_key(now, definition.name))])


def change(scope: RulebookScope, address: Address, edits: Mapping[str, Any]) -> None:
    """Set these fields and leave the rest. What the game or the site has is overridden."""
    with _editing(scope) as now:
        listing = _listing(now, address)
        try:
            given = dump_definition(listing.definition) | dict(edits)
            definition = read_definition(now.system, now.rulebook, given)
        except InputError as error:
            raise Refused(f"That does not fit a change just made to it: {error}.") from None
        if definition.name != listing.definition.name:
            _check_name(now, definition)
        if definition != listing.usual:
            put(now, [definition])
        elif listing.row:
            listing.row.delete()


def remove(scope: RulebookScope, address: Address) -> None:
    """An override gives way to the usual one. Sheets keep their dots, for if it is restored."""
    with _editing(scope) as now:
        definition, row, usual, _ = _listing(now, address)
        if row is None:
            raise Stale(f"{definition.name} has no changes to remove.")
        if now.campaign is None and usual is None:
            _leave_with_those_who_use(now, definition)
        row.removed = True
        row.save(update_fields=["removed"])


def restore(scope: RulebookScope, address: Address) -> None:
    with _editing(scope) as now:
        row = now.own_rows.get(address)
        if row is None or not row.removed:
            raise Stale("That has been restored already.")
        if not now.is_sound(row.definition):
            raise Refused(f"{row} needs a pool or a condition that is gone. Restore that first.")
        _check_name(now, row.definition)
        row.removed = False
        row.save(update_fields=["removed"])


def adopt(
    scope: RulebookScope, definition: Definition, needed: Iterable[Definition], *, replacing: bool
) -> list[Definition]:
    """Take one from another table under its own key, with those it needs that are missing here.

    Returns all that were stored. Only with `replacing` does it take the place of one made here.
    """
    with _editing(scope) as now:
        listing = now.listings.get((definition.tag, definition.key))
        if listing and listing.row and listing.definition != definition and not replacing:
            raise Stale(f"This campaign now has its own {listing.definition.name}. Look again.")
        new = [each for each in needed if (each.tag, each.key) not in now.listings]
        new += [] if listing and listing.definition == definition else [definition]
        for each in new:
            _check_name(now, each)
            other = None if isinstance(each, Pool) else now.rulebook.lasting.get(each.key)
            if other and other.tag != each.tag:
                raise Refused(f"{each.name} would be confused with the {other.tag} {other.name}.")
        put(now, new)
        if not replace(scope).is_sound(definition):
            raise Refused(f"{definition.name} needs a pool or a condition that is not here.")
    return new


def put(scope: RulebookScope, definitions: Iterable[Definition], *, removed: bool = False) -> None:
    """Store these under their own keys. The caller holds the lock."""
    rows = dict(scope.own_rows)
    for definition in definitions:
        values = dump_definition(definition)
        kind, key = values.pop("type"), values.pop("key")
        new = OwnDefinition(
            system_key=scope.system.key, campaign=scope.campaign, kind=kind, key=key
        )
        row = rows.setdefault((kind, key), new)
        row.values, row.removed = values, removed
        if len(rows) > MAX_ROWS and not row.pk:
            raise Refused(f"There is room for {MAX_ROWS} of these, removed ones included.")
        row.save()
    start_edition(scope.system.key, scope.campaign)


@contextmanager
def _editing(scope: RulebookScope) -> Iterator[RulebookScope]:
    """The scope as it is now, locked. A change that leaves another without effect is refused."""
    with CatalogueScope(scope.system, scope.campaign).writing():
        before = replace(scope)
        were_sound = {(each.tag, each.key) for each in before.rulebook.own}
        yield before
        after = replace(scope)
        broken = [
            each.definition.name
            for address, each in after.listings.items()
            if each.row and address in were_sound and each.definition not in after.rulebook.own
        ]
        if broken:
            raise Refused(f"{joined(broken)} would no longer work. Change or remove that first.")
        start_edition(scope.system.key, scope.campaign)


def _listing(scope: RulebookScope, address: Address) -> ListedDefinition:
    if address not in scope.listings:
        raise Refused("Someone has just removed this. Restore it, then try again.")
    return scope.listings[address]


def _check_name(scope: RulebookScope, definition: Definition) -> None:
    for other, *_ in scope.listings.values():
        is_another = other.tag == definition.tag and other.key != definition.key
        if is_another and fold(other.name) == fold(definition.name):
            raise Refused(f"There is a {other.tag} called {other.name} already.")


def _new_key(scope: RulebookScope, name: str) -> str:
    """One that names nothing else, here or in a campaign that will see it."""
    system = scope.system
    slug = "_".join(re.findall(r"[a-z0-9]+", fold(name)))[:MAX_SLUG_LENGTH]
    slug = slug or f"own_{secrets.token_hex(4)}"
    rows = OwnDefinition.objects.filter(system_key=system.key)
    if scope.campaign:
        rows = rows.known_to(system.key, scope.campaign_id)
    taken = {
        *rows.values_list("key", flat=True),
        *(each.key for each in system.rulebook.built_in),
        *(each.key for each in system.derived(system.nobody)),
        *system.traits,
        *dict(system.conditions),
    }
    keys = (f"{slug}_{number}" if number > 1 else slug for number in count(1))
    return next(key for key in keys if key not in taken)


def _leave_with_those_who_use(site: RulebookScope, definition: Definition) -> None:
    """A campaign that uses one of the site's gets it as its own."""
    for campaign in Campaign.objects.filter(system_key=site.system.key):
        scope = RulebookScope(site.system, campaign)
        listing = scope.listings[definition.tag, definition.key]
        if listing.from_site and _is_used(campaign, scope, definition):
            put(scope, [definition])


def _is_used(campaign: Campaign, scope: RulebookScope, definition: Definition) -> bool:
    sheets = campaign.characters.values_list("learned", "conditions")
    return any(needs(row.definition, definition) for row in scope.own_rows.values()) or any(
        definition.key in (*conditions, *(each["power"] for each in learned.values()))
        for learned, conditions in sheets
    )
