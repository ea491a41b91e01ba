"""The choices that a side makes before a simulated fight."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.actions import Action
from rules.fields import Choice, Choices, Field, Flag, Whole, options
from rules.holds import GRAB
from rules.schema import fields_of
from rules.system import RuleSystem

AIM, DECLARE = "aim", "declare"
"""The keys of the actions that these tactics take, in a game that has them."""
STAKE = "stake"
"""The option of an attack that is played for a stake, which may then be raised."""
ANSWERS = ("catch", "parry", "dodge")
"""The tactics that are answers to an attack, in order of preference."""

TARGETS = options(
    first="The first enemy listed", weakest="The most badly hurt", random="Anyone, at random"
)
WHEN = options(never="Never", hurt="At half health or less", always="Whenever they can")
NERVE = options(
    withdraw="When they are down", flee="At half health", fight_on="Only when they pass out"
)
APPROACH = options(hold="Only if out of range", close="Until the range is good")
SPENDING = options(
    actions="Extra actions", healing="Healing at half health", boosts="Boosts and their best form"
)
RAISES = options(good="With a good hand", never="Never", always="Whenever they can")
GRABS = options(
    never="Never", best="When that does more harm", damage="And hurt them", pin="And pin them first"
)
BURSTS = options(never="Single shots", short="Short bursts", long="The longest burst they can")


@dataclass(frozen=True, kw_only=True)
class Tactics:
    target: Annotated[str, Choice("Attack", TARGETS)] = "first"
    dodge: Annotated[str, Choice("Give up their action to dodge", WHEN)] = "never"
    parry: Annotated[str, Choice("Give up their action to parry", WHEN)] = "never"
    catch: Annotated[str, Choice("Give up their action to catch", WHEN)] = "never"
    willpower: Annotated[str, Choice("Spend Willpower on attacks", WHEN)] = "never"
    stop: Annotated[str, Choice("Leave the fight", NERVE)] = "withdraw"
    approach: Annotated[str, Choice("Move closer", APPROACH)] = "hold"
    burst: Annotated[str, Choice("Automatic guns fire", BURSTS)] = "never"
    grab: Annotated[str, Choice("At close quarters, grab", GRABS)] = "never"
    stake: Annotated[int, Whole("Opening stake in melee", 1, 99)] = 1
    raises: Annotated[str, Choice("In melee, raise", RAISES)] = "good"
    brawl: Annotated[bool, Flag("With nothing left to throw, close in and brawl")] = False
    aim: Annotated[int, Whole("Turns of aiming", 0, 10, help="Before each shot or throw.")] = 0
    declare: Annotated[int, Whole("Actions declared each turn", 1, 10)] = 1
    spend: Annotated[tuple[str, ...], Choices("Use while they last", SPENDING)] = ()
    finish: Annotated[bool, Flag("Finish off the fallen")] = False
    gather: Annotated[bool, Flag("Never run out of things to throw")] = False

    @property
    def may_answer(self) -> bool:
        return any(getattr(self, answer) != "never" for answer in ANSWERS)

    @property
    def may_act_again(self) -> bool:
        return self.declare > 1 or "actions" in self.spend


USUAL_TACTICS = Tactics(target="random", approach="close", spend=("actions", "healing", "boosts"))


def is_staked(action: Action) -> bool:
    return action.field(STAKE) is not None


def tactics_of(system: RuleSystem, house: Any) -> tuple[Field, ...]:
    """The tactics that mean something in this game, under these house rules."""
    responses = system.responses_to((each for each in system.actions if each.attack), house)
    actions = {each.key for each in system.actions}
    applies = {
        **{answer: answer in responses for answer in ANSWERS},
        **{key: key in actions for key in (AIM, DECLARE, GRAB)},
        **dict.fromkeys((STAKE, "raises", "brawl"), any(map(is_staked, system.actions))),
        "burst": bool(system.fire_modes),
        "willpower": any(each.attack and each.field("willpower") for each in system.actions),
    }
    return tuple(field for field in fields_of(Tactics) if applies.get(field.key, True))
