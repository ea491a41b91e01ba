"""Our quick markup is held to what Django and crispy draw from their templates."""

import re

import pytest
from crispy_forms.templatetags.crispy_forms_filters import as_crispy_field
from django import forms
from django.forms.renderers import DjangoTemplates
from django.test.html import parse_html

from campaign.ui.renderer import plain_field

AWKWARD = """<b> & "it's" {0}"""
GROUPED = [("", "—"), (AWKWARD, [(1, AWKWARD), (AWKWARD, 2.5)]), (True, "Yes")]


class EveryKind(forms.Form):
    text = forms.CharField(label=AWKWARD, max_length=40, required=False, help_text="<i>Help</i>")
    number = forms.FloatField(min_value=0, required=False, initial=0, show_hidden_initial=True)
    tick = forms.BooleanField(label=AWKWARD, required=False, help_text="Help")
    pick = forms.ChoiceField(choices=GROUPED, required=False)
    odd = forms.CharField(
        required=False, disabled=True, widget=forms.TextInput({"title": AWKWARD, "inert": False})
    )
    several = forms.MultipleChoiceField(choices=GROUPED, required=False)
    secret = forms.CharField(widget=forms.HiddenInput)


FILLED = {"text": AWKWARD, "number": "1.5", "tick": "on", "pick": AWKWARD, "secret": AWKWARD}
DATA = pytest.mark.parametrize("data", [None, FILLED, {"number": "<x>"}])


@DATA
@pytest.mark.parametrize("name", EveryKind.base_fields)
def test_a_widget_is_drawn_as_by_django(name, data):
    ours, theirs = EveryKind(data), EveryKind(data, renderer=DjangoTemplates())
    assert parse_html(str(ours[name])) == parse_html(str(theirs[name]))


@pytest.mark.parametrize("data", [None, FILLED])
@pytest.mark.parametrize("name", ["text", "number", "tick", "pick", "odd"])
def test_a_field_is_laid_out_as_by_crispy(name, data):
    theirs = as_crispy_field(EveryKind(data)[name])
    theirs = re.sub(r'class="(\w+input|select) ', 'class="', theirs)  # The widget's own name.
    assert parse_html(plain_field(EveryKind(data)[name])) == parse_html(theirs)


@pytest.mark.parametrize("name", ["number", "several", "secret"])
def test_errors_and_other_widgets_are_left_to_crispy(name):
    assert plain_field(EveryKind({"number": "<x>"})[name]) is None
