"""Converts stored characters to the rules' figures, and back."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Q

from campaign.campaigns.models import Campaign
from campaign.characters.entries import Counter, Merit, OwnTrait, Specialty, read_all, total_bonuses
from campaign.characters.models import Character, Holding
from campaign.characters.power_state import dump_running, load_running
from campaign.equipment.catalogue import gear_for
from campaign.journal.changes import ChangeSet
from campaign.rulebooks.loading import rulebook_of
from campaign.ui.folding import fold
from campaign.ui.ids import by_id
from rules.fields import Dots, Field
from rules.fight.view.powers import PowersView, condition_labels, powers_view
from rules.figures import Figure, Rated
from rules.gear import Gear, Stats
from rules.health import Box, Meter, Status
from rules.powers import listing
from rules.schema import plain
from rules.sheets.profile import is_for
from rules.sheets.ratings import SPECIALTY, Build, Rating
from rules.system import RuleSystem


class Carried(NamedTuple):
    holding: Holding
    gear: Gear
    """A free-text item's has no kind."""


@dataclass(frozen=True)
class Sheet:
    system: RuleSystem
    character: Character
    figure: Figure
    carried: tuple[Carried, ...]
    """What is equipped comes first."""

    @property
    def status(self) -> Status:
        return self.system.health.status(self.figure)

    @property
    def boxes(self) -> tuple[Box, ...]:
        return self.system.health.boxes(self.figure)

    @property
    def meters(self) -> tuple[Meter, ...]:
        return self.system.health.meters(self.figure)

    @property
    def willpower(self) -> int:
        return self.system.willpower(self.figure)

    @property
    def willpower_left(self) -> int:
        return self.system.willpower_left(self.figure)

    @property
    def conditions(self) -> list[tuple[str, str]]:
        """The key and the name of each."""
        return list(condition_labels(self.system, self.figure).items())

    @cached_property
    def powers(self) -> PowersView:
        return powers_view(self.figure)

    def shows(self, field: Field) -> bool:
        """A trait of another kind of character is left out, unless its dots have been changed."""
        has_dots = isinstance(field, Dots) and self.figure.traits[field.key] != field.default
        return has_dots or self.system.concerns(self.figure, field.key)

    @cached_property
    def rollable(self) -> tuple[Rated, ...]:
        """The traits that can be picked for a roll, in the sheet's order."""
        own = read_all(OwnTrait, self.character.own_traits)
        rated = []
        for group in self.system.trait_groups:
            if group.rollable:
                rated += [
                    Rated(field.key, field.label, self.figure.rating(field.key), group.key)
                    for field in group.fields
                    if self.shows(field)
                ]
                rated += [
                    Rated(key, trait.name, max(0, trait.dots + self.figure.bonus(key)), group.key)
                    for key, trait in own.items()
                    if trait.group == group.key
                ]
        return tuple(rated)

    @cached_property
    def also_rollable(self) -> tuple[Rated, ...]:
        """Whatever else has dots or points. A counter or a pool rolls what it holds now."""
        merits = read_all(Merit, self.character.merits).items()
        counters = read_all(Counter, self.character.counters).items()
        return (
            *(listing.rated(f"merit:{key}", m.name, m.dots) for key, m in merits if m.dots),
            *(listing.rated(f"counter:{key}", c.name, c.current) for key, c in counters),
            *listing.rollable(self.figure),
        )

    @cached_property
    def details(self) -> list[tuple[Field, Any]]:
        """The details of their kind, and any others that are filled in, each with its value."""
        profile, kind = self.character.profile, self.system.kind_of(self.figure)
        return [
            (each.field, profile.get(each.field.key, each.field.default))
            for each in self.system.profile
            if is_for(each, kind) or each.field.key in profile
        ]

    @cached_property
    def build(self) -> Build:
        """What creation and experience count."""
        character, groups = self.character, {each.key for each in self.system.trait_groups}
        skills = read_all(OwnTrait, character.own_traits).items()
        merits = read_all(Merit, character.merits).items()
        specialties = read_all(Specialty, character.specialties).items()
        own = (
            *(Rating(key, s.name, s.group, s.dots) for key, s in skills if s.group in groups),
            *(Rating(key, m.name, m.kind, m.dots) for key, m in merits),
            *(Rating(key, s.name, SPECIALTY, 1) for key, s in specialties),
        )
        distinct = tuple(each for each in own if each.key not in self.system.traits)
        return Build(self.figure, character.profile, distinct)

    def find(self, holding_id: int | None) -> Carried | None:
        return next((each for each in self.carried if each.holding.pk == holding_id), None)


