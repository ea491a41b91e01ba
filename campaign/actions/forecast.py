"""What is shown before the roll: the pools, the ranges and the exact odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, NamedTuple

from rules.actions import Action, Attempt, Plan
from rules.aftermath import takedown
from rules.asks import Ask, Choose
from rules.blasts import BLAST, THROW_AT
from rules.dice import Roll
from rules.effects import Role
from rules.figures import Figure
from rules.odds import Odds, exact_odds
from rules.system import RuleSystem
from rules.turns import ByPhases

MAX_BARS = 12
WORTH_A_BAR = 0.005


class Chance(NamedTuple):
    label: str
    chance: float


class Bar(NamedTuple):
    label: str
    chance: float
    height: int
    """As a percentage of the tallest."""


@dataclass(frozen=True)
class TargetOdds:
    """The odds against one target."""

    name: str
    asks: tuple[Ask, ...]
    headlines: tuple[Chance, ...]
    tiers: tuple[Chance, ...]
    counting: str
    bars: tuple[Bar, ...]
    mean: float

    @property
    def main_ask(self) -> Ask | None:
        return next((ask for ask in self.asks if ask.role is Role.ACTOR), None)


@dataclass(frozen=True)
class Forecast:
    plan: Plan
    unit: str
    distance: float | None
    prospects: tuple[TargetOdds, ...]
    unopposed: bool
    bet_on: str = ""
    """The name of the phase, if it is a bet on one."""

    @property
    def ring(self) -> str:
        """The range that the target is in."""
        if self.distance is None:
            return ""
        return next((ring.label for ring in self.plan.rings if self.distance <= ring.distance), "")

    @property
    def rolls_dice(self) -> bool:
        return any(isinstance(ask, Roll) for each in self.prospects for ask in each.asks)


def forecast(
    system: RuleSystem,
    action: Action,
    attempt: Attempt[Any, Any],
    names: Sequence[str] = (),
    *,
    plan: Plan | None = None,
    unopposed: bool = False,
) -> Forecast:
    """With `unopposed` the targets are stand-ins, so only the actor's side is shown."""
    plan = plan or action.plan(attempt)
    tiers = () if unopposed and action.is_plain_roll else action.tiers
    prospects = []
    for part, chain in enumerate(plan.parts):
        odds = exact_odds(chain)
        headlines = _headlines(action, odds)
        wounds = (action.attack or action.key == BLAST) and "damage" in action.reports
        if wounds and not (unopposed or _is_down(system, attempt.targets[part])):
            down = takedown(system, attempt.targets[part], odds, attempt.house)
            headlines.append(Chance("Takes them down", down))
        counting = next((name for name in ("successes", "damage") if name in action.reports), "")
        spread: list[float] = getattr(odds, counting) if counting else []
        prospects.append(
            TargetOdds(
                names[part] if len(names) > 1 and not action.is_plain_roll else "",
                tuple(_named(ask, action, names) for ask in odds.asks if _shown(ask, unopposed)),
                tuple(headlines),
                tuple(Chance(label, odds.of(key)) for key, label in tiers),
                counting,
                () if action.tiers else _bars(spread),
                sum(count * chance for count, chance in enumerate(spread)),
            )
        )
    distance = _distance(attempt.situation, plan)
    leaves_out = unopposed and action.key != THROW_AT
    return Forecast(
        plan, system.unit, distance, tuple(prospects), leaves_out, _bet_on(system, attempt)
    )


def _bet_on(system: RuleSystem, attempt: Attempt[Any, Any]) -> str:
    phases = system.turns.phases if isinstance(system.turns, ByPhases) else ()
    key = getattr(attempt.situation, "phase", None)
    return next((each.label for each in phases if each.key == key), "")


def _shown(ask: Ask, unopposed: bool) -> bool:
    return not isinstance(ask, Choose) and not (unopposed and ask.role is Role.TARGET)


def _named(ask: Ask, action: Action, names: Sequence[str]) -> Ask:
    """An opponent's or a helper's pool, under their name."""
    if not (action.is_plain_roll and ask.role is Role.TARGET and names):
        return ask
    return replace(ask, label=f"{names[ask.target or 0]} · {ask.label}")


def _is_down(system: RuleSystem, target: Figure) -> bool:
    return system.health.status(target).standing.down


def _distance(situation: object, plan: Plan) -> float | None:
    """How far off the target is. A band that was named counts before any distance."""
    if band := getattr(situation, "band", None):
        return next((r.distance for r in plan.rings if r.label.lower().startswith(band)), None)
    return getattr(situation, "distance", None)


def _headlines(action: Action, odds: Odds) -> list[Chance]:
    headlines = [Chance(action.success_label, odds.success)] if "success" in action.reports else []
    if "fumble" in action.reports and odds.fumble:
        names = (ask.dice.fumble_name for ask in odds.asks if isinstance(ask, Roll))
        headlines.append(Chance(next(names, "fumble").capitalize(), odds.fumble))
    return headlines


def _bars(spread: Sequence[float]) -> tuple[Bar, ...]:
    """A bar for each likely count, or for each run of counts if there are many."""
    likely = [count for count, chance in enumerate(spread) if chance >= WORTH_A_BAR]
    if len(likely) < 2:
        return ()
    first = 0 if likely[-1] < MAX_BARS else likely[0]
    width = ceil((likely[-1] - first + 1) / MAX_BARS)
    starts = range(first, likely[-1] + 1, width)
    groups = [(_span(start, width), sum(spread[start : start + width])) for start in starts]
    if len(spread) > starts[-1] + width:
        groups[-1] = (f"{starts[-1]}+", sum(spread[starts[-1] :]))
    tallest = max(chance for _, chance in groups)
    return tuple(Bar(label, chance, round(100 * chance / tallest)) for label, chance in groups)


def _span(start: int, width: int) -> str:
    return str(start) if width == 1 else f"{start}–{start + width - 1}"
