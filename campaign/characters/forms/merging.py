"""Forms that several people may have open on the same values."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator

from campaign.ui.declared import Declared
from campaign.ui.forms import bare_helper


class MergingForm(forms.Form):
    """Saves only what its user changed, and never over someone else's change unannounced.

    It carries a fingerprint of each value that it was opened on. When it is valid, `edits` has
    the values that its user changed.
    """

    was = forms.CharField(widget=forms.HiddenInput, required=False)
    data: QueryDict
    edits: dict[str, Any]

    def __init__(self, data: QueryDict | None, present: Mapping[str, Any]) -> None:
        super().__init__(data.copy() if data is not None else None)
        self.present = dict(present)
        self.declared: Declared | None = None
        self.initial = {"was": _joined(_fingerprints(self.present))}
        for name in self.present.keys() & self.fields.keys():
            self.initial[name] = self.present[name]

    def declare(self, source: Any, *others: object) -> None:
        """Add a system's declared fields, and lay them out before any others."""
        self.declared = Declared(self, source, self.present)
        self.helper = bare_helper("was", self.declared.layout(), *others)

    def submitted(self) -> dict[str, Any]:
        """What was sent, in the shape of `present`."""
        return {**self.cleaned_data, **(self.declared.clean() if self.declared else {})}

    def clean(self) -> None:
        values, now = self.submitted(), _fingerprints(self.present)
        if self.errors:
            return
        pairs = (pair.partition(":") for pair in self.cleaned_data["was"].split())
        seen = now | {name: mark for name, _, mark in pairs if name in now}
        sent = _fingerprints({name: values[name] for name in now})
        self.edits = {
            name: values[name] for name in now if sent[name] not in (seen[name], now[name])
        }
        clashes = [name for name in self.edits if seen[name] != now[name]]
        for name in clashes:
            self._report_clash(name)
        # They have now been shown the other's values, so a second save is deliberate.
        self.data["was"] = _joined(seen | {name: now[name] for name in clashes})

    def _report_clash(self, name: str) -> None:
        theirs = Truncator(self.present[name]).chars(2000)
        what = f"this to “{theirs}”" if name in self.fields else f"the {name}"
        self.add_error(
            name if name in self.fields else None,
            f"Someone has just changed {what}. Save again to put yours in its place.",
        )


class NotesField(forms.CharField):
    """Several lines of text. Browsers send them with other line ends than they were given."""

    def __init__(self, **options: Any) -> None:
        widget = forms.Textarea({"rows": 10})
        super().__init__(max_length=20_000, required=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


def _fingerprints(values: Mapping[str, Any]) -> dict[str, str]:
    return {
        name: hashlib.blake2s(json.dumps(value, sort_keys=True).encode(), digest_size=6).hexdigest()
        for name, value in values.items()
    }


def _joined(fingerprints: Mapping[str, str]) -> str:
    return " ".join(f"{name}:{mark}" for name, mark in fingerprints.items())
