"""Making characters. These write no log entry: the caller does."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, Holding
from rules.schema import clean, plain
from rules.sheets.profile import clean_profile

COPIED = (
    *("concept", "is_npc", "revealed", "locked", "traits", "traits_version", "standing_answer"),
    *("specialties", "own_traits", "merits", "learned", "counters", "profile", "in_creation"),
    *("experience", "experience_spent", "notes", "gm_notes", "portrait_id"),
)


def create_character(
    campaign: Campaign, name: str, traits: Mapping[str, Any] | None = None, **fields: Any
) -> Character:
    """Traits left out start as the system has them; a wrong one raises `InputError`."""
    system = campaign.system
    ratings = clean(
        system.traits.values(), {**system.starting_traits, **(traits or {})}, under="traits"
    )
    fields["profile"] = clean_profile(system.profile, fields.get("profile", {}))
    return Character.objects.create(
        campaign=campaign,
        name=name,
        traits={key: plain(value) for key, value in ratings.items()},
        traits_version=system.traits_version,
        **fields,
    )


def copy_character(original: Character, name: str, **fields: Any) -> Character:
    """An unhurt copy with no player, and an inventory of its own. `fields` override."""
    copied = {field: deepcopy(getattr(original, field)) for field in COPIED}
    copied["favourites"] = {
        key: favourite
        for key, favourite in original.favourites.items()
        if not QueryDict(favourite["query"]).get("holding")
    }
    duplicate = Character.objects.create(campaign=original.campaign, name=name, **copied | fields)
    holdings = list(Holding.objects.filter(character=original, retired=False))
    for holding in holdings:
        holding.pk, holding.character, holding.rounds = None, duplicate, None
    Holding.objects.bulk_create(holdings)
    return duplicate
