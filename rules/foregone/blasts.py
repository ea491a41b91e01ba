"""What a blast does to one victim. The game gives no figures, so these are our guess."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import floor

from rules.actions import Attempt, Plan
from rules.blasts import BEYOND, FromTheCentre, blast_action, blast_plan, tell_blast
from rules.chain import Chain, Names, Outcome, Stage
from rules.effects import Damage, Role
from rules.foregone.health import TRACK
from rules.foregone.house_rules import HouseRules
from rules.foregone.items import thing_in_hand

UNCONFIRMED = "A blast's damage is our guess; house rules can change it."


@dataclass(frozen=True, kw_only=True)
class Bursting:
    distance: FromTheCentre = 1


@dataclass(frozen=True)
class Blast(Chain[int]):
    """No card is drawn for it."""

    blood: int
    """0 for someone beyond its reach."""

    def start(self) -> int:
        return self.blood

    def stages(self) -> Sequence[Stage[int]]:
        return ()

    def finish(self, state: int) -> Outcome:
        if not state:
            return Outcome(BEYOND)
        return Outcome("hit", True, effects=(Damage(Role.TARGET, "blood", state),))

    def tell(self, outcome: Outcome, names: Names) -> str:
        return tell_blast(outcome, names, TRACK.amount)


def blast(attempt: Attempt[Bursting, HouseRules]) -> Plan:
    bomb, distance, house = thing_in_hand(attempt.gear), attempt.situation.distance, attempt.house
    at_the_centre = house.blast_blood if bomb.damage is None else bomb.damage
    blood = at_the_centre - house.blast_falloff * floor(distance)
    chain = Blast(max(0, blood) if distance <= bomb.blast else 0)
    return replace(blast_plan(chain, bomb.blast, bomb.blast), notes=(UNCONFIRMED,))


ACTIONS = (replace(blast_action(Bursting, blast), item_kinds=("object",)),)
