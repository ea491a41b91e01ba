"""The few choices that a side makes before a simulated fight."""

from dataclasses import dataclass
from typing import Annotated

from rules.fields import Choice, Flag, options

TARGETS = options(
    first="The first enemy listed", weakest="The most badly hurt", random="Anyone, at random"
)
WHEN = options(never="Never", hurt="At half health or less", always="Whenever they can")
NERVE = options(
    withdraw="When they are down", flee="At half health", fight_on="Only when they pass out"
)
APPROACH = options(hold="Only if out of range", close="Until the range is good")


@dataclass(frozen=True, kw_only=True)
class Tactics:
    target: Annotated[str, Choice("Attack", TARGETS)] = "first"
    dodge: Annotated[str, Choice("Give up their action to dodge", WHEN)] = "never"
    willpower: Annotated[str, Choice("Spend Willpower on attacks", WHEN)] = "never"
    stop: Annotated[str, Choice("Leave the fight", NERVE)] = "withdraw"
    approach: Annotated[str, Choice("Move closer", APPROACH)] = "hold"
    finish: Annotated[bool, Flag("Finish off the fallen")] = False
    gather: Annotated[bool, Flag("Never run out of things to throw")] = False
