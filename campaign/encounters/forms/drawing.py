"""Drawing on the map, and working its doors."""

from typing import Any

from django import forms

from campaign.encounters.models import MAX_SQUARES
from campaign.ui.forms import FieldGrid, bare_helper
from rules.fight import sketching
from rules.fight.layout import DECIMALS, MAX_DOORS, MAX_DURABILITY, Layout, Wall

TOOLS = {"wall": "Wall", "room": "Room", "door": "Door", "obstacle": "Obstacle", "erase": "Erase"}
GRADES = {1: "A little hidden", 2: "Half hidden", 3: "Nearly all hidden"}
USUAL_GRADE = 2
LINES = {"wall": sketching.with_wall, "room": sketching.with_room, "door": sketching.with_door}


def _coordinate(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=MAX_SQUARES)


class DrawingForm(forms.Form):
    """One stroke, between two points that are measured in squares from the top left corner."""

    tool = forms.ChoiceField(label="What", choices=TOOLS)
    x1 = _coordinate("From: across")
    y1 = _coordinate("From: down")
    x2 = _coordinate("To: across")
    y2 = _coordinate("To: down")
    grade = forms.TypedChoiceField(
        label="Behind an obstacle",
        choices=GRADES,
        coerce=int,
        initial=USUAL_GRADE,
        required=False,
    )
    durability = forms.IntegerField(min_value=0, max_value=MAX_DURABILITY, required=False)

    helper = bare_helper("tool", FieldGrid(*Wall._fields))

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            self.stroke = Wall(*(round(given[name], DECIMALS) for name in Wall._fields))
            if given["tool"] in LINES and not self.stroke.length:
                raise forms.ValidationError(f"A {given['tool']} must not end where it starts.")
        return given

    def applied(self, layout: Layout) -> Layout:
        given = self.cleaned_data
        if given["tool"] == "obstacle":
            grade = given["grade"] or USUAL_GRADE
            return sketching.with_obstacle(layout, self.stroke, grade, given["durability"])
        return LINES.get(given["tool"], sketching.erased)(layout, self.stroke)


class DoorForm(forms.Form):
    door = forms.IntegerField(min_value=0, max_value=MAX_DOORS)
    open = forms.BooleanField(required=False)
