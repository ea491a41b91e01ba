"""What bears on an attack: complications, hit locations and concealment."""

from typing import NamedTuple

from rules.asks import Modifier
from rules.classic.complications import Complication, Complications
from rules.cover import CoverRules

POINT_BLANK = Modifier("Point-blank", -2)
LONG_RANGE = 2
MAX_FOR_OPPONENTS = 4
MAX_SPRAY_YARDS = 3
TABLE = Complications(
    {
        "aiming": Complication("Aiming", one_off=True, note="+1 die"),
        "scope": Complication("Scope", note="+2 dice, once aimed"),
        "flank": Complication("From the flank", dice=1, group="direction", one_off=True),
        "behind": Complication("From behind", dice=2, group="direction", one_off=True),
        "immobilized": Complication("Target held", dice=2),
        "burst": Complication("Three-round burst", 1, 2, "fire mode"),
        "full_auto": Complication("Full-auto", 2, 10, "fire mode"),
    }
)
SCOPE = Modifier("Scope", 2)
FOR_SHOTS = TABLE.offer(*TABLE)
FOR_THROWS = TABLE.offer("aiming", "flank", "behind", "immobilized")
FOR_BLOWS = TABLE.offer("flank", "behind", "immobilized")
FOR_TOSSES = TABLE.offer("aiming")


class Location(NamedTuple):
    difficulty: int
    damage: int


LOCATIONS = {
    **dict.fromkeys(("arm", "leg", "torso"), Location(1, 0)),
    **dict.fromkeys(("hand", "head"), Location(2, 1)),
    **dict.fromkeys(("heart", "eye"), Location(3, 2)),
}
COVER = CoverRules(
    ("concealment",),
    of_grade=lambda grade, durability: (("concealment", grade),) if grade else (),
    one_roll_for_all=True,
)
