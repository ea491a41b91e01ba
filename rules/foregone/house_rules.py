"""The Switches."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from rules.cards import Deck
from rules.fields import Whole
from rules.figures import Figure
from rules.foregone.sheet import level
from rules.foregone.table import COLUMNS, PRINTED, Cells

UNCONFIRMED = "Our guess: we could not confirm this number."
CELLS = Cells(
    "Changes to the break table",
    most=len(PRINTED) * COLUMNS,
    help="Each as distance:difficulty=break, or =none for out of range. The cell printed as 60 "
    "between 62 and 70 could be changed with 5:12=65.",
)


def _guess(label: str, low: int, high: int) -> Whole:
    return Whole(label, low, high, help=UNCONFIRMED)


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    hand_low: Annotated[int, _guess("Cards in hand at low Throwing", 1, 4)] = 1
    hand_mid: Annotated[int, _guess("Cards in hand at mid Throwing", 1, 4)] = 2
    hand_high: Annotated[int, _guess("Cards in hand at high Throwing", 1, 4)] = 2
    hand_expert: Annotated[int, _guess("Cards in hand at expert Throwing", 1, 4)] = 3
    modifier_low: Annotated[int, _guess("Skill modifier at low Throwing", 0, 13)] = 0
    modifier_mid: Annotated[int, _guess("Skill modifier at mid Throwing", 0, 13)] = 1
    modifier_high: Annotated[int, _guess("Skill modifier at high Throwing", 0, 13)] = 2
    modifier_expert: Annotated[int, _guess("Skill modifier at expert Throwing", 0, 13)] = 3
    jack: Annotated[int, _guess("A jack counts", 1, 15)] = 10
    queen: Annotated[int, _guess("A queen counts", 1, 15)] = 10
    king: Annotated[int, _guess("A king counts", 1, 15)] = 10
    ace: Annotated[int, _guess("An ace counts", 1, 15)] = 11
    packs: Annotated[int, _guess("Packs of 52 cards in the deck", 1, 4)] = 1
    bust_over: Annotated[
        int | None,
        Whole("A total busts above", 1, 200, help=f"Empty: no bust. {UNCONFIRMED}"),
    ] = None
    breaks: Annotated[tuple[str, ...], CELLS] = ()

    @cached_property
    def deck(self) -> Deck:
        return Deck((*range(2, 11), self.jack, self.queen, self.king, self.ace), self.packs)

    def hand(self, figure: Figure) -> int:
        return int(getattr(self, f"hand_{level(figure)}"))

    def modifier(self, figure: Figure) -> int:
        return int(getattr(self, f"modifier_{level(figure)}"))
