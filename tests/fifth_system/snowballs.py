"""A whole game in one file. docs/new-system.md walks through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Annotated, Any, ClassVar

from rules.actions import Action, Attempt, Plan, Ring, reasons
from rules.asks import Modifier, Piece
from rules.contest import Contest
from rules.dice import Dice, NextFace, Roll, counted, pool_of, term
from rules.effects import AddMark, Damage, Lands, Role
from rules.fields import Dots, Flag, Number, Whole, options
from rules.figures import Derived, Figure, TraitGroup
from rules.gear import Gear, ItemKind, Stats, starter
from rules.health import HealthTrack, Meter, Standing, Status
from rules.system import RuleSystem
from rules.turns import ACTED, ByInitiative, Initiative

TRAITS = (Dots("Arm", 0, 5, key="arm", default=2), Dots("Coat", 0, 5, key="coat", default=1))


@dataclass(frozen=True, kw_only=True)
class Snowball(Stats):
    slush: Annotated[int, Whole("Slush", 0, 3)] = 0


@dataclass(frozen=True, kw_only=True)
class Lob:
    distance: Annotated[float, Number("Distance", 0, 100)] = 1
    downhill: Annotated[bool, Flag("Downhill (+1)")] = False


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    hits_on: Annotated[int, Whole("A die hits on", 2, 10)] = 6


@dataclass(frozen=True)
class Handful(Dice):
    fumble_name: ClassVar[str] = "slip"
    count: int
    hits_on: int

    def odds(self) -> Sequence[tuple[int, float]]:
        p, n = (11 - self.hits_on) / 10, self.count
        return [(hits, comb(n, hits) * p**hits * (1 - p) ** (n - hits)) for hits in range(n + 1)]

    def throw(self, next_face: NextFace) -> tuple[int, tuple[Piece, ...]]:
        faces = [next_face(False) for _ in range(self.count)]
        pieces = (Piece(str(f), "success" if f >= self.hits_on else "plain") for f in faces)
        return sum(face >= self.hits_on for face in faces), tuple(pieces)

    def describe(self) -> str:
        return counted(self.count, "die", "dice")


def warmth(figure: Figure) -> int:
    return 3 + figure.rating("coat")


class Chill(HealthTrack):
    kinds = options(chill="Chill")

    def status(self, figure: Figure) -> Status:
        if figure.wounds[0] >= warmth(figure):
            return Status(Standing.OUT, "Gone indoors")
        return Status(Standing.UP, "Shivering" if figure.wounds[0] else "Warm")

    def harm(self, figure: Figure, damage: Damage, house: Any) -> Figure:
        return figure._replace(wounds=(min(warmth(figure), figure.wounds[0] + damage.points),))

    def holds(self, figure: Figure) -> bool:
        return figure.wounds[0] <= warmth(figure)

    def meters(self, figure: Figure) -> tuple[Meter, ...]:
        return (Meter("chill", "Warmth", warmth(figure) - figure.wounds[0], warmth(figure)),)


class Scramble(ByInitiative):
    def initiative(self, figure: Figure, readied: Gear | None, house: HouseRules) -> Initiative:
        return Initiative(Roll(Role.ACTOR, "Initiative", Handful(5, house.hits_on)))


def lob(attempt: Attempt[Lob, HouseRules]) -> Plan:
    arm = attempt.actor.rating("arm")
    pool = pool_of(
        Modifier("Arm", arm),
        term("Slush", attempt.stats(Snowball).slush),
        term("Downhill", attempt.situation.downhill * 1),
    )
    roll = Roll(Role.ACTOR, "a lob", Handful(pool.total, attempt.house.hits_on), sums=(pool,))
    return Plan(
        (Contest(roll, damage_kind="chill", on_success=(Lands(),), on_failure=(Lands(),)),),
        costs=(AddMark(Role.ACTOR, ACTED),),
        refusals=reasons(attempt.situation.distance > 5 * arm and "That is too far to lob."),
        rings=(Ring("In reach", 5 * arm),),
    )


SNOWBALLS = RuleSystem(
    key="snowballs",
    name="Snowball Fight",
    summary="Each die that hits is a point of Chill.",
    unit="m",
    trait_groups=(TraitGroup("traits", "Traits", "Body", TRAITS),),
    quick_traits=("arm", "coat"),
    derived=lambda figure: (Derived("warmth", "Warmth", warmth(figure)),),
    health=Chill(),
    turns=Scramble(),
    item_kinds=(ItemKind("snowball", "Snowball", Snowball, quick=("slush",)),),
    catalogue=(starter("snowball", "Powder puff"), starter("snowball", "Slushball", slush=2)),
    actions=(Action("lob", "Lob", Lob, lob, ("snowball",), targets=1, attack=True),),
    house_rules=HouseRules,
)
