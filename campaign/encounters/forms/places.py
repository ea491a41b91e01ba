"""The map and what lies on it."""

from typing import Any

from django import forms

from campaign.encounters.models import MAX_DISTANCE, MAX_SCALE, MAX_SQUARES, MIN_SQUARES
from campaign.ui.forms import FieldGrid, JsonField, bare_helper
from campaign.ui.ids import ID, id_field
from rules.actions import Ring
from rules.errors import InputError
from rules.fields import Number, Text

MAX_RINGS = 20
MAX_ATTACK_LENGTH = 4000


class SettingsForm(forms.Form):
    name = forms.CharField(max_length=100)
    has_map = forms.BooleanField(label="Use a map", required=False)
    columns = forms.IntegerField(min_value=MIN_SQUARES, max_value=MAX_SQUARES)
    rows = forms.IntegerField(min_value=MIN_SQUARES, max_value=MAX_SQUARES)
    scale = forms.IntegerField(min_value=1, max_value=MAX_SCALE)

    helper = bare_helper("name", "has_map", FieldGrid("columns", "rows", "scale"))

    def __init__(self, unit: str, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["scale"].label = f"One square, in {unit}"


class MoveForm(forms.Form):
    """People count squares from 1."""

    combatant = id_field()
    column = forms.IntegerField(min_value=1, max_value=MAX_SQUARES)
    row = forms.IntegerField(min_value=1, max_value=MAX_SQUARES)


class PickUpForm(forms.Form):
    combatant = id_field()
    holding = id_field()


class AimForm(forms.Form):
    """What the action form is pointing at, passed on from its odds, and the selected token."""

    actor = id_field(required=False)
    targets = forms.RegexField(rf"\A{ID}(,{ID})*\Z", max_length=400, required=False)
    rings = JsonField(required=False)
    attack = forms.CharField(max_length=MAX_ATTACK_LENGTH, required=False)
    selected = id_field(required=False)

    def clean_targets(self) -> tuple[int, ...]:
        return tuple(int(each) for each in self.cleaned_data["targets"].split(",") if each)

    def clean_rings(self) -> list[Ring]:
        label, reach = Text("Ring"), Number("Reach", 0, 10 * MAX_DISTANCE)
        try:
            pairs = (self.cleaned_data["rings"] or [])[:MAX_RINGS]
            return [Ring(label.clean(name), reach.clean(distance)) for name, distance in pairs]
        except (InputError, KeyError, TypeError, ValueError):
            raise forms.ValidationError("Give a list of labels and distances.") from None
