"""A sheet's values, arranged for its template."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from campaign.characters.entries import Counter, Learned, Merit, read_all
from campaign.characters.favourites import FavouriteLink, favourite_links
from campaign.characters.models import Holding
from campaign.characters.operations.vitals import wounds_as_text
from campaign.characters.raises import Request, requests_of
from campaign.characters.sections import Sections, SheetSection
from campaign.characters.sheets import Sheet
from campaign.characters.uses import Use, granted_use, uses_of
from rules.actions import Action
from rules.fields import Field, Whole
from rules.figures import Derived
from rules.gear import Gear
from rules.health import Meter
from rules.powers.checks import describe
from rules.powers.listing import granted_attacks, learnable, powers_of
from rules.powers.rulebook import KIND
from rules.powers.using import BEATS
from rules.sheets.profile import COMMON_LISTS


class InventoryLine(NamedTuple):
    holding: Holding | None
    """None for bare hands, and for an attack that a power grants."""
    gear: Gear | None
    uses: list[Use]
    worn: bool = False


def bonus_targets(sheet: Sheet) -> dict[str, str]:
    """The traits and derived traits that a bonus has an effect on, with their names."""
    system, bare = sheet.system, sheet.figure._replace(bonuses={}, armor=None)
    derived = {
        each.key: each.label
        for each in system.derived(bare)
        if each not in system.derived(bare._replace(bonuses={each.key: 1}))
    }
    numbers = {key: field.label for key, field in system.traits.items() if isinstance(field, Whole)}
    return derived | numbers | {each.key: each.label for each in sheet.rollable}


@dataclass(frozen=True)
class SheetDisplay:
    sheet: Sheet
    house: Any

    @cached_property
    def layout(self) -> Sections:
        return Sections(self.sheet)

    @property
    def sections(self) -> list[SheetSection]:
        return self.layout.traits

    @property
    def details(self) -> list[tuple[str, str]]:
        return [(field.label, field.describe(value)) for field, value in self.sheet.details]

    @property
    def nature(self) -> list[str]:
        """What they are, in a few words: "Vampire", "Brujah"."""
        system, figure = self.sheet.system, self.sheet.figure
        field, kind = system.traits.get(KIND), system.kind_of(figure)
        if field is None or kind == field.default:
            return []
        first = next((each.field.key for each in system.profile if kind in each.kinds), "")
        return list(filter(None, [field.describe(kind), self.sheet.character.profile.get(first)]))

    @property
    def requests(self) -> list[Request]:
        return requests_of(self.sheet)

    @property
    def wounds(self) -> str:
        return wounds_as_text(self.sheet.figure)

    @property
    def overflow(self) -> str:
        """All the wounds in words, if there are more than the track can show."""
        track, figure = self.sheet.system.health, self.sheet.figure
        return "" if track.holds(figure) else track.describe(figure)

    @property
    def meters(self) -> list[tuple[Meter, bool]]:
        """Each meter, and whether damage makes it rise rather than fall."""
        track, figure = self.sheet.system.health, self.sheet.figure
        unhurt = track.meters(figure._replace(wounds=(0,) * len(figure.wounds)))
        return [
            (meter, not fresh.current)
            for meter, fresh in zip(track.meters(figure), unhurt, strict=True)
        ]

    @property
    def derived(self) -> list[Derived]:
        """Those that the health track and the Willpower boxes do not already show."""
        derived = self.sheet.system.derived(self.sheet.figure)
        others = [each for each in derived if each.key not in ("health", "willpower")]
        return sorted(others, key=lambda each: not each.headline)

    @property
    def standing_answer(self) -> str:
        """Its name, without any refinement such as spending Willpower."""
        key = self.sheet.character.standing_answer.partition("_")[0]
        return self.sheet.system.responses.get(key, "")

    @cached_property
    def counters(self) -> dict[str, Counter]:
        return read_all(Counter, self.sheet.character.counters)

    @property
    def merits(self) -> list[tuple[str, Merit, list[tuple[str, int]]]]:
        """Those that stand under none of the game's own headings."""
        common = {each.key for each in COMMON_LISTS}
        entries = read_all(Merit, self.sheet.character.merits).items()
        merits = {key: merit for key, merit in entries if merit.kind in common}
        names = bonus_targets(self.sheet) if merits else {}
        return [
            (key, merit, [(names[trait], n) for trait, n in merit.bonuses if trait in names])
            for key, merit in merits.items()
        ]

    @property
    def learned(self) -> list[tuple[str, Learned, str]]:
        """Each under its present name, with what it does: nothing, if the campaign has lost it."""
        system, rulebook = self.sheet.system, self.sheet.figure.rulebook
        return [
            (key, replace(each, name=power.name), describe(system, rulebook, power))
            if (power := rulebook.powers.get(each.power))
            else (key, each, "")
            for key, each in read_all(Learned, self.sheet.character.learned).items()
        ]

    @property
    def can_learn(self) -> bool:
        return bool(learnable(self.sheet.figure))

    @property
    def favourites(self) -> list[FavouriteLink]:
        return favourite_links(self.sheet, self.house)

    @cached_property
    def roll(self) -> Action | None:
        return next((each for each in self.sheet.system.actions if each.is_plain_roll), None)

    @property
    def pool(self) -> Field | None:
        """What a bare pool is typed into."""
        return self.roll.field("pool") if self.roll else None

    @cached_property
    def _inventory(self) -> list[InventoryLine]:
        worn = self.sheet.system.worn_kinds
        return [
            InventoryLine(*each, uses_of(self.sheet, each, self.house), each.gear.kind in worn)
            for each in self.sheet.carried
        ]

    @property
    def weapons(self) -> list[InventoryLine]:
        hands = InventoryLine(None, None, uses_of(self.sheet, None, self.house))
        granted = (
            InventoryLine(None, gear, [granted_use(self.sheet, gear, self.house)])
            for gear, _ in granted_attacks(self.sheet.system, self.sheet.figure)
        )
        return [each for each in (*self._inventory, *granted, hands) if each.uses]

    @cached_property
    def power_notes(self) -> list[tuple[str, str]]:
        """The name of each of their powers, and what it does."""
        system, figure = self.sheet.system, self.sheet.figure
        powers = (each.power for each in powers_of(system, figure))
        return [(power.name, describe(system, figure.rulebook, power)) for power in powers]

    @property
    def earns_beats(self) -> bool:
        return BEATS in self.sheet.figure.traits

    @property
    def beats(self) -> int:
        return int(self.sheet.figure.traits.get(BEATS, 0))

    @property
    def other_gear(self) -> list[InventoryLine]:
        return [each for each in self._inventory if not each.uses]
