"""The forms for making characters, and for what a GM does to the whole party."""

from django import forms
from django.http import QueryDict

from campaign.accounts.models import User
from campaign.campaigns.access import Viewer
from campaign.characters.models import NAME_LENGTH, CharacterQuerySet
from campaign.characters.operations.party import MINUTES, party_of
from campaign.characters.sheets import load
from campaign.ui.forms import set_choices
from rules.sheets.creation import kinds
from rules.sheets.experience import EXPERIENCE


class PlayedByForm(forms.Form):
    """Whose character it is, which only a GM says."""

    is_npc = forms.BooleanField(
        label="An NPC",
        required=False,
        help_text="Players see nothing of an NPC's sheet until you reveal it.",
    )

    def __init__(self, data: QueryDict | None, viewer: Viewer, **initial: object) -> None:
        super().__init__(data, initial=initial)
        members = User.objects.filter(memberships__campaign=viewer.campaign).order_by(
            "username__folded"
        )
        self.fields["player"] = forms.ModelChoiceField(
            members, label="Played by", required=False, empty_label="Nobody but the GM"
        )
        if not viewer.is_gm:
            del self.fields["is_npc"], self.fields["player"]


class CreateForm(PlayedByForm):
    name = forms.CharField(max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True}))
    concept = forms.CharField(
        max_length=100, required=False, help_text="A few words, such as “night-shift paramedic”."
    )
    kind = forms.ChoiceField(required=False)
    by_the_book = forms.BooleanField(
        label="Make by the book",
        required=False,
        help_text="With a running tally of what is left to spend.",
    )
    field_order = ["name", "concept", "kind", "by_the_book"]

    def __init__(self, data: QueryDict | None, viewer: Viewer, **initial: object) -> None:
        super().__init__(data, viewer, **initial)
        system = viewer.campaign.system
        set_choices(self.fields["kind"], kinds(system).items())
        if len(kinds(system)) == 1:
            del self.fields["kind"]
        if system.creation is None:
            del self.fields["by_the_book"]


class PassTimeForm(forms.Form):
    amount = forms.IntegerField(label="How long", min_value=1, max_value=999, initial=1)
    unit = forms.ChoiceField(choices=[(unit, f"{unit}s") for unit in MINUTES], initial="day")
    willpower = forms.IntegerField(
        label="Willpower regained", min_value=0, max_value=99, initial=0, required=False
    )
    npcs = forms.BooleanField(label="NPCs heal too", required=False, initial=True)

    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data)
        if not any(sheet.willpower for sheet in load(viewer.campaign, party_of(viewer))):
            del self.fields["willpower"]
            if not viewer.campaign.system.health.heals_with_time:
                del self.fields["npcs"]

    def clean_willpower(self) -> int:
        return self.cleaned_data["willpower"] or 0


class AwardForm(forms.Form):
    points = forms.IntegerField(label="Experience each", min_value=1, max_value=9999, initial=1)
    reason = forms.CharField(label="For", max_length=200, required=False)

    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data)
        awards = viewer.campaign.system.advancement.awards
        if len(awards) > 1:
            self.fields["points"].label = "How many each"
            self.fields["award"] = forms.ChoiceField(
                choices=awards, initial=awards[0].value, required=False, widget=forms.RadioSelect
            )
            self.order_fields(["award"])
        self.party = party_of(viewer)
        names = dict(self.party.values_list("pk", "name"))
        # Not a ModelMultipleChoiceField, which hands SQLite ids too large for it.
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            choices=list(names.items()),
            coerce=int,
            label="To",
            widget=forms.CheckboxSelectMultiple,
            initial=list(names),
            error_messages={"required": "Tick at least one player character."},
        )

    def clean_award(self) -> str:
        return self.cleaned_data["award"] or EXPERIENCE

    def clean_characters(self) -> CharacterQuerySet:
        return self.party.filter(pk__in=self.cleaned_data["characters"])
