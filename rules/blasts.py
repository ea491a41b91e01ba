"""Throwing at a place, and things that burst: what the games share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Annotated, Any

from rules.actions import Action, Attempt, Fact, Plan, reasons
from rules.chain import Chain, Names, Outcome, Stage
from rules.dice import FUMBLE, Roll
from rules.effects import Damage, Lands
from rules.fields import Field, Flag, Number, Text, Whole
from rules.gear import Gear, Stats, listed
from rules.powers.damage import Hit, hit_with

BLAST = "blast"
THROW_AT = "throw_at"
BEYOND = "beyond"
"""The outcome for someone whom a blast does not reach."""
AT_THEIR_FEET = "{target}'s feet"
SQUARE = ("column", "row")
"""The options that name a square, counted from 1 at the top left."""
MAX_SQUARES = 1000
SHORTFALL = 0.25
"""The share of its distance by which a failed throw falls short."""

FromTheCentre = Annotated[float, Number("Distance from the blast", 0, 100_000)]
Planner = Callable[[Attempt[Any, Any]], Plan]


@dataclass(frozen=True, kw_only=True)
class Explosive(Stats):
    """The figures of anything that may burst where it lands."""

    blast: Annotated[
        float, Number("Blast radius", 0, 1000, help="0: it does not explode.", rare=True)
    ] = 0
    fuse: Annotated[
        bool, Flag("Fuse", help="It bursts at the start of the thrower's next turn.", rare=True)
    ] = False

    def bursting(self) -> str:
        return listed(f"blast {self.blast:g}", self.fuse and "fuse") if self.blast else ""


def explosive(gear: Gear | None) -> Explosive | None:
    stats = gear and gear.stats
    return stats if isinstance(stats, Explosive) and stats.blast else None


def blast_hit(stats: Stats, kind: str) -> Hit:
    """It counts as a weapon, but not as a firearm."""
    hit = hit_with(stats, kind, BLAST)
    return hit._replace(sources=hit.sources | {BLAST})


def blast_plan(chain: Chain[Any], radius: float, reach: float) -> Plan:
    """`reach` is how far out it does any harm."""
    refusals = reasons(not radius and "This does not explode: it has no blast radius.")
    return Plan((chain,), refusals=refusals, facts=(Fact("reach", reach, f"Reaches {reach:g}"),))


def tell_blast(
    outcome: Outcome, names: Names, amount: Callable[[str, int], str] = "{1} {0}".format
) -> str:
    """`amount` words a kind of damage and its points."""
    if outcome.key == BEYOND:
        return f"{names.target} is beyond the blast."
    if harm := listed(*(amount(e.kind, e.points) for e in outcome.effects if type(e) is Damage)):
        return f"{names.target} takes {harm}."
    return f"{names.target} is unhurt."


def blast_action(situation: type, plan: Planner, idle_stats: tuple[Field, ...] = ()) -> Action:
    """What one victim takes. In a fight nobody takes this action: a burst plans it for each."""
    return Action(
        BLAST,
        "Blast",
        situation,
        plan,
        ("weapon",),
        targets=1,
        reports=("success", "damage"),
        success_label="Within its reach",
        idle_stats=idle_stats,
        suits=lambda gear: False,
    )


_AIMED = (THROW_AT, "relocate")


@dataclass(frozen=True, kw_only=True)
class AtAPlace:
    """Where a throw is aimed, if not at where someone stands."""

    column: Annotated[
        int | None, Whole("Column", 1, MAX_SQUARES, help="From the left.", only=_AIMED)
    ] = None
    row: Annotated[int | None, Whole("Row", 1, MAX_SQUARES, help="From the top.", only=_AIMED)] = (
        None
    )
    thing: Annotated[
        str, Text("What is there", 60, help="Such as the lamp.", only=_AIMED, one_off=True)
    ] = ""


@dataclass(frozen=True)
class Toss(Chain[int]):
    """A throw at a place. It has no Defense, no catch and no damage."""

    roll: Roll
    distance: float
    aimed_at: str = field(compare=False)
    """With `{target}` for the name of whoever stands there."""

    @classmethod
    def of(cls, roll: Roll, attempt: Attempt[Any, Any]) -> "Toss":
        situation = attempt.situation
        thing = situation.thing if isinstance(situation, AtAPlace) else ""
        usual = AT_THEIR_FEET if attempt.targets else "a spot"
        return cls(roll, situation.distance, thing or usual)

    def start(self) -> int:
        return 0

    def stages(self) -> Sequence[Stage[int]]:
        return (Stage(lambda _: self.roll, lambda _, rolled: min(rolled, 1)),)

    def finish(self, state: int) -> Outcome:
        if state == FUMBLE:
            return Outcome("fumble", fumble=True, effects=(Lands(inf, at_a_place=True),))
        if state:
            return Outcome("on_target", True, effects=(Lands(at_a_place=True),))
        return Outcome("short", effects=(Lands(SHORTFALL * self.distance, at_a_place=True),))

    def tell(self, outcome: Outcome, names: Names) -> str:
        where = self.aimed_at.replace("{target}", names.target)
        opening = f"{names.actor} throws {names.item} at {where}"
        if outcome.fumble:
            return f"{opening}, and it lands at their own feet: a {self.roll.dice.fumble_name}!"
        return f"{opening}, and it {'flies true' if outcome.success else 'falls short'}."


def throw_at_action(situation: type, plan: Planner, without: tuple[str, ...] = ()) -> Action:
    return Action(
        THROW_AT,
        "Throw at a spot",
        situation,
        plan,
        ("weapon",),
        targets=1,
        target_optional=True,
        reports=("success", "fumble"),
        success_label="On target",
        like="throw",
        without=without,
    )
