"""Convert a Classic Storyteller character's file for a 20th Anniversary campaign."""

from campaign.characters import entries
from campaign.characters.entries import Merit, OwnTrait
from campaign.equipment.wording import folded
from campaign.transfer import definitions
from campaign.transfer.documents import CHARACTER, Converted, blaming, open_envelope
from campaign.transfer.drafts.words import squashed
from rules.fields import Dots
from rules.gear import Gear
from rules.powers.checks import flaw_in, read_rulebook
from rules.powers.definitions import dump_definition
from rules.schema import Json, as_object, dump, plain
from rules.system import RuleSystem

EARLIER = {"v20": "storyteller"}
"""For a game, the one whose characters it takes."""
RENAMED = {
    "dodge": "athletics",
    "throwing": "athletics",
    "acting": "performance",
    "music": "performance",
    "repair": "crafts",
    "security": "larceny",
}
VIRTUES = ("conscience", "self_control", "courage", "humanity")
ENDED = {
    "running": "The powers that are in use.",
    "favourites": "Favourite rolls.",
    "requests": "Requests to spend experience.",
}


def is_earlier(system: RuleSystem, document: Json) -> bool:
    return system.key in EARLIER and document.get("system") == EARLIER[system.key]


def convert(system: RuleSystem, document: Json) -> Converted:
    """What is malformed and needs no converting is left for the file's usual checks."""
    old = open_envelope(document, CHARACTER)
    with blaming("the character"):
        conversion = Conversion(old, system, as_object(document.get("character")))
        parts: Json = {
            "system": system.key,
            "character": conversion.character(),
            definitions.KEY: conversion.own_definitions(document.get(definitions.KEY, ())),
        }
    converted = document | parts
    if isinstance(gear := document.get("gear"), list):
        with blaming("the gear"):
            converted["gear"] = [conversion.gear(as_object(each)) for each in gear]
    return Converted(converted, conversion.changed, conversion.lost)


