"""Who is in an encounter, and how they stand."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from crispy_forms.layout import HTML, Div, Fieldset
from django import forms
from django.http import QueryDict

from campaign.actions.scenes import Scene
from campaign.campaigns.models import Campaign
from campaign.characters.models import CONDITION, NAME_LENGTH
from campaign.encounters.forms.maps import kept_map_field
from campaign.encounters.models import Side
from campaign.encounters.overrides import (
    COVER,
    MARK,
    POOL,
    RELOADS,
    ROUNDS,
    loaded_weapons,
    present_values,
)
from campaign.encounters.roster import Arrival
from campaign.equipment.catalogue import available
from campaign.equipment.models import Item
from campaign.ui.controls import control_for
from campaign.ui.declared import Declared
from campaign.ui.forms import FieldGrid, Fold, JsonField, bare_helper
from rules.fields import Choice, Choices, Dots, Field, Option
from rules.fight.state import Combatant, FightState
from rules.fight.turns import turn_order
from rules.fight.view.board import about_themselves
from rules.fight.view.powers import known_conditions
from rules.figures import condition_key
from rules.powers.pools import pools_of
from rules.schema import Json
from rules.system import RuleSystem

MAX_COPIES = 20
MAX_RELOADS = 999
THUG_DOTS = 2
HIDDEN = "Hidden from players"
CAST = '{% include "encounters/cast.html" %}'

CastRow = tuple[str, object, object, object]
"""A field's name, label, value and errors."""


def side_field(*first: tuple[str, str], **options: Any) -> forms.Field:
    return forms.TypedChoiceField(choices=[*first, *Side.choices], coerce=int, **options)


class CastForm(forms.Form):
    """Player characters to tick, and a count for each NPC."""

    max_copies = MAX_COPIES

    def __init__(
        self, campaign: Campaign, data: QueryDict | None, present: Collection[int] = ()
    ) -> None:
        super().__init__(data)
        roster = campaign.characters.roster()
        self.present = present
        self.heroes = {f"pc_{c.pk}": c for c in roster if not c.is_npc and c.pk not in present}
        self.npcs = {f"npc_{c.pk}": c for c in roster if c.is_npc}
        for name, each in self.heroes.items():
            self.fields[name] = forms.BooleanField(label=each.name, required=False)
        for name, each in self.npcs.items():
            self.fields[name] = forms.IntegerField(
                label=each.name, required=False, min_value=0, max_value=MAX_COPIES
            )

    def hero_rows(self) -> list[CastRow]:
        return list(map(self._row, self.heroes))

    def npc_rows(self) -> list[CastRow]:
        return list(map(self._row, self.npcs))

    def _row(self, name: str) -> CastRow:
        bound = self[name]
        return name, bound.label, bound.value() or "", self.errors.get(name, ())

    def arrivals(self) -> list[Arrival]:
        """One of an NPC comes in person; more than that come as numbered copies."""
        given = self.cleaned_data
        side, hidden = given.get("side"), given.get("hidden", False)
        arrivals = []
        for name, each in (self.heroes | self.npcs).items():
            if count := int(given[name] or 0):
                copies = count if count > 1 or each.pk in self.present else 0
                usual = Side.FOES if each.is_npc else Side.PARTY
                arrivals.append(Arrival(each, side or usual, copies, hidden))
        return arrivals


class NewEncounterForm(CastForm):
    name = forms.CharField(max_length=100, required=False, empty_value="Encounter")
    has_map = forms.BooleanField(label="Use a map", required=False, initial=True)

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(campaign, data)
        self.initial = dict.fromkeys(self.heroes, True)
        self.fields["name"].widget.attrs["placeholder"] = "Ambush at the docks"
        on_a_map = ["has_map"]
        if campaign.maps.exists():
            self.fields["map"] = kept_map_field(campaign, required=False, empty_label="A blank one")
            on_a_map.append("map")
        self.helper = bare_helper("name", HTML(CAST), *on_a_map)


class JoinForm(CastForm):
    side = side_field(("", "Their usual side"), required=False)
    hidden = forms.BooleanField(label=HIDDEN, required=False)

    def __init__(self, scene: Scene, data: QueryDict | None) -> None:
        super().__init__(scene.viewer.campaign, data, {each.id for each in scene.state.present})
        self.helper = bare_helper(HTML(CAST), "side", "hidden")

    def clean(self) -> None:
        if not (self.errors or any(self.cleaned_data[name] for name in self.heroes | self.npcs)):
            raise forms.ValidationError("Choose at least one character.")


class ThugForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, initial="Thug")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_COPIES, initial=1)
    side = side_field(initial=Side.FOES)
    hidden = forms.BooleanField(label=HIDDEN, required=False)
    traits: Json

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        system = campaign.system
        quick = [system.traits[key] for key in system.quick_traits]
        able = {f.key: max(f.default, THUG_DOTS) for f in quick if isinstance(f, Dots)}
        self.declared = Declared(self, quick, {**able, **system.starting_traits}, prefix="trait_")
        worn = list(system.worn_kinds)
        items = available(campaign).order_by("name__folded", "pk")
        self.fields["weapon"] = forms.ModelChoiceField(
            items.exclude(kind__in=worn), required=False, empty_label="None"
        )
        if worn:
            self.fields["armour"] = forms.ModelChoiceField(
                items.filter(kind__in=worn), required=False, empty_label="None"
            )
        self.kit = [name for name in ("weapon", "armour") if name in self.fields]
        self.helper = bare_helper(
            FieldGrid("name", "count", "side"),
            self.declared.layout(),
            FieldGrid(*self.kit),
            "hidden",
        )

    def clean(self) -> None:
        self.traits = self.declared.clean()

    def items(self) -> list[Item]:
        return [item for name in self.kit if (item := self.cleaned_data[name])]


