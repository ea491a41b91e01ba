"""The taps on offer in the action form, as plain values: the same ones are drawn only once."""

from collections.abc import Container, Iterable
from itertools import groupby
from typing import NamedTuple

from campaign.actions.selection import Move, Selection, actors_among
from campaign.characters.models import Character
from campaign.characters.sheets import Carried

MOST_CHIPS = 16


class Person(NamedTuple):
    pk: int
    name: str
    down: bool = False


class Tap(NamedTuple):
    value: str
    label: str
    picked: bool


class Tool(NamedTuple):
    pk: int
    name: str
    quantity: int
    rounds: int | None
    capacity: int | None
    moves: list[Tap]


class Moves(NamedTuple):
    tools: list[Tool]
    everyday: list[Tap]
    rare: list[Tap]
    improvised: list[Tap]

    @property
    def unfolded(self) -> bool:
        return any(tap.picked for tap in self.rare + self.improvised)


class Aiming(NamedTuple):
    others: list[Person]
    targets: list[Person]
    partner: Person | None
    most: int
    optional: bool
    takes_partner: bool

    @property
    def crowded(self) -> bool:
        return len(self.others) > MOST_CHIPS


class Picks(NamedTuple):
    actor: Person
    actors: list[Person]
    moves: Moves
    aiming: Aiming


def picks_for(selection: Selection) -> Picks:
    action, partner, fallen = selection.action, selection.partner, selection.fallen
    return Picks(
        actor=_person(selection.actor.character),
        actors=_people(actors_among(selection.scene, selection.cast)),
        moves=_moves(selection),
        aiming=Aiming(
            _people(selection.others, fallen),
            _people(selection.targets, fallen),
            _person(partner, fallen) if partner else None,
            action.targets,
            action.target_optional,
            bool(action.partner),
        ),
    )


def _person(character: Character, fallen: Container[int] = ()) -> Person:
    return Person(character.pk, character.name, character.pk in fallen)


def _people(characters: Iterable[Character], fallen: Container[int] = ()) -> list[Person]:
    return [_person(each, fallen) for each in characters]


def _moves(selection: Selection) -> Moves:
    def taps(moves: Iterable[Move]) -> list[Tap]:
        return [Tap(move.value, move.action.label, move is selection.move) for move in moves]

    def everyday(move: Move) -> bool:
        return bool(move.action.targets or move.action.is_plain_roll)

    by_tool = groupby(selection.moves, lambda move: move.carried)
    bare = [move for move in selection.moves if not (move.carried or move.improvised)]
    return Moves(
        tools=[_tool(carried, taps(moves)) for carried, moves in by_tool if carried],
        everyday=taps(filter(everyday, bare)),
        rare=taps(move for move in bare if not everyday(move)),
        improvised=taps(move for move in selection.moves if move.improvised),
    )


def _tool(carried: Carried, moves: list[Tap]) -> Tool:
    holding, gear = carried
    return Tool(holding.pk, gear.name, holding.quantity, gear.rounds, gear.stats.capacity, moves)
