"""Characters as the samples and the stock foes describe them, in TOML."""

from collections.abc import Mapping, Sequence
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
    items = _starter_items(campaign)
    for thing in described.get("gear", ()):
        add_holding(character, **_holding(campaign, items, **thing))
    return character


def lay_described(campaign: Campaign, scene: int, things: Sequence[Json]) -> None:
    """Put gear on an encounter's ground, each at its `x` and `y`. It writes no log entry."""
    items = _starter_items(campaign)
    for thing in things:
        campaign.holdings.create(scene_id=scene, **_holding(campaign, items, **thing))


def _starter_items(campaign: Campaign) -> dict[str, Item]:
    keys = [each.key for each in campaign.system.catalogue]
    starters = Item.objects.shared(campaign.system_key).filter(retired=False, key__in=keys)
    return {item.key: item for item in starters}


def _holding(
    campaign: Campaign, items: Mapping[str, Item], name: str, kind: str = "", **stack: Any
) -> dict[str, Any]:
    catalogue = campaign.system.catalogue
    starter = next((s for s in catalogue if s.name == name and kind in ("", s.kind)), None)
    if starter is None:
        return {"name": name, **stack}
    if starter.key in items:
        return {"item": items[starter.key], **stack}
    # An admin has taken it out of the catalogue, but the character still needs one.
    return {"name": name, "kind": starter.kind, "stats": dict(starter.stats), **stack}