class OverrideForm(forms.Form):
    side = side_field()
    hidden = forms.BooleanField(label=HIDDEN, required=False)
    seen = JsonField(widget=forms.HiddenInput)

    def __init__(self, state: FightState, combatant: Combatant, data: QueryDict | None) -> None:
        system = state.system
        values = present_values(system, combatant)
        super().__init__(data, initial=values | {"seen": values})
        if combatant.is_npc:
            label = "Players see its statistics"
            self.fields["revealed"] = forms.BooleanField(label=label, required=False)
        numbers, flags = self._add_marks(system)
        numbers = self._add_counts(state, combatant) + numbers
        self._add_conditions(known_conditions(system, combatant.figure), values["conditions"])
        cover = {each.key: values[COVER + each.key] for each in system.cover_fields}
        options = [_cover_option(system, each) for each in system.cover_fields]
        self.cover = Declared(self, options, cover, prefix=COVER)
        cover_fold = Fold("Cover", self.cover.layout(), open=bool(combatant.cover))
        switches = [name for name in ("hidden", "revealed") if name in self.fields]
        self.helper = bare_helper(
            "seen",
            Div(*switches, css_class="cluster switches"),
            FieldGrid("side", *numbers),
            Fieldset("This turn", Div(*flags, css_class="cluster switches")),
            *([cover_fold] if options else []),
            Fold(
                "Conditions",
                Div("conditions", css_class="in-columns"),
                "condition",
                open=bool(values["conditions"]),
            ),
        )

    def _add_counts(self, state: FightState, combatant: Combatant) -> list[str]:
        counts: dict[str, forms.Field] = {}
        if turn_order(state).has_initiative:
            counts["initiative"] = forms.IntegerField(min_value=-99, max_value=999, required=False)
        if full := state.system.willpower(combatant.figure):
            counts["willpower"] = _count("Willpower left", full)
        for pool in pools_of(combatant.figure):
            counts[POOL + pool.key] = _count(f"{pool.name} left", pool.maximum)
        for gun in loaded_weapons(combatant):
            name = gun.gear.name
            counts[f"{ROUNDS}{gun.id}"] = _count(f"{name}: rounds", gun.gear.stats.capacity or 0)
            counts[f"{RELOADS}{gun.id}"] = forms.IntegerField(
                label=f"{name}: reloads",
                min_value=0,
                max_value=MAX_RELOADS,
                required=False,
                widget=forms.NumberInput({"placeholder": "Plenty"}),
            )
        self.fields.update(counts)
        return list(counts)

    def _add_marks(self, system: RuleSystem) -> tuple[list[str], list[str]]:
        numbers, flags = [], []
        for mark in system.turns.marks:
            name = MARK + mark.key
            most = max(mark.most, self.initial[name])
            if most > 1:
                self.fields[name] = _count(mark.label, most)
                numbers.append(name)
            else:
                self.fields[name] = forms.BooleanField(label=mark.label, required=False)
                self.initial[name] = bool(self.initial[name])
                flags.append(name)
        return numbers, flags

    def _add_conditions(self, known: tuple[Option, ...], held: list[str]) -> None:
        self.known = known
        self.fields["conditions"] = forms.MultipleChoiceField(
            label="",
            choices=list(({each: each for each in held} | dict(self.known)).items()),
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        self.fields["condition"] = control_for(CONDITION, "")
        self.fields["condition"].label = "Another condition"

    def clean_seen(self) -> Json:
        if not isinstance(seen := self.cleaned_data["seen"], dict):
            raise forms.ValidationError("Open this form again.")
        return seen

    def clean(self) -> None:
        self.cleaned_data |= {COVER + key: value for key, value in self.cover.clean().items()}

    def wanted(self) -> Json:
        conditions = set(self.cleaned_data["conditions"])
        if typed := self.cleaned_data["condition"]:
            conditions.add(condition_key(typed, self.known))
        # A number that was left out keeps its value. Only an empty one can mean "none".
        numbers = (n for n, f in self.fields.items() if isinstance(f, forms.IntegerField))
        can_be_none = ("initiative", RELOADS)
        unchanged = {
            name
            for name in numbers
            if self.cleaned_data[name] is None
            and not (name in self.data and name.startswith(can_be_none))
        }
        given = {name: value for name, value in self.cleaned_data.items() if name not in unchanged}
        return given | {"conditions": sorted(conditions)}


def _cover_option(system: RuleSystem, option: Field) -> Field:
    """An option of an attack, as a control about the one who is attacked."""
    if not isinstance(option, Choices):
        return replace(option, label=about_themselves(option.label), rare=False)
    covers = system.cover.picks[option.key]
    picks = [Option(key, about_themselves(label)) for key, label in option.options if key in covers]
    return Choice("Position", (Option(None, "In the open"), *picks), key=option.key, optional=True)


def _count(label: str, most: int) -> forms.Field:
    return forms.IntegerField(label=label, min_value=0, max_value=most, required=False)
