"""Floor plans, and the maps that a campaign keeps."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

from campaign.accounts.submissions import submitted_once
from campaign.actions.playing import SceneEdit
from campaign.campaigns.access import Viewer, writing
from campaign.campaigns.models import Campaign
from campaign.encounters.models import (
    MAP_FIELDS,
    MAX_PLAN_SQUARES,
    MAX_SQUARES,
    MIN_SQUARES,
    PLAN_FIELDS,
    KeptMap,
    Map,
)
from campaign.encounters.operations import editing_encounter
from campaign.encounters.store import EncounterStore
from campaign.encounters.uvtt import MapFile
from campaign.images import operations as images
from campaign.images.encoding import Picture
from campaign.journal.changes import ChangeSet
from campaign.journal.operations import record
from campaign.ui.errors import Refused, Stale
from rules.fight.commands import SetMap
from rules.fight.events import EventKind
from rules.fight.ground import Grid

MAX_KEPT = 200
MIN_PART = 0.25
"""A strip of the picture that is narrower than this gets no column or row."""


class Alignment(NamedTuple):
    """How a grid lies on a picture, in squares."""

    across: float
    """The picture's width."""
    left: float = 0
    top: float = 0
    """How far into the picture the grid starts."""


def fields_of(source: Map) -> dict[str, Any]:
    """What a copy of this map is made from."""
    return {name: getattr(source, name) for name in MAP_FIELDS}


def set_plan(viewer: Viewer, encounter_id: int, picture: Picture, token: str = "") -> None:
    """The picture is fitted inside the present grid."""
    with editing_encounter(viewer, encounter_id, token) as (edit, store):
        grid, image = store.encounter.grid, images.store(viewer.campaign, picture)
        size = min(grid.columns / image.width, grid.rows / image.height)
        _change(edit, store, grid, image.pk, 0, 0, image.width * size, image.height * size)


def line_up(
    viewer: Viewer, encounter_id: int, image_id: int, how: Alignment, scale: int, token: str = ""
) -> None:
    """The grid grows or shrinks to cover the picture, as far as its limits allow."""
    with editing_encounter(viewer, encounter_id, token) as (edit, store):
        image = viewer.campaign.images.defer("content").filter(pk=image_id).first()
        if image is None or image.pk != store.encounter.plan_id:
            raise Stale("The floor plan has been changed since. Open it again.")
        if (down := how.across * image.height / image.width) > MAX_PLAN_SQUARES:
            raise Refused(f"The picture would be more than {MAX_PLAN_SQUARES:,} squares tall.")
        columns, rows = _squares_over(how.across - how.left), _squares_over(down - how.top)
        grid = replace(store.encounter.grid, columns=columns, rows=rows, scale=scale)
        _change(edit, store, grid, image.pk, -how.left, -how.top, how.across, down)


def _squares_over(length: float) -> int:
    return min(max(math.ceil(length - MIN_PART), MIN_SQUARES), MAX_SQUARES)


def remove_plan(viewer: Viewer, encounter_id: int, token: str = "") -> None:
    with editing_encounter(viewer, encounter_id, token) as (edit, store):
        _change(edit, store, store.encounter.grid, None)


def import_map(viewer: Viewer, encounter_id: int, file: MapFile, token: str = "") -> None:
    with editing_encounter(viewer, encounter_id, token) as (edit, store):
        image = images.store(viewer.campaign, file.picture)
        grid = Grid(file.columns, file.rows, store.encounter.scale, layout=file.layout)
        _change(edit, store, grid, image.pk, 0, 0, file.width, file.height)


def use_map(viewer: Viewer, encounter_id: int, map_id: int, token: str = "") -> None:
    with editing_encounter(viewer, encounter_id, token) as (edit, store):
        kept = kept_or_stale(viewer, map_id)
        grid = Grid(kept.columns, kept.rows, kept.scale, layout=kept.layout)
        _change(edit, store, grid, *(getattr(kept, name) for name in PLAN_FIELDS))


def _change(edit: SceneEdit, store: EncounterStore, grid: Grid, *plan: float | None) -> None:
    """Set the grid and the first few `PLAN_FIELDS` in one line of the log, with the map in use."""
    store.plan_fields = dict(zip(PLAN_FIELDS, plan, strict=False))
    edit.run(SetMap(replace(grid, in_use=True)))
    # If the grid is as it was, the engine had no line to write.
    store.store_plan(changes := ChangeSet())
    if changes:
        kind, text = EventKind.ENCOUNTER.value, f"Changed the floor plan of {store.encounter}."
        record(edit.viewer, kind, text, scene=store.id, changes=changes, token=edit.token)


def kept_or_stale(viewer: Viewer, map_id: int) -> KeptMap:
    if (kept := viewer.campaign.maps.filter(pk=map_id).first()) is None:
        raise Stale("That map has been deleted.")
    return kept


def keep_map(viewer: Viewer, encounter_id: int, name: str, token: str = "") -> KeptMap:
    campaign = viewer.campaign
    with writing(campaign), submitted_once(viewer.user, token):
        if (encounter := campaign.encounters.filter(pk=encounter_id).first()) is None:
            raise Stale("This encounter is no longer here.")
        return keep_copy(campaign, encounter, name)


def keep_copy(campaign: Campaign, source: Map, name: str) -> KeptMap:
    """The caller holds the lock."""
    if campaign.maps.count() >= MAX_KEPT:
        raise Refused(f"A campaign keeps at most {MAX_KEPT} maps. Delete one first.")
    return campaign.maps.create(name=name, **fields_of(source))


def rename_map(viewer: Viewer, kept: KeptMap, name: str) -> None:
    with writing(viewer.campaign):
        viewer.campaign.maps.filter(pk=kept.pk).update(name=name)


def delete_map(viewer: Viewer, kept: KeptMap) -> None:
    """Encounters that use it have copies of their own."""
    with writing(viewer.campaign):
        kept.delete()
