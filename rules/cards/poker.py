"""The best five-card poker hand among any number of cards, and the chance that it wins.

Here a hand is the best of up to 11 cards, a deck can have several packs, and a card typed without
its suit helps no flush. The odds rank up to 120,000 hands in a tenth of a second. No library fits:

- pokerkit 0.7 is pure Python, but takes 0.5 ms for 7 cards and 6 ms for 11, and sees no flush in
  five cards of a suit when two are the same card. The tests hold ours to its rankings.
- phevaluator 0.6 and treys 0.1 take 7 cards at most.
- eval7 0.1 has no wheel for ARM on Windows or macOS, counts a repeated card once, and needs suits.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations
from math import comb
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.cards.deck import RANKS, SUITS, Card, Deck

SAMPLES = 10_000
MAX_EXACT_DEALS = 60_000
FIVE_CARDS = 5
RANK_BITS = len(RANKS)
KIND_SHIFT = 2 * RANK_BITS
SUIT_NUMBERS = {suit: number for number, suit in enumerate(("", *SUITS))}
HIGHEST_BIT = np.array([1 << n.bit_length() >> 1 for n in range(2 << RANK_BITS)], np.int32)

Numbers = NDArray[np.int32]
"""Cards are numbered by `_numbered`, and a set of ranks has one bit for each."""


class Kind(IntEnum):
    HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH = range(9)


NAMES = (
    *("a high card", "a pair", "two pair", "three of a kind", "a straight", "a flush"),
    *("a full house", "four of a kind", "a straight flush"),
)


def strength(cards: Sequence[Card]) -> int:
    """The greater wins."""
    return _strength(tuple(cards))


@lru_cache(maxsize=256)
def _strength(cards: tuple[Card, ...]) -> int:
    """A melee is played again from its start at each answer."""
    return int(_strengths(_numbered(cards)[:, None])[0])


def kind(cards: Sequence[Card]) -> Kind:
    return Kind(strength(cards) >> KIND_SHIFT)


def compare(own: Sequence[Card], other: Sequence[Card], shared: Sequence[Card]) -> int:
    """1 if the first hand wins, -1 if it loses, and 0 for a tie."""
    one, two = strength([*own, *shared]), strength([*other, *shared])
    return (one > two) - (one < two)


def _numbered(cards: Sequence[Card]) -> Numbers:
    return np.array([SUIT_NUMBERS[suit] << 4 | RANKS.index(rank) for rank, suit in cards], np.int32)


def _strengths(cards: Numbers) -> Numbers:
    """For each column of cards: its kind, the ranks that make it, and those that break a tie."""
    ranks, suits = cards & 15, cards >> 4
    once, twice, thrice, four_times = np.zeros((4, cards.shape[1]), np.int32)
    for bit in 1 << ranks:
        four_times |= thrice & bit
        thrice |= twice & bit
        twice |= once & bit
        once |= bit
    four, three, pairs = _highest(four_times), _highest(thrice), _highest(twice, 2)
    second_pair, straight = _highest(twice & ~three), _straight(once)
    has_two_pair = pairs != _highest(twice)
    best: Numbers = np.maximum.reduce(
        [
            _score(Kind.HIGH_CARD, _highest(once, FIVE_CARDS)),
            _score(Kind.PAIR, pairs, _highest(once & ~pairs, 3)),
            _score(Kind.TWO_PAIR, pairs * has_two_pair, _highest(once & ~pairs)),
            _score(Kind.THREE, three, _highest(once & ~three, 2)),
            _score(Kind.STRAIGHT, straight),
            _score(Kind.FULL_HOUSE, three * (second_pair > 0), second_pair),
            _score(Kind.FOUR, four, _highest(once & ~four)),
        ]
    )
    for suit in range(1, len(SUITS) + 1):
        suited = suits == suit
        if (found := np.flatnonzero(suited.sum(axis=0) >= FIVE_CARDS)).size:
            best[found] = np.maximum(best[found], _flush(ranks[:, found], suited[:, found]))
    return best


def _flush(ranks: Numbers, suited: NDArray[np.bool_]) -> Numbers:
    """With several packs a flush can hold a rank twice, so its ranks are digits and not bits."""
    top_five = np.sort(ranks * suited, axis=0)[-FIVE_CARDS:]
    plain = Kind.FLUSH << KIND_SHIFT | RANK_BITS ** np.arange(FIVE_CARDS) @ top_five
    straight = _straight(np.bitwise_or.reduce((1 << ranks) * suited))
    better: Numbers = np.maximum(plain, _score(Kind.STRAIGHT_FLUSH, straight))
    return better


def _score(of_kind: Kind, made_by: Numbers, kickers: Numbers | int = 0) -> Numbers:
    """0 where no ranks make such a hand."""
    score: Numbers = (int(of_kind) << KIND_SHIFT | made_by << RANK_BITS | kickers) * (made_by > 0)
    return score


def _highest(ranks: Numbers, count: int = 1) -> Numbers:
    kept = HIGHEST_BIT.take(ranks)
    for _ in range(count - 1):
        kept |= HIGHEST_BIT.take(ranks ^ kept)
    return kept


def _straight(ranks: Numbers) -> Numbers:
    """A bit for the highest straight, or 0. An ace is also below the 2."""
    run = ranks << 1 | ranks >> (RANK_BITS - 1)
    for _ in range(FIVE_CARDS - 1):
        run &= run >> 1
    return _highest(run)


class Prospects(NamedTuple):
    """What one player knows of a showdown."""

    hand: tuple[Card, ...]
    shared: tuple[Card, ...]
    missing: tuple[int, int, int]
    """The cards unknown to them: their own, the other's, and the shared ones."""
    spare: tuple[Card, ...] = ()
    packs: int = 1

    def unseen(self) -> list[Card]:
        deck = Deck((0,) * len(RANKS), self.packs, (*self.hand, *self.shared, *self.spare))
        return deck.shuffled(Random(0))

    @property
    def is_sampled(self) -> bool:
        left = len(RANKS) * len(SUITS) * self.packs - len(self.hand + self.shared + self.spare)
        ways = 1
        for count in self.missing:
            ways *= comb(left, count)
            left -= count
        return ways > MAX_EXACT_DEALS


