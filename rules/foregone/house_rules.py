"""The Switches."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from rules.cards import Deck, read_cards
from rules.errors import InputError
from rules.fields import Choice, Flag, Whole, Wholes, options
from rules.figures import Figure
from rules.foregone.sheet import MELEE_HAND, level
from rules.foregone.table import COLUMNS, PRINTED, Cells

UNCONFIRMED = "Our guess: we could not confirm this number."
READING = "Our guess: the game does not say."
CELLS = Cells(
    "Changes to the break table",
    most=len(PRINTED) * COLUMNS,
    help="Each as distance:difficulty=break, or =none for out of range. The cell printed as 60 "
    "between 62 and 70 could be changed with 5:12=65.",
)


def _guess(label: str, low: int, high: int) -> Whole:
    return Whole(label, low, high, help=UNCONFIRMED)


def _either(label: str, **ways: str) -> Choice:
    return Choice(label, options(**ways), help=READING, rare=True)


def _whether(label: str) -> Flag:
    return Flag(label, help=READING, rare=True)


def _number(label: str, low: int, high: int) -> Whole:
    return Whole(label, low, high, help=READING, rare=True)


def _blood(guns: str) -> Wholes:
    return Wholes(f"Blood from {guns}", 3, 0, 999, help=f"Basic/Standard/Enhanced. {UNCONFIRMED}")


STAKES = Wholes(
    "Least stakes in melee", 3, 1, 99, rising=True, help=f"Standard/Enhanced/Maximum. {UNCONFIRMED}"
)
BETWEEN_ROWS = _either("A distance between rows takes", further="The further", nearer="The nearer")
SHORTFALL = _either("A shortfall is rounded", nearest="To the nearest square", up="Up", down="Down")
PAIR_MARGIN = _either(
    "A paired throw goes by", worse="The worse margin", better="The better margin"
)
COUNTED = _either(
    "A lesser skill counts", first="The first cards dealt", highest="The highest cards dealt"
)
GRAZE = _either(
    "A graze deals Basic damage as", tears="Tears", sweat="Sweat", none="Nothing at all"
)
COVER_ROWS = Wholes("Rows further for cover", 3, 0, 8, help=f"Grade 1/2/3. {READING}", rare=True)
RAISES = _either("A raise is", tiers="To a higher tier", points="By 1, 2 or 3 Sweat")
SHOT_MARGINS = ("shot_graze", "shot_basic", "shot_standard", "shot_enhanced")


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    hand_low: Annotated[int, _guess("Cards in hand at low skill", 1, 4)] = 1
    hand_mid: Annotated[int, _guess("Cards in hand at mid skill", 1, 4)] = 2
    hand_high: Annotated[int, _guess("Cards in hand at high skill", 1, 4)] = 2
    hand_expert: Annotated[int, _guess("Cards in hand at expert skill", 1, 4)] = 3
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
    shot_graze: Annotated[int, _guess("A shot grazes from a margin of", -50, 50)] = -2
    shot_basic: Annotated[int, _guess("A shot is a Basic hit from", -50, 50)] = -1
    shot_standard: Annotated[int, _guess("A shot is a Standard hit from", -50, 50)] = 2
    shot_enhanced: Annotated[int, _guess("A shot is an Enhanced hit from", -50, 50)] = 10
    gun_light: Annotated[tuple[int, ...], _blood("pocket pistols, birdshot and light bows")] = (
        4,
        8,
        14,
    )
    gun_medium: Annotated[tuple[int, ...], _blood("revolvers, buckshot and heavy bows")] = (
        8,
        14,
        24,
    )
    gun_heavy: Annotated[tuple[int, ...], _blood("rifles, carbines and slugs")] = (10, 18, 32)
    melee_stakes: Annotated[tuple[int, ...], STAKES] = (2, 5, 7)
    counted_cards: Annotated[str, COUNTED] = "first"
    between_rows: Annotated[str, BETWEEN_ROWS] = "further"
    throw_standard: Annotated[int, _number("A throw is a Standard hit from a margin of", 0, 2)] = 2
    shortfall: Annotated[str, SHORTFALL] = "nearest"
    pair_margin: Annotated[str, PAIR_MARGIN] = "worse"
    graze: Annotated[str, GRAZE] = "tears"
    cover_rows: Annotated[tuple[int, ...], COVER_ROWS] = (1, 1, 3)
    prone_is_braced: Annotated[bool, _whether("A prone shooter is also braced")] = False
    bonus_adds_range: Annotated[bool, _whether("A bonus can bring a target into range")] = True
    shifts_keep_sign: Annotated[
        bool, _whether("A penalty never lowers a shot's break, nor a bonus raises it")
    ] = True
    reload_is_an_action: Annotated[bool, _whether("Reloading takes the action")] = True
    melee_raises: Annotated[str, RAISES] = "tiers"
    melee_takes_both_actions: Annotated[bool, _whether("A melee takes the target's action too")] = (
        False
    )
    fallen_lose_melee: Annotated[bool, _whether("Someone who is down always loses a melee")] = True

    def __post_init__(self) -> None:
        for lower, higher in pairwise(SHOT_MARGINS):
            if getattr(self, higher) < getattr(self, lower):
                raise InputError(higher, "must be at least the margin for the result below it")

    @cached_property
    def deck(self) -> Deck:
        return Deck((*range(2, 11), self.jack, self.queen, self.king, self.ace), self.packs)

    def deck_without(self, situation: object, *keys: str) -> Deck:
        """The deck, less the cards that these options name."""
        deck = self.deck
        for key in keys:
            deck = deck.without(read_cards(getattr(situation, key)), f"situation.{key}")
        return deck

    def hand(self, figure: Figure, skill: str = "throwing") -> int:
        """The cards that one of their skills allows. Melee's are the game's own numbers."""
        rating = level(figure, skill)
        return MELEE_HAND[rating] if skill == "melee" else self.hand_at(rating)

    def hand_at(self, rating: str) -> int:
        return int(getattr(self, f"hand_{rating}"))

    def gun_damage(self, power: str) -> tuple[int, ...]:
        return tuple(getattr(self, f"gun_{power}"))

    def modifier(self, figure: Figure) -> int:
        return int(getattr(self, f"modifier_{level(figure)}"))
