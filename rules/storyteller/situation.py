"""The options of an action."""

from dataclasses import dataclass
from typing import Annotated

from rules.blasts import AtAPlace
from rules.classic.options import (
    IN_REACH,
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
from rules.errors import InputError
from rules.fields import Choice, Whole, options
from rules.schema import Nested
from rules.staples import CLOSE, DiceModifier, Distance
from rules.storyteller.complications import FOR_BLOWS, FOR_SHOTS, FOR_THROWS, FOR_TOSSES, TABLE
from rules.storyteller.items import SIZES, TECHNIQUES
from rules.storyteller.locations import LOCATIONS

BACKSTAB_POINTS = 3
RESPONSES = options(none="No defence", dodge="Dodge", parry="Parry")
NEAREST_COVER = options(
    step="Full cover, half a step away",
    dive="Full cover, a dive away",
    run="Full cover, a run away",
    partial="Partial cover",
    none="None",
)


@dataclass(frozen=True)
class Backstab:
    attack: Annotated[int, Whole("Attack dice", 0, BACKSTAB_POINTS)] = 0
    damage: Annotated[int, Whole("Damage dice", 0, BACKSTAB_POINTS)] = 0

    def __post_init__(self) -> None:
        if self.attack + self.damage != BACKSTAB_POINTS:
            raise InputError("", f"must split {BACKSTAB_POINTS} points between attack and damage")


def _theirs(label: str, low: int, high: int, help: str = "", only: tuple[str, ...] = ()) -> Whole:
    return Whole(label, low, high, help=help, only=only, rare=True, defender=True)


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
    location: Annotated[str | None, Choice("Hit location", LOCATIONS, rare=True)] = None
    complications: Annotated[tuple[str, ...], FOR_BLOWS] = ()
    difficulty_modifier: ExtraDifficulty = 0
    specialty: Specialty = False
    actions: ActionCount = None
    action_number: ActionNumber = None
    backstab: Annotated[
        Backstab | None,
        Nested("Backstab", Backstab, help="Split 3 points.", only=CLOSE, rare=True, one_off=True),
    ] = None
    aim: TurnsAiming = None
    earlier_shots: EarlierShots = None
    spray_yards: Annotated[int | None, Whole("Yards to spray", 0, 100, only=SHOT, rare=True)] = None
    other_targets: OtherTargets = 0
    opponents: Annotated[int, _theirs("Opponents the target faces", 1, 100, only=IN_REACH)] = 1
    parry_size: Annotated[int, _theirs("Size to parry with", 0, 30, SIZES, IN_REACH)] = 0
    nearest_cover: Annotated[
        str, Choice("Cover to dodge to", NEAREST_COVER, only=SHOT, rare=True, defender=True)
    ] = "none"
    dodge_difficulty: Annotated[
        int | None, _theirs("Difficulty to dodge", 1, 20, "Empty: by the cover.", SHOT)
    ] = None
    target_willpower: TargetWillpower = False
    target_specialty: TargetSpecialty = False
    target_actions: TargetActionCount = None
    target_action_number: TargetActionNumber = None

    def __post_init__(self) -> None:
        TABLE.check_groups(self.complications)
        if self.spray_yards and not isinstance(self, Shot):
            raise InputError("spray_yards", "needs an automatic weapon")
        if self.spray_yards and {"burst", "full_auto"} & set(self.complications):
            raise InputError("spray_yards", "cannot go with burst or full-auto: pick one fire mode")
        if self.earlier_shots and not isinstance(self, Throw | Shot):
            raise InputError("earlier_shots", "does not fit an unarmed or melee attack")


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
    aim: TurnsAiming = None
    earlier_shots: EarlierShots = None
