"""The rows behind a fight's state: reading a state from them, and writing its changes to them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from campaign.actions.models import Act
from campaign.campaigns.models import Campaign
from campaign.characters import inventory
from campaign.characters.models import Character, Holding
from campaign.characters.sheets import Carried, Sheet, load_with_ground, store, store_rounds
from campaign.images.placing import PlacedImage
from campaign.journal.changes import ChangeSet
from campaign.ui.ids import by_id
from rules.fight.events import Event, Improvised, Transfer, UsedUp
from rules.fight.state import Combatant, FightState, Fuse, Nearby, Presence, Stack
from rules.schema import dump


class Whereabouts(NamedTuple):
    """A character's place in an encounter that has not ended."""

    encounter_id: int
    has_begun: bool
    hidden: bool


class Encounters(Protocol):
    """What this app needs of the one above it, which sets `SceneStore.encounters`."""

    def store(self, campaign: Campaign, encounter_id: int) -> "SceneStore | None": ...

    def whereabouts(self, character_ids: Collection[int]) -> dict[int, Whereabouts]: ...


def stack_of(carried: Carried) -> Stack:
    holding = carried.holding
    return Stack(
        holding.pk,
        carried.gear,
        holding.quantity,
        holding.equipped,
        holding.reloads,
        _fuse_of(holding),
    )


def _fuse_of(holding: Holding) -> Fuse | None:
    if holding.lit_in is None:
        return None
    near = Nearby(holding.lit_near_id, holding.lit_gap or 0) if holding.lit_near_id else None
    return Fuse(holding.lit_by_id or 0, holding.lit_in, near)


def combatant_of(sheet: Sheet, **more: Any) -> Combatant:
    character = sheet.character
    return Combatant(
        character.pk,
        character.name,
        sheet.figure,
        carried=tuple(map(stack_of, sheet.carried)),
        player=character.player_id,
        standing_answer=character.standing_answer,
        is_npc=character.is_npc,
        is_copy=character.temporary,
        revealed=character.revealed,
    )._replace(**more)


class SceneStore:
    """The sheets and waiting acts of one scene. Its subclasses add what the scene itself keeps."""

    encounters: Encounters
    id: int | None = None
    state: FightState
    combatant_ids: Mapping[int, int] = {}
    """In an encounter, the id of each character's `Combatant` row."""
    floor_plan: PlacedImage | None = None

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.sheets: dict[int, Sheet] = {}
        self.lying: list[Carried] = []
        # Asked for one scene's, SQLite would read all the acts that the scene has ever had.
        waiting = by_id(campaign.acts.open().with_targets())
        self.acts: dict[int, Act] = {act.pk: act for act in waiting if act.scene_id == self.id}
        self.made: dict[int, Holding] = {}
        """The rows of improvised things, by their ids in the state."""

    @property
    def portrait_ids(self) -> dict[int, int]:
        """The id of each portrait, by its character's."""
        characters = (sheet.character for sheet in self.sheets.values())
        return {each.pk: each.portrait_id for each in characters if each.portrait_id}

    def load_sheets(self, characters: Iterable[Character]) -> list[Sheet]:
        """It also sets `lying`."""
        sheets, self.lying = load_with_ground(self.campaign, characters, self.id)
        self.sheets |= {sheet.character.pk: sheet for sheet in sheets}
        return sheets

    def build_state(self, combatants: Iterable[Combatant], **more: Any) -> FightState:
        campaign = self.campaign
        return FightState(
            campaign.system,
            campaign.house,
            {each.id: each for each in combatants},
            waiting=tuple(act.run(campaign.system) for act in self.acts.values()),
            confirm_results=campaign.confirm_results,
            **more,
        )

    def changes_for(self, event: Event) -> ChangeSet:
        """The difference that an event made, for `record` to save."""
        changes = ChangeSet()
        for after in event.after.combatants.values():
            if after is not (before := event.before.combatants[after.id]):
                self.store_combatant(changes, before, after)
        for each in event.things:
            if isinstance(each, Improvised):
                self._make(changes, each)
            elif isinstance(each, UsedUp):
                inventory.use_up(changes, self._holding(each.stack), each.quantity)
            else:
                self._transfer(changes, each)
        return changes

    def store_combatant(self, changes: ChangeSet, before: Combatant, after: Combatant) -> None:
        sheet = self.sheets[after.id]
        changes.set(sheet.character, "name", after.name)
        changes.set(sheet.character, "revealed", after.revealed)
        if after.figure._replace(marks={}) != before.figure._replace(marks={}):
            store(changes, replace(sheet, figure=before.figure), after.figure)
        for stack in after.carried:
            old, carried = before.stack(stack.id), sheet.find(stack.id)
            if old and carried and old.gear.rounds != stack.gear.rounds:
                store_rounds(changes, carried, stack.gear.rounds or 0)
            if old and carried and old.reloads != stack.reloads:
                changes.set(carried.holding, "reloads", stack.reloads)

    def _make(self, changes: ChangeSet, made: Improvised) -> None:
        character, gear = self.sheets[made.holder].character, made.stack.gear
        self.made[made.stack.id] = inventory.add_holding(
            character, name=gear.name, kind=gear.kind, stats=dump(gear.stats), changes=changes
        )

    def _holding(self, stack: int) -> Holding:
        return self.made.get(stack) or self.campaign.holdings.select_related("item").get(pk=stack)

    def _transfer(self, changes: ChangeSet, moved: Transfer) -> None:
        holding = self._holding(moved.stack)
        if moved.holder is not None:
            inventory.move(changes, holding, self.sheets[moved.holder].character, moved.quantity)
            return
        x, y = (None, None) if moved.place is None else square_of(moved.place)
        spot = inventory.Spot(self.id, x, y, moved.thrown_by)
        lit = moved.fuse
        fuse = (lit.lit_by or None, lit.round, *(lit.near or (None, None))) if lit else ()
        inventory.move(changes, holding, count=moved.quantity, spot=spot, fuse=fuse)


def square_of(place: complex) -> tuple[int, int]:
    return int(place.real), int(place.imag)


class OpenPlayStore(SceneStore):
    """Play between fights. It holds the characters asked for, and those in its waiting acts."""

    def __init__(self, campaign: Campaign, character_ids: Iterable[int] = ()) -> None:
        super().__init__(campaign)
        waiting = (each for act in self.acts.values() for each in act.participants.everyone)
        ids = {*character_ids, *waiting}
        places = self.encounters.whereabouts(ids) if ids else {}
        sheets = self.load_sheets(by_id(campaign.characters.filter(pk__in=ids)))
        self.state = self.build_state(
            _between_fights(sheet, places.get(sheet.character.pk)) for sheet in sheets
        )


def _between_fights(sheet: Sheet, place: Whereabouts | None) -> Combatant:
    combatant = combatant_of(sheet, side=2 if sheet.character.is_npc else 1)
    if sheet.character.archived:
        return combatant._replace(presence=Presence.LEFT)
    if place is None:
        return combatant
    is_secret = place.hidden and not combatant.is_public
    return combatant._replace(elsewhere=place.has_begun, hidden=is_secret)


def find_store(
    campaign: Campaign, scene_id: int | None, character_ids: Iterable[int] = ()
) -> SceneStore | None:
    if scene_id is None:
        return OpenPlayStore(campaign, character_ids)
    return SceneStore.encounters.store(campaign, scene_id)
