"""The options that this edition adds."""

from dataclasses import dataclass
from typing import Annotated

from rules.asks import Modifier
from rules.dice import term
from rules.fields import Choice, Flag, Option, Whole, options
from rules.pool import situation as pool

AIRBORNE = ("throw", "pass")
WEATHER = tuple(map(Option, range(4), ("Fine", "Poor (−1)", "Bad (−2)", "Foul (−3)")))
AWARENESS = pool.AWARENESS + options(may_notice="Unaware, but may notice")
RESPONSES = pool.RESPONSES + options(catch="Catch it")


@dataclass(frozen=True, kw_only=True)
class Passing(pool.Effort):
    slippery: Annotated[bool, Flag("Slippery (−1)", only=AIRBORNE, rare=True)] = False
    wind: Annotated[bool, Flag("Strong wind (−2)", only=AIRBORNE, rare=True)] = False
    weather: Annotated[int, Choice("Weather", WEATHER, only=AIRBORNE, rare=True)] = 0
    catch_modifier: Annotated[
        int, Whole("Extra dice to catch", -50, 50, only=(*AIRBORNE, "shoot"), rare=True)
    ] = 0

    @property
    def elements(self) -> tuple[Modifier | None, ...]:
        return (
            term("Slippery", -self.slippery),
            term("Strong wind", -2 * self.wind),
            term("Weather", -self.weather),
        )


@dataclass(frozen=True, kw_only=True)
class Missile(Passing, pool.Attack):
    """A throw or a shot."""

    awareness: Annotated[str, Choice("The target is", AWARENESS, defender=True)] = "aware"
    response: Annotated[str, Choice("The target's answer", RESPONSES, defender=True)] = "defend"
