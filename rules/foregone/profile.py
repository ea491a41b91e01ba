"""What a sheet names: age, class, level, and skills besides the three that fights use."""

from rules.fields import Whole
from rules.foregone.sheet import LEVELS
from rules.sheets.profile import LEVEL, MAX_LEVEL, Detail, TraitList, named

PROFILE = (
    Detail(Whole("Age", 5, 120, key="age", optional=True)),
    named("Class"),
    Detail(Whole("Level", 1, MAX_LEVEL, key=LEVEL, default=1)),
)
OTHER_SKILLS = TraitList(
    "skill", "Skill", "Other skills", levels=tuple(level.label for level in LEVELS)
)
LISTS = (OTHER_SKILLS,)
