"""Poker hands, against pokerkit's ranking and against counting every deal."""

from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import pytest

from rules.cards import poker, read_cards

PACK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]


def strength(cards):
    return poker.strength(read_cards(cards.split()))


def test_poker_hands_rank_as_usual():
    rising = [
        *("As Kh 9d 4c 3s 2h", "2s 2h 9d 4c 3s", "2s 2h 10d 4c 3s", "3s 3h 2d 2c 4s 4h 9d"),
        *("4s 4h 3d 3c Ks", "2s 2h 2d 9c 8s", "As 2h 3d 4c 5s", "2h 3d 4c 5s 6s 6h 6d"),
        *("2s 3s 4s 5s 7s 6h", "2s 2h 2d Ac As", "2s 2h 2d 3c 3s 3h", "2s 2h 2d 2c 3s"),
        "As 2s 3s 4s 5s Ks",
    ]
    assert all(strength(low) < strength(high) for low, high in pairwise(rising))


def test_only_the_best_five_count_and_a_card_without_a_suit_makes_no_flush():
    assert strength("As Ah Kd Qc 9s 3h") == strength("As Ah Kd Qc 9s 8h")
    assert poker.kind(read_cards(["2", "3", "4", "9", "K"])) is poker.Kind.HIGH_CARD


def test_several_packs_can_repeat_a_card():
    rising = ["As Ks Qs Js 9s", "As As 4s 3s 2s", "2s 2s 2h 3d 3d", "2s 2s 2h 2d 2c 3d"]
    assert all(strength(low) < strength(high) for low, high in pairwise(rising))


def test_hands_of_every_kind_and_size_rank_as_in_pokerkit():
    lines = (Path(__file__).parent / "examples/poker.txt").read_text().splitlines()
    ties = [{strength(hand) for hand in line.split(",")} for line in lines if line[0] != "#"]
    assert all(len(each) == 1 for each in ties)
    assert all(low < high for (low,), (high,) in pairwise(ties))
    assert {each >> poker.KIND_SHIFT for (each,) in ties} == set(poker.Kind)


def test_five_card_hands_of_each_kind_are_as_many_as_the_textbooks_say():
    """In a piquet pack: sevens to aces."""
    hands = np.array(list(combinations(poker._numbered(read_cards(PACK[20:])), 5))).T
    kinds = np.bincount(poker._strengths(hands) >> poker.KIND_SHIFT).tolist()
    assert kinds == [53040, 107520, 24192, 10752, 4080, 208, 1344, 224, 16]


def test_exact_odds_count_every_deal_once():
    hand, shared = ["Ks"], ["Kh", "9s", "7s", "8s"]
    left = [card for card in PACK if card not in hand + shared]
    unseen, spare = left[::4], [card for card in left if card not in left[::4]]
    results = Counter(
        poker.compare(*map(read_cards, (hand, other, [*shared, river])))
        for other in combinations(unseen, 2)
        for river in unseen
        if river not in other
    )
    known = poker.Prospects(read_cards(hand), read_cards(shared), (0, 2, 1), read_cards(spare))
    expected = {result: count / results.total() for result, count in results.items()}
    assert dict(poker.chances(known)) == pytest.approx(expected)


def test_sampled_odds_are_within_a_point_of_the_exact_ones(monkeypatch):
    known = poker.Prospects(read_cards(["9s"]), read_cards(["Kh", "9c", "7d", "2c"]), (0, 2, 1))
    exact = dict(poker.chances(known))
    monkeypatch.setattr(poker, "MAX_EXACT_DEALS", 0)
    sampled = dict(poker.chances.__wrapped__(known))
    assert sampled != exact
    assert sampled == pytest.approx(exact, abs=0.01)
