"""Characters as the samples and the stock foes describe them, in TOML."""

from collections.abc import Mapping
from typing import Any

from campaign.campaigns.models import Campaign
from campaign.characters import entries
from campaign.characters.creation import create_character
from campaign.characters.inventory import add_holding
from campaign.characters.models import Character
from campaign.equipment.models import Item
from rules.schema import Json, read


def create_described(campaign: Campaign, described: Json) -> Character:
    """It writes no log entry. Gear is named as the game's starters are, or else is free text."""
    fields = {key: value for key, value in described.items() if key != "gear"}
    for field, schema in entries.SCHEMAS.items():
        fields[field] = entries.keyed(*(read(schema, each) for each in fields.get(field, ())))
    character = create_character(campaign, **fields)
    keys = [each.key for each in campaign.system.catalogue]
    starters = Item.objects.shared(campaign.system_key).filter(retired=False, key__in=keys)
    items = {item.key: item for item in starters}
    for thing in described.get("gear", ()):
        _give(character, items, **thing)
    return character


def _give(
    character: Character, items: Mapping[str, Item], name: str, kind: str = "", **stack: Any
) -> None:
    catalogue = character.campaign.system.catalogue
    starter = next((s for s in catalogue if s.name == name and kind in ("", s.kind)), None)
    if starter is None:
        add_holding(character, name=name, **stack)
    elif starter.key in items:
        add_holding(character, items[starter.key], **stack)
    else:
        # An admin has taken it out of the catalogue, but the character still needs one.
        add_holding(character, name=name, kind=starter.kind, stats=starter.stats, **stack)
