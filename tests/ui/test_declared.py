from dataclasses import dataclass
from typing import Annotated

import pytest
from crispy_forms.utils import render_crispy_form
from django import forms
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from campaign.ui.declared import Declared, DeclaredForm
from rules import fields, registry, schema
from rules.errors import InputError
from rules.fields import Option, options

AGAIN = (Option(10, "10-again"), Option(9, "9-again"), Option(None, "None"))


@dataclass(frozen=True)
class Vest:
    rating: Annotated[int, fields.Whole("Rating", 0, 5)]
    heavy: Annotated[bool, fields.Flag("Heavy")] = False


@dataclass(frozen=True)
class Everything:
    size: Annotated[int, fields.Dots("Size", 0, 5)]
    yards: Annotated[float, fields.Number("Yards", 0, 99)] = 2.5
    sharp: Annotated[bool, fields.Flag("Sharp")] = True
    name: Annotated[str, fields.Text("Name", 10)] = ""
    again: Annotated[int | None, fields.Choice("Again", AGAIN)] = 10
    tags: Annotated[tuple, fields.Choices("Tags", options(a="A", b="B"))] = ()
    ranges: Annotated[tuple | None, fields.Wholes("Ranges", 3, 1, 999, rising=True)] = None
    cards: Annotated[tuple, fields.Words("Cards")] = ()
    vest: Annotated[Vest | None, schema.Nested("Vest", Vest)] = None
    bonus: Annotated[int, fields.Whole("Bonus", -5, 5, rare=True)] = 0

    def __post_init__(self):
        if self.bonus > self.size:
            raise InputError("bonus", "cannot be more than the Size")


FULL = {
    "size": 3,
    "yards": 0.5,
    "sharp": False,
    "name": "Knife",
    "again": None,
    "tags": ["a", "b"],
    "ranges": [20, 40, 80],
    "cards": ["QH", "10S"],
    "vest": {"rating": 0, "heavy": True},
    "bonus": -2,
}


def untouched(form):
    """What a browser sends for a form that nobody edits."""
    values = {field.html_name: field.value() for field in form}
    return {name: value for name, value in values.items() if value is not False}


def submit(query):
    form = DeclaredForm(Everything, QueryDict(query))
    form.is_valid()
    return form


@pytest.mark.parametrize("values", [FULL, schema.dump(Everything(size=0))])
def test_json_survives_the_trip_through_a_form(values):
    form = DeclaredForm(Everything, untouched(DeclaredForm(Everything, values=values)))
    assert form.is_valid(), form.errors
    assert form.json == values


def test_every_declaration_of_a_system_survives_it_too(every_system):
    system = registry.system(every_system)
    for declared in (system.switches, tuple(system.traits.values())):
        form = DeclaredForm(declared, untouched(DeclaredForm(declared)))
        assert form.is_valid(), form.errors
        assert form.json == {field.key: schema.plain(field.default) for field in declared}


def test_an_emptied_control_takes_the_default_and_an_absent_one_keeps_its_value():
    form = DeclaredForm(Everything, {"size": "3", "yards": ""}, values=FULL)
    assert form.is_valid()
    assert (form.json["yards"], form.json["name"]) == (2.5, "Knife")


@pytest.mark.parametrize(
    ("query", "control", "problem"),
    [
        ("", "size", "required"),
        ("size=6", "size", "from 0 to 5"),
        ("size=1&yards=nan", "yards", "from 0 to 99"),
        ("size=1&again=8", "again", "one of"),
        ("size=1&tags=z", "tags", "drawn from"),
        ("size=1&ranges=3/2/1", "ranges", "smallest to the largest"),
        ("size=1&name=a%00b", "name", "one line"),
        ("size=1&vest__heavy=on", "vest__rating", "required"),
        ("size=1&bonus=2", "bonus", "more than the Size"),
    ],
)
def test_a_problem_is_shown_on_its_own_control(query, control, problem):
    errors = submit(query).errors
    assert list(errors) == [control]
    assert problem in errors[control][0]


def test_rare_fields_unfold_for_an_error():
    assert '<details class="fold">' in render_crispy_form(submit("size=1"))
    assert '<details class="fold" open>' in render_crispy_form(submit("size=1&bonus=9"))


def test_prefixes_keep_two_groups_apart():
    form = forms.Form({"a_rating": "1", "b_rating": "2"})
    groups = [Declared(form, Vest, prefix=prefix) for prefix in ("a_", "b_")]
    assert form.is_valid()
    assert [group.clean()["rating"] for group in groups] == [1, 2]


@given(st.sampled_from(list(DeclaredForm(Everything).fields)), st.text() | st.floats().map(str))
def test_any_text_is_either_refused_or_valid_for_the_rules(name, text):
    form = DeclaredForm(Everything, {"size": "5", name: text})
    assert not form.is_valid() or schema.read(Everything, form.json)
