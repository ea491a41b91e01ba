"""What is sent to spend experience."""

from django import forms
from django.http import QueryDict

from campaign.characters.entries import NAME, Raise
from campaign.characters.sheets import Sheet
from campaign.ui.controls import control_for
from campaign.ui.errors import Stale
from rules.sheets.experience import Offer, raises
from rules.sheets.profile import Suggested
from rules.sheets.ratings import SPECIALTY


def choice_of(offer: Offer) -> str:
    return f"{offer.cost.key}:{offer.rating.key}:{offer.to}"


class RaiseForm(forms.Form):
    """The choice names the new rating, so a tap on an outdated list buys nothing."""

    choice = forms.CharField(max_length=200)

    def wanted(self, sheet: Sheet) -> Raise:
        for offer in raises(sheet.system, sheet.build):
            if choice_of(offer) == self.cleaned_data["choice"]:
                return Raise(offer.rating.name, offer.cost.key, offer.rating.key, offer.to)
        raise Stale("The sheet has changed, so that cannot be bought now. Look again.")


class AdditionForm(forms.Form):
    """A new specialty, or a new entry in one list. `offers` are the ways to buy it."""

    def __init__(self, data: QueryDict | None, sheet: Sheet, offers: list[Offer]) -> None:
        super().__init__(data)
        self.offers = {choice_of(each): each for each in offers}
        group = offers[0].rating.group
        suggestions = () if group == SPECIALTY else sheet.system.lists[group].suggestions
        name = Suggested(NAME.label, NAME.length, required=True, suggestions=suggestions)
        self.fields["name"] = control_for(name)
        self.fields["name"].widget.attrs["autofocus"] = True
        if group == SPECIALTY:
            groups = {each.key for each in sheet.system.trait_groups if each.extendable}
            skills = [(each.key, each.label) for each in sheet.rollable if each.group in groups]
            self.fields["trait"] = forms.ChoiceField(label="Skill", choices=skills)
        prices = [(key, _priced(each)) for key, each in self.offers.items()]
        label = "Cost" if group == SPECIALTY else "Rating and cost"
        self.fields["choice"] = forms.ChoiceField(label=label, choices=prices)

    def wanted(self) -> Raise:
        given = self.cleaned_data
        offer = self.offers[given["choice"]]
        return Raise(given["name"], offer.cost.key, "", offer.to, given.get("trait", ""))


def _priced(offer: Offer) -> str:
    return ": ".join(filter(None, (offer.words, f"{offer.points} experience")))
