"""Dodge and parry: which are open to a target, and what each rolls and costs."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.actions import Attempt
from rules.asks import Modifier, Pick
from rules.dice import Roll
from rules.effects import Effect, Role
from rules.figures import Figure
from rules.storyteller.effort import (
    Roller,
    Share,
    an_action,
    has_dice,
    hindrances,
    spending_willpower,
)
from rules.storyteller.house_rules import HouseRules
from rules.storyteller.sheet import rated
from rules.storyteller.situation import NEAREST_COVER, Attack, Shot

PARRIES = {
    0: "Block bare-handed",
    1: "Parry with a knife",
    2: "Parry with a sword",
    3: "Parry with a shield or large weapon",
}
EASIEST_PARRY, HARDEST_PARRY = 4, 9


@dataclass(frozen=True)
class Guard:
    """One answer to an attack."""

    key: str
    label: str = field(compare=False)
    roll: Roll | None = None
    costs: tuple[Effect, ...] = ()

    @property
    def pick(self) -> Pick:
        return Pick(self.key, self.label)


UNGUARDED = Guard("none", "No defence")


def guards(attempt: Attempt[Attack, HouseRules], target: Figure, size: int) -> tuple[Guard, ...]:
    """The answer that the situation names, if the target can give it against a weapon this size.

    If the target is to be asked, the other answers open to them follow it.
    """
    situation = attempt.situation
    if situation.response == "none" and not attempt.ask_target:
        return (UNGUARDED,)
    held = "immobilized" in target.conditions or "immobilized" in situation.complications
    if held or situation.backstab or "sniping" in situation.complications:
        return (UNGUARDED,)
    action = an_action(
        target, Role.TARGET, situation.target_actions, situation.target_action_number
    )
    if action.refusals:
        return (UNGUARDED,)
    defender = Defender(target, situation, attempt.house, action, size)
    named = defender.guard(situation.response, situation.target_willpower)
    if not attempt.ask_target:
        return (named,)
    open_to_them = [
        named,
        UNGUARDED,
        *(defender.guard(key, spends) for spends in (False, True) for key in ("dodge", "parry")),
    ]
    if not isinstance(situation, Shot):
        other_sizes = (each for each in PARRIES if each != situation.parry_size)
        open_to_them += (defender.parry(f"parry_{each}", each, False) for each in other_sizes)
    return tuple({guard.key: guard for guard in open_to_them}.values())


class Defender(NamedTuple):
    figure: Figure
    situation: Attack
    house: HouseRules
    action: Share
    against_size: int

    def guard(self, response: str, willpower: bool) -> Guard:
        if response == "dodge":
            return self._guard("dodge", "Dodge", "dodge", self._dodge_difficulty(), willpower)
        if response == "parry" and not isinstance(self.situation, Shot):
            return self.parry("parry", self.situation.parry_size, willpower)
        return UNGUARDED

    def parry(self, key: str, size: int, willpower: bool) -> Guard:
        by_size = min(HARDEST_PARRY, max(EASIEST_PARRY, 6 + self.against_size - size))
        label = PARRIES.get(size, f"Parry with a Size {size} object")
        ability = "melee" if size else "brawl"
        return self._guard(key, label, ability, Modifier("By size", by_size), willpower)

    def _dodge_difficulty(self) -> Modifier:
        situation = self.situation
        if not isinstance(situation, Shot):
            return Modifier("5 + opponents", 5 + situation.opponents)
        by_cover = dict(zip(dict(NEAREST_COVER), self.house.dodge_difficulties, strict=True))
        return Modifier("By cover", situation.dodge_difficulty or by_cover[situation.nearest_cover])

    def _guard(self, key: str, label: str, ability: str, base: Modifier, willpower: bool) -> Guard:
        spent = spending_willpower(self.figure, Role.TARGET, willpower)
        willpower = willpower and not spent.refusals
        traits = rated(self.figure, "dexterity", ability)
        roll = Roller(self.figure, Role.TARGET, self.house).roll(
            "Dodge" if ability == "dodge" else "Parry",
            traits,
            Share(difficulty=(base,)) + hindrances(self.figure, traits) + self.action,
            specialty=self.situation.target_specialty,
            willpower=willpower,
        )
        if not has_dice(roll):
            return Guard(key, label, None, self.action.costs)
        if willpower:
            costs = self.action.costs + spent.costs
            return Guard(f"{key}_willpower", f"{label} + Willpower", roll, costs)
        return Guard(key, label, roll, self.action.costs)
