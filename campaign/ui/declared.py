"""Forms built from a rule system's declared fields, from JSON and back to JSON."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from crispy_forms.layout import Fieldset, Layout
from django import forms

from campaign.ui.controls import ChoiceControl, Control, control_for, sentence
from campaign.ui.forms import FieldGrid, Fold, bare_helper
from rules import schema
from rules.errors import InputError
from rules.fields import Choices, Field, Flag
from rules.schema import Json, Nested


class Declared:
    """One group of declared fields on a form. A form can hold several, under different prefixes.

    `source` is the fields, or a dataclass of them, whose own checks then run too. A control is
    named `prefix + key`, and one inside a nested object `prefix + key + "__" + inner key`.
    """

    def __init__(
        self,
        form: forms.BaseForm,
        source: Iterable[Field] | type,
        values: Mapping[str, Any] | None = None,
        prefix: str = "",
    ) -> None:
        self.form = form
        self.prefix = prefix
        self.schema = source if isinstance(source, type) else None
        self.fields = schema.fields_of(source) if isinstance(source, type) else tuple(source)
        given = values or {}
        self.values = {f.key: schema.plain(given.get(f.key, f.default)) for f in self.fields}
        self.controls: dict[str, Control] = {}
        self.nested: dict[str, Declared] = {}
        for field in self.fields:
            self._add(field, self.values[field.key])

    def _add(self, field: Field, value: Any) -> None:
        name = self.prefix + field.key
        if not isinstance(field, Nested):
            self.form.fields[name] = self.controls[field.key] = control_for(field, value)
            return
        inner = schema.fields_of(field.schema)
        if field.optional:
            inner = tuple(map(_blank, inner))
        self.nested[field.key] = Declared(self.form, inner, value, f"{name}__")

    def layout(self, more: str = "More options", filled_in: Json | None = None) -> Layout:
        """The fields side by side, with the rare ones folded away unless one of them is in use.

        A value that is as in `filled_in` was not the user's choice, and does not count.
        """
        unchosen = {f.key: schema.plain(f.default) for f in self.fields}
        unchosen |= {key: schema.plain(value) for key, value in (filled_in or {}).items()}
        parts = [self._grid(field for field in self.fields if not field.rare)]
        folds: dict[str, list[Field]] = {}
        for field in self.fields:
            if field.rare:
                is_long = isinstance(field, Choices) and field.rivals
                folds.setdefault(field.label if is_long else field.section or more, []).append(
                    field
                )
        for title, rare in sorted(folds.items(), key=lambda fold: fold[0] == more):
            in_use = any(self.values[f.key] != unchosen[f.key] for f in rare)
            parts.append(Fold(title, self._grid(rare), open=in_use))
        return Layout(*parts)

    def _grid(self, fields: Iterable[Field]) -> FieldGrid:
        wide = {self.prefix + key for key, control in self.controls.items() if control.wide}
        return FieldGrid(*map(self._cell, fields), wide=wide)

    def _cell(self, field: Field) -> str | Fieldset:
        if inner := self.nested.get(field.key):
            return Fieldset(field.label, inner.layout(), css_class="wide nested")
        return self.prefix + field.key

    def clean(self) -> Json:
        """The cleaned values. Call it from the form's `clean`: it reports problems to the form."""
        values = dict(self._read())
        if not self.form.errors:
            try:
                for key in self.nested:
                    field = next(field for field in self.fields if field.key == key)
                    values[key] = schema.plain(field.clean(values[key]))
                if self.schema:
                    schema.read(self.schema, values)
            except InputError as error:
                self.blame(error)
        return values

    def _read(self) -> Iterator[tuple[str, Any]]:
        for field in self.fields:
            if inner := self.nested.get(field.key):
                given = {key: value for key, value in inner._read() if value is not None}
                untouched = all(value is False for value in given.values())
                yield field.key, None if field.optional and untouched else given
            else:
                yield field.key, self._value(field)

    def _value(self, field: Field) -> Any:
        """A control that was not sent keeps its value; one that was emptied takes the default."""
        bound = self.form[self.prefix + field.key]
        if bound.field.widget.value_omitted_from_data(self.form.data, {}, bound.html_name):
            return self.values[field.key]
        value = self.form.cleaned_data.get(bound.name)
        control = self.controls[field.key]
        is_an_option = isinstance(control, ChoiceControl) and "" in dict(control.choices)
        if value is None and not (field.optional or is_an_option):
            return schema.plain(field.default)
        return value

    def blame(self, error: InputError) -> None:
        """Show an error from the rules on the control it is about, or else above the form."""
        path = error.key.split(".")
        for start in range(len(path)):
            name = self.prefix + "__".join(path[start:])
            if name in self.form.fields:
                return self.form.add_error(name, sentence(error))
        return self.form.add_error(None, str(error))


def _blank(field: Field) -> Field:
    """The field, able to stay empty, since an optional object is absent when all of it is."""
    if isinstance(field, Flag):
        return replace(field, default=False)
    return replace(field, required=False, optional=True, default=None)


class DeclaredForm(forms.Form):
    """A form of declared fields, after any that a subclass lists. When valid, `json` has them."""

    json: Json

    def __init__(
        self,
        source: Iterable[Field] | type,
        data: Mapping[str, Any] | None = None,
        *,
        values: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(data, **options)
        own = list(self.fields)
        self.declared = Declared(self, source, values)
        self.helper = bare_helper(*own, self.declared.layout())

    def clean(self) -> None:
        self.json = self.declared.clean()
