"""Where play takes place, for reading: an encounter, or open play between fights."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from campaign.actions.models import Act
from campaign.actions.stores import SceneStore, find_store
from campaign.campaigns.access import Viewer, holds_lock
from campaign.campaigns.models import Campaign
from campaign.campaigns.snapshots import snapshot
from campaign.characters.access import controls, listed
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet, load
from campaign.images.models import image_url
from campaign.images.placing import PlacedImage
from rules.fight.state import FightState, FightStatus
from rules.fight.view.seat import Seat


class CastMember(NamedTuple):
    """Someone whom a form can offer."""

    pk: int
    name: str
    side: int
    mine: bool
    down: bool = False


def seat_of(viewer: Viewer) -> Seat:
    return Seat(viewer.is_gm, viewer.user.pk)


@dataclass(frozen=True)
class Scene:
    """Its state holds secrets: show it only through `rules.fight.view`."""

    viewer: Viewer
    id: int | None
    state: FightState
    combatant_ids: Mapping[int, int] = field(default_factory=dict)
    """In an encounter, the id of each character's `Combatant` row."""
    floor_plan: PlacedImage | None = None
    """The picture under the map, if the map is in use."""
    portrait_ids: Mapping[int, int] = field(default_factory=dict)
    """They include secrets: show only `portraits`."""
    store: SceneStore | None = None
    """An encounter's rows, if they were read under the campaign's lock."""

    @property
    def seat(self) -> Seat:
        return seat_of(self.viewer)

    @cached_property
    def portraits(self) -> dict[int, str]:
        """The address of each portrait that the viewer may see, by its character's id."""
        state, seat = self.state, self.seat
        return {
            character_id: image_url(self.viewer.campaign.pk, image_id)
            for character_id, image_id in self.portrait_ids.items()
            if seat.sees(state, state.combatants[character_id])
        }

    def cast(self) -> list[CastMember]:
        """Everyone whom the viewer may know to be here, in the order to offer them."""
        if self.id is None:
            return roster_cast(self.viewer)
        state, seat, status = self.state, self.seat, self.state.system.health.status
        return [
            CastMember(
                c.id, c.name, c.side, seat.controls(c), not status(c.figure).standing.can_act
            )
            for c in state.in_order
            if seat.sees(state, c)
        ]

    def including(self, character_ids: Iterable[int]) -> "Scene":
        """The scene with these characters in its state. Open play loads only those it needs."""
        ids = set(character_ids)
        if self.id is not None or ids <= self.state.combatants.keys():
            return self
        return find_scene(self.viewer, None, ids) or self


def roster_cast(viewer: Viewer) -> list[CastMember]:
    roster = list(listed(viewer).roster().order_by("is_npc", "name__folded", "pk"))
    hurt = load(viewer.campaign, [each for each in roster if each.wounds or each.conditions])
    down = {sheet.character.pk for sheet in hurt if not sheet.status.standing.can_act}
    return [cast_member(viewer, each)._replace(down=each.pk in down) for each in roster]


def cast_member(viewer: Viewer, character: Character) -> CastMember:
    side = 2 if character.is_npc else 1
    return CastMember(character.pk, character.name, side, controls(viewer, character))


@dataclass(frozen=True)
class _SceneSnapshot:
    with_nothing_waiting: FightState
    """A game need not be able to pickle the plans of waiting actions."""
    acts: list[Act]
    combatant_ids: Mapping[int, int]
    floor_plan: PlacedImage | None
    portrait_ids: Mapping[int, int]

    @cached_property
    def state(self) -> FightState:
        state = self.with_nothing_waiting
        return state._replace(waiting=tuple(act.run(state.system) for act in self.acts))


def find_scene(
    viewer: Viewer, scene_id: int | None, character_ids: Iterable[int] = ()
) -> Scene | None:
    """An encounter, if the viewer may see it; or with no id, open play with these characters."""
    campaign, ids = viewer.campaign, sorted(character_ids if scene_id is None else ())
    store = None
    found: SceneStore | _SceneSnapshot | None
    if scene_id is not None and holds_lock(campaign):
        found = store = find_store(campaign, scene_id)
    else:
        found = snapshot(viewer, ("scene", scene_id, *ids), lambda: _read(campaign, scene_id, ids))
    if found is None or not is_visible(viewer, found.state):
        return None
    pictures = found.floor_plan, found.portrait_ids
    return Scene(viewer, scene_id, found.state, found.combatant_ids, *pictures, store)


def _read(campaign: Campaign, scene_id: int | None, ids: list[int]) -> _SceneSnapshot | None:
    if (store := find_store(campaign, scene_id, ids)) is None:
        return None
    state, acts = store.state._replace(waiting=()), list(store.acts.values())
    return _SceneSnapshot(state, acts, store.combatant_ids, store.floor_plan, store.portrait_ids)


def sheet_in(state: FightState, character_id: int) -> Sheet:
    """For the traits that someone in a scene can roll."""
    figure = state.combatants[character_id].figure
    return Sheet(state.system, Character.objects.get(pk=character_id), figure, ())


def is_visible(viewer: Viewer, state: FightState) -> bool:
    return viewer.is_gm or state.status is not FightStatus.PREPARED


def scene_id_of(character: Character) -> int | None:
    """Where a character acts, from whatever page: in their encounter, if it has begun.

    One who was made for an encounter has no life outside it, so acts there even before that.
    """
    place = SceneStore.encounters.whereabouts([character.pk]).get(character.pk)
    return place.encounter_id if place and (place.has_begun or character.temporary) else None
