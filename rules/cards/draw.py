"""Asking the deck for cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple

from rules.asks import Answer, Ask, Piece, Reply, split_faces
from rules.cards.counting import joint_totals
from rules.cards.deck import Card, Deck, read_cards
from rules.dice import counted
from rules.errors import InputError


class Drawn(NamedTuple):
    """What the new cards add to each of two hands."""

    own: int
    other: int
    cards: tuple[Card, ...] = ()
    """Empty in the odds, and when only the total was given."""


@dataclass(frozen=True)
class Draw(Ask):
    """Cards from one deck, in this order: for one hand, for another, and common to both."""

    deck: Deck
    own: int = 0
    other: int = 0
    common: int = 0
    two_hands: bool = False
    """There is a second hand, even if it gets no cards of its own now."""
    contents: str = field(default="", compare=False)
    """What the cards are, for whoever types them: "2 for the hand, then the Flop"."""
    remark: Callable[[Drawn], str] | None = field(default=None, compare=False)
    """What the totals mean, in a few words."""

    @property
    def count(self) -> int:
        return self.own + self.other + self.common

    @property
    def _two_totals(self) -> bool:
        return self.two_hands and self.count > self.common

    def odds(self) -> Sequence[tuple[Drawn, float]]:
        if not self._two_totals:
            chances = joint_totals(self.deck.unseen, (self.count, 0, 0))[:, 0].tolist()
            return [(Drawn(n, n), chance) for n, chance in enumerate(chances) if chance]
        table = joint_totals(self.deck.unseen, (self.own, self.other, self.common)).tolist()
        return [
            (Drawn(own, other), chance)
            for own, row in enumerate(table)
            for other, chance in enumerate(row)
            if chance
        ]

    def describe(self) -> str:
        cards = counted(self.count, "card", "cards")
        return f"{cards}: {self.contents}" if self.contents else cards

    def settle(self, reply: Reply) -> Answer:
        drawn = self._claimed(reply.result) if reply.result else self._counted(reply.faces)
        words = (
            f"totals {drawn.own} and {drawn.other}" if self._two_totals else f"total {drawn.own}"
        )
        if self.remark:
            words += f", {self.remark(drawn)}"
        return Answer(drawn, words, tuple(Piece(str(card), shape="card") for card in drawn.cards))

    def improvise(self, rng: Random) -> Reply:
        return Reply(tuple(map(str, self.deck.shuffled(rng)[: self.count])))

    def take(self, faces: Iterator[str]) -> Reply:
        return Reply(tuple(islice(faces, self.count)))

    def _counted(self, faces: tuple[str, ...]) -> Drawn:
        if len(faces) != self.count:
            amiss = "too few" if len(faces) < self.count else f"{len(faces) - self.count} too many"
            raise InputError("faces", f"{amiss}: this takes {self.describe()}")
        cards = read_cards(faces, "faces")
        self.deck.without(cards, "faces")
        hands = self.own + self.other
        own = self.deck.total(cards[: self.own] + cards[hands:])
        return Drawn(own, self.deck.total(cards[self.own :]) if self._two_totals else own, cards)

    def _claimed(self, result: str) -> Drawn:
        said = split_faces(result)
        numbers = all(each.isascii() and each.isdigit() and len(each) < 5 for each in said)
        if not numbers or len(said) != 1 + self._two_totals:
            wanted = "each hand's total, such as 31 28" if self._two_totals else "the total"
            raise InputError("result", f"give {wanted}, or else the cards")
        drawn = Drawn(int(said[0]), int(said[-1]))
        possible = dict(self.odds())
        if drawn not in possible:
            cards = counted(self.count, "card", "cards")
            problem = f"{cards} from this deck cannot come to {' and '.join(said)}"
            if not self._two_totals:
                problem += f": the least is {min(possible).own} and the most {max(possible).own}"
            raise InputError("result", problem)
        return drawn