def load(campaign: Campaign, characters: Iterable[Character]) -> list[Sheet]:
    """Sheets for a queryset or list of characters, in its order. At most two queries more."""
    return load_with_ground(campaign, characters, None)[0]


def load_with_ground(
    campaign: Campaign, characters: Iterable[Character], encounter_id: int | None
) -> tuple[list[Sheet], list[Carried]]:
    """Their sheets and, from the same queries, what lies on the ground of an encounter."""
    characters = list(characters)
    owners = {character.pk: character for character in characters}
    wanted = Q(character__in=list(owners))
    if encounter_id is not None:
        wanted |= Q(character=None, scene=encounter_id)
    holdings = by_id(Holding.objects.filter(wanted, retired=False).select_related("item"))
    inventories = defaultdict(list)
    for each in with_gear(campaign, holdings):
        if owner := owners.get(each.holding.character_id or 0):
            each.holding.character = owner
        inventories[each.holding.character_id].append(each)
    sheets = [assemble(campaign, each, inventories[each.pk]) for each in characters]
    return sheets, inventories[None]


def load_one(campaign: Campaign, character: Character) -> Sheet:
    return load(campaign, [character])[0]


def with_gear(campaign: Campaign, holdings: Iterable[Holding]) -> list[Carried]:
    """Pair holdings, read with their items, with what the rules make of them."""
    holdings = list(holdings)
    listed = gear_for(campaign, {holding.item for holding in holdings if holding.item})
    carried = []
    for holding in holdings:
        gear = listed[holding.item_id] if holding.item_id else _own_gear(campaign, holding)
        if holding.rounds is not None and gear.rounds is not None:
            gear = gear._replace(rounds=min(holding.rounds, gear.rounds))
        carried.append(Carried(holding, gear))
    return sorted(carried, key=lambda each: (not each.holding.equipped, fold(each.gear.name)))


def store(changes: ChangeSet, sheet: Sheet, figure: Figure) -> None:
    """Put a changed figure's wounds, pools, conditions, powers and form into `changes`."""
    character = sheet.character
    wounds = {kind: n for kind, n in sheet.system.health.counts(figure).items() if n}
    changes.set(character, "wounds", wounds)
    if sum(figure.wounds) > sum(sheet.figure.wounds) or not wounds:
        # Rest that went towards an older wound must not heal a fresh one at once.
        changes.set(character, "minutes_rested", 0)
    changes.set(character, "willpower_spent", figure.willpower_spent)
    changes.set(character, "conditions", sorted(figure.conditions))
    # Key by key, so that undoing one is not blocked by a later change to another.
    keyed = {"pools_spent": dict(figure.spent), "running": dump_running(figure.running)}
    for field, values in keyed.items():
        for key in sorted({*getattr(character, field), *values}):
            changes.set(character, field, values.get(key), key=key)
    for key, value in figure.traits.items():
        if value != sheet.figure.traits[key]:
            changes.set(character, "traits", plain(value), key=key)


def store_rounds(changes: ChangeSet, carried: Carried, rounds: int) -> None:
    """Leave a weapon with this many rounds."""
    full = rounds >= (carried.gear.stats.capacity or 0)
    changes.set(carried.holding, "rounds", None if full else rounds)


def _own_gear(campaign: Campaign, holding: Holding) -> Gear:
    if not holding.kind:
        return Gear(holding.name, "", Stats())
    gear: Gear = campaign.system.item_kind(holding.kind).gear(holding.name, holding.stats)
    return gear


def assemble(campaign: Campaign, character: Character, carried: list[Carried]) -> Sheet:
    system: RuleSystem = campaign.system
    character.campaign = campaign
    worn = system.worn_kinds
    armor = next((gear for held, gear in carried if held.equipped and gear.kind in worn), None)
    figure = system.figure(
        character.traits,
        character.wounds,
        willpower_spent=character.willpower_spent,
        armor=armor,
        conditions=character.conditions,
        bonuses=total_bonuses(character.merits.values()),
        spent=character.pools_spent,
        running=load_running(character.running),
        rulebook=rulebook_of(campaign),
        learned={each["power"]: each["dots"] for each in character.learned.values()},
    )
    return Sheet(system, character, figure, tuple(carried))
