"""Whatever is sent to a sheet, the answer is no error, and the sheet stays valid and opens."""

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.characters.entries import Counter, Merit
from campaign.characters.inventory import add_holding
from tests.characters.pages import url
from tests.conftest import HTMX

WRONG = st.sampled_from(["", "\0", "-1", "0", "9" * 30, "NaN", "1e999", "²", "<i>", "x" * 700])
GOOD = {
    ("tap_box",): {"box": 6, "kind": "lethal", "was": "0 0 0"},
    ("health",): {"kind": "lethal", "points": 1},
    ("willpower",): {"value": 1, "was": 4},
    ("count",): {"key": "blood", "by": 1},
    ("condition",): {"name": "Prone"},
    ("rate",): {"key": "wits", "value": 3, "was": 2},
    ("traits", "attributes"): {"wits": 3, "was": "wits:0"},
    ("details", "name"): {"name": "Mara", "concept": "Thrower"},
    ("details", "experience"): {"experience": 2, "experience_spent": 1},
    ("add_entry", "specialties"): {"name": "Knives", "trait": "athletics"},
    ("add_entry", "own_traits"): {"name": "Piloting", "group": "mental_skills", "dots": 1},
    ("edit_entry", "counters", "blood"): {"name": "Blood", "current": 1, "maximum": 5},
    ("edit_entry", "merits", "giant"): {"name": "Giant", "bonus_0": "size", "amount_0": 1},
    ("acquire",): {"q": "Rope", "item": "", "quantity": 1},
    ("hand_over",): {"player": ""},
    ("edit_holding", None): {"quantity": 3},
    ("give", None): {"to": 1, "count": 1},
    ("drop", None): {"count": 1},
}


@pytest.mark.parametrize("target", GOOD, ids=str)
def test_a_wrong_value_in_any_field_is_survived(target, gm_client, hero, knife):
    hero.counters = {"blood": Counter("Blood").as_json()}
    hero.merits = {"giant": Merit("Giant").as_json()}
    hero.save()
    held = add_holding(hero, knife, quantity=99)
    view, *args = (held.pk if each is None else each for each in target)

    @settings(max_examples=20)
    @given(st.sampled_from(list(GOOD[target])), WRONG)
    def send(field, value):
        response = gm_client.post(
            url(view, hero, *args), GOOD[target] | {field: value}, headers=HTMX
        )
        assert response.status_code in (200, 204, 409, 422)

    send()
    hero.refresh_from_db()
    hero.full_clean()
    assert gm_client.get(url("sheet", hero)).status_code == 200


@given(value=WRONG)
def test_a_wrong_search_or_page_is_survived(gm_client, campaign, hero, value):
    roster = reverse("characters:roster", args=[campaign.pk])
    for address in (roster, url("history", hero), url("search_items", hero)):
        response = gm_client.get(address, {"q": value, "page": value, "show": value})
        assert response.status_code == 200
