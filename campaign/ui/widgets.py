"""Widgets that Django lacks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class SuggestingInput(forms.TextInput):
    """Free text, for which the browser offers these answers."""

    def __init__(self, suggestions: Sequence[str], attrs: dict[str, Any]) -> None:
        super().__init__(attrs)
        self.suggestions = suggestions

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        list_id = f"suggested_{name}"
        attrs = {**(attrs or {}), "list": list_id, "autocomplete": "off"}
        options = format_html_join("", '<option value="{}"></option>', zip(self.suggestions))
        text = super().render(name, value, attrs, renderer)
        return format_html('{}<datalist id="{}">{}</datalist>', text, list_id, options)


class ListsAndTicks(forms.Widget):
    """Any number of choices: a list for each set of rivals, and a tick box for each of the rest."""

    use_fieldset = True

    def __init__(
        self, choices: Sequence[tuple[str, str]], rivals: Sequence[tuple[str, Sequence[str]]]
    ) -> None:
        super().__init__()
        self.choices = choices
        self.rivals = rivals

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        sent = forms.SelectMultiple().value_from_datadict(data, files, name)
        return [each for each in sent or () if each]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        ticks = dict(self.choices)
        lists = {title: {key: ticks.pop(key) for key in keys} for title, keys in self.rivals}
        context = {"name": name, "picked": value or (), "lists": lists, "ticks": ticks}
        return render_to_string("ui/lists_and_ticks.html", context)


class GrowingPicks(ListsAndTicks):
    """Any number of many choices: a list for each pick and one more. Its form must be redrawn."""

    def __init__(self, choices: Sequence[tuple[str, str]], label: str) -> None:
        super().__init__(choices, ())
        self.label = label

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        picks = [*dict.fromkeys(value or ()), ""]
        context = {"name": name, "label": self.label, "picks": picks, "choices": self.choices}
        return render_to_string("ui/growing_picks.html", context)
