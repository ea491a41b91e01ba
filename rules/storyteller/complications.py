"""The table of complications, and the cover that is among them."""

from rules.asks import Modifier
from rules.classic.complications import Complication, Complications
from rules.cover import Cover, CoverRules, NearestCover
from rules.modifiers import Modifiers, Query

POINT_BLANK = Modifier("Point-blank base", 4)


LONG_RANGE = 1
TABLE = Complications(
    {
        "aiming": Complication("Aiming", one_off=True, note="+Perception"),
        "scope": Complication("Scope", dice=2),
        "far_limb": Complication("Limb on the far side", 3),
        "specific_area": Complication("Specific area", 2),
        "lying_flat": Complication("Target lying flat", 1, group="cover"),
        "behind_pole": Complication("Behind a pole or a shield", 2, group="cover"),
        "behind_wall": Complication("Behind a wall", 3, group="cover"),
        "head_only": Complication("Only the head exposed", 4, group="cover"),
        "soft_cover": Complication("Area behind soft cover", 3, group="cover"),
        "changing_action": Complication("Changing action", 1, one_off=True),
        "movement": Complication("The attacker moves", 1, one_off=True),
        "target_walking": Complication("Target walking", 1, group="target motion"),
        "target_running": Complication("Target running", 3, group="target motion"),
        "target_weaving": Complication("Target running and dodging", 5, group="target motion"),
        "immobilized": Complication("Target immobilised", -2),
        "sniping": Complication("Sniping at an unaware target", -2, one_off=True),
        "burst": Complication("Three-round burst", 1, 3, "fire mode"),
        "full_auto": Complication("Full-auto", 3, 10, "fire mode"),
    }
)
COVER_BY_GRADE = {1: "lying_flat", 2: "behind_pole", 3: "head_only"}
YARDS_TO_FULL_COVER = {"step": 0, "dive": 3, "run": 20}


def _cover_of_grade(grade: int, durability: int | None) -> Cover:
    return (("complications", COVER_BY_GRADE[grade]),) if grade else ()


def _to_dodge_to(nearest: NearestCover) -> Cover:
    for how, yards in YARDS_TO_FULL_COVER.items():
        if nearest.full is not None and nearest.full <= yards:
            return (("nearest_cover", how),)
    is_near = nearest.any is not None and nearest.any <= YARDS_TO_FULL_COVER["dive"]
    return (("nearest_cover", "partial"),) if is_near else ()


COVER = CoverRules(
    ("nearest_cover",),
    {"complications": tuple(key for key, row in TABLE.items() if row.group == "cover")},
    _cover_of_grade,
    one_roll_for_all=True,
    to_dodge_to=_to_dodge_to,
)


FOR_SHOTS = TABLE.offer(*TABLE)
FOR_THROWS = TABLE.offer(*(key for key, row in TABLE.items() if row.group != "fire mode"))
FOR_TOSSES = TABLE.offer("aiming", "changing_action", "movement")
FOR_BLOWS = TABLE.offer("changing_action", "immobilized")


def cover(query: Query) -> Modifiers | None:
    """The source for an attack on the figure."""
    keys = query.attempt.situation.complications if query.attempt else ()
    behind = [TABLE[key] for key in keys if TABLE[key].group == "cover"]
    return (
        Modifiers(difficulty=(Modifier(behind[0].label, behind[0].difficulty),)) if behind else None
    )
