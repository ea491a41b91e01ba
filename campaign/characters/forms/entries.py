"""The dialogs that add or change a named entry."""

from dataclasses import replace
from typing import Any

from crispy_forms.layout import Div, Fieldset
from django import forms
from django.http import QueryDict

from campaign.characters.display import bonus_targets
from campaign.characters.entries import MAX_BONUS, SCHEMAS, Named
from campaign.characters.sheets import Sheet
from campaign.ui.folding import fold
from campaign.ui.merging import MergingForm
from rules.errors import InputError
from rules.fields import Choice, Field, Option
from rules.powers.listing import learnable
from rules.schema import Json, fields_of, plain, read
from rules.sheets.profile import MERIT, Suggested, is_for


class EntryForm(MergingForm):
    """When it is valid, `entry` is the stored entry with this user's edits."""

    field: str
    """The character's field that holds these."""
    noun: str
    intro = ""
    blank: Json = {}
    entry: Named

    def __init__(
        self, data: QueryDict | None, sheet: Sheet, stored: Json | None = None, under: str = ""
    ) -> None:
        """`under` is the key of the list that a new merit is being added to."""
        self.sheet, self.is_new = sheet, stored is None
        self.under = (stored or {}).get("kind", under)
        shown = self.shown()
        defaults = {each.key: plain(each.default) for each in shown}
        super().__init__(data, defaults | self.blank | (stored or {}))
        self.declare(shown, *self.more())
        self.fields[shown[0].key].widget.attrs["autofocus"] = stored is None

    def shown(self) -> list[Field]:
        schema: type = SCHEMAS[self.field]
        return list(fields_of(schema))

    def more(self) -> list[object]:
        """Add any fields that are not declared ones, and give their layout."""
        return []

    def submitted(self) -> dict[str, Any]:
        return self.present | super().submitted()

    def entry_values(self) -> Json:
        return self.present | self.edits

    def clean(self) -> None:
        super().clean()
        if self.declared and not self.errors:
            try:
                self.entry = read(SCHEMAS[self.field], self.entry_values())
            except InputError as error:
                self.declared.blame(error)


class SpecialtyForm(EntryForm):
    field, noun = "specialties", "specialty"
    intro = "Such as Knives, for Athletics. Tick Specialty on a roll when it applies."

    def shown(self) -> list[Field]:
        name, _ = super().shown()
        traits = tuple(Option(each.key, each.label) for each in self.sheet.rollable)
        return [name, Choice("Trait", traits, key="trait", required=True)]


class OwnTraitForm(EntryForm):
    field, noun = "own_traits", "skill"
    intro = "A skill of your table's own. It is rolled like the others in its group."

    def shown(self) -> list[Field]:
        name, _, dots = super().shown()
        groups = tuple(
            Option(group.key, f"{group.section}: {group.label}")
            for group in self.sheet.system.trait_groups
            if group.extendable
        )
        return [name, Choice("Group", groups, key="group", required=True), dots]


class MeritForm(EntryForm):
    field, noun = "merits", "merit or power"
    intro = "Its bonuses count everywhere: Size −1 for someone small, Health +2 for a vampire."
    blank = {"bonuses": {}}

    def shown(self) -> list[Field]:
        name, _, dots, note, _ = super().shown()
        system, kind = self.sheet.system, self.sheet.system.kind_of(self.sheet.figure)
        listed = system.lists.get(self.under, system.lists[MERIT])
        theirs = (each for each in system.lists.values() if each is listed or is_for(each, kind))
        kinds = tuple(Option(each.key, each.label) for each in theirs)
        if listed in system.trait_lists:
            self.noun, self.intro = listed.label, ""
            name = Suggested(
                name.label, key=name.key, required=True, suggestions=listed.suggestions
            )
            dots = replace(dots, default=1)
        if listed.levels:
            levels = tuple(Option(*each) for each in enumerate(listed.levels, start=1))
            dots = Choice("Level", levels, key=dots.key, default=1)
        return [name, Choice("Kind", kinds, key="kind", default=listed.key), dots, note]

    def clean(self) -> None:
        """A second Celerity, added by name, would do nothing in a fight."""
        super().clean()
        if self.errors or not self.edits.keys() & {"name", "kind"}:
            return
        system = self.sheet.system
        for key in system.lists[self.entry_values()["kind"]].traits:
            if fold(label := system.traits[key].label) == fold(self.entry.name):
                self.add_error("name", f"{label} is on the sheet already. Tap its dots there.")

    def more(self) -> list[object]:
        bonuses = [*sorted(self.present["bonuses"].items()), ("", None), ("", None)]
        choices = [("", "None"), *bonus_targets(self.sheet).items()]
        self.rows = range(len(bonuses))
        for row, (key, amount) in enumerate(bonuses):
            self.fields[f"bonus_{row}"] = forms.ChoiceField(
                label="Trait", choices=choices, required=False, initial=key
            )
            self.fields[f"amount_{row}"] = forms.IntegerField(
                label="Bonus", min_value=-MAX_BONUS, max_value=MAX_BONUS, required=False
            )
            self.initial[f"amount_{row}"] = amount
        names = [f"{part}_{row}" for row in self.rows for part in ("bonus", "amount")]
        return [Fieldset("Trait bonuses", Div(*names, css_class="bonus-grid"))]

    def submitted(self) -> dict[str, Any]:
        bonuses: dict[str, int] = {}
        for row in self.rows:
            key, amount = (self.cleaned_data.get(f"{part}_{row}") for part in ("bonus", "amount"))
            if key and amount is None and not self.has_error(f"amount_{row}"):
                self.add_error(f"amount_{row}", "Say how much it adds, such as 1 or −1.")
            elif amount and not (key or self._is_emptied(row)):
                self.add_error(f"bonus_{row}", "Pick the trait that this bonus changes.")
            elif key and amount:
                bonuses[key] = bonuses.get(key, 0) + amount
        return super().submitted() | {"bonuses": bonuses}

    def _is_emptied(self, row: int) -> bool:
        """Picking no trait for a stored bonus removes it. An unknown trait has its own error."""
        return bool(self.fields[f"bonus_{row}"].initial) or self.has_error(f"bonus_{row}")


class LearnedForm(EntryForm):
    field, noun = "learned", "power"
    intro = "One of the powers that your GM has made. It counts in rolls, odds and simulations."

    def shown(self) -> list[Field]:
        *_, dots = super().shown()
        powers = tuple(Option(each.key, each.name) for each in learnable(self.sheet.figure))
        return (
            [Choice("Power", powers, key="power", required=True), dots] if self.is_new else [dots]
        )

    def entry_values(self) -> Json:
        values = super().entry_values()
        power = self.sheet.figure.rulebook.powers.get(values["power"])
        return values | {"name": power.name} if power else values


class CounterForm(EntryForm):
    field, noun = "counters", "counter"
    intro = "Anything that you count up and down: Glory, favours, debts."


class FavouriteForm(EntryForm):
    field, noun = "favourites", "favourite roll"

    def shown(self) -> list[Field]:
        return super().shown()[:1]


ENTRY_FORMS: dict[str, type[EntryForm]] = {
    form.field: form
    for form in (SpecialtyForm, OwnTraitForm, MeritForm, LearnedForm, CounterForm, FavouriteForm)
}
