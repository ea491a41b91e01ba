"""The sheet and the turn, where this edition has its own reading."""

from rules.asks import Modifier
from rules.chronicles.items import Weapon
from rules.dice import term
from rules.fields import Flag
from rules.figures import Derived, Figure
from rules.gear import Gear
from rules.pool import sheet
from rules.pool.edition import Edition
from rules.pool.turn import PoolTurns


def defense(figure: Figure) -> int:
    return sheet.defense(figure, figure.rating("athletics"))


EDITION = Edition(chance_die_explodes=False, willpower_once_a_turn=False, defense=defense)
TRAIT_GROUPS = sheet.trait_groups(
    Flag(
        "Supernatural reach",
        key="supernatural_reach",
        default=False,
        help="Their blows land at short range.",
        rare=True,
    ),
    Flag(
        "Supernatural throwing",
        key="throwing_power",
        default=False,
        help="A power carries their throws to extreme range, at −4.",
        rare=True,
    ),
)


def derived(figure: Figure) -> tuple[Derived, ...]:
    return sheet.derived(figure, defense(figure))


class ChroniclesTurns(PoolTurns):
    def weapon_penalty(self, readied: Gear | None) -> Modifier | None:
        if readied is None or not isinstance(readied.stats, Weapon):
            return None
        return term(readied.name, readied.stats.initiative)
