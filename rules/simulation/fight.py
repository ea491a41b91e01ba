"""A fight before it starts: who is in it, with what, and where."""

import cmath
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from rules.cover import Cover
from rules.errors import InputError
from rules.fight.ground import Grid, Ground, OpenGround
from rules.fight.policy import Orders
from rules.fight.runs import ASK
from rules.fight.spending import Spending
from rules.fight.state import Combatant, FightState, FightStatus, Stack, TurnStatus
from rules.fight.tactics import Tactics, is_staked
from rules.figures import Figure, frozen
from rules.gear import Gear
from rules.simulation import powers
from rules.simulation.under_way import Burning, Hold, with_fuses, with_holds
from rules.system import RuleSystem
from rules.turns import ByInitiative, ByPhases

MAX_TURNS = 100
MAX_FIGHTERS = 40
BETWEEN_PLACES = 1000
"""In an order that is already rolled, so that no bonus to initiative changes it."""


class Arm(NamedTuple):
    """One way to attack."""

    action: str
    gear: Gear | None = None
    quantity: int | None = None
    """How many there are to throw; `None` if they never run out."""
    reloads: int | None = None
    """How many times a gun can be reloaded; `None` if there is always more to load."""

    @property
    def runs_out(self) -> bool:
        counted = self.gear is not None and self.gear.rounds is not None
        return bool(self.quantity) or (counted and self.reloads is not None)


class Carried(NamedTuple):
    gear: Gear
    quantity: int = 1
    reloads: int | None = None
    spare: bool = False
    """It is drawn only once their ammunition has run out."""


@dataclass(frozen=True)
class Fighter:
    name: str
    figure: Figure
    arms: tuple[Arm, ...] = ()
    """They use the first until it runs out, and then the next."""
    carried: tuple[Carried, ...] = ()
    """The items from which `arming` picks their arms."""
    place: int | None = None
    """Their place in an order of initiative that is already rolled, lowest first."""
    spot: complex | None = None
    """Where they stand on a map, in the game's unit."""
    cover: Cover = ()
    has_gone: bool = False
    """They have had their go in the round that is under way."""
    unused: tuple[str, ...] = ()
    """What their sheet or description has that the rules were not given."""
    keeps_form: bool = False
    """Their tactics do not shift them out of the form that they start in."""
    key: int | None = None
    """How the fight's holds and fuses name them. Of copies, the first is meant."""

    def enlisted(self, tactics: Tactics, first_stack: int = 0) -> tuple[Combatant, Orders]:
        """As a combatant with no name, side or place, so that copies of one NPC are equal."""
        stacks: list[Stack] = []
        arms = []
        for action, gear, quantity, reloads in self.arms:
            arms.append((action, None if gear is None else first_stack + len(stacks)))
            if gear:
                left = None if tactics.gather else quantity
                stacks.append(Stack(first_stack + len(stacks), gear, left, len(arms) == 1, reloads))
        for gear, quantity, reloads, _ in self.carried:
            if all(gear != arm.gear for arm in self.arms):
                stacks.append(Stack(first_stack + len(stacks), gear, quantity, reloads=reloads))
        combatant = Combatant(0, "", frozen(self.figure), carried=tuple(stacks), cover=self.cover)
        return combatant, Orders(tactics, tuple(arms), frozenset(each.id for each in stacks))


@dataclass(frozen=True)
class Side:
    name: str
    fighters: tuple[Fighter, ...]
    tactics: Tactics = Tactics()  # noqa: RUF009 (it is frozen)


