"""The controls for one object in a definition: itself, one of its effects, or one of its causes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from django import forms

from campaign.rulebooks.scopes import RulebookScope
from campaign.ui.controls import ChoicesControl
from campaign.ui.declared import Declared
from campaign.ui.widgets import GrowingPicks, ListsAndTicks
from rules.fields import Choice, Field, Flag, Text
from rules.powers.checks import form_fields
from rules.powers.fields import Amount, Measured
from rules.schema import Json, plain

MAX_TICKS = 8
Showing = Callable[[str], Any]
"""Gives what the form now holds for one of the object's fields."""


def _is_set(value: Any) -> bool:
    return value not in (None, False, "", "0", [])


def _costs(now: Showing) -> bool:
    return now("duration") != "always" and _is_set(now("cost"))


NEEDED_IF: dict[str, Callable[[Showing], bool]] = {
    "turns": lambda now: now("duration") == "turns",
    "cost": lambda now: now("duration") != "always",
    "price": lambda now: now("duration") not in ("always", "roll"),
    "max_times": lambda now: now("duration") not in ("always", "instant"),
    # An effect has no duration, and the pool that it names is always needed.
    "pool": lambda now: now("duration") is None or _costs(now),
    "outside_limit": _costs,
    "free_without_pool": _costs,
    "paid_when_used": _costs,
    "roll": lambda now: now("duration") != "always" and now("price") != "cost",
    "min_dots": lambda now: _is_set(now("trait")),
    "difficulty_to_leave": lambda now: _is_set(now("group")),
    "amount": lambda now: not now("everything"),
    "soaked": lambda now: now("when") == "each_turn",
    "in_all": lambda now: _is_set(now("up_to__number")) or _is_set(now("up_to__per_dot")),
}
"""The fields that mean something only beside another's value. Without it, they are not shown."""
FIRST = ("name", "trait", "duration", "turns", "cost", "pool", "price", "amount")


class FormPart:
    """An amount's fields stand among the others, as `amount__number` and so on."""

    def __init__(
        self,
        form: forms.BaseForm,
        scope: RulebookScope,
        schema: Any,
        start: Json,
        sent: Mapping[str, Any] | None,
        prefix: str = "",
    ) -> None:
        self.scope, self.sent, self.prefix = scope, sent, prefix
        self.tag: str = schema.tag
        self.title: str = getattr(schema, "title", "")
        declared = [each for each in self._fields_of(schema) if each.key != "key"]
        self.start = {each.key: start.get(each.key, _first(each)) for each in declared}
        self.amounts = {each.key: each for each in declared if isinstance(each, Measured)}
        for key in self.amounts:
            self.start |= _spread(key, self.start.pop(key))
        needed = (each for each in declared if NEEDED_IF.get(each.key, bool)(self._showing))
        shown = [control for each in sorted(needed, key=_place) for control in self._split(each)]
        self.declared = Declared(form, shown, self.start, prefix)
        for control in self.declared.controls.values():
            if isinstance(control, ChoicesControl):
                is_long = len(control.choices) > MAX_TICKS
                control.widget = (
                    GrowingPicks(control.choices, str(control.label))
                    if is_long
                    else ListsAndTicks(control.choices, ())
                )

    def _fields_of(self, schema: type) -> tuple[Field, ...]:
        return form_fields(self.scope.system, self.scope.rulebook, schema)

    def _showing(self, key: str) -> Any:
        start = self.start.get(key)
        if self.sent is None:
            return start
        return self.sent.get(self.prefix + key, False if isinstance(start, bool) else start)

    def _split(self, field: Field) -> Iterator[Field]:
        """A field's controls. An amount has only those that its other figures call for."""
        field = replace(field, rare=False) if field.key == "turns" else field
        if not isinstance(field, Measured):
            yield field
            return
        number, per_dot, traits, table, table_from = self._fields_of(Amount)
        has_table = _is_set(self._showing(f"{field.key}__table"))
        grows = has_table or _is_set(self._showing(f"{field.key}__per_dot"))
        controls = [
            replace(number, label=field.label, help=field.help),
            replace(per_dot, label="Plus, for each dot"),
            *[replace(traits, rare=False)] * grows,
            replace(table, label=f"{field.label}, by rating"),
            *[table_from] * has_table,
        ]
        usual = _spread(field.key, plain(field.default))
        for each in controls:
            key, rare = f"{field.key}__{each.key}", each.rare or field.rare
            yield replace(each, key=key, rare=rare, optional=True, default=usual[key])

    def clean(self) -> Json:
        """Its JSON. What is empty or not shown is left out, and so takes its default."""
        values: Json = {"type": self.tag}
        for name, value in self.declared.clean().items():
            start = self.start[name]
            if isinstance(value, list) and name.split("__")[-1] != "table":
                # Tick boxes have an order of their own, which is no change.
                value = start if start and set(start) == set(value) else value
            key, _, inner = name.partition("__")
            if inner and not self.amounts[key].optional:
                values.setdefault(key, {})
            if value is not None and inner:
                values.setdefault(key, {})[inner] = value
            elif value is not None:
                values[key] = value
        return values


def _first(field: Field) -> Any:
    """What a new object starts with. A short list that needs a pick starts at its first."""
    if field.required and isinstance(field, Choice) and 0 < len(field.options) <= MAX_TICKS:
        return field.options[0].value
    return plain(field.default)


def _spread(key: str, amount: Json | None) -> Json:
    """An amount's values under the names of its controls, with its zeros left blank."""
    given = amount or dict.fromkeys(plain(Amount()))
    values = {name: value or None for name, value in given.items()}
    values["table_from"] = given["table_from"] if amount else 1
    if amount and not (values["per_dot"] or values["table"]):
        values["number"] = amount["number"]
    return {f"{key}__{name}": value for name, value in values.items()}


def _place(field: Field) -> tuple[int, bool, bool]:
    """The short controls come first, so that they sit side by side."""
    rank = FIRST.index(field.key) if field.key in FIRST else len(FIRST)
    return rank, not isinstance(field, Choice | Measured | Text), isinstance(field, Flag)
