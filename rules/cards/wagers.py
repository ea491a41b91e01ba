"""A choice about a stake on a poker hand."""

from dataclasses import dataclass, field

from rules.asks import Choose
from rules.cards import poker
from rules.cards.deck import Card


@dataclass(frozen=True)
class Wager(Choose):
    """It holds what a simulated fighter needs to choose."""

    bold: str
    """The pick that raises the stake, or matches a raise."""
    cautious: str
    hand: tuple[Card, ...] = field(compare=False, repr=False)
    shared_cards: tuple[Card, ...] = field(compare=False, repr=False)

    @property
    def has_good_hand(self) -> bool:
        """Whether the chooser's cards make a better kind of hand than the shared ones alone."""
        return poker.kind(self.hand + self.shared_cards) > poker.kind(self.shared_cards)
