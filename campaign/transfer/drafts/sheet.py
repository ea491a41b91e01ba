"""The sheet that every reader fills, and the character file that it becomes."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.utils.text import Truncator

from campaign.characters import entries
from campaign.characters.entries import Counter, Merit, Named, OwnTrait, Specialty
from campaign.characters.models import MAX_CONDITIONS
from campaign.transfer.documents import CHARACTER, Converted, envelope
from campaign.transfer.drafts.gear import GearList
from campaign.transfer.drafts.report import ImportReport
from campaign.transfer.drafts.words import one_line, squashed
from rules.errors import InputError
from rules.fields import Dots
from rules.figures import Figure
from rules.powers.pools import pools_of
from rules.powers.rulebook import KIND
from rules.schema import Json, plain
from rules.sheets.profile import FLAW, MERIT, POWER, is_for
from rules.system import RuleSystem

MAX_DOTS = 10
CONCEPT_LENGTH = 100
NOTE_LENGTH = 300
MAX_EXPERIENCE = 9999
KINDS = {"werewolf": ("werewolf", "garou"), "garou": ("garou", "werewolf")}


class FilePool(NamedTuple):
    key: str
    name: str
    current: int
    maximum: int
    per_turn: int


@lru_cache(maxsize=64)
def _someone(system: RuleSystem, kind: str | None) -> Figure:
    return system.figure({KIND: kind} if kind else {})


class SheetBuilder:
    def __init__(self, system: RuleSystem, report: ImportReport) -> None:
        self.system, self.report = system, report
        self.traits: Json = {}
        self.profile: Json = {}
        self.called = self.concept = ""
        self.is_npc = False
        self.willpower_spent = self.experience = 0
        self.wounds: Json = {}
        self.conditions: list[str] = []
        self.notes: list[str] = []
        self.gm_notes: list[str] = []
        self.gear = GearList(system, report)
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
        if key not in self.system.traits or not self.system.concerns(self._of_kind(), key):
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
        theirs = (each.field for each in self.system.profile if is_for(each, self.kind))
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

    def _of_kind(self) -> Figure:
        return _someone(self.system, self.traits.get(KIND))

    @property
    def kind(self) -> str:
        return self.system.kind_of(self._of_kind())

    def figure(self, **traits: object) -> Figure:
        """As they now stand, with their merits' bonuses and their armour."""
        merits = (each.as_json() for each in self._entries.values() if isinstance(each, Merit))
        bonuses = entries.total_bonuses(merits)
        return self.system.figure(self.traits | traits, bonuses=bonuses, armor=self.gear.worn())

    def become(self, *words: str) -> bool:
        """Take the first of these kinds of character that the game has."""
        kinds = (kind for word in words for kind in KINDS.get(word, (word,)))
        return any(self.choose(KIND, kind) for kind in kinds)

    def trait(self, name: str) -> str:
        """The key of the rated trait of that name, if someone of their kind has it."""
        field = self._dotted.get(squashed(name))
        return field.key if field and self.system.concerns(self._of_kind(), field.key) else ""

    def note(self, label: str, text: str) -> None:
        if text:
            self.notes.append(f"{label}: {text}")

    def describe(self, label: str, text: str) -> None:
        """Set the detail of that label. What the sheet has no place for is a note."""
        if text and not self.name(label.casefold().replace(" ", "_"), text):
            self.note(label, text)

    def add_aspirations(self, text: str) -> None:
        free = (key for key in self.system.details if key.startswith("aspiration"))
        keys = iter([key for key in free if key not in self.profile])
        parts = re.split("[;\n•]", text)
        parts = text.split(",") if len(parts) == 1 and text.count(",") == 2 else parts
        for each in filter(None, (part.strip(" •-") for part in parts)):
            if not self.name(next(keys, ""), each):
                self.note("Aspiration", each)

    def not_understood(self, text: str) -> None:
        self.report.unread.append(text)
        self.notes.append(text)

    def add_rated(self, name: str, kind: str, dots: int, text: str = "") -> None:
        """A merit or a power, which is one of the game's traits if it lists that trait."""
        is_listed = squashed(name) in self.system.list_of and kind not in (MERIT, FLAW)
        if dots and is_listed and self.rate(squashed(name), dots):
            self.note(name, text)
            return
        note = one_line(text)
        if len(note) > NOTE_LENGTH:
            self.note(name, text)
        self.add_merit(name, kind, dots, Truncator(note).chars(NOTE_LENGTH))

    def rate_ephemeral(self, power: int, finesse: int, resistance: int) -> None:
        """A spirit has one Attribute for each row of the sheet's three."""
        for group in self.system.trait_groups:
            if group.section == "Attributes":
                for field, dots in zip(group.fields, (power, finesse, resistance), strict=False):
                    self.rate(squashed(field.key), dots)
        self.report.changed.append(
            "Power, Finesse and Resistance each fill three Attributes. "
            "They take damage as a living body does."
        )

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

    def finish(self) -> Converted:
        parts = {"character": self._fields(), "gear": self.gear.finish()}
        return self.report.of(envelope(CHARACTER, self.system) | parts)

    def _fields(self) -> Json:
        defaults = {key: plain(field.default) for key, field in self.system.traits.items()}
        fields: Json = {
            "name": self.called or "Unnamed",
            "concept": self.concept,
            "is_npc": self.is_npc,
            "wounds": self.wounds,
            "conditions": self.conditions[:MAX_CONDITIONS],
            "experience": self.clamped("Experience", self.experience, MAX_EXPERIENCE),
            "notes": "\n".join(filter(None, self.notes + self.gear.notes)),
            "gm_notes": "\n".join(filter(None, self.gm_notes)),
            "traits": defaults | self.traits,
            "traits_version": self.system.traits_version,
            "profile": self.profile,
            "willpower_spent": self.willpower_spent,
            "pools_spent": self._pools_spent(),
        }
        self.report.lost += [f"The condition {each}." for each in self.conditions[MAX_CONDITIONS:]]
        for field, schema in entries.SCHEMAS.items():
            found = [pair for pair in self._entries.items() if type(pair[1]) is schema]
            fields[field] = {key: each.as_json() for key, each in found[: entries.MAX_ENTRIES]}
            for _, each in found[entries.MAX_ENTRIES :]:
                self.report.lost.append(f"{each.name}: the sheet has no room for more.")
        return fields
