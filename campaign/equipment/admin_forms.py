"""Admin forms that show an item's JSON figures as the fields that its kind declares."""

from typing import Any, ClassVar

from django import forms

from campaign.equipment.forms import NameField, NotesField
from campaign.equipment.models import Item
from campaign.equipment.shelves import Shelf, record_of
from campaign.ui.controls import control_for
from campaign.ui.declared import Declared
from rules import registry
from rules.fields import Field
from rules.gear import ItemKind
from rules.system import RuleSystem

PREFIX = "stat_"


class StatsForm(forms.ModelForm[Item]):
    """Saves only what was changed on the page, so that two editors keep each other's work."""

    system: ClassVar[RuleSystem]
    kind: ClassVar[ItemKind]
    figures: ClassVar[tuple[Field, ...]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        item = self.instance
        item.system_key, item.kind = self.system.key, self.kind.key
        self.saved_stats = record_of(item).stats if item.pk else {}
        self.stats = Declared(self, self.figures, self.saved_stats, PREFIX)
        for control in self.stats.controls.values():
            control.show_hidden_initial = bool(item.pk)

    def _edited(self, name: str) -> bool:
        return name in self.changed_data or self[name].html_initial_name not in self.data

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if Shelf(self.system).has_name(self.kind.key, name, self.instance.pk):
            raise forms.ValidationError("The catalogue already has one of that name.")
        return name

    def clean(self) -> None:
        typed = self.stats.clean()
        edited = {key: value for key, value in typed.items() if self._edited(PREFIX + key)}
        if not self.errors:
            self.instance.stats = self.saved_stats | edited

    def _post_clean(self) -> None:
        # The model's own check would only repeat a field's error, in the rules' words.
        if not self.errors:
            super()._post_clean()  # type: ignore[misc]


def stats_form(system_key: str, kind_key: str, *, in_list: bool) -> type[StatsForm]:
    system = registry.system(system_key)
    kind = system.item_kind(kind_key)
    figures = tuple(field for field in kind.fields if not (in_list and field.rare))
    own = {} if in_list else {"name": NameField(), "notes": NotesField()}
    controls = {PREFIX + field.key: control_for(field) for field in figures}
    attributes = {"system": system, "kind": kind, "figures": figures, **own, **controls}
    return type("ItemForm", (StatsForm,), attributes)
