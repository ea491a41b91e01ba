"""The calculator's form: a scenario as a query string, in which a control is named by its key."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from crispy_forms.layout import Div, Fieldset, Hidden
from django import forms
from django.http import QueryDict
from django.urls import reverse

from campaign.ui.declared import Declared
from campaign.ui.forms import Fold, bare_helper
from rules.actions import Action
from rules.blasts import SQUARE
from rules.effects import Role
from rules.errors import InputError
from rules.fields import Choice, Choices, Dots, Field, Flag
from rules.gear import ItemKind, Starter
from rules.powers.listing import active_fields
from rules.powers.rulebook import KIND
from rules.relevance import relevant_traits
from rules.scenarios import SEED, read_scenario
from rules.schema import Json, fields_of, plain
from rules.system import RuleSystem

SHOWN = "shown."
"""With a picker's name, the pick for which the controls below it were drawn."""
PAIRED = Flag("Act with a partner", key="paired", default=False)
ACTIVE = ".active"
PARTNER = "situation.partner"
TRAINED = 2
"""The dots that the actor starts with in a skill that the action needs."""


def calculable(system: RuleSystem) -> dict[str, Action]:
    """The actions that have odds, a throw first."""
    actions = sorted(system.actions, key=lambda action: action.key != "throw")
    return {action.key: action for action in actions if action.reports}


@cache
def _opening_item(system: RuleSystem, action: Action) -> str:
    """The first starter that an ordinary person can use, so that the page opens on odds."""
    for line in system.catalogue:
        if line.kind == action.item_kinds[0] and not action.bare_handed:
            given = read_scenario({"system": system.key, "action": action.key, "item": line.stats})
            if not action.plan(given.attempt).refusals:
                return line.key
    return ""


