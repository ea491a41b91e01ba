"""What the preview of an import shows of each character."""

import json
from dataclasses import dataclass
from functools import cached_property

from campaign.campaigns.access import Viewer
from campaign.characters.models import Character
from campaign.characters.sheets import Sheet, assemble, with_gear
from campaign.transfer.character_file import CharacterFile, read_character
from campaign.transfer.documents import Converted
from rules.figures import Derived
from rules.gear import Gear
from rules.powers.pools import pools_of
from rules.schema import Json

SPACE = "\N{NO-BREAK SPACE}"


@dataclass(frozen=True)
class ImportPreview:
    converted: Converted
    file: CharacterFile

    @classmethod
    def of(cls, viewer: Viewer, converted: Converted) -> "ImportPreview":
        return cls(converted, read_character(viewer, converted.document))

    @property
    def character(self) -> Character:
        return self.file.character

    @property
    def document(self) -> str:
        return json.dumps(self.converted.document, ensure_ascii=False)

    @property
    def changes(self) -> list[str]:
        return self.converted.changed + self.file.remarks

    @property
    def to_check(self) -> int:
        return len(self.converted.differs) + len(self.converted.unread)

    @cached_property
    def sheet(self) -> Sheet:
        campaign = self.character.campaign
        return assemble(campaign, self.character, with_gear(campaign, self.file.holdings))

    @property
    def derived(self) -> tuple[Derived, ...]:
        return self.sheet.system.derived(self.sheet.figure)

    @property
    def overview(self) -> dict[str, list[str]]:
        """What the sheet holds, by heading."""
        character, system, figure = self.character, self.sheet.system, self.sheet.figure
        listed = {
            "Details": [
                f"{field.label}: {character.profile[key]}"
                for key, field in system.details.items()
                if key in character.profile
            ]
        }
        for group in system.trait_groups:
            theirs = (each for each in group.fields if system.concerns(figure, each.key))
            listed.setdefault(group.section, []).extend(
                f"{each.label}{SPACE}{each.describe(figure.traits[each.key])}"
                for each in theirs
                if character.traits.get(each.key)
            )
        for key, heading in system.lists.items():
            entries = (each for each in character.merits.values() if each["kind"] == key)
            listed[heading.title] = sorted(map(_summary, entries))
        others = {
            "Specialties": character.specialties,
            "Own traits": character.own_traits,
            "Learned": character.learned,
            "Counters": character.counters,
            "Favourites": character.favourites,
        }
        listed |= {title: sorted(map(_summary, each.values())) for title, each in others.items()}
        return listed | {
            "Pools": [f"{each.name} {each.left} of {each.maximum}" for each in pools_of(figure)],
            "Wounds": [f"{points} {kind}" for kind, points in character.wounds.items()],
            "Conditions": [system.condition_label(each) for each in character.conditions],
            "Experience": [f"{character.experience} earned"] * bool(character.experience),
            "Gear": [_with_figures(each.gear) for each in self.sheet.carried],
        }


def _with_figures(gear: Gear) -> str:
    figures = gear.stats.summary()
    return f"{gear.name} ({figures})" if figures else gear.name


def _summary(entry: Json) -> str:
    if "maximum" in entry:
        return f"{entry['name']} {entry['current']} of {entry['maximum']}"
    return f"{entry['name']} {entry.get('dots') or ''}".strip()
