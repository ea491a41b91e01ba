"""Making an encounter, and who joins and leaves it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.text import get_text_list

from campaign.campaigns.access import Viewer
from campaign.characters.creation import copy_character, create_character
from campaign.characters.inventory import add_holding
from campaign.characters.models import NAME_LENGTH, Character
from campaign.encounters import rounds
from campaign.encounters.grid import free_square
from campaign.encounters.models import Combatant, Encounter, Presence, Side, Turn
from campaign.encounters.sitting import Sitting, sit
from campaign.encounters.table import square
from campaign.equipment.models import Item
from campaign.journal.operations import once, record
from campaign.ui.errors import Refused

KIND = "encounter"
MOST_COMBATANTS = 60


class Arrival(NamedTuple):
    character: Character
    side: int = Side.PARTY
    copies: int = 0
    """How many numbered copies come in the character's place; 0 for the character in person."""
    hidden: bool = False


def create_encounter(
    viewer: Viewer,
    name: str,
    arrivals: Sequence[Arrival] = (),
    *,
    has_map: bool = True,
    token: str = "",
) -> Encounter:
    """A prepared encounter, which players cannot see until it starts."""
    system = viewer.campaign.system
    # Two paces to the square fit a turn's run on the map and keep neighbours within reach.
    scale = 2 if system.turns.pace(system.figure({})) else 1
    with once(viewer, token):
        encounter = viewer.campaign.encounters.create(name=name, has_map=has_map, scale=scale)
        record(viewer, KIND, f"Prepared {name}.", scene=encounter.pk, token=token)
        join(viewer, encounter, arrivals)
    return encounter


def join(
    viewer: Viewer, encounter: Encounter, arrivals: Sequence[Arrival], token: str = ""
) -> list[Combatant]:
    with sit(viewer, encounter, KIND, token) as table:
        _check_room(table, sum(arrival.copies or 1 for arrival in arrivals))
        joined = [
            _seat(table, character, arrival)
            for arrival in arrivals
            for character in _bodies(table, arrival)
        ]
        _welcome(table, joined)
    return joined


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
    """NPCs made on the spot, who belong to this encounter and stay off the roster."""
    with sit(viewer, encounter, KIND, token) as table:
        _check_room(table, count)
        alone = count == 1 and all(str(each) != name for each in table.everyone)
        joined = []
        for each in [name] if alone else _numbered(table, name, count):
            thug = create_character(table.campaign, each, traits, is_npc=True, temporary=True)
            for item in items:
                add_holding(thug, item, equipped=True)
            joined.append(_seat(table, thug, Arrival(thug, side, hidden=hidden)))
        _welcome(table, joined)
    return joined


def leave(viewer: Viewer, encounter: Encounter, combatant_id: int, token: str = "") -> None:
    with sit(viewer, encounter, KIND, token) as table:
        combatant = table.find(combatant_id)
        was_up = combatant.turn == Turn.UP
        table.set(combatant, presence=Presence.LEFT, turn=Turn.DONE)
        table.tell(f"{combatant} leaves.", combatant)
        if was_up:
            rounds.advance(table)


def _check_room(table: Sitting, coming: int) -> None:
    if len(table.combatants) + coming > MOST_COMBATANTS:
        raise Refused(f"An encounter holds at most {MOST_COMBATANTS} combatants.")


def _bodies(table: Sitting, arrival: Arrival) -> list[Character]:
    original = arrival.character
    if not arrival.copies:
        return [original]
    # A revealed copy would be on the players' list of characters before they had met it.
    return [
        copy_character(original, name, temporary=True, is_npc=True, revealed=False)
        for name in _numbered(table, original.name, arrival.copies)
    ]


def _numbered(table: Sitting, name: str, count: int) -> list[str]:
    stem = name[: NAME_LENGTH - 5]
    pattern = re.compile(re.escape(stem) + r" (\d{1,4})")
    names = (str(each) for each in table.everyone if each.presence != Presence.ABSENT)
    last = max((int(found[1]) for each in names if (found := pattern.fullmatch(each))), default=0)
    return [f"{stem} {last + number}" for number in range(1, count + 1)]


def _seat(table: Sitting, character: Character, arrival: Arrival) -> Combatant:
    if table.playing(character.pk):
        raise Refused(f"{character} is already in this encounter.")
    combatant = next((c for c in table.everyone if c.character_id == character.pk), None)
    if combatant is None:
        combatant = table.encounter.combatants.create(character=character)
        table.everyone.append(combatant)
    # A gap in the line would show players where someone is hiding.
    taken = {square(each) for each in table.combatants if arrival.hidden or not each.hidden}
    x, y = free_square(table.encounter, arrival.side, taken)
    table.set(combatant, presence=Presence.PRESENT, turn=Turn.WAITING)
    table.set(combatant, side=arrival.side, hidden=arrival.hidden, x=x, y=y)
    return combatant


def _welcome(table: Sitting, joined: Sequence[Combatant]) -> None:
    def sentence(who: Sequence[Combatant]) -> str:
        names = get_text_list([str(each) for each in who], "and")
        return names and f"{names} {'joins' if len(who) == 1 else 'join'}."

    table.tell(sentence(joined), public=sentence([each for each in joined if not each.hidden]))
    rounds.deal_in(table, joined)
