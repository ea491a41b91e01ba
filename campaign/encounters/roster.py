"""Making an encounter, and the characters and copies who join it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from campaign.actions.playing import as_refusals
from campaign.campaigns.access import Viewer
from campaign.characters.creation import copy_character, create_character
from campaign.characters.inventory import add_holding
from campaign.characters.models import NAME_LENGTH, Character
from campaign.encounters.maps import fields_of, kept_or_stale
from campaign.encounters.models import Combatant, Encounter, KeptMap, Side
from campaign.encounters.operations import editing_encounter
from campaign.equipment.models import Item
from campaign.journal.operations import once, record
from rules.fight.commands import Join
from rules.fight.events import EventKind
from rules.fight.ground import Place
from rules.fight.numbering import stem_and_number
from rules.fight.roster import check_room


class Arrival(NamedTuple):
    character: Character
    side: int = Side.PARTY
    copies: int = 0
    """How many numbered copies come in the character's place; 0 for the character in person."""
    hidden: bool = False
    place: Place | None = None


def create_encounter(
    viewer: Viewer,
    name: str,
    arrivals: Sequence[Arrival] = (),
    *,
    has_map: bool = True,
    kept: KeptMap | None = None,
    token: str = "",
) -> Encounter:
    """A prepared encounter, which players cannot see until it starts."""
    system = viewer.campaign.system
    # Two paces to the square fit a turn's run on the map and keep neighbours within reach.
    scale = 2 if system.turns.pace(system.figure({})) else 1
    with once(viewer, token):
        fields = fields_of(kept_or_stale(viewer, kept.pk)) if kept else {"scale": scale}
        encounter = viewer.campaign.encounters.create(name=name, has_map=has_map, **fields)
        kind = EventKind.ENCOUNTER.value
        record(viewer, kind, f"Prepared {name}.", scene=encounter.pk, token=token)
        join(viewer, encounter, arrivals)
    return encounter


def join(
    viewer: Viewer, encounter: Encounter, arrivals: Sequence[Arrival], token: str = ""
) -> list[Combatant]:
    with editing_encounter(viewer, encounter.pk, token) as (edit, store):
        with as_refusals():
            check_room(edit.state, sum(arrival.copies or 1 for arrival in arrivals))
        names = [each.name for each in edit.state.combatants.values() if each.has_joined]
        newcomers, places = [], []
        for original, side, copies, hidden, place in arrivals:
            names += (new := _numbered(names, original.name, copies))
            # A revealed copy would be on the players' list of characters before they had met it.
            made = [
                copy_character(original, n, temporary=True, is_npc=True, revealed=False)
                for n in new
            ]
            newcomers += [store.newcomer(c, side=side, hidden=hidden) for c in made or [original]]
            places += [place] * (copies or 1)
        edit.run(Join(newcomers, places))
    return [store.rows[each.id] for each in newcomers]


def add_thugs(
    viewer: Viewer,
    encounter: Encounter,
    name: str,
    traits: Mapping[str, Any],
    *,
    count: int = 1,
    side: int = Side.FOES,
    hidden: bool = False,
    items: Sequence[Item] = (),
    token: str = "",
) -> list[Combatant]:
    def make(name: str) -> Character:
        thug = create_character(viewer.campaign, name, traits, is_npc=True, temporary=True)
        for item in items:
            add_holding(thug, item, equipped=True)
        return thug

    return add_extras(
        viewer, encounter, name, make, count=count, side=side, hidden=hidden, token=token
    )


def add_extras(
    viewer: Viewer,
    encounter: Encounter,
    name: str,
    make: Callable[[str], Character],
    *,
    count: int,
    side: int,
    hidden: bool,
    token: str = "",
) -> list[Combatant]:
    """NPCs who belong to this encounter and stay off the roster. `make` is given each name."""
    with editing_encounter(viewer, encounter.pk, token) as (edit, store):
        with as_refusals():
            check_room(edit.state, count)
        taken = [each.name for each in edit.state.combatants.values() if each.has_joined]
        names = [name] if count == 1 and name not in taken else _numbered(taken, name, count)
        newcomers = [store.newcomer(make(each), side=side, hidden=hidden) for each in names]
        edit.run(Join(newcomers))
    return [store.rows[each.id] for each in newcomers]


def _numbered(taken: Sequence[str], name: str, count: int) -> list[str]:
    stem = name[: NAME_LENGTH - 5]
    last = max((n for own, n in map(stem_and_number, taken) if own == stem), default=0)
    return [f"{stem} {last + number}" for number in range(1, count + 1)]