@lru_cache(maxsize=256)
def chances(known: Prospects) -> tuple[tuple[int, float], ...]:
    """Each result of `compare` with its chance. The same question gets the same sample."""
    deck = _numbered(known.unseen())
    deals = (_sampled_deals if known.is_sampled else _every_deal)(len(deck), known.missing)
    own, other, shared = np.split(deck[deals], np.cumsum(known.missing[:2]))

    def strengths(seen: Sequence[Card], drawn: Numbers) -> Numbers:
        fixed = np.repeat(_numbered(seen)[:, None], deals.shape[1], axis=1)
        return _strengths(np.concatenate([fixed, drawn, shared]))

    lead = strengths(known.hand + known.shared, own) - strengths(known.shared, other)
    counts = np.bincount(np.sign(lead) + 1).tolist()
    return tuple((result, n / len(lead)) for result, n in enumerate(counts, -1) if n)


def _sampled_deals(size: int, piles: Sequence[int]) -> Numbers:
    """A column of places in the deck for each deal: the first steps of a Fisher-Yates shuffle."""
    rng, deals = np.random.default_rng(0), np.arange(SAMPLES)
    decks = np.repeat(np.arange(size, dtype=np.int16)[:, None], SAMPLES, axis=1)
    for top in range(sum(piles)):
        picked = rng.integers(top, size, SAMPLES)
        decks[top], decks[picked, deals] = decks[picked, deals], decks[top].copy()
    return decks[: sum(piles)].astype(np.int32)


def _every_deal(size: int, piles: Sequence[int]) -> Numbers:
    deals = np.zeros((0, 1), np.int32)
    for count in filter(None, piles):
        pile = np.array(list(combinations(range(size), count)), np.int32).T
        clashes = deals[:, None, :, None] == pile[None, :, None, :]
        earlier, later = np.nonzero(~clashes.any(axis=(0, 1)))
        deals = np.concatenate([deals[:, earlier], pile[:, later]])
    return deals
