"""Blood, Sweat and Tears, and levels of Injury."""

import re
from dataclasses import dataclass
from typing import Any

from rules.effects import Damage, Role
from rules.fields import Text, options
from rules.figures import Figure, once_per_figure
from rules.health import HealthTrack, Meter, Standing, Status

POOLS = {"B": "blood", "S": "sweat", "T": "tears"}
MAX_INJURY = 5
CONDITIONS = options(unconscious="Unconscious")
POINTS = re.compile(r"([0-9]{1,3}) *(BLOOD|SWEAT|TEARS?|B|S|T)[ ,+]*")


@dataclass(frozen=True, slots=True)
class Injury(Damage):
    """Levels rather than points, so totals of damage leave it out."""


INJURED = Injury(Role.TARGET, "injury", 1)


@dataclass(frozen=True)
class Harm(Text):
    """Fixed damage, written as the game writes it: `2B 3T`."""

    def _clean(self, value: object) -> str:
        said = super()._clean(value).upper()
        if said not in ("NONE", "-", "0") and POINTS.sub("", said):
            raise self.error("must be points of Blood, Sweat and Tears, such as 2B 3T")
        points = {pool[0]: int(number) for number, pool in POINTS.findall(said)}
        if len(points) < len(POINTS.findall(said)):
            raise self.error("must name each pool only once")
        return " ".join(f"{points[pool]}{pool}" for pool in POOLS if points.get(pool))


def damage(who: Role, harm: str) -> tuple[Damage, ...]:
    """The effects of a clean `Harm`."""
    return tuple(Damage(who, POOLS[each[-1]], int(each[:-1])) for each in harm.split())


def in_words(hurts: tuple[Damage, ...]) -> str:
    *first, last = [TRACK.amount(hurt.kind, hurt.points) for hurt in hurts] or ["no damage"]
    return f"{', '.join(first)} and {last}" if first else last


def _full(figure: Figure) -> list[int]:
    return [figure.rating(pool) or 1 for pool in POOLS.values()]


def _lowest_share(figure: Figure) -> float:
    pools = zip(_full(figure), figure.wounds, strict=False)
    return min([(most - lost) / most for most, lost in pools])


@once_per_figure
def _status(figure: Figure) -> Status:
    lowest = _lowest_share(figure)
    if lowest <= -1:
        return Status(Standing.DEAD, "Dead")
    if lowest <= 0 or "unconscious" in figure.conditions:
        return Status(Standing.OUT, "Unconscious")
    if lowest <= 0.5:
        return Status(Standing.UP, "Badly hurt")
    return Status(Standing.UP, "Hurt" if any(figure.wounds) else "Unhurt")


class Pools(HealthTrack):
    kinds = options(blood="Blood", sweat="Sweat", tears="Tears", injury="Injury")
    eases_attacks = False
    separate_pools = True

    def meters(self, figure: Figure) -> tuple[Meter, ...]:
        injury = Meter("injury", "Injury", figure.wounds[self.index("injury")], MAX_INJURY)
        return (*self._pools(figure), injury)

    def share_left(self, figure: Figure) -> float:
        """Injury counts upwards, and is no pool."""
        return max(0, _lowest_share(figure))

    def status(self, figure: Figure) -> Status:
        return _status(figure)

    def amount(self, kind: str, points: int) -> str:
        return f"{points} {dict(self.kinds)[kind]}"

    def harm(self, figure: Figure, damage: Damage, house: Any) -> Figure:
        wounds, at = list(figure.wounds), self.index(damage.kind)
        wounds[at] = max(wounds[at], min(wounds[at] + damage.points, self._room(figure)[at]))
        return figure._replace(wounds=tuple(wounds))

    def impairment(self, figure: Figure) -> object:
        return self.status(figure).standing

    def holds(self, figure: Figure) -> bool:
        return all(n <= most for n, most in zip(figure.wounds, self._room(figure), strict=True))

    def _pools(self, figure: Figure) -> list[Meter]:
        pools = zip(POOLS.values(), _full(figure), figure.wounds, strict=False)
        return [Meter(pool, pool.title(), most - lost, most) for pool, most, lost in pools]

    def _room(self, figure: Figure) -> list[int]:
        return [2 * most for most in _full(figure)] + [MAX_INJURY]


TRACK = Pools()


def unable(figure: Figure, who: str = "Someone") -> str | None:
    return TRACK.unable(figure, f"{who} who is")
