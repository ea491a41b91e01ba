"""Guns and bows, and the table that gives a shot its break."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from rules.fields import Choice, Option, Whole
from rules.foregone.health import Harm
from rules.foregone.house_rules import HouseRules
from rules.foregone.table import PRINTED, row_for
from rules.gear import ItemKind, Stats, listed, starter

ROWS = tuple(PRINTED)


class GunColumn(NamedTuple):
    label: str
    power: str
    """Which house rule gives its damage."""
    clip: int | None
    breaks: tuple[int, ...]
    """One for each of `ROWS`, for as far as it reaches."""


COLUMNS = {
    "rifle": GunColumn("Rifle", "heavy", 10, (30, 26, 22, 26, 35, 40, 45, 55, 60)),
    "carbine": GunColumn("Carbine", "heavy", 7, (25, 22, 24, 25, 35, 45, 55, 60)),
    "heavy_revolver": GunColumn("Heavy revolver", "medium", 6, (20, 22, 25, 30, 40, 55, 70)),
    "light_revolver": GunColumn("Light revolver", "medium", 6, (15, 18, 25, 32, 43, 60)),
    "pocket_pistol": GunColumn("Pocket pistol", "light", 2, (10, 20, 25, 60, 70)),
    "birdshot": GunColumn("Shotgun with birdshot", "light", 2, (10, 15, 19, 40, 70)),
    "buckshot": GunColumn("Shotgun with buckshot", "medium", 2, (10, 15, 20, 35, 50, 70)),
    "slug": GunColumn("Shotgun with slugs", "heavy", 2, (15, 20, 24, 35, 40, 55, 70)),
    "light_bow": GunColumn("Light bow", "light", None, (22, 22, 35, 45, 60)),
    "heavy_bow": GunColumn("Heavy bow", "medium", None, (25, 25, 30, 35, 40, 55, 70)),
}
TABLE = Choice("Shoots as", tuple(Option(key, each.label) for key, each in COLUMNS.items()))
CLIP = Whole("Clip", 1, 1000, help="Empty: never runs out. The starter guns' clips are our guess.")
BY_HOUSE_RULE = "Empty: as the house rules say."


@dataclass(frozen=True, kw_only=True)
class Gun(Stats):
    table: Annotated[str, TABLE]
    clip: Annotated[int | None, CLIP] = None
    basic: Annotated[str, Harm("Basic damage", help=BY_HOUSE_RULE)] = ""
    standard: Annotated[str, Harm("Standard damage", help=BY_HOUSE_RULE)] = ""
    enhanced: Annotated[str, Harm("Enhanced damage", help=BY_HOUSE_RULE)] = ""

    @property
    def capacity(self) -> int | None:
        return self.clip

    def summary(self) -> str:
        harms = (self.basic, self.standard, self.enhanced)
        return listed(
            f"reaches {ROWS[len(COLUMNS[self.table].breaks) - 1]} sq",
            any(harms) and " / ".join(harm or "usual" for harm in harms),
            self.clip and f"clip {self.clip}",
        )


def look_up(column: GunColumn, distance: float, shift: int, house: HouseRules) -> int | None:
    """The break once the row has moved `shift` further, or `None` out of range."""
    if (far := row_for(distance, house.between_rows)) is None:
        return None
    row, last = ROWS.index(far), len(column.breaks) - 1
    if row + shift > last:
        return None
    moved = column.breaks[max(0, row + shift)]
    if row > last:
        return moved if house.bonus_adds_range else None
    if not house.shifts_keep_sign:
        return moved
    return max(moved, column.breaks[row]) if shift > 0 else min(moved, column.breaks[row])


KIND = ItemKind("gun", "Gun or bow", Gun)
CATALOGUE = tuple(
    starter("gun", each.label, table=key, **({"clip": each.clip} if each.clip else {}))
    for key, each in COLUMNS.items()
)
