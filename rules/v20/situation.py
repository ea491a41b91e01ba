"""The options of an action."""

from dataclasses import dataclass
from typing import Annotated

from rules.blasts import AtAPlace
from rules.classic.options import (
    SHOT,
    ActionCount,
    ActionNumber,
    EarlierShots,
    ExtraDifficulty,
    OtherTargets,
    Specialty,
    TargetActionCount,
    TargetActionNumber,
    TargetSpecialty,
    TargetWillpower,
    TurnsAiming,
    Willpower,
    technique_options,
)
from rules.dice import MAX_POOL
from rules.errors import InputError
from rules.fields import Choice, Option, Whole, options
from rules.staples import CLOSE, RANGED, DiceModifier, Distance
from rules.v20.complications import (
    FOR_BLOWS,
    FOR_SHOTS,
    FOR_THROWS,
    FOR_TOSSES,
    LOCATIONS,
    MAX_SPRAY_YARDS,
    TABLE,
)
from rules.v20.items import TECHNIQUES

RESPONSES = options(none="No defence", dodge="Dodge", block="Block", parry="Parry")
LOCATION_OPTIONS = (
    Option(None, "Anywhere"),
    *(Option(key, f"{key.title()} (+{spot.difficulty})") for key, spot in LOCATIONS.items()),
)
GRADES = "1 a little hidden, 2 half, 3 nearly all."
EVEN_SHARE = "With several actions. Empty: an even share."
SplitDice = Annotated[
    int | None, Whole("Dice for this action", 1, MAX_POOL, help=EVEN_SHARE, rare=True, one_off=True)
]


@dataclass(frozen=True, kw_only=True)
class Attack:
    """An unarmed or melee attack. Throws and shots allow more complications."""

    distance: Distance = 1
    technique: Annotated[
        str | None, Choice("Technique", technique_options(TECHNIQUES), only=("unarmed",))
    ] = None
    modifier: DiceModifier = 0
    willpower: Willpower = False
    response: Annotated[str, Choice("The target's answer", RESPONSES, defender=True)] = "none"
    location: Annotated[str | None, Choice("Hit location", LOCATION_OPTIONS, rare=True)] = None
    concealment: Annotated[int, Whole("Concealment", 0, 3, help=GRADES, only=RANGED, rare=True)] = 0
    complications: Annotated[tuple[str, ...], FOR_BLOWS] = ()
    opponents: Annotated[
        int, Whole("Opponents the attacker faces", 1, 100, only=CLOSE, rare=True)
    ] = 1
    difficulty_modifier: ExtraDifficulty = 0
    specialty: Specialty = False
    actions: ActionCount = None
    action_number: ActionNumber = None
    split_dice: SplitDice = None
    aim: TurnsAiming = None
    earlier_shots: EarlierShots = None
    spray_yards: Annotated[
        int | None,
        Whole("Yards to spread full-auto over", 0, MAX_SPRAY_YARDS, only=SHOT, rare=True),
    ] = None
    other_targets: OtherTargets = 0
    target_willpower: TargetWillpower = False
    target_specialty: TargetSpecialty = False
    target_actions: TargetActionCount = None
    target_action_number: TargetActionNumber = None
    target_split_dice: Annotated[
        int | None,
        Whole("Dice for the defence", 1, MAX_POOL, help=EVEN_SHARE, rare=True, defender=True),
    ] = None

    def __post_init__(self) -> None:
        if self.spray_yards and not isinstance(self, Shot):
            raise InputError("spray_yards", "needs an automatic weapon")
        TABLE.check_groups(self.all_complications)

    @property
    def all_complications(self) -> tuple[str, ...]:
        """A spread is full-auto."""
        implied = self.spray_yards and "full_auto" not in self.complications
        return (*self.complications, "full_auto") if implied else self.complications


@dataclass(frozen=True, kw_only=True)
class Throw(Attack):
    complications: Annotated[tuple[str, ...], FOR_THROWS] = ()


@dataclass(frozen=True, kw_only=True)
class Shot(Attack):
    complications: Annotated[tuple[str, ...], FOR_SHOTS] = ()


@dataclass(frozen=True, kw_only=True)
class Tossing(AtAPlace):
    """A throw at a place."""

    distance: Distance = 1
    modifier: DiceModifier = 0
    willpower: Willpower = False
    complications: Annotated[tuple[str, ...], FOR_TOSSES] = ()
    difficulty_modifier: ExtraDifficulty = 0
    specialty: Specialty = False
    actions: ActionCount = None
    action_number: ActionNumber = None
    split_dice: SplitDice = None
    aim: TurnsAiming = None
