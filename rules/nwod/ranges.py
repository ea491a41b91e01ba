"""How far things reach, and what distance costs."""

from typing import NamedTuple

from rules.actions import Fact, Ring, reasons
from rules.asks import Modifier
from rules.figures import Figure
from rules.pool.items import Weapon

ARMS_LENGTH = 2
"""Yards within which blows land, and within which Defense applies to shots."""
PENALTIES = {"Short": 0, "Medium": -2, "Long": -4}


class Reach(NamedTuple):
    rings: tuple[Ring, ...]
    penalty: Modifier | None = None
    chance_die: bool = False
    refusals: tuple[str, ...] = ()
    facts: tuple[Fact, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        past_long = self.chance_die and not self.refusals
        return reasons(past_long and "Past long range it is a chance die, whatever the pool.")


def in_close(distance: float) -> Reach:
    too_far = distance > ARMS_LENGTH and f"Too far: a blow reaches {ARMS_LENGTH} yards."
    return Reach((Ring("Reach", ARMS_LENGTH),), refusals=reasons(too_far))


def at_range(ranges: tuple[int, int, int], distance: float) -> Reach:
    furthest = 2 * ranges[-1]
    rings = (*map(Ring, PENALTIES, ranges), Ring("Chance die", furthest))
    for name, limit in zip(PENALTIES, ranges, strict=True):
        if distance <= limit:
            penalty = Modifier(f"{name} range", PENALTIES[name]) if PENALTIES[name] else None
            return Reach(rings, penalty)
    too_far = distance > furthest and f"Out of range: this reaches {furthest} yards at most."
    return Reach(rings, chance_die=True, refusals=reasons(too_far))


def thrown(thrower: Figure, weapon: Weapon, distance: float) -> Reach:
    strength = thrower.rating("strength")
    short = max(
        0, strength + thrower.rating("dexterity") + thrower.rating("athletics") - weapon.size
    )
    if weapon.aerodynamic:
        short *= 2
    ranges = (short, 2 * short, 4 * short)
    reach = at_range(ranges, distance)
    if weapon.size >= strength:
        too_big = f"Too big to throw: Size {weapon.size} needs Strength {weapon.size + 1}."
        return reach._replace(refusals=(too_big,))
    text = "Ranges {}/{}/{} yd".format(*ranges)
    return reach._replace(facts=(Fact("ranges", ranges, text),))
