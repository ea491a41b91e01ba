"""Playing cards for any game: a deck, the exact odds of its totals, and the ask that draws them."""

from rules.cards.deck import RANKS, Card, Cards, Deck, read_cards
from rules.cards.draw import Draw, Drawn

__all__ = ["RANKS", "Card", "Cards", "Deck", "Draw", "Drawn", "read_cards"]
