"""The deck: counted odds against dealing every hand, and cards as people type them."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules.asks import Reply
from rules.cards import RANKS, Card, Deck, Draw, read_cards
from rules.effects import Role
from rules.errors import InputError

VALUES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11)
FULL = Deck(VALUES)


def only(faces):
    """A deck with just these ranks left in it."""
    gone = Counter(RANKS * 4) - Counter(faces.split())
    return FULL.without(Card(rank) for rank in gone.elements())


def draw(deck=FULL, own=0, other=0, common=0):
    return Draw(Role.ACTOR, "Cards", deck, own, other, common, two_hands=other > 0)


def shares(counts):
    return {key: n / counts.total() for key, n in counts.items()}


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_one_hand_has_the_odds_of_dealing_every_hand(count):
    dealt = Counter(map(sum, combinations(VALUES * 4, count)))
    assert {d.own: p for d, p in draw(own=count).odds()} == pytest.approx(shares(dealt), abs=1e-14)


@pytest.mark.parametrize("piles", [(1, 1, 3), (2, 1, 3), (0, 2, 1), (2, 2, 0), (3, 2, 4)])
def test_two_hands_have_the_odds_of_dealing_every_pair_of_hands(piles):
    faces = "2 2 5 7 7 7 10 Q K A A"
    values = [VALUES[RANKS.index(face)] for face in faces.split()]
    places, dealt = set(range(len(values))), Counter()
    for own in combinations(places, piles[0]):
        for other in combinations(places - {*own}, piles[1]):
            for common in combinations(places - {*own, *other}, piles[2]):
                dealt[tuple(sum(values[i] for i in hand + common) for hand in (own, other))] += 1
    counted = {(d.own, d.other): p for d, p in draw(only(faces), *piles).odds()}
    assert counted == pytest.approx(shares(dealt), abs=1e-14)


def test_cards_are_read_as_people_type_them():
    typed = ["a", "10h", "Ts", "queen", "K♠", "7♥\ufe0f", "2♢"]
    assert [str(card) for card in read_cards(typed)] == ["A", "10♥", "10♠", "Q", "K♠", "7♥", "2♦"]


def test_typed_cards_go_to_the_hand_then_the_other_hand_then_both():
    answer = draw(own=1, other=2, common=1).settle(Reply(("A", "2", "3h", "K")))
    assert (answer.value.own, answer.value.other) == (21, 15)
    assert [(piece.face, piece.shape) for piece in answer.pieces][2] == ("3♥", "card")


def test_a_total_does_instead_of_the_cards():
    assert draw(own=3).settle(Reply(result="27")).value.own == 27
    assert draw(own=1, other=1, common=3).settle(Reply(result="31, 28")).value[:2] == (31, 28)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Reply(("A", "2")), "too few"),
        (Reply(("A", "2", "3", "4")), "1 too many"),
        (Reply(("A", "2", "11")), "'11' is not a card"),
        (Reply(("A", "A", "A")), "5 cards of rank A"),
        (Reply(("As", "2", "3")), "A♠ has already been dealt"),
        (Reply(result="33"), "the least is 6 and the most 32"),
        (Reply(result="lots"), "give the total"),
        (Reply(result="9" * 5000), "give the total"),
    ],
)
def test_an_impossible_reply_is_refused_with_the_reason(reply, reason):
    with pytest.raises(InputError, match=reason):
        draw(FULL.without(read_cards(["As", "A"])), own=3).settle(reply)


def test_two_totals_that_one_deal_cannot_give_are_refused():
    with pytest.raises(InputError, match="cannot come to 40 and 10"):
        draw(own=1, other=1, common=3).settle(Reply(result="40 10"))


def test_a_shuffle_leaves_out_what_was_dealt():
    cards = FULL.without(read_cards(["K", "Ks", "2h"])).shuffled(Random(1))
    assert len(set(cards)) == 49
    assert not {Card("K", "♠"), Card("2", "♥")} & set(cards)
    assert sum(card.rank == "K" for card in cards) == 2
