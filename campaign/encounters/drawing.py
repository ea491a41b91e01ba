"""The map as one seat may see it, measured in squares."""

import math
import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.actions.scenes import Scene
from campaign.actions.stores import square_of
from campaign.encounters.forms.drawing import GRADES
from campaign.encounters.shapes import area_path, blocks_path, lines_path
from campaign.images.placing import PlacedImage
from rules.blasts import explosive
from rules.fight.ground import Grid, Place
from rules.fight.layout import Door, Layout
from rules.fight.state import FightState, FightStatus, Stack
from rules.fight.view.blasts import blast_area
from rules.fight.view.seat import Seat
from rules.fight.view.tokens import TokenView, tokens_view

MAX_CACHED_LAYOUTS = 16
MAX_NAME_LENGTH = 9
"""As much as fits across a square."""
OBSTACLE_INSET = 0.1
BADLY_HURT = 0.5


class Point(NamedTuple):
    x: float
    y: float


class Token(NamedTuple):
    pk: int
    """Of the `Combatant` row, which URLs name."""
    character: int
    name: str
    short_name: str
    initials: str
    portrait: str
    side: int
    x: int
    y: int
    transform: str
    css: str
    can_move: bool
    health: int | None
    """As a percentage."""
    word: str
    conditions: tuple[str, ...]


class Thing(NamedTuple):
    id: int
    name: str
    at: Point
    blast: str
    """If its fuse is burning, the path round the squares that it will reach."""


class DrawnDoor(NamedTuple):
    transform: str
    """It puts the hinge at (0, 0), and the door along the x axis."""
    length: str
    is_open: bool
    column: int
    row: int


class Obstacles(NamedTuple):
    grade: int
    label: str
    path: str


class Floor(NamedTuple):
    walls: str
    doors: list[DrawnDoor]
    obstacles: list[Obstacles]


class Drawing(NamedTuple):
    columns: int
    rows: int
    scale: str
    plan: PlacedImage | None
    floor: Floor
    tokens: list[Token]
    things: list[Thing]
    has_begun: bool


def grid_of(state: FightState) -> Grid | None:
    """The map, if there is one to draw."""
    grid = state.ground
    is_drawn = isinstance(grid, Grid) and grid.in_use and state.status is not FightStatus.ENDED
    return grid if isinstance(grid, Grid) and is_drawn else None


def draw(scene: Scene, seat: Seat) -> Drawing | None:
    state = scene.state
    if (grid := grid_of(state)) is None:
        return None
    seen, spots = tokens_view(state, seat), token_spots(state, seat)
    return Drawing(
        columns=grid.columns,
        rows=grid.rows,
        scale=f"{grid.scale} {state.system.unit}",
        plan=scene.floor_plan,
        floor=_floor(grid.layout),
        tokens=sorted(_token(scene, each, spots[each.id]) for each in seen),
        things=[
            _thing(state, thing.stack, grid.nearest(thing.place))
            for thing in state.lying
            if thing.place is not None and seat.sees_thing(state, thing)
        ],
        has_begun=bool(state.round),
    )


def _thing(state: FightState, stack: Stack, place: Place) -> Thing:
    reached = blast_area(state, stack.gear, place) if stack.fuse and explosive(stack.gear) else ()
    return Thing(stack.id, stack.gear.name, middle(place), area_path(map(square_of, reached)))


def initials(name: str) -> str:
    """Enough of a name for a token: `Thug 12` is T12, `Mara Voss` MV and `Ana` An."""
    words: list[str] = re.findall(r"\w+", name) or [name or "?"]
    first, *others = words
    if not others:
        return first[:2]
    return first[0] + (others[-1][:2] if others[-1].isdigit() else others[-1][0])


def short_name(name: str) -> str:
    """Of a long name, one word that is longer than `The` or `Mrs`, and the number of a copy."""
    if len(name) <= MAX_NAME_LENGTH:
        return name
    words = name.split() or [name]
    number = f" {words[-1][-3:]}" if words[-1].isdigit() else ""
    word = next((each for each in words if len(each) > len("The")), words[0])
    return Truncator(word).chars(MAX_NAME_LENGTH - len(number)) + number


def middle(place: Place) -> Point:
    return Point(place.real + 0.5, place.imag + 0.5)


def token_spots(state: FightState, seat: Seat) -> dict[int, str]:
    """Each token's CSS transform. Those that share a square are smaller, and stand round it."""
    crowds, spots = defaultdict(list), {}
    for each in state.present:
        if seat.sees(state, each):
            crowds[each.place].append(each.id)
    for place, crowd in crowds.items():
        away, size = (0.3, 0.65) if len(crowd) > 1 else (0, 1)
        for index, character in enumerate(crowd):
            angle, (x, y) = math.tau * (index / len(crowd) + 1 / 8), middle(place)
            x, y = x + away * math.cos(angle), y + away * math.sin(angle)
            spots[character] = f"translate({x:.2f}px, {y:.2f}px) scale({size / 100:g})"
    return spots


def _token(scene: Scene, seen: TokenView, transform: str) -> Token:
    states = {
        "up": seen.up,
        "down": seen.down,
        "unseen": seen.hidden,
        "hurt": seen.hurt,
        "badly": seen.health is not None and seen.health <= BADLY_HURT,
    }
    x, y = square_of(seen.place)
    return Token(
        pk=scene.combatant_ids[seen.id],
        character=seen.id,
        name=seen.name,
        short_name=short_name(seen.name),
        initials=initials(seen.name),
        portrait=scene.portraits.get(seen.id, ""),
        side=seen.side,
        x=x,
        y=y,
        transform=transform,
        css=" ".join(name for name, on in states.items() if on),
        can_move=seen.can_move,
        health=None if seen.health is None else round(100 * seen.health),
        word=seen.word,
        conditions=seen.conditions,
    )


@lru_cache(MAX_CACHED_LAYOUTS)
def _floor(layout: Layout) -> Floor:
    graded = {grade: [o for o in layout.obstacles if o.grade == grade] for grade in GRADES}
    return Floor(
        walls=lines_path(layout.walls),
        doors=[_door(each) for each in layout.doors],
        obstacles=[
            Obstacles(grade, GRADES[grade], blocks_path(blocks, OBSTACLE_INSET))
            for grade, blocks in graded.items()
            if blocks
        ],
    )


def _door(door: Door) -> DrawnDoor:
    angle = math.degrees(math.atan2(door.y2 - door.y1, door.x2 - door.x1))
    return DrawnDoor(
        transform=f"translate({door.x1:g} {door.y1:g}) rotate({angle:g})",
        length=f"{door.wall.length:g}",
        is_open=door.is_open,
        column=math.floor((door.x1 + door.x2) / 2) + 1,
        row=math.floor((door.y1 + door.y2) / 2) + 1,
    )
