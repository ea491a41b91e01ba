from collections import OrderedDict

from django.template import Context, Template

from campaign.ui import memo
from campaign.ui.declared import DeclaredForm
from rules.fields import Text


def test_the_same_values_are_drawn_once_and_the_longest_unused_make_room(monkeypatch):
    monkeypatch.setattr(memo, "_pieces", OrderedDict())
    monkeypatch.setattr(memo, "MOST_PIECES", 2)
    drawn = []
    for value in [1, 1, True, 1, "1", 1, True]:
        memo.drawn_once(value, lambda value=value: drawn.append(repr(value)) or "")
    assert drawn == ["1", "True", "'1'", "True"]


def test_a_field_that_was_drawn_before_has_its_own_id_value_and_errors():
    def draw(text, auto_id):
        form = DeclaredForm([Text("Name", 5, key="name")], {"name": text}, auto_id=auto_id)
        return Template("{% load crispy_forms_tags %}{% crispy form %}").render(
            Context({"form": form})
        )

    assert draw("<id>", "first_%s").replace("first_", "second_") == draw("<id>", "second_%s")
    assert 'value="&lt;id&gt;"' in draw("<id>", "second_%s")
    assert "is-invalid" in draw("Much too long", "second_%s")
