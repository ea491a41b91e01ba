"""What a blast does to one victim in the classic games. The rule is unconfirmed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import floor
from typing import Any

from rules.actions import Action, Attempt, Plan
from rules.asks import Modifier
from rules.blasts import (
    BEYOND,
    Explosive,
    FromTheCentre,
    blast_action,
    blast_hit,
    blast_plan,
    tell_blast,
)
from rules.chain import Chain, Names, Outcome, Stage
from rules.classic.dice import Pool
from rules.classic.soak import soak
from rules.dice import Roll, pool_of, term
from rules.effects import Role
from rules.powers.damage import Intake, intake


@dataclass(frozen=True, kw_only=True)
class Bursting:
    distance: FromTheCentre = 1


@dataclass(frozen=True)
class Blast(Chain[int]):
    """Damage dice, and then soak."""

    intake: Intake | None
    """`None` for someone beyond its reach."""
    damage: Roll | None = None
    soak: Roll | None = None

    def start(self) -> int:
        return 0

    def stages(self) -> Sequence[Stage[int]]:
        return (
            Stage(lambda _: self.damage, lambda _, rolled: rolled),
            Stage(lambda levels: self.soak if levels else None, lambda n, off: max(0, n - off)),
        )

    def finish(self, state: int) -> Outcome:
        if self.intake is None:
            return Outcome(BEYOND)
        return Outcome("hit", True, False, state, self.intake.dealing(Role.TARGET, state))

    def tell(self, outcome: Outcome, names: Names) -> str:
        return tell_blast(outcome, names)


def blast(weapon: type[Any], attempt: Attempt[Bursting, Any]) -> Plan:
    bomb, distance, (victim,) = attempt.stats(weapon), attempt.situation.distance, attempt.targets
    dice = pool_of(Modifier("Damage", bomb.damage), term("Yards from the centre", -floor(distance)))
    chain = Blast(None)
    if distance <= bomb.blast and dice.total > 0:
        hit = blast_hit(bomb, bomb.damage_type)
        taken = intake(victim, hit)
        # The roll is the victim's own, so it is as secret as they are.
        damage = Roll(Role.TARGET, "Blast", Pool(dice.total, botches="never"), sums=(dice,))
        chain = Blast(taken, damage, soak(victim, hit._replace(kind=taken.kind)))
    return blast_plan(chain, bomb.blast, bomb.blast)


def classic_blast(weapon: type[Explosive]) -> Action:
    """For a game's own kind of weapon."""
    return blast_action(Bursting, partial(blast, weapon))
