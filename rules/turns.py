"""Who acts when, and what the table remembers from one action to the next."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from rules.actions import Action, reasons
from rules.asks import split_faces
from rules.cards import Deck, read_cards
from rules.chain import Chain
from rules.dice import FUMBLE, Roll, counted
from rules.effects import AddMark, FigureEffect, Role
from rules.errors import InputError
from rules.figures import Derived, Figure
from rules.gear import Gear
from rules.movement import MAX_MOVED, MOVED, RAN, Movement
from rules.powers.pools import Price
from rules.schema import Json

ACTED = "acted"
"""The mark, in every system, that counts the actions someone has used this turn."""
SURPRISED = "surprised"
EXTRA_GOES = "extra_goes"


class Mark(NamedTuple):
    key: str
    label: str
    most: int = 1
    lasts: bool = False
    """It outlives the turn."""
    defensive: bool = False
    """It bears on attacks against them and never on their own, which saves the simulator work."""


EXTRA_GOES_MARK = Mark(EXTRA_GOES, "Extra goes had", most=100)
MOVE_MARKS = (Mark(MOVED, "Moved", most=MAX_MOVED), Mark(RAN, "Ran"))


class Initiative(NamedTuple):
    roll: Roll
    bonus: int = 0
    tiebreak: int = 0
    """The higher goes first on equal scores. If these are equal too, they roll off."""

    def score(self, rolled: int) -> int | None:
        """Their place in the order, highest first, or `None` if they lose the turn."""
        return None if rolled == FUMBLE else rolled + self.bonus


class Turns:
    """What all ways of taking turns share."""

    marks: tuple[Mark, ...] = (Mark(ACTED, "Acted"),)
    movement: Movement | None = None
    """The limits on moving on a map. With none, only walls and turns limit it."""

    def new_turn(self, figure: Figure) -> Figure:
        lasting = {mark.key for mark in self.marks if mark.lasts}
        return figure._replace(marks={k: n for k, n in figure.marks.items() if k in lasting})

    def round_ends(self, figure: Figure) -> tuple[FigureEffect, ...]:
        """What the passing of a round does to them, such as bleeding. They are the `ACTOR`."""
        return ()

    def turn_starts(self, figure: Figure) -> Chain[Any] | None:
        """What happens to them, as its `ACTOR`, when their go comes, even if they cannot act."""
        return None

    def scene_ends(self, figure: Figure) -> tuple[FigureEffect, ...]:
        """What runs out when their encounter ends."""
        return ()

    def time_passes(self, figure: Figure, minutes: int) -> tuple[FigureEffect, ...]:
        """What runs out as time is passed, which also ends the scene."""
        return ()

    def acts_first(self, figure: Figure) -> bool:
        """Whether they go before everyone else this turn, whatever their initiative."""
        return False

    def haste(self, figure: Figure) -> int:
        """The part of their initiative score that powers add now, and that goes when those end."""
        return 0

    def taking_action(self, figure: Figure) -> Price:
        """What one of the turn's actions takes from them, and why they cannot take one."""
        all_used = (
            figure.mark(ACTED) >= self.actions(figure) and "This turn's actions are all used."
        )
        return Price((AddMark(Role.ACTOR, ACTED),), reasons(all_used))

    def actions(self, figure: Figure) -> int:
        """How many actions they can take this turn, counting those already used."""
        return 1

    def left_of(self, figure: Figure, trait: Derived) -> int:
        """What remains of a derived trait, if a turn wears it down."""
        return trait.value

    def sits_out(self, figure: Figure) -> bool:
        """Whether they miss this turn, though their wounds would let them act."""
        return False

    def upkeep(self, figure: Figure) -> str | None:
        """The key of an action that they owe before anything else this turn."""
        return None

    def pace(self, figure: Figure) -> float:
        """How far they can move in a turn and still act."""
        return 0

    def sprint(self, figure: Figure) -> float:
        """How far they can move in a turn if they do nothing else."""
        return self.pace(figure)


class ByInitiative(Turns, ABC):
    every_turn: bool = False
    """Initiative is rolled each turn rather than once a fight."""
    extra_actions_come_last: bool = False
    """Those that powers add come after everyone's own, one each at a time, in the same order."""

    @abstractmethod
    def initiative(self, figure: Figure, readied: Gear | None, house: Any) -> Initiative: ...


class Phase(NamedTuple):
    key: str
    label: str
    cards: int
    """How many shared cards it turns up."""


class Dealt(NamedTuple):
    """The cards that bear on one action at a table."""

    phase: str
    figures: tuple[Figure, ...]
    hands: tuple[tuple[str, ...], ...]
    """The actor's, then any partner's, as `figures` are."""
    shared: tuple[str, ...]
    opposing: tuple[str, ...]
    """The target's hand."""


class ByPhases(Turns, ABC):
    """Everyone holds a hand from one deck, and bets before a phase's shared cards are turned up.

    Cards pass in and out as the text that people read, such as `10♥`.
    """

    phases: tuple[Phase, ...]

    @abstractmethod
    def deck(self, house: Any) -> Deck: ...

    @abstractmethod
    def hand_size(self, figure: Figure, house: Any) -> int: ...

    def arranged(self, hand: tuple[str, ...], house: Any) -> tuple[str, ...]:
        """A hand that has just been dealt, in the order in which it is held."""
        return hand

    @abstractmethod
    def bet(
        self,
        phase: str,
        hand: Sequence[str],
        shared: Sequence[str],
        partner_hand: Sequence[str] = (),
    ) -> Json:
        """The options of an action bet on this phase, given the shared cards already up.

        The action then waits for one communal `Draw`, which the phase's cards answer.
        """

    def options_for(self, action: Action, deal: Dealt, house: Any) -> Json:
        """The options of an action that the deal decides; none if it is no bet."""
        bet = self.bet(deal.phase, deal.hands[0], deal.shared, *deal.hands[1:])
        return bet if all(map(action.field, bet)) else {}

    def with_cards_for(self, house: Any, cards: int) -> Any:
        """The house rules, with a larger deck if theirs has fewer cards than this."""
        return house

    def shuffled(self, house: Any, rng: Random, dealt: Sequence[str] = ()) -> tuple[str, ...]:
        """The cards that have not been dealt, in a new order."""
        return tuple(map(str, self.deck(house).without(read_cards(dealt)).shuffled(rng)))

    def read_cards(
        self, text: str, count: int, house: Any, dealt: Sequence[str] = ()
    ) -> tuple[str, ...]:
        """Real cards as someone typed them. Impossible ones raise `InputError` with the reason."""
        faces = split_faces(text)
        if len(faces) != count:
            raise InputError("cards", f"give {counted(count, 'card', 'cards')}, not {len(faces)}")
        cards = read_cards(faces)
        self.deck(house).without(read_cards(dealt) + cards)
        return tuple(map(str, cards))

    def total(self, cards: Sequence[str], house: Any) -> int:
        return self.deck(house).total(read_cards(cards))

    def coming_to(self, total: str, count: int, house: Any, deck: Sequence[str]) -> tuple[str, ...]:
        """Cards from the deck that come to a typed total, so that later bets can build on it."""
        ways: dict[tuple[int, int], tuple[str, ...]] = {(0, 0): ()}
        for card in deck:
            value = self.total([card], house)
            for (held, so_far), cards in list(ways.items()):
                if held < count:
                    ways.setdefault((held + 1, so_far + value), (*cards, card))
        possible = {str(sum_): cards for (held, sum_), cards in ways.items() if held == count}
        if total not in possible:
            raise InputError("result", f"{counted(count, 'card', 'cards')} cannot come to {total}")
        return possible[total]
