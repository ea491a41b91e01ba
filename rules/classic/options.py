"""The options, of actions and of house rules, that both games have."""

from collections.abc import Iterable
from typing import Annotated

from rules.classic.marks import MAX_ACTIONS, MAX_AIM
from rules.fields import Flag, Option, Whole
from rules.staples import CLOSE, RANGED, REMEMBERED

IN_REACH = (*CLOSE, "throw")
SHOT = ("shoot",)
MAX_TARGETS = 10
Willpower = Annotated[bool, Flag("Spend Willpower (+1 success)")]
Specialty = Annotated[bool, Flag("A specialty applies", rare=True)]
ActionCount = Annotated[
    int | None, Whole("Actions this turn", 1, MAX_ACTIONS, help=REMEMBERED, rare=True)
]
ActionNumber = Annotated[
    int | None,
    Whole("This is action number", 1, 2 * MAX_ACTIONS, help=REMEMBERED, rare=True, one_off=True),
]
ExtraDifficulty = Annotated[
    int, Whole("Extra difficulty", -20, 20, help="For thicker soft cover, say.", rare=True)
]
TurnsAiming = Annotated[
    int | None,
    Whole("Turns spent aiming", 0, MAX_AIM, help=REMEMBERED, only=RANGED, rare=True, one_off=True),
]
EarlierShots = Annotated[
    int | None,
    Whole("Earlier shots this turn", 0, 100, help=REMEMBERED, only=RANGED, rare=True, one_off=True),
]
TargetWillpower = Annotated[bool, Flag("The target spends Willpower", rare=True, defender=True)]
TargetSpecialty = Annotated[bool, Flag("The target's specialty applies", rare=True, defender=True)]
TargetActionCount = Annotated[
    int | None,
    Whole(
        "The target's actions this turn", 1, MAX_ACTIONS, help=REMEMBERED, rare=True, defender=True
    ),
]
TargetActionNumber = Annotated[
    int | None,
    Whole(
        "The defence is action number",
        1,
        2 * MAX_ACTIONS,
        help=REMEMBERED,
        rare=True,
        defender=True,
    ),
]
OtherTargets = Annotated[
    int, Whole("Further targets in the spray", 0, MAX_TARGETS - 1, only=SHOT, rare=True)
]


DamageBeforeDefence = Annotated[
    bool,
    Flag(
        "A defence that fails does not lessen the damage",
        help="Extra damage dice come from the attack's successes before the defence.",
    ),
]
DamageUnrolled = Annotated[
    bool,
    Flag("Damage is not rolled", help="Each damage die is a health level. Soak still applies."),
]


def technique_options(keys: Iterable[str]) -> tuple[Option, ...]:
    return (Option(None, "Punch, or the item"), *(Option(key, key.title()) for key in keys))
