from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.html import format_html

from campaign.equipment.importing import CellPlace
from campaign.equipment.lists.reader import check_list, rows_of
from campaign.equipment.lists.rows import Cell, Refusal
from campaign.equipment.lists.tables import LIMITS, MOST_BYTES, Row, Unreadable
from campaign.equipment.models import NAME_LENGTH, NOTES_LENGTH
from campaign.equipment.shelves import Record, Shelf
from campaign.equipment.wording import tidy_name, tidy_notes
from campaign.ui.declared import Declared
from campaign.ui.forms import bare_helper, set_choices
from rules.gear import ItemKind
from rules.system import RuleSystem


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label="Name", max_length=NAME_LENGTH)

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


class NotesField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.Textarea({"rows": 2})
        super().__init__(label="Notes", max_length=NOTES_LENGTH, required=False, widget=widget)

    def to_python(self, value: Any) -> str:
        return tidy_notes(super().to_python(value) or "")


class SearchForm(forms.Form):
    q = forms.CharField(
        label="Search", required=False, max_length=100, widget=forms.TextInput({"type": "search"})
    )
    kind = forms.ChoiceField(label="Kind", required=False)

    def __init__(self, data: Any, system: RuleSystem) -> None:
        super().__init__(data)
        kinds = [("", "Everything"), *((kind.key, kind.label) for kind in system.item_kinds)]
        set_choices(self.fields["kind"], kinds)


class ItemForm(forms.Form):
    """A campaign's item. With `original`, the campaign's version of one of the site's."""

    name = NameField()
    notes = NotesField()
    retired = forms.BooleanField(
        label="Retired", required=False, help_text="Nobody can pick it. Whoever has one keeps it."
    )
    record: Record

    def __init__(
        self, data: Any, shelf: Shelf, kind: ItemKind, start: Record, original: Record | None = None
    ) -> None:
        super().__init__(data, initial=start._asdict())
        self.shelf, self.start = shelf, start
        self.stats = Declared(self, kind.schema, start.stats, prefix="stat_")
        if original:
            del self.fields["name"]
            self._show_original(kind, original)
        if start.id is None:
            del self.fields["retired"]
        layout = ("name", self.stats.layout("More figures"), "notes", "retired")
        self.helper = bare_helper(
            *(p for p in layout if not isinstance(p, str) or p in self.fields)
        )

    def _show_original(self, kind: ItemKind, original: Record) -> None:
        for field in kind.fields:
            if original.stats[field.key] != self.start.stats[field.key]:
                usual = field.describe(field.clean(original.stats[field.key])) or "none"
                self.fields[f"stat_{field.key}"].help_text = format_html("Usually {}.", usual)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.start.name and self.shelf.has_name(self.start.kind, name, self.start.id):
            raise forms.ValidationError("The catalogue already has one of that name.")
        return name

    def clean(self) -> None:
        stats = self.stats.clean()
        own = {key: value for key, value in self.cleaned_data.items() if key in Record._fields}
        self.record = self.start._replace(stats=stats, **own)


class ListForm(forms.Form):
    file = forms.FileField(
        label="A file",
        required=False,
        help_text=f"CSV, TSV, XLSX or JSON. {LIMITS}",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.json,.jsonl"}),
    )
    pasted = forms.CharField(
        label="Or paste from a spreadsheet",
        required=False,
        strip=False,
        help_text="Copy the header row too.",
        widget=forms.Textarea({"rows": 6, "wrap": "off", "placeholder": "Name\tDamage\tSize"}),
    )
    source: str
    rows: list[Row]

    def __init__(self, data: Any, files: Any, system: RuleSystem) -> None:
        super().__init__(data, files)
        self.system = system

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError("Either choose a file or paste a list.")
        self.source = file.name if file else "a pasted list"
        try:
            self.rows = rows_of(self.system, file.read(MOST_BYTES + 1) if file else pasted.encode())
            check_list(self.system, self.rows)
        except Unreadable as error:
            self.add_error("file" if file else "pasted", str(error))


class CorrectionsForm(forms.Form):
    """A box for each cell that made its row be refused."""

    def __init__(self, data: Any, refusals: Sequence[Refusal]) -> None:
        super().__init__(data)
        self.places: dict[str, CellPlace] = {}
        self.rows: list[tuple[Refusal, forms.BoundField | None]] = []
        for refusal in refusals:
            self.rows.append((refusal, refusal.cell and self._add_box(refusal.row, refusal.cell)))

    def _add_box(self, row: Row, cell: Cell) -> forms.BoundField:
        name = f"cell-{row.sheet.encode().hex()}-{row.number}-{cell.position}"
        self.places[name] = (row.sheet, row.number, cell.position)
        self.fields[name] = forms.CharField(
            label=cell.column.header,
            initial=tidy_name(cell.text[:NOTES_LENGTH]),
            required=False,
            max_length=NOTES_LENGTH,
            widget=forms.TextInput({"class": "form-control"}),
        )
        return self[name]

    def corrections(self) -> dict[CellPlace, str]:
        typed = (name for name in self.changed_data if name in self.data)
        return {self.places[name]: self.cleaned_data[name] for name in typed}