class ScenarioForm(forms.Form):
    """Always bound: whatever the query leaves out has its default."""

    data: QueryDict
    scenario: Json

    def __init__(self, system: RuleSystem, query: QueryDict) -> None:
        super().__init__(query.copy())
        self.system = system
        self.groups: list[tuple[str, Declared, Mapping[str, Any]]] = []
        self.kinds: dict[str, str] = {}
        """What each figure is, by its path, unless it is the usual kind."""
        actions = calculable(system)
        labels = {key: action.label for key, action in actions.items()}
        first = next(iter(actions))
        self.action = actions[self._picker("action", "Action", labels, first, "item", "situation.")]
        self.item: Starter | None = None
        panels = [self._action_panel(), self._figure_panel("actor", Role.ACTOR, "Who acts")]
        if self.action.partner:
            panels.append(self._partner_panel())
        if self.action.targets and not self.action.target_optional:
            panels.append(self._figure_panel("target", Role.TARGET, "The target"))
        if system.switches:
            switches = (replace(switch, rare=True, section="") for switch in system.switches)
            house = self._group("house_rules", switches).layout("House rules")
            panels.append(Div(house, css_class="panel"))
        self.fields["seed"] = forms.IntegerField(
            label="Seed", required=False, min_value=SEED.low, max_value=SEED.high
        )
        self.helper = bare_helper(*self._fill_in_defaults(), *panels)
        self.helper.render_hidden_fields = True

    def _picker(
        self, name: str, label: str, labels: Mapping[str, str], first: str, *resets: str
    ) -> str:
        """Add a choice that decides which controls follow. A new pick clears the old ones."""
        pick = self.data.get(name, first)
        if self.data.get(SHOWN + name, pick) != pick:
            for stale in [key for key in self.data if key.startswith(resets)]:
                del self.data[stale]
        self.data[name] = pick
        redraw = {
            "hx-get": reverse("odds:calculator"),
            "hx-trigger": "input consume",
            "hx-target": "closest form",
            "hx-sync": "closest form:replace",
        }
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=labels.items(),
            required=False,
            initial=first,
            widget=forms.Select(redraw),
            error_messages={"invalid_choice": "This link names one that is not on the list."},
        )
        shown = self.data[SHOWN + name] = pick if pick in labels else first
        self.fields[SHOWN + name] = forms.Field(required=False, widget=forms.HiddenInput)
        return shown

    def _group(
        self,
        path: str,
        fields: Iterable[Field],
        values: Mapping[str, Any] | None = None,
        implied: Mapping[str, Any] | None = None,
    ) -> Declared:
        """Controls for one object of the scenario, which leaves out the values that it implies."""
        declared = Declared(self, fields, values, f"{path}.")
        defaults = {field.key: plain(field.default) for field in declared.fields}
        self.groups.append((path, declared, {**defaults, **(implied or {})}))
        return declared

    def _starter(self, path: str, label: str, kind: ItemKind, first: str = "") -> Starter | None:
        starters = {line.key: line for line in self.system.catalogue if line.kind == kind.key}
        labels = {key: line.name for key, line in starters.items()}
        if not first:
            labels = {"": "None", **labels}
        return starters.get(self._picker(path, label, labels, first, f"{path}."))

    def _action_panel(self) -> Div:
        action, pickers, figures = self.action, ["action"], []
        if action.item_kinds:
            kind = self.system.item_kind(action.item_kinds[0])
            self.item = self._starter("item", "With", kind, _opening_item(self.system, action))
            pickers.append("item")
            figures.append(self._item_fold("item", kind, self.item))
        options = (field for field in action.fields if field.key not in SQUARE)
        promised = getattr(action.situation, "scenario_defaults", {})
        situation = self._group("situation", options, promised, promised)
        if distance := situation.controls.get("distance"):
            distance.label = f"{distance.label} ({self.system.unit})"
        top = Div(*pickers, css_class="calculator-pickers")
        return Div(top, situation.layout(), *figures, css_class="panel")

    def _item_fold(self, path: str, kind: ItemKind, starter: Starter | None) -> Fold:
        fields = (replace(field, rare=False) for field in kind.fields if field.key != "cost")
        figures = self._group(path, fields, starter.stats if starter else None)
        sent = [name for name in self.fields if name.startswith(f"{path}.") and name in self.data]
        changed = any(self.fields[n].has_changed(self[n].initial, self[n].data) for n in sent)
        return Fold("Change its figures", figures.layout(), open=changed)

    def _traits(self, role: Role) -> list[Field]:
        always, sometimes = relevant_traits(self.system, self.action, role)
        return [
            replace(field, rare=key in sometimes)
            for key, field in self.system.traits.items()
            if key in always | sometimes
        ]

    def _figure_panel(self, path: str, role: Role, legend: str) -> Fieldset:
        fields = self._traits(role)
        of_powers = [each for each in fields if each.key in self.system.power_traits]
        fields = [each for each in fields if each not in of_powers]
        skills = (f for f in fields if isinstance(f, Dots) and not (f.rare or f.default))
        needed = (f.key for f in skills if role is Role.ACTOR and f.key in self.system.quick_traits)
        trained = dict.fromkeys(needed, TRAINED)
        if self.system.conditions:
            conditions = Choices("Conditions", self.system.conditions, key="conditions", default=())
            fields.append(replace(conditions, rare=True))
        wounds = (replace(field, rare=True) for field in self.system.wound_fields)
        parts = [self._group(path, fields, trained).layout("Other traits and conditions")]
        kinds = self.system.traits.get(KIND)
        if self.system.rulebook.built_in and isinstance(kinds, Choice):
            parts.insert(1, self._powers_fold(path, kinds, of_powers))
        parts.append(self._group(f"{path}.wounds", wounds).layout("Wounds already taken"))
        if kind := next(iter(self.system.worn_kinds.values()), None):
            armor: list[object] = [f"{path}.armor"]
            if worn := self._starter(f"{path}.armor", kind.label, kind):
                armor.append(self._item_fold(f"{path}.armor", kind, worn))
            parts.append(Fold(kind.label, *armor, open=worn is not None))
        return Fieldset(legend, *parts, css_class="panel")

    def _powers_fold(self, path: str, kinds: Choice, traits: list[Field]) -> Fold:
        """A kind, and only the traits and powers that it has or that a link names."""
        system, name = self.system, f"{path}.{KIND}"
        resets = [f"{path}.{key}" for key in system.trait_kinds] + [f"{path}{ACTIVE}."]
        kind = self._picker(name, kinds.label, dict(kinds.options), kinds.default, *resets)
        if kind != kinds.default:
            self.kinds[path] = kind
        figure = system.figure({KIND: kind})
        theirs = [
            replace(each, rare=False)
            for each in traits
            if each.key != KIND
            and (system.concerns(figure, each.key) or f"{path}.{each.key}" in self.data)
        ]
        parts = [name, self._group(path, theirs).layout()]
        if active := active_fields(system, figure):
            paid = self._group(path + ACTIVE, active).layout()
            parts.append(Fieldset("Paid for and running", paid, css_class="nested"))
        usual = {f"{path}.{each.key}": _written(each.default) for each in theirs}
        is_set = any(self.data.get(key, value) != value for key, value in usual.items())
        return Fold("Supernatural", *parts, open=is_set or path in self.kinds)

    def _partner_panel(self) -> Fieldset:
        traits = (field for field in self._traits(Role.PARTNER) if not field.rare)
        partner = self._group(PARTNER, (PAIRED, *traits))
        return Fieldset("A partner", partner.layout(), css_class="panel")

    def _fill_in_defaults(self) -> list[Hidden]:
        """Gives the inputs that say "no" for a box that starts ticked, since a browser will not."""
        for name, field in self.fields.items():
            if name not in self.data:
                values = field.initial if isinstance(field.initial, list) else [field.initial]
                self.data.setlist(name, [_written(value) for value in values])
        return [Hidden(name, "false") for name, f in self.fields.items() if f.initial is True]

    def clean(self) -> None:
        self.scenario = {"system": self.system.key, "action": self.action.key}
        self.scenario |= {path: {KIND: kind} for path, kind in self.kinds.items()}
        for path, declared, implied in self.groups:
            values = {key: v for key, v in declared.clean().items() if v != implied[key]}
            if path.endswith(ACTIVE):
                values = {key: int(times) for key, times in values.items()}
            if path == PARTNER:
                wanted = values.pop(PAIRED.key, False)
            else:
                wanted = bool(values) or path.endswith(".armor")
            if wanted:
                inside = self.scenario
                for step in path.split("."):
                    inside = inside.setdefault(step, {})
                inside.update(values)
        if (seed := self.cleaned_data.get("seed")) is not None:
            self.scenario["seed"] = seed

    def blame(self, error: InputError) -> None:
        """Show an error that only the whole scenario reveals."""
        if error.key in self.fields:
            self.add_error(error.key, error.problem)
        else:
            self.add_error(None, str(error))

    def unread(self) -> list[str]:
        """What was filled in or linked to, but is no part of the scenario."""
        options = {f"situation.{f.key}": f.label for f in fields_of(self.action.situation)}
        unread = [
            options.get(name, name[:40])
            for name in self.data
            if name.startswith("situation.") and name not in self.fields
        ]
        alone = "partner" not in self.scenario.get("situation", {})
        if alone and any(name.startswith(f"{PARTNER}.") for name in self.changed_data):
            unread.append("The partner's traits")
        return unread

    def problems(self) -> list[str]:
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def address(self) -> str:
        """The shortest URL that gives this form back."""
        query = QueryDict(mutable=True)
        query.update({"system": self.system.key, "action": self.action.key})
        if self.item:
            query["item"] = self.item.key
        for name in self.changed_data:
            value = self[name].data
            if not name.startswith(SHOWN):
                query.setlist(name, value if isinstance(value, list) else [_written(value)])
        return f"{reverse('odds:calculator')}?{query.urlencode(safe=':/')}"


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else str(value)
