"""Collects the traits and entries of a converted actor."""

from typing import NamedTuple

from campaign.characters import entries
from campaign.characters.entries import Counter, Merit, Named, OwnTrait, Specialty
from campaign.transfer.foundry.labels import squashed
from campaign.transfer.foundry.nodes import Report
from rules.errors import InputError
from rules.fields import Dots
from rules.figures import Figure
from rules.powers.pools import pools_of
from rules.schema import Json, plain
from rules.sheets.profile import POWER, is_for
from rules.system import RuleSystem

MAX_DOTS = 10


class FilePool(NamedTuple):
    key: str
    name: str
    current: int
    maximum: int
    per_turn: int


class SheetBuilder:
    def __init__(self, system: RuleSystem, report: Report) -> None:
        self.system, self.report = system, report
        self.traits: Json = {}
        self.profile: Json = {}
        self.willpower_spent = 0
        self._dotted = {squashed(k): f for k, f in system.traits.items() if isinstance(f, Dots)}
        self._pools: list[FilePool] = []
        self._entries: dict[str, Named] = {}

    def clamped(self, name: str, number: int, high: int = MAX_DOTS, low: int = 0) -> int:
        if not low <= number <= high:
            self.report.lost.append(f"{name} {number}: here it runs from {low} to {high}.")
        return min(high, max(low, number))

    def rate(self, key: str, dots: int) -> str:
        """Rate one of the game's traits, and give its key; "" if the game has no such trait.

        Of two ratings for one trait, the higher stands.
        """
        if (field := self._dotted.get(key)) is None:
            return ""
        rating = self.clamped(field.label, dots, field.high, field.low)
        self.traits[field.key] = max(rating, self.traits.get(field.key, 0))
        return field.key

    def admits(self, key: str, value: object) -> bool:
        """Whether that is a value of a trait which someone of their kind has."""
        if key not in self.system.traits or not self.system.concerns(self._figure(), key):
            return False
        try:
            self.system.traits[key].clean(value)
        except InputError:
            return False
        return True

    def choose(self, key: str, value: object) -> bool:
        """Set a trait that is not dots, if it admits the value."""
        if admitted := self.admits(key, value):
            self.traits[key] = value
        return admitted

    def name(self, key: str, text: str) -> bool:
        """Set a detail such as the clan, if someone of their kind has it and the text fits."""
        kind = self.system.kind_of(self._figure())
        theirs = (each.field for each in self.system.profile if is_for(each, kind))
        field = next((each for each in theirs if each.key == key), None)
        if field is None or key in self.profile:
            return False
        try:
            self.profile[key] = field.clean(text)
        except InputError:
            return False
        return True

    def _figure(self) -> Figure:
        return self.system.figure(self.traits)

    def add(self, entry: Named) -> str:
        self._entries[key := entries.new_key()] = entry
        return key

    def add_own_trait(self, name: str, group: str, dots: int) -> str:
        """`group` is WoD20's, such as "talent" or "skillsecondability"."""
        groups = [each.key for each in self.system.trait_groups if each.extendable]
        ours = next((each for each in groups if group.startswith(each[:5])), groups[0])
        return self.add(OwnTrait(name, ours, self.clamped(name, dots)))

    def add_specialty(self, name: str, trait: str) -> None:
        if name:
            self.add(Specialty(name, trait))

    def add_merit(self, name: str, kind: str, dots: int, note: str = "") -> None:
        """One of a kind that the game does not list is a power."""
        listed = kind if kind in self.system.lists else POWER
        self.add(Merit(name, listed, self.clamped(name, dots), note))

    def add_bonus(self, name: str, key: str, amount: int) -> None:
        if amount := self.clamped(name, amount, entries.MAX_BONUS, -entries.MAX_BONUS):
            self.add(Merit(name, "power", bonuses=((key, amount),)))

    def add_counter(self, name: str, current: int, maximum: int) -> None:
        current = self.clamped(name, current, entries.MAX_COUNTER)
        self.add(Counter(name, current, min(max(1, current, maximum), entries.MAX_COUNTER)))

    def add_pool(self, pool: FilePool) -> None:
        self._pools.append(pool)
        if pool.key not in self._dotted:
            # A trait that is named after a pool, and is not a rating, says what the pool holds.
            self.choose(pool.key, max(pool.current, pool.maximum))

    def _pools_spent(self) -> dict[str, int]:
        """Call it once the traits that size the pools are known. Any other pool is a counter."""
        levels, spent = {each.key: each for each in pools_of(self._figure())}, {}
        for key, name, current, maximum, per_turn in self._pools:
            level = levels.pop(key, None)
            if level is None:
                self.add_counter(name, current, maximum)
            elif missing := level.maximum - self.clamped(name, current, level.maximum):
                spent[key] = missing
            if per_turn > 1 and not (level and level.per_turn == per_turn):
                self.report.lost.append(f"{name}: spending {per_turn} a turn.")
        return spent

    def fields(self) -> Json:
        defaults = {key: plain(field.default) for key, field in self.system.traits.items()}
        fields: Json = {
            "traits": defaults | self.traits,
            "traits_version": self.system.traits_version,
            "profile": self.profile,
            "willpower_spent": self.willpower_spent,
            "pools_spent": self._pools_spent(),
        }
        for field, schema in entries.SCHEMAS.items():
            found = [pair for pair in self._entries.items() if type(pair[1]) is schema]
            fields[field] = {key: each.as_json() for key, each in found[: entries.MAX_ENTRIES]}
            for _, each in found[entries.MAX_ENTRIES :]:
                self.report.lost.append(f"{each.name}: the sheet has no room for more.")
        return fields
