"""What a margin comes to."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, floor, inf
from typing import NamedTuple

from rules.chain import Names, Outcome
from rules.dice import counted
from rules.effects import Damage, Effect, Lands, Role
from rules.foregone.health import INJURED, damage, in_words
from rules.foregone.house_rules import HouseRules
from rules.foregone.items import Thing

FEET_IN_A_SQUARE = 3
ROUNDING: dict[str, Callable[[float], int]] = {
    "nearest": lambda squares: floor(squares + 0.5),
    "up": ceil,
    "down": floor,
}


class Tier(NamedTuple):
    key: str
    label: str
    least: float
    """The lowest margin that reaches it."""
    lengths_short: int = 0
    harm: str = ""
    """Which of the object's three damages it deals."""


ATTACK = (
    Tier("short_10", "Far short", -inf, 10, "basic"),
    Tier("short_5", "Short", -4, 5, "standard"),
    Tier("basic", "Basic hit", -1, harm="basic"),
    Tier("standard", "Standard hit", 2, harm="standard"),
    Tier("enhanced", "Enhanced hit", 10, harm="enhanced"),
)
RELOCATE = (
    Tier("short_10", "10 lengths short", -inf, 10),
    Tier("short_5", "5 lengths short", -4, 5),
    Tier("short_2", "2 lengths short", -1, 2),
    Tier("short_1", "1 length short", 0, 1),
    Tier("on_target", "On target", 3),
)


@dataclass(frozen=True)
class Stakes:
    """What each tier of one throw would do, worst first."""

    tiers: tuple[Tier, ...]
    outcomes: tuple[Outcome, ...]
    distance: float = field(compare=False)
    paired: bool = field(compare=False)
    aimed_at: str = field(default="", compare=False)
    """With `{target}` for the name of whoever stands there."""

    def outcome(self, margin: float) -> Outcome:
        return self.outcomes[sum(margin >= tier.least for tier in self.tiers) - 1]

    def tell(self, outcome: Outcome, names: Names) -> str:
        who = f"{names.actor} and {names.partner} throw" if self.paired else f"{names.actor} throws"
        lands = next(effect for effect in outcome.effects if isinstance(effect, Lands))
        if self.tiers == RELOCATE:
            where = "on target" if outcome.success else self._where(lands)
            at = self.aimed_at and f" at {self.aimed_at.replace('{target}', names.target)}"
            return f"{who} {names.item}{at}, and it lands {where}."
        opening = f"{who} {names.item} at {names.target}"
        if not outcome.success:
            hurts = lands.damage or _hurts(outcome)
            whom = {Role.ACTOR: names.actor, Role.TARGET: names.target}
            stray = hurts and f": {in_words(hurts)} to {whom.get(hurts[0].who, 'whoever is there')}"
            return f"{opening}, and it lands {self._where(lands)}{stray or ''}."
        return f"{opening}: {hit_in_words(outcome)}."

    def _where(self, lands: Lands) -> str:
        if not lands.short_by:
            return "a little short, in the right square"
        if lands.short_by >= self.distance:
            return "at their own feet"
        return f"{counted(int(lands.short_by), 'square', 'squares')} short"


def _hurts(outcome: Outcome) -> tuple[Damage, ...]:
    return tuple(effect for effect in outcome.effects if isinstance(effect, Damage))


def hit_in_words(outcome: Outcome) -> str:
    article = "an" if outcome.key == "enhanced" else "a"
    return f"{article} {outcome.key.title()} hit, for {in_words(_hurts(outcome))}"


def as_house_ruled(tiers: tuple[Tier, ...], house: HouseRules) -> tuple[Tier, ...]:
    """The game gives no result for an attack's margins of 0 and +1."""
    if tiers is not ATTACK:
        return tiers
    return tuple(
        t._replace(least=house.throw_standard) if t.key == "standard" else t for t in tiers
    )


def _squares_short(tier: Tier, thing: Thing, house: HouseRules) -> int:
    return ROUNDING[house.shortfall](tier.lengths_short * thing.feet / FEET_IN_A_SQUARE)


def outcome_of(
    tier: Tier, thing: Thing, distance: float, costs: tuple[Effect, ...], house: HouseRules
) -> Outcome:
    if thing.blast:
        squares = _squares_short(tier, thing, house)
        lands = Lands(inf if squares and squares >= distance else squares, at_a_place=True)
        return Outcome(tier.key, not tier.lengths_short, effects=(lands, *costs))
    harm = getattr(thing, tier.harm) if tier.harm else ""
    if not tier.lengths_short:
        injury = (INJURED,) if tier.key == "enhanced" else ()
        return Outcome(
            tier.key, True, effects=(*damage(Role.TARGET, harm), *injury, Lands(), *costs)
        )
    squares = _squares_short(tier, thing, house)
    short_by = min(max(squares, 1 if tier.harm and house.miss_spares_target else 0), distance)
    if distance - short_by < 0.5:
        own = () if house.miss_spares_thrower else damage(Role.ACTOR, harm)
        return Outcome(tier.key, effects=(*own, Lands(short_by), *costs))
    if not short_by:
        return Outcome(tier.key, effects=(*damage(Role.TARGET, harm), Lands(), *costs))
    return Outcome(tier.key, effects=(Lands(short_by, damage(Role.BYSTANDER, harm)), *costs))
