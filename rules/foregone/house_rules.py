"""The house rules that a table can set."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Annotated, NamedTuple

from rules.cards import Deck, read_cards
from rules.errors import InputError
from rules.fields import Choice, Field, Flag, Whole, Wholes, options
from rules.figures import Figure
from rules.foregone.sheet import MELEE_HAND, level
from rules.foregone.table import COLUMNS, PRINTED, Cells

UNCONFIRMED = "Our guess: we could not confirm this number."
READING = "Our guess: the game does not say."


class Section(NamedTuple):
    """The switches of one part of the game. With a title, their page folds them under it."""

    title: str = ""

    def holding(self, switch: Field) -> Field:
        return replace(switch, rare=bool(self.title), section=self.title)

    def guess(self, label: str, low: int, high: int) -> Field:
        return self.holding(Whole(label, low, high, help=UNCONFIRMED))

    def either(self, label: str, **ways: str) -> Field:
        return self.holding(Choice(label, options(**ways), help=READING))

    def whether(self, label: str) -> Field:
        return self.holding(Flag(label, help=READING))


CARDS, THROWS, SHOTS, MELEE, BLASTS = map(Section, ("", "Throwing", "Shooting", "Melee", "Blasts"))


def _blood(guns: str) -> Field:
    tiers = f"Basic/Standard/Enhanced. {UNCONFIRMED}"
    return SHOTS.holding(Wholes(f"Blood from {guns}", 3, 0, 999, help=tiers))


BUST = Whole("A total busts above", 1, 200, help=f"Empty: no bust. {UNCONFIRMED}")
CELLS = Cells(
    "Changes to the break table",
    most=len(PRINTED) * COLUMNS,
    help="Each as distance:difficulty=break, or =none for out of range. The cell printed as 60 "
    "between 62 and 70 could be changed with 5:12=65.",
)
STAKES = Wholes(
    "Least stakes in melee", 3, 1, 99, rising=True, help=f"Standard/Enhanced/Maximum. {UNCONFIRMED}"
)
COUNTED = CARDS.either(
    "A lesser skill counts", first="The first cards dealt", highest="The highest cards dealt"
)
BETWEEN_ROWS = CARDS.either(
    "A distance between rows takes", further="The further", nearer="The nearer"
)
THROW_STANDARD = Whole("A throw is a Standard hit from", 0, 2, help=READING)
SHORTFALL = THROWS.either(
    "A shortfall is rounded", nearest="To the nearest square", up="Up", down="Down"
)
PAIR_MARGIN = THROWS.either(
    "A paired throw goes by", worse="The worse margin", better="The better margin"
)
SPARE_SKILL = THROWS.whether("Each point of difficulty under 1 takes 1 off the break")
LIGHT_GUNS = _blood("pocket pistols, birdshot and light bows")
MEDIUM_GUNS = _blood("revolvers, buckshot and heavy bows")
GRAZE = SHOTS.either(
    "A graze deals Basic damage as", tears="Tears", sweat="Sweat", none="Nothing at all"
)
COVER_ROWS = Wholes("Rows further for cover", 3, 0, 8, help=f"Grade 1/2/3. {READING}")
KEEP_SIGN = SHOTS.whether("A penalty never lowers a shot's break, nor a bonus raises it")
RAISES = MELEE.either("A raise is", tiers="To a higher tier", points="By 1, 2 or 3 Sweat")
LATE_RAISES = MELEE.whether("In a melee begun after the Flop, either may raise at once")
BOTH_ACTIONS = MELEE.whether("A melee takes the target's action too")
FALLEN_LOSE = MELEE.whether("Someone who is down always loses a melee")
BLAST_BLOOD = BLASTS.holding(Whole("Blood at the centre of a blast", 0, 999, help=READING))
FALLOFF = BLASTS.holding(Whole("Less for each square from the centre", 0, 999, help=READING))
SHOT_MARGINS = ("shot_graze", "shot_basic", "shot_standard", "shot_enhanced")


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    hand_low: Annotated[int, CARDS.guess("Cards in hand at low skill", 1, 4)] = 1
    hand_mid: Annotated[int, CARDS.guess("Cards in hand at mid skill", 1, 4)] = 2
    hand_high: Annotated[int, CARDS.guess("Cards in hand at high skill", 1, 4)] = 2
    hand_expert: Annotated[int, CARDS.guess("Cards in hand at expert skill", 1, 4)] = 3
    jack: Annotated[int, CARDS.guess("A jack counts", 1, 15)] = 10
    queen: Annotated[int, CARDS.guess("A queen counts", 1, 15)] = 10
    king: Annotated[int, CARDS.guess("A king counts", 1, 15)] = 10
    ace: Annotated[int, CARDS.guess("An ace counts", 1, 15)] = 11
    packs: Annotated[int, CARDS.guess("Packs of 52 cards in the deck", 1, 4)] = 1
    bust_over: Annotated[int | None, BUST] = None
    counted_cards: Annotated[str, COUNTED] = "first"
    between_rows: Annotated[str, BETWEEN_ROWS] = "further"

    modifier_low: Annotated[int, THROWS.guess("Skill modifier at low Throwing", 0, 13)] = 0
    modifier_mid: Annotated[int, THROWS.guess("Skill modifier at mid Throwing", 0, 13)] = 1
    modifier_high: Annotated[int, THROWS.guess("Skill modifier at high Throwing", 0, 13)] = 2
    modifier_expert: Annotated[int, THROWS.guess("Skill modifier at expert Throwing", 0, 13)] = 3
    throw_standard: Annotated[int, THROWS.holding(THROW_STANDARD)] = 2
    breaks: Annotated[tuple[str, ...], THROWS.holding(CELLS)] = ()
    shortfall: Annotated[str, SHORTFALL] = "nearest"
    pair_margin: Annotated[str, PAIR_MARGIN] = "worse"
    spare_skill_counts: Annotated[bool, SPARE_SKILL] = False
    miss_spares_target: Annotated[bool, THROWS.whether("A miss is at least a square short")] = True
    miss_spares_thrower: Annotated[bool, THROWS.whether("A miss never hurts the thrower")] = True

    shot_graze: Annotated[int, SHOTS.guess("A shot grazes from a margin of", -50, 50)] = -2
    shot_basic: Annotated[int, SHOTS.guess("A shot is a Basic hit from", -50, 50)] = -1
    shot_standard: Annotated[int, SHOTS.guess("A shot is a Standard hit from", -50, 50)] = 2
    shot_enhanced: Annotated[int, SHOTS.guess("A shot is an Enhanced hit from", -50, 50)] = 10
    gun_light: Annotated[tuple[int, ...], LIGHT_GUNS] = (4, 8, 14)
    gun_medium: Annotated[tuple[int, ...], MEDIUM_GUNS] = (8, 14, 24)
    gun_heavy: Annotated[tuple[int, ...], _blood("rifles, carbines and slugs")] = (10, 18, 32)
    graze: Annotated[str, GRAZE] = "tears"
    cover_rows: Annotated[tuple[int, ...], SHOTS.holding(COVER_ROWS)] = (1, 1, 3)
    prone_is_braced: Annotated[bool, SHOTS.whether("A prone shooter is also braced")] = False
    bonus_adds_range: Annotated[bool, SHOTS.whether("A bonus can bring a target into range")] = True
    shifts_keep_sign: Annotated[bool, KEEP_SIGN] = True
    reload_is_an_action: Annotated[bool, SHOTS.whether("Reloading takes the action")] = True

    melee_stakes: Annotated[tuple[int, ...], MELEE.holding(STAKES)] = (2, 5, 7)
    melee_raises: Annotated[str, RAISES] = "tiers"
    late_melee_raises: Annotated[bool, LATE_RAISES] = False
    melee_takes_both_actions: Annotated[bool, BOTH_ACTIONS] = False
    fallen_lose_melee: Annotated[bool, FALLEN_LOSE] = True

    blast_blood: Annotated[int, BLAST_BLOOD] = 24
    blast_falloff: Annotated[int, FALLOFF] = 6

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
            if faces := getattr(situation, key):
                deck = deck.without(read_cards(faces), f"situation.{key}")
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