class Conversion:
    def __init__(self, old: RuleSystem, new: RuleSystem, sheet: Json) -> None:
        self.old, self.new, self.sheet = old, new, sheet
        self.figure = old.figure(sheet.get("traits", {}), sheet.get("wounds", {}))
        self.entries = {key: entries.clean_all(key, sheet.get(key, {})) for key in entries.SCHEMAS}
        self.traits = {
            key: plain(self.figure.traits.get(key, field.default))
            for key, field in new.traits.items()
        }
        self.moved: dict[str, str] = {}
        """The new key of each trait whose key has changed."""
        self.changed = [f"A {old.name} character becomes a {new.name} one."]
        self.lost: list[str] = []

    def character(self) -> Json:
        self._adopt_entries()
        for key, value in self.figure.traits.items():
            if key not in self.traits:
                self._move_trait(key, int(value))
        self._follow_moved_traits()
        self.lost += [what for key, what in ENDED.items() if self.sheet.get(key)]
        return {
            **self.sheet,
            **self.entries,
            **{key: {} for key in ENDED},
            "traits": self.traits,
            "traits_version": self.new.traits_version,
            "wounds": self._wounds(),
            "conditions": self._conditions(),
            "standing_answer": self._standing_answer(),
        }

    def _adopt_entries(self) -> None:
        """The table's own Abilities and Virtues become the game's traits, where it has them."""
        added = {
            squashed(key): key
            for key, field in self.new.traits.items()
            if isinstance(field, Dots) and (key in VIRTUES or key not in self.old.traits)
        }
        for field in ("own_traits", "merits"):
            for key, entry in list(self.entries[field].items()):
                trait = added.get(squashed(entry["name"]))
                is_plain = not (entry.get("note") or entry.get("bonuses"))
                if trait and (field == "own_traits" or (trait in VIRTUES and is_plain)):
                    del self.entries[field][key]
                    self._merge(key, entry["name"], entry["dots"], trait)

    def _merge(self, key: str, name: str, dots: int, trait: str) -> None:
        self.moved[key] = trait
        if dots:
            label, had = self.new.traits[trait].label, self.traits[trait]
            self.traits[trait] = max(dots, had)
            higher = f" Of that and {label} {had}, the higher stands." if had else ""
            self.changed.append(f"{name} {dots} becomes this game's {label}.{higher}")

    def _move_trait(self, key: str, dots: int) -> None:
        field = self.old.traits[key]
        group = next(each for each in self.old.trait_groups if field in each.fields)
        if key in RENAMED:
            self._merge(key, field.label, dots, RENAMED[key])
        elif dots and group.extendable:
            self.moved[key] = self._add("own_traits", OwnTrait(field.label, group.key, dots))
            self.changed.append(f"{field.label} {dots} becomes one of the table's own Abilities.")
        elif dots:
            is_power = isinstance(field, Dots)
            kind = self.old.list_of.get(key, "power" if is_power else "merit")
            self._add("merits", Merit(field.label, kind, dots * is_power))
            self.changed.append(f"{field.label} stays on the sheet, but has no effect here.")

    def _add(self, field: str, entry: entries.Named) -> str:
        self.entries[field][key := entries.new_key()] = entry.as_json()
        return key

    def _follow_moved_traits(self) -> None:
        for specialty in self.entries["specialties"].values():
            specialty["trait"] = self.moved.get(specialty["trait"], specialty["trait"])
        for merit in self.entries["merits"].values():
            merit["bonuses"] = {self.moved.get(k, k): n for k, n in merit["bonuses"].items()}

    def _wounds(self) -> Json:
        normal, aggravated = self.figure.wounds
        if normal:
            self.changed.append(f"Normal wounds ({normal}) become lethal.")
        return {kind: n for kind, n in (("lethal", normal), ("aggravated", aggravated)) if n}

    def _conditions(self) -> object:
        if not isinstance(conditions := self.sheet.get("conditions", []), list):
            return conditions
        here = dict(self.new.conditions)
        gone = {key: label for key, label in self.old.conditions if key not in here}
        self.lost += [f"The condition {label}." for key, label in gone.items() if key in conditions]
        return [each for each in conditions if str(each) not in gone]

    def _standing_answer(self) -> object:
        answer = self.sheet.get("standing_answer", "")
        if str(answer) in self.old.responses.keys() - self.new.responses.keys():
            self.lost.append(f"Always answering an attack with {self.old.responses[answer]}.")
            return ""
        return answer

    def own_definitions(self, data: object) -> list[Json]:
        """Without those that name what this game lacks, or that need one which does."""
        kept = list(read_rulebook(self.old, data).own)
        while True:
            rulebook = self.new.rulebook.with_own(kept)
            flaws = {each: flaw for each in kept if (flaw := flaw_in(self.new, rulebook, each))}
            if not flaws:
                return [dump_definition(each) for each in kept]
            self.lost += [f"The rules of {each.name}: {flaw}." for each, flaw in flaws.items()]
            kept = [each for each in kept if each not in flaws]

    def gear(self, line: Json) -> Json:
        """A starter item takes this game's figures. Any other keeps those that mean something."""
        if not line.get("kind"):
            return line
        name = str(line.get("name", ""))
        before = self.old.item_kind(line["kind"]).gear(name, line.get("stats", {}))
        after = _starter(self.new, before)
        if after is None or _starter(self.old, before) != before:
            after = self._with_own_figures(before)
        if (was := before.stats.summary()) != (now := after.stats.summary()):
            self.changed.append(f"{name} was {was}. Here it is {now}.")
        rounds, capacity = line.get("rounds"), getattr(after.stats, "capacity", None)
        is_full = isinstance(rounds, int) and capacity and rounds >= capacity
        return line | {"stats": dump(after.stats)} | ({"rounds": None} if is_full else {})

    def _with_own_figures(self, gear: Gear) -> Gear:
        kind, stats = self.new.item_kind(gear.kind), dump(gear.stats)
        if stats.get("damage_type") == "normal":
            is_lethal = gear.kind == "gun" or stats["sharp"] or stats.get("blast")
            stats["damage_type"] = "lethal" if is_lethal else "bashing"
        stats["firearm"] = stats.get("ability") != "archery"
        return kind.gear(gear.name, {f.key: stats[f.key] for f in kind.fields if f.key in stats})


def _starter(system: RuleSystem, like: Gear) -> Gear | None:
    for each in system.catalogue:
        if each.kind == like.kind and folded(each.name) == folded(like.name):
            return system.item_kind(each.kind).gear(like.name, each.stats)
    return None
