"""Attributes, Skills and what follows from them."""

from rules.fields import Choice, Field, Whole, options
from rules.figures import Derived, Figure, Rated, TraitGroup, dotted
from rules.pool.items import armor_of
from rules.powers.rolls import crediting
from rules.powers.vocabulary import ApplyRule

ATTRIBUTES = {
    "Mental": "Intelligence, Wits, Resolve",
    "Physical": "Strength, Dexterity, Stamina",
    "Social": "Presence, Manipulation, Composure",
}
SKILLS = {
    "Mental": "Academics, Computer, Crafts, Investigation, Medicine, Occult, Politics, Science",
    "Physical": "Athletics, Brawl, Drive, Firearms, Larceny, Stealth, Survival, Weaponry",
    "Social": "Animal Ken, Empathy, Expression, Intimidation, Persuasion, Socialize, Streetwise, "
    "Subterfuge",
}
QUICK_TRAITS = (
    *("strength", "dexterity", "stamina", "wits"),
    *("athletics", "brawl", "weaponry", "firearms"),
)
CONDITIONS = options(
    prone="Prone", immobilized="Immobilised", unconscious="Unconscious", stabilized="Stabilised"
)
KINDS = options(mortal="Mortal", vampire="Vampire", ghoul="Ghoul", werewolf="Werewolf", mage="Mage")
FORMS = options(hishu="Hishu", dalu="Dalu", gauru="Gauru", urshul="Urshul", urhan="Urhan")
POWERS = (
    *dotted("Celerity, Vigor, Resilience", 0),
    *dotted("Blood Potency, Primal Urge, Gnosis", 1),
)
WILLPOWER_DOTS = Whole(
    "Willpower dots gained or lost", -10, 10, key="willpower_dots", default=0, rare=True
)
NATURE = (
    Choice("Kind", KINDS, key="kind", default="mortal"),
    Choice("Form", FORMS, key="form", default="hishu"),
    Whole("Mana when full", 0, 100, key="mana", default=0),
)
TRAIT_KINDS = {
    **dict.fromkeys(("celerity", "vigor", "resilience"), ("vampire", "ghoul")),
    **dict.fromkeys(("primal_urge", "form"), ("werewolf",)),
    "blood_potency": ("vampire",),
    **dict.fromkeys(("mana", "gnosis", "wisdom"), ("mage",)),
    "humanity": ("vampire",),
    "harmony": ("werewolf",),
}
MORTALS = ("mortal", "ghoul")


def trait_groups(*other: Field, morality: str = "Morality") -> tuple[TraitGroup, ...]:
    """The sheet, with any traits that one edition adds, and its word for a mortal's Morality."""
    size = Whole("Size", 1, 30, key="size", default=5)
    body = (size, *NATURE, *other, WILLPOWER_DOTS)
    moral = dotted(f"{morality}, Humanity, Harmony, Wisdom", 7)
    return (
        *(_group("Attributes", label, names, 2) for label, names in ATTRIBUTES.items()),
        *(_group("Skills", label, names, 0) for label, names in SKILLS.items()),
        TraitGroup("other", "Other traits", "Body", body, rollable=False),
        TraitGroup("morality", "Other traits", morality, moral),
        TraitGroup("powers", "Other traits", "Supernatural", POWERS),
    )


def _group(section: str, label: str, names: str, default: int) -> TraitGroup:
    key = f"{label}_{section}".lower()
    return TraitGroup(key, section, label, dotted(names, default), extendable=section == "Skills")


_PLACES = {
    field.key: (field.label, group.key) for group in trait_groups() for field in group.fields
}


def rated(figure: Figure, *keys: str) -> tuple[Rated, ...]:
    return tuple(Rated(key, _PLACES[key][0], figure.rating(key), _PLACES[key][1]) for key in keys)


def health(figure: Figure) -> int:
    return max(1, figure.rating("stamina") + figure.rating("size") + figure.bonus("health"))


def willpower(figure: Figure) -> int:
    usual = figure.rating("resolve") + figure.rating("composure") + figure.bonus("willpower")
    return max(0, usual + int(figure.traits.get(WILLPOWER_DOTS.key, 0)))


def defense(figure: Figure, skill: int = 0) -> int:
    quickness = min(figure.rating("dexterity"), figure.rating("wits"))
    return max(0, quickness + skill + figure.bonus("defense") - armor_of(figure).defense_penalty)


def hampered(figure: Figure, defense_rating: int) -> int:
    """What is left of a Defense once a condition has halved it or taken it away."""
    rules = figure.in_force.rules
    if "no_defense" in rules:
        return 0
    return defense_rating // 2 if "half_defense" in rules else defense_rating


def defense_label(figure: Figure, label: str, *, own: bool = True) -> str:
    """With the names of the powers and conditions that change it."""
    in_force = figure.in_force
    if not (in_force.rules or in_force.by_trait):
        return label
    changing = [*(in_force.by_trait.get("defense", ()) if own else ())]
    changing += (each for each in in_force.of(ApplyRule) if each.effect.rule == "half_defense")
    return crediting(label, (each.source.name for each in changing)) if changing else label


def initiative(figure: Figure) -> int:
    return figure.rating("dexterity") + figure.rating("composure") + figure.bonus("initiative")


def speed(figure: Figure) -> int:
    stride = figure.rating("strength") + figure.rating("dexterity") + 5
    usual = max(0, stride + figure.bonus("speed") - armor_of(figure).speed_penalty)
    return figure.in_force.speed(usual)


def derived(figure: Figure, defense_rating: int) -> tuple[Derived, ...]:
    return (
        Derived("health", "Health", health(figure)),
        Derived("willpower", "Willpower", willpower(figure)),
        Derived("defense", "Defense", hampered(figure, defense_rating), headline=True),
        Derived("initiative", "Initiative", initiative(figure)),
        Derived("speed", "Speed", speed(figure)),
    )
