"""Reads that all of a campaign's open pages share."""

from collections.abc import Callable
from hashlib import sha256
from threading import RLock
from typing import TypeVar, cast

from django.core.cache import caches
from django.db import transaction

from campaign.campaigns.access import Viewer

T = TypeVar("T")
_MISSING = object()

# A table's tabs all refresh at once. One of them loads, while the others wait for its result.
_locks = [RLock() for _ in range(64)]


def snapshot(viewer: Viewer, key: tuple[str | int | None, ...], load: Callable[[], T]) -> T:
    """What `load` returns, loaded once in this process for each version of the campaign.

    `key` names the value and whatever else it depends on, such as `("fight", encounter.pk)`. Any
    member may get the value, so filter it for the viewer afterwards. It must be picklable, and
    each request gets a copy of its own.

    The cache is not used inside a transaction, which may yet be rolled back, nor after a write
    by this `viewer`, whose campaign's version is then out of date.
    """
    campaign = viewer.campaign
    if campaign.is_outdated or not transaction.get_autocommit():
        return load()
    # A restored or recreated database can give the same id and version to another campaign.
    identity = (campaign.pk, campaign.created, campaign.version, *key)
    if identity not in viewer.snapshots:
        with _locks[campaign.pk % len(_locks)]:
            viewer.snapshots[identity] = _cached(sha256(str(identity).encode()).hexdigest(), load)
    return cast(T, viewer.snapshots[identity])


def _cached(key: str, load: Callable[[], object]) -> object:
    """Unlike `get_or_set`, it does not read back what it has just stored."""
    cache = caches["snapshots"]
    if (value := cache.get(key, _MISSING)) is _MISSING:
        cache.set(key, value := load())
    return value
