"""Checks of a file's rows, beyond those that their models make."""

from django.db import models

from campaign.actions.models import Act
from campaign.characters.models import Holding
from campaign.encounters.models import Combatant, Encounter
from rules.errors import InputError
from rules.turns import ByPhases


def check(row: models.Model) -> None:
    """Raises `ValidationError` or `InputError`."""
    row.clean()
    match row:
        case Holding() if not row.kind:
            row.stats = {}  # Without a kind they mean nothing, and nothing has checked them.
        case Encounter():
            _check_words(row.shared_cards, "shared_cards")
            turns = row.campaign.system.turns
            if row.phase > (len(turns.phases) if isinstance(turns, ByPhases) else 0):
                raise InputError("phase", "is past the last one")
        case Combatant():
            _check_words(row.hand, "hand")
        case Act():
            _check_act(row)


def _check_act(act: Act) -> None:
    inputs = act.inputs
    if (act.partner is None) != (inputs["partner"] is None):
        raise InputError("partner", "must match its inputs")
    if act.extended and act.extended.actor is not act.actor:
        raise InputError("extended", "must be its actor's")
    if inputs.get("helping") and len(inputs["helping"]) != len(inputs["targets"]):
        raise InputError("inputs", "must give traits for each helper")
    figures = filter(None, [inputs["actor"], inputs["partner"], *inputs["targets"]])
    gear = filter(None, [inputs["gear"], *(figure["armor"] for figure in figures)])
    if not all(isinstance(g["name"], str) and isinstance(g["rounds"], int | None) for g in gear):
        raise InputError("inputs", "must give each item a name and a count of rounds")


def _check_words(values: list[object], key: str) -> None:
    if not all(isinstance(value, str) for value in values):
        raise InputError(key, "must be a list of words")
