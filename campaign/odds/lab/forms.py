"""Setting up a fight from the roster."""

from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.characters.sheets import load
from campaign.encounters.models import Side
from campaign.odds.lab import casting
from campaign.odds.lab.casting import Cast, CastSheet
from campaign.odds.lab.questions import USUAL_FIGHTS
from campaign.odds.lab.runs import MAX_FIGHTS
from campaign.ui.declared import Declared
from campaign.ui.forms import FieldGrid, Fold, bare_helper
from rules.fight.ranges import FURTHEST
from rules.fight.tactics import USUAL_TACTICS, Tactics
from rules.schema import dump, read
from rules.simulation.fight import MAX_FIGHTERS
from rules.simulation.powers import tactics_for

SIDES = (Side.PARTY, Side.FOES)
PLACES = [("", "Out"), *((side.value, side.label) for side in SIDES)]


def distance_field(unit: str, initial: float = 1) -> forms.FloatField:
    label = f"Starting distance ({unit})"
    return forms.FloatField(label=label, initial=initial, min_value=0, max_value=FURTHEST)


def goal_field() -> forms.IntegerField:
    label = "The party's chance to win, in %"
    return forms.IntegerField(label=label, initial=80, min_value=1, max_value=99)


class RosterRow(NamedTuple):
    character: Character
    side: forms.BoundField
    copies: forms.BoundField | None


class SidesForm(forms.Form):
    fresh = forms.BooleanField(label="Start everyone unhurt and rested", required=False)
    fights = forms.IntegerField(initial=USUAL_FIGHTS, min_value=100, max_value=MAX_FIGHTS)
    seed = forms.IntegerField(
        required=False, min_value=0, max_value=10**15, help_text="Empty: a new one."
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.fields["distance"] = distance_field(campaign.system.unit)
        roster = campaign.characters.roster().order_by("is_npc", "name__folded", "id")
        self.rows = [self._row(character) for character in roster]
        figures = (sheet.figure for sheet in load(campaign, roster))
        offered = tactics_for(campaign.system, campaign.house, figures)
        self.tactics = {
            side: Declared(self, offered, dump(USUAL_TACTICS), f"tactics_{side.value}_")
            for side in SIDES
        }
        self.helper = bare_helper(
            "distance",
            "fresh",
            *(Fold(f"Tactics: {side.label}", each.layout()) for side, each in self.tactics.items()),
            Fold("How many fights, and the seed", FieldGrid("fights", "seed")),
        )

    def _row(self, character: Character) -> RosterRow:
        side, copies = f"side_{character.pk}", f"copies_{character.pk}"
        self.fields[side] = forms.TypedChoiceField(
            choices=PLACES,
            coerce=int,
            required=False,
            initial="" if character.is_npc else Side.PARTY,
            widget=forms.RadioSelect,
        )
        if not character.is_npc:
            return RosterRow(character, self[side], None)
        self.fields[copies] = forms.IntegerField(
            required=False, initial=1, min_value=1, max_value=MAX_FIGHTERS
        )
        return RosterRow(character, self[side], self[copies])

    def clean(self) -> None:
        self._tactics = {side: each.clean() for side, each in self.tactics.items()}
        places = {
            character: (side, self.cleaned_data.get(f"copies_{character.pk}") or 1)
            for character, field, _ in self.rows
            if (side := self.cleaned_data.get(field.name))
        }
        if {side for side, _ in places.values()} != set(SIDES):
            raise forms.ValidationError("Put someone on each side.")
        if sum(copies for _, copies in places.values()) > MAX_FIGHTERS:
            raise forms.ValidationError(f"A fight can hold {MAX_FIGHTERS} at most.")
        self._places = places

    def cast(self) -> Cast:
        sheets, data = load(self.campaign, self._places), self.cleaned_data
        parts = [CastSheet(sheet, *self._places[sheet.character]) for sheet in sheets]
        usual = dump(USUAL_TACTICS)
        tactics = {side.value: read(Tactics, usual | own) for side, own in self._tactics.items()}
        return casting.from_roster(self.campaign, parts, data["distance"], data["fresh"], tactics)

    def run_fields(self) -> dict[str, Any]:
        names: dict[int, list[str]] = {side: [] for side in SIDES}
        for character, (side, copies) in self._places.items():
            names[side].append(f"{copies} × {character}" if copies > 1 else character.name)
        title = " against ".join(", ".join(own) for own in names.values())
        return {"title": title} | {
            key: self.cleaned_data[key] for key in ("fresh", "fights", "seed")
        }


class BalanceForm(forms.Form):
    goal = goal_field()
    fresh = forms.BooleanField(
        label="Start everyone unhurt and rested", required=False, initial=True
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        self.campaign = campaign
        self.roster = {each.pk: each for each in campaign.characters.roster()}
        foes, party = (
            {pk: each.name for pk, each in self.roster.items() if each.is_npc is npc}
            for npc in (True, False)
        )
        self.fields["foe"] = forms.TypedChoiceField(label="How many of", choices=foes, coerce=int)
        self.fields["party"] = forms.TypedMultipleChoiceField(
            label="The party",
            choices=party,
            initial=list(party),
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )
        self.fields["distance"] = distance_field(campaign.system.unit)
        self.order_fields(["foe", "goal", "distance", "party"])

    def cast(self) -> Cast:
        data = self.cleaned_data
        picked = dict.fromkeys([*data["party"], data["foe"]])
        *party, foe = load(self.campaign, [self.roster[pk] for pk in picked])
        parts = [*(CastSheet(sheet, Side.PARTY) for sheet in party), CastSheet(foe, Side.FOES)]
        return casting.from_roster(self.campaign, parts, data["distance"], data["fresh"], {})
