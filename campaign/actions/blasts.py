"""With no map, a GM says who else a blast reaches."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms

from campaign.actions.scenes import CastMember
from campaign.ui.declared import Declared
from campaign.ui.forms import bare_helper, set_choices
from rules.blasts import BLAST
from rules.errors import InputError
from rules.fight.commands import CatchInBlast
from rules.schema import dump
from rules.system import RuleSystem

FIGURES = ("damage", "damage_type", "blast", "force", "fire", "silver")
MAX_DISTANCE = 2000


class BlastForm(forms.Form):
    target = forms.TypedChoiceField(label="Who", coerce=int)
    distance = forms.FloatField(min_value=0, max_value=MAX_DISTANCE, initial=1)

    def __init__(
        self,
        system: RuleSystem,
        cast: Sequence[CastMember],
        data: Mapping[str, Any] | None,
        figures: str,
    ) -> None:
        """`figures` is the JSON of the item that burst."""
        super().__init__(data)
        self.kind = system.item_kind(system.action(BLAST).item_kinds[0])
        set_choices(self.fields["target"], [(each.pk, each.name) for each in cast])
        self.fields["distance"].label = f"Distance from the blast ({system.unit})"
        values = {}
        with suppress(ValueError, RecursionError, InputError):
            values = dump(self.kind.gear("", json.loads(figures)).stats)
        fields = [replace(each, rare=True) for each in self.kind.fields if each.key in FIGURES]
        self.figures = Declared(self, fields, values)
        self.helper = bare_helper("target", "distance", self.figures.layout("The blast"))

    def clean(self) -> None:
        figures, given = self.figures.clean(), self.cleaned_data
        if not self.errors:
            usual = {k: v for k, v in self.kind.improvised.items() if k not in FIGURES}
            gear = self.kind.gear("Blast", usual | figures)
            self.command = CatchInBlast(given["target"], gear, given["distance"])
