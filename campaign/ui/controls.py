"""The form control for each kind of declared field. Every control cleans to JSON."""

import re
from typing import Any

from django import forms
from django.utils.html import escape

from campaign.ui.widgets import ListsAndTicks, SuggestingInput
from rules import fields
from rules.errors import InputError
from rules.schema import plain
from rules.sheets.profile import Suggested

NOT_SET = "Not set"
MAX_CHARACTERS = 500


class Control(forms.Field):
    """Reads what was typed or picked, and leaves judging it to the declaration."""

    wide = False

    def __init__(self, declared: Any, **options: Any) -> None:
        self.declared = declared
        super().__init__(widget=self.make_widget(), **options)

    def make_widget(self) -> forms.Widget:
        return forms.TextInput({"maxlength": MAX_CHARACTERS})

    def parse(self, text: str) -> Any:
        return text

    def write(self, value: Any) -> Any:
        """A JSON value, as the widget takes it."""
        return value

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        if len(text) > MAX_CHARACTERS:
            raise forms.ValidationError("That is too long.")
        return self.judge(self.parse(text)) if text else None

    def judge(self, value: Any) -> Any:
        try:
            return plain(self.declared.clean(value))
        except InputError as error:
            raise forms.ValidationError(sentence(error)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        if isinstance(initial, list):
            # Django hands over a hidden initial value already cleaned.
            initial = self.write(initial)
        try:
            return bool(self.to_python(initial) != self.to_python(data))
        except forms.ValidationError:
            return True


class NumberControl(Control):
    def make_widget(self) -> forms.Widget:
        step = 1 if isinstance(self.declared, fields.Whole) else "any"
        return forms.NumberInput(
            {"min": self.declared.low, "max": self.declared.high, "step": step}
        )

    def parse(self, text: str) -> Any:
        return _number(text)


class TextControl(Control):
    wide = True

    def make_widget(self) -> forms.Widget:
        return forms.TextInput({"maxlength": self.declared.length})


class SuggestedControl(TextControl):
    def make_widget(self) -> forms.Widget:
        return SuggestingInput(self.declared.suggestions, {"maxlength": self.declared.length})


class WholesControl(Control):
    def parse(self, text: str) -> Any:
        return [_number(part) for part in re.findall(r"[^\s/,;]+", text)]

    def write(self, value: Any) -> Any:
        return "/".join(map(str, value or ()))


class WordsControl(Control):
    wide = True

    def parse(self, text: str) -> Any:
        return re.findall(r"[^\s,;]+", text)

    def write(self, value: Any) -> Any:
        return " ".join(map(str, value or ()))


class FlagControl(Control):
    wide = True

    def make_widget(self) -> forms.Widget:
        return forms.NullBooleanSelect() if self.declared.optional else forms.CheckboxInput()

    def to_python(self, value: Any) -> Any:
        # A hidden input gives the word "False".
        return value if self.declared.optional else bool(value) and value != "False"


class ChoiceControl(Control):
    def make_widget(self) -> forms.Widget:
        self.choices = [(self.write(value), label) for value, label in self.declared.options]
        if self.declared.default is None and "" not in dict(self.choices):
            self.choices.insert(0, ("", NOT_SET))
        self.wide = any(len(label) > 16 for _, label in self.choices)
        return forms.Select(choices=self.choices)

    def parse(self, text: str) -> Any:
        return next((value for value, _ in self.declared.options if str(value) == text), text)

    def write(self, value: Any) -> Any:
        return "" if value is None else str(value)


class ChoicesControl(ChoiceControl):
    wide = True

    def make_widget(self) -> forms.Widget:
        self.choices = [(str(value), label) for value, label in self.declared.options]
        if self.declared.rivals:
            return ListsAndTicks(self.choices, self.declared.rivals)
        return forms.CheckboxSelectMultiple(choices=self.choices)

    def to_python(self, value: Any) -> Any:
        picked = [self.parse(str(each)) for each in value or ()]
        return None if not picked and self.declared.optional else self.judge(picked)

    def write(self, value: Any) -> Any:
        return [str(each) for each in value or ()]


CONTROLS: dict[type, type[Control]] = {
    fields.Whole: NumberControl,
    fields.Number: NumberControl,
    fields.Text: TextControl,
    Suggested: SuggestedControl,
    fields.Wholes: WholesControl,
    fields.Words: WordsControl,
    fields.Flag: FlagControl,
    fields.Choice: ChoiceControl,
    fields.Choices: ChoicesControl,
    fields.Field: Control,
}


def control_for(declared: fields.Field, value: Any = None) -> Control:
    """A form field that starts at this JSON value."""
    kind = next(CONTROLS[base] for base in type(declared).__mro__ if base in CONTROLS)
    required = declared.required and not (declared.optional or kind is FlagControl)
    # Crispy prints help unescaped.
    control = kind(
        declared, label=declared.label, help_text=escape(declared.help), required=required
    )
    control.initial = control.write(value)
    return control


def sentence(error: InputError) -> str:
    return f"{error.problem[:1].upper()}{error.problem[1:].rstrip('.')}."


def _number(text: str) -> Any:
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        return text
    return int(number) if number.is_integer() else number
