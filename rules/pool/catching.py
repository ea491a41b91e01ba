"""Passing and catching: part of `nwod`, and a house rule in `chronicles`."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import Annotated, NamedTuple

from rules.asks import Ask, Modifier
from rules.chain import Chain, Names, Outcome, Stage
from rules.dice import FUMBLE, Roll, term
from rules.effects import Caught, Damage, Effect, Lands, Offer, Role
from rules.fields import Flag
from rules.figures import Figure
from rules.pool.dice import EXCEPTIONAL
from rules.pool.edition import WILLPOWER_DICE, Edition
from rules.pool.health import wound_penalty
from rules.pool.items import Weapon
from rules.pool.sheet import physical

HEAVY = 4
"""An object of this Size or more is dropped on a dramatic failure, and a smaller one goes wild."""


@dataclass(frozen=True, kw_only=True)
class CatchingRules:
    fumbled_pass_hurts: Annotated[
        bool,
        Flag(
            "A badly fumbled catch hurts",
            help="A receiver who fails dramatically takes the thrower's successes as damage.",
        ),
    ] = True
    sharp_catch_cuts: Annotated[
        bool, Flag("Catching a sharp object cuts the hand", help="It costs 1 lethal.")
    ] = True
    exceptional_catch_is_safe: Annotated[
        bool,
        Flag("An exceptional catch never cuts", help="Five or more successes spare the hand."),
    ] = True

    def unhurt_from(self, weapon: Weapon) -> float:
        """The successes with which this can be caught without a cut."""
        if not (weapon.sharp and self.sharp_catch_cuts):
            return 0
        return EXCEPTIONAL if self.exceptional_catch_is_safe else inf


def catch_terms(catcher: Figure, modifier: int, willpower: bool) -> tuple[Modifier | None, ...]:
    return (
        *physical(catcher, "dexterity", "athletics"),
        wound_penalty(catcher),
        term("Catch modifier", modifier),
        WILLPOWER_DICE if willpower else None,
    )


def mishap(weapon: Weapon) -> tuple[Effect, ...]:
    """What becomes of a throw that fails dramatically."""
    if weapon.size >= HEAVY:
        return Lands(inf), Offer("It may hurt the thrower", (Damage(Role.ACTOR, "bashing", 1),))
    stray = Damage(Role.BYSTANDER, weapon.damage_type, 1)
    return Lands(), Offer("It may strike someone else", (stray,))


def tell_mishap(outcome: Outcome, names: Names) -> str:
    if Lands(inf) in outcome.effects:
        return f"{names.actor} drops {names.item}: a dramatic failure!"
    return f"{names.actor} throws {names.item} wild: a dramatic failure!"


class Flight(NamedTuple):
    thrown: int = 0
    catch: int = 0
    """1 if caught, 0 if dropped, or `FUMBLE`."""


@dataclass(frozen=True)
class Pass(Chain[Flight]):
    edition: Edition
    throw: Roll
    catcher: tuple[Modifier | None, ...] | None
    """The receiver's dice, or `None` if they are in no state to catch."""
    catch_costs: tuple[Effect, ...]
    fumble_damage: str | None
    mishap: tuple[Effect, ...]

    def start(self) -> Flight:
        return Flight()

    def stages(self) -> Sequence[Stage[Flight]]:
        return (
            Stage(lambda flight: self.throw, lambda flight, rolled: Flight(rolled)),
            Stage(self._catch, lambda flight, rolled: Flight(flight.thrown, min(1, rolled))),
        )

    def _catch(self, flight: Flight) -> Ask | None:
        if flight.thrown < 1 or self.catcher is None:
            return None
        help_from_throw = Modifier("Thrower's successes", flight.thrown)
        return self.edition.roll(Role.TARGET, "Catch", *self.catcher, help_from_throw, most=inf)

    def finish(self, state: Flight) -> Outcome:
        thrown, catch = state
        if thrown == FUMBLE:
            return Outcome("fumble", fumble=True, effects=self.mishap)
        if not thrown:
            return Outcome("miss", effects=(Lands(),))
        if catch == FUMBLE and self.fumble_damage:
            damage = Damage(Role.TARGET, self.fumble_damage, thrown)
            return Outcome("struck", successes=thrown, effects=(*self.catch_costs, damage, Lands()))
        if catch < 1:
            return Outcome("dropped", successes=thrown, effects=(*self.catch_costs, Lands()))
        return Outcome("caught", True, successes=thrown, effects=(*self.catch_costs, Caught()))

    def tell(self, outcome: Outcome, names: Names) -> str:
        if outcome.fumble:
            return tell_mishap(outcome, names)
        ending = {
            "miss": ", but it goes wide",
            "struck": ", who fumbles the catch and is struck by it",
            "dropped": ", who drops it",
            "caught": ", who catches it",
        }[outcome.key]
        return f"{names.actor} passes {names.item} to {names.target}{ending}."