@dataclass(frozen=True)
class Fight:
    system: RuleSystem
    house: Any
    sides: tuple[Side, ...]
    distance: float | None = 1
    """Between the sides at the start; `None` if everyone has a `spot`."""
    grid: Grid | None = None
    """The map that the spots are on. Without one the ground is open."""
    holds: tuple[Hold, ...] = ()
    fuses: tuple[Burning, ...] = ()

    def __post_init__(self) -> None:
        if len(self.sides) < 2 or not all(side.fighters for side in self.sides):
            raise InputError("sides", "must be at least two, each with someone on it")
        if len(self.fighters) > MAX_FIGHTERS:
            raise InputError("sides", f"can hold {MAX_FIGHTERS} fighters in all, and no more")

    @cached_property
    def fighters(self) -> tuple[Fighter, ...]:
        return tuple(fighter for side in self.sides for fighter in side.fighters)

    @cached_property
    def side_of(self) -> tuple[int, ...]:
        """The number of each fighter's side."""
        return tuple(n for n, side in enumerate(self.sides) for _ in side.fighters)

    @cached_property
    def spots(self) -> tuple[complex, ...]:
        """Without a map, the sides stand round a circle, the furthest two `distance` apart."""
        if self.distance is None:
            return tuple(fighter.spot or 0j for fighter in self.fighters)
        count = len(self.sides)
        corners = [cmath.rect(1, cmath.tau * n / count) for n in range(count)]
        scale = self.distance / abs(corners[count // 2] - corners[0])
        return tuple(corners[side] * scale for side in self.side_of)

    @property
    def ground(self) -> Ground:
        return self.grid if self.grid and self.distance is None else OpenGround()

    @cached_property
    def places(self) -> tuple[complex, ...]:
        """The spots as the ground has them: on a grid, in squares."""
        ground = self.ground
        scale = ground.scale if isinstance(ground, Grid) else 1
        return tuple(ground.nearest(spot / scale) for spot in self.spots)

    def nearest_enemy(self, number: int) -> float:
        """How far a fighter starts from anyone on another side."""
        others = zip(self.spots, self.side_of, strict=True)
        gaps = (abs(at - self.spots[number]) for at, side in others if side != self.side_of[number])
        return round(min(gaps), 6)

    def changing(self, change: Callable[[int, Fighter], Iterable[Fighter]]) -> "Fight":
        """With each fighter, known by their number, replaced by any number of others."""
        changed = [(self.side_of[n], tuple(change(n, f))) for n, f in enumerate(self.fighters)]
        sides = (
            replace(side, fighters=tuple(f for own, new in changed if own == n for f in new))
            for n, side in enumerate(self.sides)
        )
        return replace(self, sides=tuple(sides))

    @property
    def is_ordered(self) -> bool:
        return all(fighter.place is not None for fighter in self.fighters)

    @cached_property
    def tactics(self) -> tuple[Tactics, ...]:
        """Each fighter's."""
        return tuple(self.sides[side].tactics for side in self.side_of)

    @property
    def anyone_dodges(self) -> bool:
        return any(side.tactics.dodge != "never" for side in self.sides)

    @cached_property
    def spending(self) -> tuple[Spending, ...]:
        """Each fighter's."""
        return tuple(powers.spending_of(self, number) for number in range(len(self.fighters)))

    @cached_property
    def has_powers(self) -> bool:
        """Whether powers or conditions can do anything here but change the odds."""
        return powers.are_in_play(self)

    def enlisted(self, number: int, first_stack: int = 0) -> tuple[Combatant, Orders]:
        combatant, orders = self.fighters[number].enlisted(self.tactics[number], first_stack)
        return combatant, orders._replace(
            spending=self.spending[number],
            stays=self.has_powers,
            has_free_actions=powers.has_free_actions(combatant.figure),
        )

    @cached_property
    def house_in_play(self) -> Any:
        """The house rules, with enough cards for everyone's hand."""
        turns = self.system.turns
        if not isinstance(turns, ByPhases):
            return self.house
        hands = sum(turns.hand_size(each.figure, self.house) for each in self.fighters)
        return turns.with_cards_for(self.house, hands + sum(each.cards for each in turns.phases))

    @cached_property
    def has_melee(self) -> bool:
        """Whether anyone may attack for a stake."""
        arms = (arm for fighter in self.fighters for arm in fighter.arms)
        return any(is_staked(self.system.action(arm.action)) for arm in arms)

    def _chooses_stakes(self, number: int) -> bool:
        return self.has_melee and self.tactics[number].raises != "never"

    def start(self) -> tuple[FightState, dict[int, Orders]]:
        """The state before any command, and everyone's orders. An id is a fighter's number."""
        ordered = self.is_ordered and isinstance(self.system.turns, ByInitiative)
        combatants, orders, stacks = {}, {}, 0
        for number, fighter in enumerate(self.fighters):
            combatant, orders[number] = self.enlisted(number, stacks)
            stacks += len(combatant.carried)
            combatants[number] = combatant._replace(
                id=number,
                name=fighter.name,
                side=self.side_of[number] + 1,
                place=self.places[number],
                standing_answer=ASK if self._chooses_stakes(number) else combatant.standing_answer,
                initiative=-(fighter.place or 0) * BETWEEN_PLACES if ordered else None,
                turn=TurnStatus.DONE if ordered and fighter.has_gone else TurnStatus.WAITING,
            )
        state = FightState(
            self.system, self.house_in_play, combatants, FightStatus.RUNNING, ground=self.ground
        )
        keys = reversed(list(enumerate(each.key for each in self.fighters)))
        ids = {key: number for number, key in keys if key is not None}
        state = with_holds(state._replace(round=int(ordered), ordered=ordered), self.holds, ids)
        return with_fuses(state, self.fuses, ids, at_spots=self.distance is None), orders
