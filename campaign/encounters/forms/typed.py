"""Real dice and real cards."""

from crispy_forms.layout import Div
from django import forms
from django.http import QueryDict

from campaign.encounters import cards, rounds
from campaign.encounters.initiative import initiative_of
from campaign.encounters.table import Table
from campaign.ui.forms import bare_helper, set_choices
from rules.asks import Reply, split_faces
from rules.dice import counted
from rules.turns import SURPRISED, ByPhases

FACES, RESULTS = "faces", "results"


class TypedForm(forms.Form):
    moment = forms.CharField(widget=forms.HiddenInput)
    given_as = forms.ChoiceField(label="I am typing", widget=forms.RadioSelect, initial=FACES)

    def __init__(self, table: Table, data: QueryDict | None) -> None:
        super().__init__(data, initial={"moment": rounds.moment(table)})
        self.by_phases = isinstance(table.system.turns, ByPhases)
        words = ("Cards", "Totals") if self.by_phases else ("Faces", "Results, before any bonus")
        set_choices(self.fields["given_as"], zip((FACES, RESULTS), words, strict=True))

    def add_box(self, name: str, label: str, hint: str) -> None:
        attributes = {"placeholder": hint, "autocomplete": "off"}
        self.fields[name] = forms.CharField(
            label=label, required=False, max_length=400, widget=forms.TextInput(attributes)
        )

    def reply(self, name: str) -> Reply | None:
        if not (text := self.cleaned_data[name]):
            return None
        as_faces = self.cleaned_data["given_as"] == FACES
        return Reply(split_faces(text)) if as_faces else Reply(result=text)


class RoundForm(TypedForm):
    """Each combatant's initiative or hand. Those left empty are left to chance."""

    def __init__(self, table: Table, data: QueryDict | None) -> None:
        super().__init__(table, data)
        self.ids = [each.pk for each in table.combatants]
        can_surprise = any(mark.key == SURPRISED for mark in table.system.turns.marks)
        lines = []
        for each in table.combatants:
            if self.by_phases:
                hint = counted(cards.hand_size(table, each), "card", "cards")
            else:
                hint = initiative_of(table, each).roll.describe()
            names = [f"for_{each.pk}"]
            self.add_box(names[0], str(each), hint)
            if can_surprise:
                names.append(f"surprised_{each.pk}")
                self.fields[names[1]] = forms.BooleanField(
                    label="Surprised", required=False, initial=SURPRISED in each.marks
                )
            lines.append(Div(*names, css_class="typed-line"))
        self.helper = bare_helper("moment", Div("given_as", css_class="in-columns"), *lines)

    def typed(self) -> dict[int, Reply]:
        return {pk: reply for pk in self.ids if (reply := self.reply(f"for_{pk}"))}

    def surprised(self) -> set[int]:
        return {pk for pk in self.ids if self.cleaned_data.get(f"surprised_{pk}")}


class PhaseForm(TypedForm):
    def __init__(self, table: Table, data: QueryDict | None) -> None:
        super().__init__(table, data)
        phase = cards.next_phase(table)
        hint = f"{counted(phase.cards, 'card', 'cards')}, such as 7 or Qh" if phase else ""
        self.add_box("cards", phase.label if phase else "Cards", hint)
        self.helper = bare_helper("moment", Div("given_as", css_class="in-columns"), "cards")
