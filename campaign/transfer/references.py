"""The tables in a campaign's file, and every place in it where one row names another.

A file numbers its rows itself. An id is translated on the way out and on the way in, so a file has
no way to name a row that it does not hold.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db import models
from django.http import QueryDict

from campaign.actions.models import Act, Aim, ExtendedAction
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, Holding
from campaign.encounters.models import Combatant, Encounter, Gap, KeptMap
from campaign.images.models import Image
from campaign.journal.models import Change, Entry
from campaign.notes.models import Illustration, Note
from campaign.odds.models import Outlook
from campaign.transfer.columns import Column

Model = type[models.Model]
Translate = Callable[[Model, int], int]
GONE = 0
"""Stands for a row that has been deleted, which the log may still name."""

# Each with its path to the campaign, and after the tables that it points at.
TABLES: dict[Model, str] = {
    Image: "campaign",
    KeptMap: "campaign",
    Note: "campaign",
    Illustration: "note__campaign",
    Character: "campaign",
    Encounter: "campaign",
    Holding: "campaign",
    Combatant: "encounter__campaign",
    Gap: "one__encounter__campaign",
    Entry: "campaign",
    Change: "entry__campaign",
    ExtendedAction: "actor__campaign",
    Act: "campaign",
    Aim: "act__campaign",
    Outlook: "encounter__campaign",
}
LOG_TABLES: tuple[Model, ...] = (Entry, Change, Act, Aim, Outlook)
"""They grow with every action, so an import never holds them in memory whole."""
LARGE_TABLES = (*LOG_TABLES, Image)
LATER_TABLES: tuple[Model, ...] = (ExtendedAction, Outlook, Image, KeptMap, Note, Illustration)
"""Older files do not have them."""
FAVOURITES = Character._meta.get_field("favourites")
# Double-tap guards, refresh counters, workers' leases and the choices that a form starts with.
NOT_EXPORTED = {"token", "version", "rulebook_edition", "held_until", "last_choices"}
# The parameters of a favourite roll that hold an id. A move is "holding:action".
PARAMETERS: dict[str, Model] = {
    "holding": Holding,
    "move": Holding,
    "targets": Character,
    "partner": Character,
    "drawn_for": Character,
    "scene": Encounter,
}


@cache
def exported_fields(model: Model) -> tuple[Column, ...]:
    implied = {"id", "campaign", "system_key"}
    return tuple(f for f in model._meta.concrete_fields if f.name not in implied | NOT_EXPORTED)


@cache
def plain_fields(model: Model) -> tuple[Column, ...]:
    return tuple(field for field in exported_fields(model) if not field.is_relation)


@cache
def reference_fields(model: Model) -> tuple[tuple[Column, Model], ...]:
    """Each field that holds an id, with the table that the id is of."""
    fields = exported_fields(model)
    return tuple((field, target) for field in fields if (target := target_of(field)))


def target_of(field: Column) -> Model | None:
    """The table whose ids this field holds."""
    if isinstance(field, models.ForeignKey):
        return field.related_model
    return Encounter if field.name == "scene" else None


def label(model: Model) -> str:
    return model._meta.label_lower


CHANGEABLE = {label(m): m for m in (Campaign, Character, Holding, Encounter, Combatant, Gap, Note)}


def translated(field: Column, value: Any, translate: Translate, key: str = "") -> Any:
    """A field's value, or with `key` one entry of a JSON field, with its ids translated."""
    if value is None:
        return None
    if target := target_of(field):
        return translate(target, value)
    if field.name != "favourites":
        return value
    if key:
        return _favourite(value, translate)
    return {each: _favourite(favourite, translate) for each, favourite in value.items()}


def translate_change(values: dict[str, Any], translate: Translate) -> dict[str, Any]:
    """The values of a `Change`, whose ids belong to whichever table and field it names."""
    model = CHANGEABLE[values["model"]]
    field = next(each for each in exported_fields(model) if each.name == values["field"])
    return {
        "object_id": translate(model, values["object_id"]),
        "before": translated(field, values["before"], translate, values["key"]),
        "after": translated(field, values["after"], translate, values["key"]),
    }


def _favourite(favourite: dict[str, Any], translate: Translate) -> dict[str, Any]:
    """A parameter that names a row which is not in the file is dropped."""
    query = QueryDict(favourite.get("query", ""), mutable=True)
    if not any(query.get(name) for name in PARAMETERS):
        return favourite
    for name in PARAMETERS.keys() & query.keys():
        kept = []
        for value in query.getlist(name):
            number, colon, rest = value.partition(":")
            if not (number.isascii() and number.isdigit()):
                kept.append(value)
            elif found := translate(PARAMETERS[name], int(number)):
                kept.append(f"{found}{colon}{rest}")
        query.setlist(name, kept)
    return favourite | {"query": query.urlencode()}
