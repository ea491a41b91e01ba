"""The form for a power, a pool or a condition. It is drawn again after each change."""

from dataclasses import dataclass, replace
from typing import Any

from crispy_forms.helper import FormHelper
from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict

from campaign.rulebooks.parts import FormPart
from campaign.rulebooks.scopes import RulebookScope
from campaign.ui.forms import bare_helper
from campaign.ui.merging import MergingMixin
from rules.errors import InputError
from rules.powers.checks import read_definition
from rules.powers.definitions import Definition, Pool, Power, dump_definition
from rules.powers.fields import MAX_ENTRIES, Amount, Listed
from rules.schema import Json, fields_of

NEW_KEY = "_new"
"""What a definition goes by until it is saved."""
STARTS: dict[str, Json] = {
    Power.tag: {"duration": "scene", "learned": True},
    Pool.tag: {"maximum": Amount(10)},
}
NOUNS = {"effects": "an effect", "causes": "a cause"}


@dataclass(frozen=True)
class FormRow:
    """One entry of a list. Its number is its own for as long as the form is open."""

    number: int
    part: FormPart

    @property
    def helper(self) -> FormHelper:
        return bare_helper(self.part.declared.layout())


@dataclass(frozen=True)
class RowList:
    field: Listed
    rows: list[FormRow]
    choices: list[tuple[str, str]]
    """What can be added to it."""

    @property
    def noun(self) -> str:
        return NOUNS[self.field.key]


class DefinitionForm(MergingMixin, forms.Form):
    """When it is valid, `definition` is what it describes and `edits` what its user changed.

    Each entry of the list `effects` is sent as `effects_row=2:dice`, with its controls under
    `effects2_`. `add_effects=dice` adds an entry, and `remove=effects2_` takes one away.
    """

    definition: Definition

    def __init__(
        self,
        sent: QueryDict | None,
        scope: RulebookScope,
        schema: type[Definition],
        stored: Definition | None = None,
        *,
        saving: bool = False,
    ) -> None:
        super().__init__(QueryDict())
        self.scope = scope
        self.sent = sent
        self.saving = saving
        self.key = stored.key if stored else NEW_KEY
        start = dump_definition(stored or _blank(schema))
        self.track(start)
        self.part = FormPart(self, scope, schema, start | ({} if stored else {"name": ""}), sent)
        lists = (each for each in fields_of(schema) if isinstance(each, Listed))
        self.lists = [self._list(each, start[each.key]) for each in lists]
        self.data = self._over_starting_values()
        self.fields["name"].widget.attrs["autofocus"] = sent is None and stored is None

    def _list(self, field: Listed, stored: list[Json]) -> RowList:
        tags = {number: each["type"] for number, each in enumerate(stored)}
        starts = dict(enumerate(stored))
        if self.sent is not None:
            pairs = (each.partition(":") for each in self.sent.getlist(f"{field.key}_row"))
            tags = {int(n): tag for n, _, tag in pairs if n.isdecimal() and len(n) < 5}
            fresh = max([*tags, *starts], default=-1) + 1
            tags[fresh] = self.sent.get(f"add_{field.key}", "")
        rows: list[FormRow] = []
        for number, tag in tags.items():
            prefix = f"{field.key}{number}_"
            is_removed = self.sent is not None and self.sent.get("remove") == prefix
            if tag in field.schemas and not is_removed and len(rows) < MAX_ENTRIES:
                start = starts.get(number, {})
                start = start if start.get("type") == tag else {}
                part = FormPart(self, self.scope, field.schemas[tag], start, self.sent, prefix)
                rows.append(FormRow(number, part))
        unread = self.scope.system.rulebook.unread_effects
        titles = [(t, vars(each)["title"]) for t, each in field.schemas.items() if t not in unread]
        return RowList(field, rows, titles if len(rows) < MAX_ENTRIES else [])

    def _over_starting_values(self) -> QueryDict:
        """What was sent, and the starting value of each control that has only now appeared."""
        data = QueryDict(mutable=True)
        for name, field in self.fields.items():
            start = self.get_initial_for_field(field, name)
            widget = field.widget
            if self.sent is not None and not widget.value_omitted_from_data(self.sent, {}, name):
                data.setlist(name, self.sent.getlist(name))
            elif start is not None:
                data.setlist(name, start if isinstance(start, list) else [start])
        return data

    @property
    def main_helper(self) -> FormHelper:
        return bare_helper("was", self.part.declared.layout())

    def submitted(self) -> dict[str, Any]:
        return dump_definition(self.definition)

    def clean(self) -> None:
        given = self.part.clean() | {"key": self.key}
        given |= {each.field.key: [row.part.clean() for row in each.rows] for each in self.lists}
        if not self.saving and not given.get("name"):
            # The sentence does not need it.
            self.errors.pop("name", None)
            given["name"] = self.part.tag.capitalize()
        if self.errors:
            return
        try:
            self.definition = read_definition(self.scope.system, self.scope.rulebook, given)
        except InputError as error:
            self._blame(error)
        if self.saving and not self.errors:
            super().clean()

    def _blame(self, error: InputError) -> None:
        part = self.part
        for each in self.lists:
            for position, row in enumerate(each.rows):
                if error.key.startswith(f"{each.field.key}[{position}]."):
                    part = row.part
        part.declared.blame(error)

    def preview(self) -> tuple[str, str]:
        """What it will do, or else what is still wrong. Only a save marks errors on controls."""
        # Each entry is drawn as a form of its own, and would repeat these.
        if refusals := self.errors.pop(NON_FIELD_ERRORS, None):
            return "", " ".join(map(str, refusals))
        if hasattr(self, "definition"):
            return self.scope.sentence(self.definition), ""
        name, errors = next(iter(self.errors.items()))
        rows = (row.part for each in self.lists for row in each.rows)
        where = [part.title for part in rows if name.startswith(part.prefix)]
        if not self.saving:
            self.errors.clear()
        return "", f"{', '.join([*where, str(self[name].label)])}: {errors[0]!s}"


def _blank(schema: type[Definition]) -> Definition:
    return replace(schema(key=NEW_KEY, name="New"), **STARTS.get(schema.tag, {}))
