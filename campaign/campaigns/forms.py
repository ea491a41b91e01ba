import json

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from campaign.campaigns.models import Campaign, MemberRole
from campaign.ui.declared import Declared
from campaign.ui.folding import fold
from campaign.ui.forms import bare_helper
from campaign.ui.merging import MergingForm
from rules import registry
from rules.fields import Whole
from rules.schema import dump


def system_choices() -> list[tuple[str, str]]:
    label = '<b>{}</b> <span class="d-block small muted">{}</span>'
    return [
        (system.key, format_html(label, system.name, system.summary))
        for system in registry.systems().values()
    ]


class CampaignForm(forms.Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput({"autofocus": True}))
    system = forms.ChoiceField(
        label="Rules",
        choices=system_choices,
        widget=forms.RadioSelect,
        help_text="Sheets and gear follow from this, so it cannot be changed later.",
    )


class SettingsForm(MergingForm):
    name = forms.CharField(max_length=100)
    confirm_results = forms.BooleanField(
        label="Results wait for a GM",
        required=False,
        help_text="You confirm or adjust each result before it reaches a sheet. "
        "Otherwise it applies at once, and you can undo it.",
    )
    approve_raises = forms.BooleanField(
        label="Spending experience waits for a GM",
        required=False,
        help_text="You approve each trait that a player raises with experience. They can still "
        "tap dots for nothing, until you choose “Lock traits” in their sheet's menu.",
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data, {name: getattr(campaign, name) for name in self.base_fields})


class DeleteForm(forms.Form):
    name = forms.CharField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> None:
        if fold(self.cleaned_data["name"]) != fold(self.campaign.name.strip()):
            raise forms.ValidationError(f"That is not “{self.campaign.name}”.")


class HouseRulesForm(MergingForm):
    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data, dump(campaign.house))
        self.stamp = json.dumps(campaign.house_rules, sort_keys=True)
        self.declared = switches = Declared(self, campaign.system.house_rules, self.present)
        for control in switches.controls.values():
            switch = control.declared
            control.wide = not isinstance(switch, Whole)
            control.help_text = format_html(
                '{} <span class="badge">Default: {}</span>',
                switch.help,
                switch.describe(switch.default) or "not set",
            )
        self.helper = bare_helper("was", switches.layout())

    def clean(self) -> None:
        """In place of `was`, a post may send `seen`: the `stamp` of the rules it started from."""
        is_stale = "was" not in self.data and self.data.get("seen", self.stamp) != self.stamp
        super().clean()
        if not self.errors and self.edits and is_stale:
            raise forms.ValidationError(
                "Another GM changed the house rules meanwhile. Save again to replace theirs."
            )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=MemberRole.choices)


class InvitationForm(forms.Form):
    role = forms.ChoiceField(
        label="Invite", choices=[(MemberRole.PLAYER, "Players"), (MemberRole.GM, "One GM")]
    )
    days = forms.TypedChoiceField(
        label="Link lasts",
        coerce=int,
        choices=[(1, "A day"), (7, "A week"), (30, "A month")],
        initial=7,
    )
