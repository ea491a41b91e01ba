"""What is sent to spend experience."""

from django import forms
from django.http import QueryDict

from campaign.characters.entries import NAME, Raise
from campaign.characters.sheets import Sheet
from campaign.ui.controls import control_for
from campaign.ui.errors import Refused, Stale
from rules.sheets.experience import MAX_PRICE, Offer, raises
from rules.sheets.profile import Suggested
from rules.sheets.ratings import SPECIALTY


def choice_of(offer: Offer) -> str:
    return f"{offer.cost.key}:{offer.rating.key}:{offer.to}"


def _price_field(*, required: bool) -> forms.IntegerField:
    label = "Price in experience"
    return forms.IntegerField(label=label, min_value=0, max_value=MAX_PRICE, required=required)


class RaiseForm(forms.Form):
    """The choice names the new rating, so a tap on an outdated list buys nothing."""

    choice = forms.CharField(max_length=200)
    price = _price_field(required=False)

    def wanted(self, sheet: Sheet) -> Raise:
        offers = {choice_of(each): each for each in raises(sheet.system, sheet.build)}
        if (offer := offers.get(self.cleaned_data["choice"])) is None:
            raise Stale("The sheet has changed, so that cannot be bought now. Look again.")
        rating, price = offer.rating, self.cleaned_data["price"] if offer.cost.is_typed else 0
        if price is None:
            raise Refused(f"Type what {offer.words} costs.")
        return Raise(rating.name, offer.cost.key, rating.key, offer.to, typed_price=price)


class AdditionForm(forms.Form):
    """A new specialty, or a new entry in one list. `offers` are the ways to buy it."""

    def __init__(self, data: QueryDict | None, sheet: Sheet, offers: list[Offer]) -> None:
        super().__init__(data)
        self.profile = sheet.build.profile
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
        if offers[0].cost.is_typed:
            self.fields["choice"].label = "Rating"
            self.fields["price"] = _price_field(required=True)

    def clean(self) -> None:
        if not self.errors:
            name, cost = self.cleaned_data["name"], self.offers[self.cleaned_data["choice"]].cost
            if not cost.applies(self.profile, name):
                self.add_error("choice", f"{name} is not {cost.note} for this character.")

    def wanted(self) -> Raise:
        given = self.cleaned_data
        offer = self.offers[given["choice"]]
        trait, price = given.get("trait", ""), given.get("price", 0)
        return Raise(given["name"], offer.cost.key, "", offer.to, trait, price)


def _priced(offer: Offer) -> str:
    price = "" if offer.cost.is_typed else f"{offer.points} experience"
    return ": ".join(filter(None, (offer.words, price)))
