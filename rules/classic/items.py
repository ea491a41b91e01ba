"""Armour, explosives, and what both games' weapons have."""

from dataclasses import dataclass
from typing import Annotated, Any

from rules.fields import Field, Whole
from rules.figures import Figure
from rules.gear import Starter, Stats, listed, starter
from rules.schema import fields_of


def idle_stats(*kinds: type) -> tuple[Field, ...]:
    """The figures of these weapons that only some attacks with them read."""
    fields = (field for kind in kinds for field in fields_of(kind))
    return tuple(field for field in fields if field.key in ("weight", "range", "automatic"))


@dataclass(frozen=True, kw_only=True)
class Armor(Stats):
    soak: Annotated[int, Whole("Soak dice", 0, 20)] = 0
    dexterity_penalty: Annotated[int, Whole("Dexterity penalty", 0, 10)] = 0

    def summary(self) -> str:
        penalty = self.dexterity_penalty and f"Dexterity −{self.dexterity_penalty}"
        return listed(f"soak +{self.soak}", penalty)


NO_ARMOR = Armor()


def armor_of(figure: Figure) -> Armor:
    worn = figure.armor and figure.armor.stats
    return worn if isinstance(worn, Armor) else NO_ARMOR


def _armor(name: str, soak: int, penalty: int) -> Starter:
    return starter("armor", name, soak=soak, dexterity_penalty=penalty)


ARMOURS = (
    _armor("Reinforced clothing", 1, 0),
    _armor("Armoured shirt", 2, 1),
    _armor("Kevlar vest", 3, 1),
    _armor("Flak jacket", 4, 2),
    _armor("Riot gear", 5, 3),
)


def explosives(**more: Any) -> tuple[Starter, ...]:
    """With the figures that a game's weapons have besides."""
    bomb = {"difficulty": 6, **more}
    return (
        starter("weapon", "Fragmentation grenade", damage=12, blast=12, fuse=True, **bomb),
        starter("weapon", "Pipe bomb or dynamite", damage=8, blast=8, fuse=True, **bomb),
        starter("weapon", "Molotov cocktail", damage=4, blast=2, fire=True, **bomb),
    )
