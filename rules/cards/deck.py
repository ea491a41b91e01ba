"""Cards as people type them, and what is left of a deck."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.errors import InputError
from rules.fields import Words

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = "♠♥♦♣"
RANK_NAMES = {"T": "10", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A"}
SUIT_SIGNS = dict(zip("SHDC♤♡♢♧" + SUITS, SUITS * 3, strict=True))
# Phones put an invisible variation selector after a suit, to draw it as an emoji.
SPELLING = re.compile(
    f"({'|'.join([*RANK_NAMES, *RANKS])})([{''.join(SUIT_SIGNS)}])?[\ufe0e\ufe0f]?"
)


class Card(NamedTuple):
    rank: str
    suit: str = ""
    """Empty when nobody said: no rule depends on it."""

    def __str__(self) -> str:
        return self.rank + self.suit


PACK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)
WRITTEN = {str(card): card for card in PACK}


def read_cards(faces: Iterable[str], key: str = "cards") -> tuple[Card, ...]:
    """Cards from `7`, `q`, `10h` or `A♠`."""
    cards = []
    for face in faces:
        if not (card := WRITTEN.get(face) or _as_typed(face)):
            problem = f"{face[:12]!r} is not a card: give 2 to 10, J, Q, K or A, such as 7 or Qh"
            raise InputError(key, problem)
        cards.append(card)
    return tuple(cards)


def _as_typed(face: str) -> Card | None:
    if not (spelt := SPELLING.fullmatch(face.upper())):
        return None
    rank, suit = spelt.groups()
    return Card(RANK_NAMES.get(rank, rank), SUIT_SIGNS.get(suit, ""))


@dataclass(frozen=True)
class Cards(Words):
    """A declared field that holds cards."""

    def _clean(self, value: object) -> tuple[str, ...]:
        return tuple(map(str, read_cards(super()._clean(value), self.key)))


@dataclass(frozen=True)
class Deck:
    """The cards that nobody has seen. Decks are equal when they hold the same values."""

    values: tuple[int, ...] = field(compare=False)
    """What each of `RANKS` counts for."""
    packs: int = field(default=1, compare=False)
    dealt: tuple[Card, ...] = field(default=(), compare=False)
    unseen: tuple[tuple[int, int], ...] = field(init=False)
    """Each value, lowest first, with the number of such cards left."""

    def __post_init__(self) -> None:
        left = dict.fromkeys(sorted(self.values), 0)
        for value in self.values:
            left[value] += len(SUITS) * self.packs
        for card in self.dealt:
            left[self.value(card)] -= 1
        object.__setattr__(self, "unseen", tuple(each for each in left.items() if each[1] > 0))

    def value(self, card: Card) -> int:
        return self.values[RANKS.index(card.rank)]

    def total(self, cards: Iterable[Card]) -> int:
        return sum(map(self.value, cards))

    def without(self, cards: Iterable[Card], key: str = "cards") -> "Deck":
        """The deck once these are dealt too. If it cannot hold them, `InputError` says why."""
        return _without(self.values, self.packs, (*self.dealt, *cards), key)

    def shuffled(self, rng: Random) -> list[Card]:
        cards = list(PACK) * self.packs
        # Those with a suit go first, so that one without cannot take their place.
        for gone in sorted(self.dealt, key=lambda card: not card.suit):
            cards.remove(gone if gone.suit else next(c for c in cards if c.rank == gone.rank))
        rng.shuffle(cards)
        return cards


@lru_cache(maxsize=256)
def _without(values: tuple[int, ...], packs: int, dealt: tuple[Card, ...], key: str) -> Deck:
    """A waiting action is played again from its start at each answer."""
    most = len(SUITS) * packs
    for rank, count in Counter(card.rank for card in dealt).items():
        if count > most:
            raise InputError(key, f"that makes {count} cards of rank {rank}; there are {most}")
    for card, count in Counter(dealt).items():
        if card.suit and count > packs:
            raise InputError(key, f"the {card} has already been dealt")
    return Deck(values, packs, dealt)
