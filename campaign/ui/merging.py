"""Forms that several people may have open on the same values."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.text import Truncator

from campaign.ui.controls import Control
from campaign.ui.declared import Declared
from campaign.ui.forms import bare_helper

MAX_ADDED_LENGTH = 20_000


class MergingMixin(forms.BaseForm):
    """Saves only what its user changed, and warns before replacing someone else's change.

    The hidden field `was` holds a fingerprint of each value that the form was opened on. A post
    without it is compared with the present values. When the form is valid, `edits` has the values
    that its user changed.
    """

    data: QueryDict
    edits: dict[str, Any]

    def track(self, present: Mapping[str, Any]) -> None:
        """Give the stored values, as JSON, by field name. Call it from `__init__`."""
        self.data = self.data.copy()
        self.present = dict(present)
        self.fields["was"] = forms.CharField(widget=forms.HiddenInput, required=False)
        self.initial["was"] = _joined(_fingerprints(self.present))

    def untrack(self, name: str) -> None:
        """Compare this field with its present value, whatever the form was opened on."""
        self._remember({key: mark for key, mark in self._seen().items() if key != name})

    def submitted(self) -> dict[str, Any]:
        """What was sent, in the shape of `present`."""
        return dict(self.cleaned_data)

    def edited(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Those of the values that are neither what the form was opened on nor what is stored."""
        seen, now = self._seen(), _fingerprints(self.present)
        sent = _fingerprints({name: values[name] for name in now if name in values})
        return {name: values[name] for name in sent if sent[name] not in (seen[name], now[name])}

    def clean(self) -> None:
        values = self.submitted()
        if self.errors:
            return
        seen, now = self._seen(), _fingerprints(self.present)
        self.edits = self.edited(values)
        clashes = [name for name in self.edits if seen[name] != now[name]]
        for name in clashes:
            self._report_clash(name)
        # The user has now been shown the other values, so a second save is deliberate.
        self._remember(seen | {name: now[name] for name in clashes})

    def _seen(self) -> dict[str, str]:
        now = _fingerprints(self.present)
        pairs = (pair.partition(":") for pair in self.data.get(self.add_prefix("was"), "").split())
        return now | {name: mark for name, _, mark in pairs if name in now}

    def _remember(self, fingerprints: Mapping[str, str]) -> None:
        self.data[self.add_prefix("was")] = _joined(fingerprints)

    def _report_clash(self, name: str) -> None:
        field = self.fields.get(name)
        what = f"this to “{_described(field, self.present[name])}”" if field else f"the {name}"
        self.add_error(
            name if field else None,
            f"Someone has just changed {what}. Save again to put yours in its place.",
        )


class MergingForm(MergingMixin, forms.Form):
    def __init__(self, data: QueryDict | None, present: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.declared: Declared | None = None
        self.initial = {name: present[name] for name in present.keys() & self.fields.keys()}
        for name, field in self.fields.items():
            if isinstance(field, NotesField):
                field.limit_after(present[name])
        self.track(present)

    def declare(self, source: Any, *others: object) -> None:
        """Add a system's declared fields, and lay them out before any others."""
        self.declared = Declared(self, source, self.present)
        self.helper = bare_helper("was", self.declared.layout(), *others)

    def submitted(self) -> dict[str, Any]:
        return {**self.cleaned_data, **(self.declared.clean() if self.declared else {})}


class MergingModelForm(MergingMixin, forms.ModelForm):  # type: ignore[type-arg]
    """The fields that its user did not change keep their stored values."""

    was = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = {name: self[name].initial for name in self.fields if name != "was"}
        self.track({name: _as_json(value) for name, value in self.stored.items()})

    def submitted(self) -> dict[str, Any]:
        return {name: _as_json(value) for name, value in self.cleaned_data.items()}

    def clean(self) -> None:
        forms.ModelForm.clean(self)
        super().clean()
        if not self.errors:
            self.cleaned_data |= {k: v for k, v in self.stored.items() if k not in self.edits}


class NotesField(forms.CharField):
    """Several lines of text. Browsers send them with other line ends than they were given."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 10}), **options)

    def limit_after(self, stored: str) -> None:
        """An import may have stored more than anyone may type, and it must stay editable."""
        limit = len(stored) + MAX_ADDED_LENGTH
        self.validators.append(MaxLengthValidator(limit))

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


def _as_json(value: object) -> object:
    if isinstance(value, list | QuerySet):
        return sorted(map(str, value))
    return "" if value is None else str(value)


def _described(field: forms.Field, value: Any) -> str:
    if value is None:
        return ""
    if isinstance(field, Control):
        value = field.declared.describe(field.declared.clean(value))
    elif isinstance(value, list):
        value = ", ".join(map(str, value))
    return Truncator(value).chars(2000)


def _fingerprints(values: Mapping[str, Any]) -> dict[str, str]:
    return {
        name: hashlib.blake2s(json.dumps(value, sort_keys=True).encode(), digest_size=6).hexdigest()
        for name, value in values.items()
    }


def _joined(fingerprints: Mapping[str, str]) -> str:
    return " ".join(f"{name}:{mark}" for name, mark in fingerprints.items())
