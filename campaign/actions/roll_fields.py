"""The parts of the action form for a plain roll: its traits, a contest, and extending it."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaign.actions.extended import unfinished
from campaign.actions.models import MAX_TERM_LENGTH, ExtendedAction
from campaign.actions.requests import rated_like
from campaign.actions.selection import Selection
from campaign.characters.sheets import Sheet
from campaign.ui.forms import FieldGrid, Fold
from campaign.ui.ids import read_id
from rules.contest import named_after
from rules.figures import Rated
from rules.powers.listing import OWN_GROUP
from rules.rolls.extended import MAX_GOAL, MAX_ROLLS, Extended

TERMS = ("goal", "interval", "limit", "extended_name")
"""The fields that begin an extended action."""
GOING_ON = "extended"
"""The field that names one to go on with."""
RESISTED_BY = "resisted_by"
"""The name of the buttons that roll a contest against another of its likely pools."""


class Resistance(NamedTuple):
    """A pool that an opponent is likely to roll."""

    value: str
    label: str
    traits: tuple[Rated, ...]


def likely_resistances(opponent: Sheet, rolled: tuple[Rated, ...]) -> list[Resistance]:
    """The usual one comes first."""
    system, by_key = opponent.system, {trait.key: trait for trait in rolled}
    found = []
    for keys in system.rolls.resistances.likely(by_key):
        named = (by_key.get(key) or system.rated(opponent.figure, key) for key in keys)
        traits = rated_like(opponent, named)
        found.append(Resistance(" ".join(keys), named_after(traits), traits))
    return found


class ExtendedFields:
    """The terms of a new extended action, or else the one that this roll goes on with."""

    def __init__(self, form: forms.Form, selection: Selection, sent: QueryDict) -> None:
        self.form = form
        self.going_on: ExtendedAction | None = None
        self.limit_by_rules = True
        if not selection.action.is_plain_roll or selection.opponent:
            return
        if wanted := read_id(sent.get(GOING_ON)):
            actions = unfinished(selection.scene.viewer, selection.actor.id)
            self.going_on = next((each for each in actions if each.pk == wanted), None)
        rules = selection.scene.state.system.rolls.extended
        if self.going_on:
            form.fields[GOING_ON] = forms.IntegerField(widget=forms.HiddenInput)
        elif rules or sent.get("goal"):
            # A game that declares none still adds up the rolls of a form that names a goal.
            form.fields |= _terms("By the rules" if rules and rules.rolls_allowed else "No limit")

    def clean(self) -> Extended | None:
        given: Mapping[str, Any] = self.form.cleaned_data
        if self.going_on:
            return self.going_on.progress()
        if given.get("goal"):
            terms = (given.get(name) for name in ("limit", "interval", "extended_name"))
            limit, interval, name = terms
            return Extended(given["goal"], limit, interval or "", name or "")
        if "goal" in given and any(map(given.get, TERMS)):
            self.form.add_error("goal", "An extended action needs this.")
        return None

    def layout(self) -> list[object]:
        if self.going_on:
            return [GOING_ON]
        if "goal" not in self.form.fields:
            return []
        is_in_use = any(map(self.form.data.get, TERMS))
        return [Fold("Extended action", FieldGrid(*TERMS), open=is_in_use)]


def _terms(usual_limit: str) -> dict[str, forms.Field]:
    def words(label: str, example: str) -> forms.Field:
        widget = forms.TextInput({"placeholder": example})
        return forms.CharField(
            label=label, max_length=MAX_TERM_LENGTH, required=False, widget=widget
        )

    return {
        "goal": forms.IntegerField(
            label="Successes needed", min_value=1, max_value=MAX_GOAL, required=False
        ),
        "interval": words("Each roll takes", "30 minutes"),
        "limit": forms.IntegerField(
            label="Rolls allowed",
            min_value=1,
            max_value=MAX_ROLLS,
            required=False,
            widget=forms.NumberInput({"placeholder": usual_limit}),
        ),
        "extended_name": words("What for", "Crack the safe"),
    }


def trait_field(label: str, sheet: Sheet, *, private: bool, blank: str = "—") -> forms.ChoiceField:
    """A choice among a character's traits. Unless `private`, it shows nothing that is theirs."""
    system = sheet.system
    titles = {group.key: f"{group.label} {group.section}" for group in system.trait_groups}
    titles[OWN_GROUP] = "Merits, powers and counters"
    traits = [t for t in sheet.rollable + sheet.also_rollable if private or t.key in system.traits]
    choices: list[Any] = [
        (titles[key], [(t.key, f"{t.label} {t.dots}" if private else t.label) for t in group])
        for key, group in groupby(traits, lambda trait: trait.group)
    ]
    return forms.ChoiceField(label=label, choices=[("", blank), *choices], required=False)
