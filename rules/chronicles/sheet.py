"""The sheet and the turn, where this edition has its own reading."""

from rules.chronicles.modifiers import SOURCES, TARGET_SOURCES
from rules.fields import Flag, Whole
from rules.figures import Derived, Figure
from rules.pool import sheet
from rules.pool.edition import Edition
from rules.pool.turn import PoolTurns


def defense(figure: Figure) -> int:
    return sheet.defense(figure, figure.rating("athletics"))


EDITION = Edition(
    chance_die_explodes=False,
    willpower_once_a_turn=False,
    defense=defense,
    sources=SOURCES,
    target_sources=TARGET_SOURCES,
)
TRAIT_GROUPS = sheet.trait_groups(
    Whole("Beats", 0, 999, key="beats", default=0, help="Resolving a condition earns one."),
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
    morality="Integrity",
)


def derived(figure: Figure) -> tuple[Derived, ...]:
    return sheet.derived(figure, defense(figure))


class ChroniclesTurns(PoolTurns):
    sources = SOURCES
