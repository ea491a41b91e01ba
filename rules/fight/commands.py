"""What someone can ask for in a fight. People are named by their combatant's id."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from rules.asks import Reply
from rules.fight.ground import Grid, Ground, Place
from rules.fight.runs import ActionRun
from rules.fight.state import Combatant
from rules.figures import Rated
from rules.gear import Gear
from rules.powers.definitions import Condition
from rules.rolls.extended import Extended

Points = Mapping[str, int]
"""Damage, by its kind."""


class Command:
    gm_only: ClassVar[bool] = False


class GMCommand(Command):
    gm_only = True


# Actions


@dataclass(frozen=True)
class TakeAction(Command):
    actor: int
    action: str
    targets: tuple[int, ...] = ()
    stack: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """Any that are left out come from the fight, such as the distance, or have their default."""
    partner: int | None = None
    improvised: Gear | None = None
    traits: tuple[Rated, ...] = ()
    opposing: tuple[Rated, ...] = ()
    hidden: bool = False
    real_dice: bool = False
    for_its_player: bool = False
    """A GM asks for the roll, and the actor's player makes it."""
    overrule: bool = False
    helping: tuple[tuple[Rated, ...], ...] = ()
    """In teamwork, whose targets are the helpers: the traits that each of them rolls."""
    extended: Extended | None = None
    """The extended action that it begins or goes on with."""
    limit_by_rules: bool = False
    """A new extended action that names no limit gets the rules'."""
    close_in: bool = False
    """First move, or Charge, to the nearest square from which the attack reaches."""
    powers: tuple[str, ...] = ()
    """The keys of the powers that are paid for along with it."""
    granted: str = ""
    """The name of the attack, granted by a power, that it is made with."""


@dataclass(frozen=True)
class GiveAnswer(Command):
    run: int
    step: int
    """How many questions were answered before this one."""
    reply: Reply | None = None
    """`None` leaves it to chance."""
    real_dice: bool = False


@dataclass(frozen=True)
class AnswerAsHelper(Command):
    run: int
    helper: int
    """Their place among the action's helpers."""
    pick: str
    real_dice: bool = False


@dataclass(frozen=True)
class Confirm(GMCommand):
    run: int
    adjusted: Sequence[Points] = ()
    """The damage to each target, if the GM changed it."""


@dataclass(frozen=True)
class Cancel(Command):
    run: int


@dataclass(frozen=True)
class Correct(GMCommand):
    """Play an action again with other options. Undo it first, if it has taken effect."""

    earlier: ActionRun
    options: Mapping[str, Any]


@dataclass(frozen=True)
class RollOwed(Command):
    who: int


@dataclass(frozen=True)
class Review(Command):
    """Look over the waiting actions, after a sheet has changed outside the fight."""


# Turns


@dataclass(frozen=True)
class Begin(GMCommand):
    """Roll or deal for this round, starting the fight if need be."""

    typed: Mapping[int, Reply] = field(default_factory=dict)
    surprised: Collection[int] | None = None


@dataclass(frozen=True)
class EndTurn(Command):
    pass


@dataclass(frozen=True)
class TurnUp(GMCommand):
    """Show the next phase's shared cards, and settle the bets on them."""

    typed: Reply | None = None


@dataclass(frozen=True)
class Delay(Command):
    who: int


@dataclass(frozen=True)
class StepIn(Command):
    who: int


@dataclass(frozen=True)
class Pause(GMCommand):
    paused: bool = True


@dataclass(frozen=True)
class End(GMCommand):
    pass


# People and places


@dataclass(frozen=True)
class Join(GMCommand):
    newcomers: Sequence[Combatant]
    places: Sequence[Place | None] = ()
    """Where each starts. One who has no place gathers with their side."""


@dataclass(frozen=True)
class Leave(GMCommand):
    who: int


@dataclass(frozen=True)
class Move(Command):
    who: int
    to: Place
    runs: bool = False
    """It takes their action."""


@dataclass(frozen=True)
class StandUp(Command):
    who: int


@dataclass(frozen=True)
class PickUp(Command):
    who: int
    stack: int


@dataclass(frozen=True)
class Configure(GMCommand):
    """A map keeps its walls, doors and obstacles, unless `ground` brings its own."""

    name: str
    ground: Ground


@dataclass(frozen=True)
class SetMap(GMCommand):
    """Replace the map: its size, and its walls, doors and obstacles."""

    grid: Grid


@dataclass(frozen=True)
class SetDoor(Command):
    door: int
    """Its index in the layout."""
    is_open: bool
    who: int | None = None
    """Who works it. A GM need name nobody, and a player's nearest character is presumed."""


@dataclass(frozen=True)
class ChangeWounds(GMCommand):
    who: int
    points: Points
    heal: bool = False
    reason: str = ""
    source: str = ""
    """What deals it, such as `fire`. With a source, the victim's powers bear on the damage."""


@dataclass(frozen=True)
class SetPool(Command):
    """A player can only lower one."""

    who: int
    pool: str
    left: int


@dataclass(frozen=True)
class SetSurroundings(GMCommand):
    """Replace the conditions that everyone in the encounter is under."""

    conditions: Sequence[Condition]


@dataclass(frozen=True)
class CatchInBlast(GMCommand):
    """With no map, have a blast reach someone else, who gets their own roll."""

    who: int
    gear: Gear
    distance: float


@dataclass(frozen=True)
class Overrule(GMCommand):
    wanted: Combatant
    """The combatant as the GM wants them."""
