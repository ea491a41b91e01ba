"""A fight at one moment. Nothing in it is ever changed in place."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from rules.cover import Cover
from rules.fight.ground import NO_MAP, Gap, Ground, Place
from rules.fight.runs import ActionRun
from rules.figures import Figure
from rules.gear import Gear
from rules.system import RuleSystem

SIDE_NAMES = {1: "Party", 2: "Foes", 3: "Third side", 4: "Fourth side"}


class FightStatus(StrEnum):
    OPEN_PLAY = "open_play"
    """Between fights: there are no turns, and no marks are kept."""
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Presence(StrEnum):
    ABSENT = "absent"
    """They never joined, or their joining was undone."""
    PRESENT = "present"
    LEFT = "left"


class TurnStatus(StrEnum):
    """Where a combatant stands in this round."""

    WAITING = "waiting"
    UP = "up"
    DELAYING = "delaying"
    DONE = "done"
    LOST = "lost"


class Nearby(NamedTuple):
    """With no map, where something lies: this far from someone."""

    who: int
    distance: float


class Fuse(NamedTuple):
    """It burns until the next turn of whoever lit it, whoever throws it after that."""

    lit_by: int
    round: int
    near: Nearby | None = None


class Stack(NamedTuple):
    """One or more of the same thing."""

    id: int
    gear: Gear
    quantity: int | None = 1
    """`None` if they never run out."""
    equipped: bool = False
    reloads: int | None = None
    """How many more times it can be reloaded; `None` if nobody counts."""
    fuse: Fuse | None = None


class GroundStack(NamedTuple):
    stack: Stack
    place: Place | None = None
    thrown_by: int | None = None
    """Who threw it, if that makes it a secret, which it is for as long as they are hidden."""


class Combatant(NamedTuple):
    id: int
    name: str
    figure: Figure
    side: int = 1
    carried: tuple[Stack, ...] = ()
    presence: Presence = Presence.PRESENT
    place: Place = 0j
    cover: Cover = ()

    turn: TurnStatus = TurnStatus.WAITING
    initiative: int | None = None
    """Without what powers add for now: see `FightState.score`."""
    tiebreak: int = 0
    roll_off: int = 0
    hand: tuple[str, ...] = ()

    player: int | None = None
    standing_answer: str = ""
    is_npc: bool = False
    is_copy: bool = False
    """They were made for this fight, so it may number them."""
    hidden: bool = False
    """Players do not know that they are here."""
    revealed: bool = False
    """Players may see their statistics."""
    elsewhere: bool = False
    """In open play: they are in a fight, and must act there."""

    holds: int | None = None
    """Whom they have grabbed, for as long as that hold lasts."""
    pinned: bool = False

    @property
    def present(self) -> bool:
        return self.presence is Presence.PRESENT

    @property
    def has_joined(self) -> bool:
        return self.presence is not Presence.ABSENT

    @property
    def is_public(self) -> bool:
        """Whether the whole table may see their dice and wounds."""
        return self.revealed or not self.is_npc

    def stack(self, stack_id: int | None) -> Stack | None:
        return next((each for each in self.carried if each.id == stack_id), None)

    def holding(self, stack: Stack) -> "Combatant":
        """With this stack in place of the one with its id. One with none left is dropped."""
        stacks = (stack if each.id == stack.id else each for each in self.carried)
        return self._replace(carried=tuple(each for each in stacks if each.quantity != 0))


class FightState(NamedTuple):
    system: RuleSystem
    house: Any
    combatants: Mapping[int, Combatant]
    """By id, in order of joining, with those who have left."""
    status: FightStatus = FightStatus.OPEN_PLAY
    name: str = "The fight"

    ground: Ground = NO_MAP
    gaps: Mapping[frozenset[int], Gap] = {}
    """Distances that were typed, by pair. Each holds until either of the two moves."""
    lying: tuple[GroundStack, ...] = ()
    surroundings: frozenset[str] = frozenset()
    """The conditions that everyone here is under. Each figure holds them too."""

    round: int = 0
    ordered: bool = False
    """This round has been rolled or dealt."""
    real_dice: bool = False
    """A new round waits to be typed in."""
    phase: int = 0
    """How many phases have been turned up this round."""
    shared_cards: tuple[str, ...] = ()
    totals_only: bool = False
    """The cards stand in for totals that were typed."""

    waiting: tuple[ActionRun, ...] = ()
    """The actions that have begun and not ended, oldest first."""
    confirm_results: bool = False
    """An action with a target waits for a GM before it takes effect."""
    last_id: int = 0
    """Stacks and actions made here count down from this, clear of any that are stored."""

    @property
    def present(self) -> Iterator[Combatant]:
        here = Presence.PRESENT
        return (each for each in self.combatants.values() if each.presence is here)

    @property
    def in_order(self) -> list[Combatant]:
        """Those present, in the order of their turns."""
        return sorted(self.present, key=self.rank)

    @property
    def up(self) -> Combatant | None:
        return next(iter(self.whose_turn_is(TurnStatus.UP)), None)

    def whose_turn_is(self, status: TurnStatus) -> list[Combatant]:
        """Of those present, in order of joining."""
        return [each for each in self.combatants.values() if each.turn is status and each.present]

    def having(self, *changed: Combatant) -> "FightState":
        combatants = {**self.combatants}
        for each in changed:
            combatants[each.id] = each
        return self._replace(combatants=combatants)

    def run(self, run_id: int) -> ActionRun | None:
        return next((each for each in self.waiting if each.id == run_id), None)

    def gap(self, one: Combatant, other: Combatant) -> Gap:
        """What was typed for this pair, or else what the ground shows."""
        typed = self.gaps.get(frozenset((one.id, other.id))) if self.gaps else None
        return typed or Gap(self.ground.distance(one.place, other.place))

    def in_hand(self, combatant: Combatant) -> Stack | None:
        not_held = ("", *self.system.worn_kinds)
        held = (s for s in combatant.carried if s.equipped and s.gear.kind not in not_held)
        return next(held, None)

    def score(self, combatant: Combatant) -> int | None:
        """Their initiative, with what powers add to it now."""
        rolled = combatant.initiative
        return None if rolled is None else rolled + self.system.turns.haste(combatant.figure)

    def rank(self, combatant: Combatant) -> tuple[int, ...]:
        """The lower goes first."""
        if (score := self.score(combatant)) is None:
            return (2, combatant.side)
        first = self.system.turns.acts_first(combatant.figure)
        return (0 if first else 1, -score, -combatant.tiebreak, -combatant.roll_off)
