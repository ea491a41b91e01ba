"""Pools by age, and the points that a level gives for skills."""

from rules.foregone.profile import OTHER_SKILLS
from rules.foregone.sheet import YOUNG_ADULT
from rules.sheets.creation import Allowance, Budget, Creation, Values
from rules.sheets.experience import Advancement, Cost

POOLS_FROM_AGE = {
    5: (15, 15, 5),
    15: (35, 30, 10),
    20: tuple(YOUNG_ADULT.values()),
    30: (40, 30, 25),
    40: (40, 30, 30),
    50: (35, 25, 35),
    60: (30, 20, 40),
    70: (25, 15, 35),
}
POINTS_A_LEVEL = 5
STEPS = (1, 2, 3, 5)
"""To low, mid, high and expert."""
SKILLS = (OTHER_SKILLS.key, "skills")


def _start(traits: Values, profile: Values) -> Values:
    if (age := profile.get("age")) is None:
        return {}
    band = max(youngest for youngest in POOLS_FROM_AGE if youngest <= age)
    return dict(zip(YOUNG_ADULT, POOLS_FROM_AGE[band], strict=True))


ALLOWANCE = Allowance(
    (Budget("skills", "Skill points", SKILLS, (POINTS_A_LEVEL,), steps=STEPS, each_level=True),),
    advice="Age sets Blood, Sweat and Tears. The steps to low, mid, high and expert cost 1, 2, 3 "
    "and 5, and each level gives its points again.",
)
CREATION = Creation(_start, lambda kind: ALLOWANCE)
ADVANCEMENT = Advancement(
    (Cost("skill", "Skills", SKILLS, lambda new: STEPS[new - 1], highest=len(STEPS)),),
    points_a_level=POINTS_A_LEVEL,
)
