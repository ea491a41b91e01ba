"""Making and raising a character: what both editions share."""

from rules.pool.profile import CLAN_DISCIPLINES, DISCIPLINES
from rules.pool.sheet import ATTRIBUTES, SKILLS, WILLPOWER_DOTS
from rules.sheets.clans import discipline_costs
from rules.sheets.creation import Allowance, Budget, Values
from rules.sheets.experience import Cost, Price
from rules.sheets.profile import MERIT, POWER, names
from rules.sheets.ratings import SPECIALTY

ATTRIBUTE_GROUPS = tuple(f"{label.lower()}_attributes" for label in ATTRIBUTES)
SKILL_GROUPS = tuple(f"{label.lower()}_skills" for label in SKILLS)


def start(traits: Values, profile: Values) -> Values:
    return {name.lower(): 1 for listed in ATTRIBUTES.values() for name in names(listed)}


def allowance(kind: str, *, merits: int, fifth_dot: int) -> Allowance:
    steps = (1, 1, 1, 1, fifth_dot)
    disciplines = Budget("disciplines", "Disciplines", (DISCIPLINES.key,), (3,), steps=steps)
    return Allowance(
        (
            Budget("attributes", "Attributes", ATTRIBUTE_GROUPS, (5, 4, 3), steps=steps),
            Budget("skills", "Skills", SKILL_GROUPS, (11, 7, 4), steps=steps),
            Budget("specialties", "Specialties", (SPECIALTY,), (3,)),
            Budget("merits", "Merits", (MERIT,), (merits,), steps=steps),
            *([disciplines] if kind == "vampire" else []),
        ),
        advice="A fifth dot costs two." if fifth_dot == 2 else "",
    )


def costs(
    *,
    attribute: Price,
    skill: Price,
    specialty: Price,
    merit: Price,
    morality: Price,
    willpower: Price,
    in_clan: Price,
    out_of_clan: Price,
) -> tuple[Cost, ...]:
    dots = WILLPOWER_DOTS.key
    return (
        Cost("attribute", "Attributes", ATTRIBUTE_GROUPS, attribute),
        Cost("skill", "Skills", SKILL_GROUPS, skill),
        Cost("specialty", "Specialties", (SPECIALTY,), specialty),
        Cost("merit", "Merits", (MERIT,), merit),
        *discipline_costs(DISCIPLINES, CLAN_DISCIPLINES, in_clan=in_clan, out_of_clan=out_of_clan),
        Cost("morality", "Other traits", ("morality",), morality),
        Cost("willpower", "Other traits", (dots,), willpower, willpower_in=dots),
        Cost("supernatural", "Supernatural", ("blood_potency", "primal_urge", "gnosis"), None),
        Cost("power", "Powers", (POWER,), None),
    )
