"""What a throw and a shot share: the options of a bet, and the bet that they make."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple

from rules.asks import Modifier, Sum
from rules.cards import Cards, read_cards
from rules.errors import InputError
from rules.fields import Choice, Option, Whole
from rules.figures import Figure
from rules.foregone.betting import Bet, Hand
from rules.foregone.house_rules import HouseRules
from rules.foregone.results import Stakes
from rules.foregone.turn import PHASES, RIVER, shared_by
from rules.staples import Distance
from rules.turns import ACTED

DEAL = "deal"
NAMED_PHASES = tuple(Option(each.key, each.label) for each in PHASES)
WHEN = (Option(DEAL, "Deal, then decide"), *NAMED_PHASES)
DEALT = "These odds are for holding until the River. You can bet sooner once you see your hand."


@dataclass(frozen=True, kw_only=True)
class Betting:
    scenario_defaults: ClassVar[Mapping[str, str]] = {"phase": "flop"}

    distance: Distance = 1
    phase: Annotated[str, Choice("Bet on", WHEN)] = DEAL
    known_cards: Annotated[
        tuple[str, ...],
        Cards("Cards already seen", help="The hand, then any shared cards: A 10 7.", rare=True),
    ] = ()
    partner_cards: Annotated[tuple[str, ...], Cards("The partner's hand", rare=True)] = ()
    spare_cards: Annotated[
        tuple[str, ...],
        Cards("Cards that do not count", help="Those dealt for a better skill.", rare=True),
    ] = ()
    modifier: Annotated[int, Whole("Added to the margin", -100, 100, rare=True)] = 0


class Bettor(NamedTuple):
    cards: int
    """How many their skill allows."""
    to_beat: Sum
    workings: tuple[Sum, ...]
    """The sums that led to the break."""


def already_acted(figure: Figure) -> str | None:
    return "They have already acted this round." if figure.mark(ACTED) else None


def place(situation: Betting, house: HouseRules, bettors: Sequence[Bettor], stakes: Stakes) -> Bet:
    phase = next((each for each in PHASES if each.key == situation.phase), RIVER)
    sizes = [each.cards for each in bettors]
    at_most(situation, "known_cards", sizes[0] + shared_by(phase), f"by the {phase.label}")
    at_most(situation, "partner_cards", sum(sizes[1:]), "in a partner's hand")
    deck = house.deck_without(situation, "known_cards", "partner_cards", "spare_cards")
    known, partners = read_cards(situation.known_cards), read_cards(situation.partner_cards)
    held, shared = (known[: sizes[0]], partners), known[sizes[0] :]
    hands, sums = [], []
    for whose, bettor, cards in zip(("", "Partner's "), bettors, held, strict=False):
        to_beat = bettor.to_beat
        if situation.modifier:
            to_beat = Sum("Break", (*to_beat.terms, Modifier("Modifier", -situation.modifier)))
        hands.append(Hand(to_beat.total, bettor.cards - len(cards), deck.total(cards + shared)))
        sums += [
            each._replace(label=(whose + each.label).capitalize())
            for each in (*bettor.workings, to_beat)
        ]
    better = house.pair_margin == "better"
    return Bet(stakes, tuple(hands), deck, len(shared), phase, house.bust_over, tuple(sums), better)


def at_most(situation: object, key: str, limit: int, where: str) -> None:
    if (given := len(getattr(situation, key))) > limit:
        raise InputError(f"situation.{key}", f"lists {given}, but there are only {limit} {where}")


@dataclass(frozen=True, kw_only=True)
class SeenCards:
    """The cards of an action in which the target may hold a hand too."""

    hand: Annotated[tuple[str, ...], Cards("The hand", help="Empty: deal one.", rare=True)] = ()
    target_cards: Annotated[tuple[str, ...], Cards("The target's hand", rare=True)] = ()
    shared_cards: Annotated[tuple[str, ...], Cards("Shared cards already up", rare=True)] = ()


SEEN = ("hand", "target_cards", "shared_cards")
