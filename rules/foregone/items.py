"""Things to throw."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.blasts import Explosive
from rules.fields import Choice, Flag, Number, Option, Whole, options
from rules.foregone.health import Harm
from rules.foregone.weapons import LABELS
from rules.gear import Gear, ItemKind, Starter, listed, starter


class Size(NamedTuple):
    label: str
    difficulty: int
    feet: float
    paired_as: str | None = None
    """The size that it counts as for two throwers, if two may throw it."""


SHAPES = {"uniform": 1, "oblong": 2, "elongated": 3, "irregular": 6}
SIZES = {
    "tiny": Size("Tiny", 2, 0.25),
    "small": Size("Small", 0, 0.5),
    "medium": Size("Medium", 1, 1),
    "large": Size("Large", 4, 3, paired_as="medium"),
    "extra_large": Size("Extra large", 8, 6, paired_as="large"),
    # Nobody throws it alone. The 8 is for a GM who overrules that.
    "huge": Size("Huge", 8, 9, paired_as="extra_large"),
}
SHAPE = Choice(
    "Shape",
    tuple(Option(shape, shape.title()) for shape in SHAPES),
    help="Like a ball, a football, a spear or a hat.",
)
SIZE = Choice(
    "Size",
    tuple(Option(key, size.label) for key, size in SIZES.items()),
    help="Small fills the hand, large needs both hands, and huge needs two throwers.",
)


@dataclass(frozen=True, kw_only=True)
class Thing(Explosive):
    shape: Annotated[str, SHAPE]
    size: Annotated[str, SIZE]
    basic: Annotated[
        str,
        Harm("Basic damage", help="Blood, Sweat and Tears: 2B 3T. The starters' are our guess."),
    ] = ""
    standard: Annotated[str, Harm("Standard damage")] = ""
    enhanced: Annotated[str, Harm("Enhanced damage")] = ""
    length: Annotated[
        float | None,
        Number("Length in feet", 0, 100, help="Empty: our guess, from its size.", rare=True),
    ] = None
    melee: Annotated[
        str | None,
        Choice("In melee", options(**LABELS), help="Empty: it is only thrown.", rare=True),
    ] = None
    blast: Annotated[
        float,
        Number("Blast radius", 0, 1000, help="In squares. 0: it does not explode.", rare=True),
    ] = 0
    fuse: Annotated[bool, Flag("Fuse", help="It bursts as the next round begins.", rare=True)] = (
        False
    )
    damage: Annotated[
        int | None,
        Whole(
            "Blast damage", 0, 999, help="Blood at the centre. Empty: the house rule.", rare=True
        ),
    ] = None

    @property
    def feet(self) -> float:
        return SIZES[self.size].feet if self.length is None else self.length

    def summary(self) -> str:
        harms = (self.basic, self.standard, self.enhanced)
        tiers = " / ".join(harm or "none" for harm in harms) if any(harms) else "no damage"
        blast = listed(self.bursting(), self.damage is not None and f"{self.damage}B")
        return listed(self.shape, SIZES[self.size].label.lower(), blast if self.blast else tiers)


# What an overruled throw with empty hands is read as.
NOTHING_MUCH = Thing(shape="uniform", size="small")


def thing_in_hand(gear: Gear | None) -> Thing:
    return gear.stats if gear and isinstance(gear.stats, Thing) else NOTHING_MUCH


ITEM_KINDS = (
    ItemKind(
        "object",
        "Object",
        Thing,
        quick=("shape", "size", "basic", "standard", "enhanced"),
        improvised={"shape": "uniform", "size": "small"},
    ),
)


def _starter(name: str, shape: str, size: str, *harms: str, **more: object) -> Starter:
    tiers = dict(zip(("basic", "standard", "enhanced"), harms, strict=False))
    return starter("object", name, shape=shape, size=size, **tiers, **more)


CATALOGUE = (
    _starter("Rock", "uniform", "small", "2B 3T", "4B 6T", "5B 11T", melee="rock"),
    _starter("Melon", "uniform", "medium", "2T", "5T", "1B 10T"),
    _starter("Knife", "oblong", "small", "4B", "8B", "10B", melee="knife"),
    _starter("Tomahawk", "oblong", "medium", "8B", "10B", "14B", melee="large_knife"),
    _starter("Shovel", "elongated", "medium", "4B 4T", "5B 8T", "7B 12T", melee="shovel"),
    _starter("Sack of flour", "oblong", "large", "4B 4T", "5B 8T", "7B 12T"),
    _starter("Hat", "irregular", "medium"),
    _starter("Saddle", "irregular", "large", "5B 5T", "7B 10T", "12B 15T"),
    _starter("Strongbox", "uniform", "extra_large", "5B 5T", "7B 10T", "12B 15T"),
    _starter("Dynamite", "oblong", "small", blast=3, fuse=True),
)
