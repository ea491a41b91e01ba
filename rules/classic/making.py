"""Making and raising a character in both classic games."""

from functools import partial

from rules.classic.profile import BACKGROUNDS, CLAN_DISCIPLINES, DISCIPLINES, GIFTS, SPHERES
from rules.classic.sheet import ATTRIBUTES
from rules.sheets.clans import discipline_costs
from rules.sheets.creation import Allowance, Budget, Creation, Values
from rules.sheets.experience import Advancement, Cost, present_times
from rules.sheets.profile import MERIT, POWER, names

ATTRIBUTE_GROUPS = tuple(label.lower() for label in ATTRIBUTES)
ABILITY_GROUPS = ("talents", "skills", "knowledges")
VIRTUES = ("conscience", "self_control", "courage")
GNOSIS = {"homid": 1, "metis": 3, "lupus": 5}
MAX_FROM_FLAWS = 7


def _start(traits: Values, profile: Values) -> Values:
    attributes = {name.lower(): 1 for listed in ATTRIBUTES.values() for name in names(listed)}
    if traits["kind"] == "garou":
        return attributes | {"willpower": 3, "rage": 1, "gnosis": GNOSIS[traits["breed"]]}
    conscience, self_control, courage = (max(1, traits[key]) for key in VIRTUES)
    return {
        **attributes,
        **dict.fromkeys(VIRTUES, 1),
        "willpower": courage,
        "humanity": conscience + self_control,
        "arete": int(traits["kind"] == "mage"),
    }


def _allowance(humanity_price: int, kind: str) -> Allowance:
    """Ghouls and mages are made as mortals are."""
    is_garou, is_vampire = kind == "garou", kind == "vampire"
    attributes, abilities, highest, freebies = (
        ((7, 5, 3), (13, 9, 5), 3, 15)
        if is_garou or is_vampire
        else ((6, 4, 3), (11, 7, 4), None, 21)
    )
    budgets = [
        Budget("attributes", "Attributes", ATTRIBUTE_GROUPS, attributes, freebies=5),
        Budget("abilities", "Abilities", ABILITY_GROUPS, abilities, highest=highest, freebies=2),
        Budget("backgrounds", "Backgrounds", (BACKGROUNDS.key,), (5,), freebies=1),
        Budget("merits", "Merits", (MERIT,), (0,), freebies=1),
        Budget("willpower", "Willpower", ("willpower",), (0,), freebies=1, optional=int(is_garou)),
    ]
    if is_garou:
        budgets.append(Budget("gifts", "Gifts", (GIFTS.key,), (3,), counts_names=True))
        advice = "Set Willpower to 3 or 4 by tribe, and Rage by auspice. Gnosis follows breed."
    else:
        budgets.append(Budget("virtues", "Virtues", VIRTUES, (7,), freebies=2))
        budgets.append(Budget("humanity", "Humanity", ("humanity",), (0,), freebies=humanity_price))
        advice = "Willpower follows Courage, and Humanity follows Conscience + Self-Control."
    if kind in DISCIPLINES.kinds:
        dots = (3 if is_vampire else 0,)
        budgets.append(Budget("disciplines", "Disciplines", (DISCIPLINES.key,), dots, freebies=7))
    if highest:
        advice += f" An Ability above {highest} takes freebie points."
    return Allowance(tuple(budgets), freebies, MAX_FROM_FLAWS, advice)


def creation(*, humanity_price: int) -> Creation:
    return Creation(_start, partial(_allowance, humanity_price))


ADVANCEMENT = Advancement(
    (
        Cost("attribute", "Attributes", ATTRIBUTE_GROUPS, present_times(4)),
        Cost("ability", "Abilities", ABILITY_GROUPS, present_times(2, first=3)),
        *discipline_costs(
            DISCIPLINES,
            CLAN_DISCIPLINES,
            in_clan=present_times(5, first=10),
            out_of_clan=present_times(7, first=10),
        ),
        Cost("virtue", "Other traits", VIRTUES, present_times(2), highest=5),
        Cost("humanity", "Other traits", ("humanity",), present_times(2)),
        Cost("willpower", "Other traits", ("willpower",), present_times(1)),
        Cost("supernatural", "Supernatural", ("rage", "gnosis", "primal_urge", "arete"), None),
        Cost("gift", "Gifts", (GIFTS.key,), None, only_new=True),
        Cost("sphere", "Spheres", (SPHERES.key,), None),
        Cost("background", "Backgrounds", (BACKGROUNDS.key,), None),
        Cost("merit", "Merits", (MERIT,), None),
        Cost("power", "Powers", (POWER,), None),
    )
)
