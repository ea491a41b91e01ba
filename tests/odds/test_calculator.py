"""The calculator. No test here may touch the database."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.odds import throttle
from campaign.odds.calculator_form import calculable
from rules.registry import systems
from rules.scenarios import resolve
from tests.conftest import HTMX

PAGE, PREVIEW = "/calculator/", "/calculator/odds/"
EVERY_ACTION = [(key, action) for key, system in systems().items() for action in calculable(system)]


def success(response):
    return response.context["forecast"].prospects[0].headlines[0].chance


@pytest.mark.parametrize(("system", "action"), EVERY_ACTION)
def test_every_action_opens_ready_and_agrees_with_the_api(client, system, action):
    response = client.get(PREVIEW, {"system": system, "action": action, "seed": 1}, headers=HTMX)
    assert response.context["form"].problems() == []
    answer = resolve(json.loads(response.context["json"]))
    if answer["allowed"]:
        if "success" in systems()[system].action(action).reports:
            assert success(response) == answer["odds"]["success"]
        shown = [step["words"] for step in response.context["roll"]["steps"][:1]]
        assert shown == [roll["result"] for roll in answer["result"]["rolls"][:1]]
    assert not response.cookies


def test_each_game_opens_on_an_action_that_is_allowed(client, every_system):
    response = client.get(PREVIEW, {"system": every_system}, headers=HTMX)
    assert response.context["forecast"].plan.refusals == ()


def test_the_odds_follow_the_form_and_the_address_keeps_only_what_changed(client):
    query = {"system": "nwod", "action": "roll", "situation.pool": 2, "situation.again": 10}
    response = client.get(PREVIEW, query, headers=HTMX)
    assert success(response) == pytest.approx(0.51)
    assert response["HX-Replace-Url"] == f"{PAGE}?system=nwod&action=roll&situation.pool=2"
    assert "<select" not in response.text


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("system=nwod&action=shoot&situation.weather=2", ["Weather"]),
        ("system=nwod&action=throw&situation.weather=2", []),
        ("system=nwod&action=throw&situation.unarmored_spot=on", ["That spot has no armour"]),
        ("system=foregone&action=throw&situation.partner.throwing=high", ["The partner's traits"]),
    ],
)
def test_an_option_that_makes_no_difference_is_named(client, query, named):
    response = client.get(f"{PREVIEW}?{query}", headers=HTMX)
    assert response.context["unused"] == named
    assert ("Makes no difference here" in response.text) == bool(named)


def test_only_the_traits_that_matter_are_asked(client):
    fields = client.get(PAGE, {"system": "nwod", "action": "melee"}).context["form"].fields
    assert {"actor.strength", "actor.weaponry", "target.wits"} <= set(fields)
    assert not {"actor.firearms", "actor.academics", "target.strength"} & set(fields)


def test_the_address_gives_the_same_scenario_back(client):
    query = {
        "system": "storyteller",
        "action": "shoot",
        "actor.firearms": 3,
        "actor.wounds.normal": 2,
        "item.damage": 7,
        "target.conditions": [systems()["storyteller"].conditions[0].value],
        "target.armor": next(
            s.key for s in systems()["storyteller"].catalogue if s.kind == "armor"
        ),
    }
    first = client.get(PREVIEW, query, headers=HTMX)
    scenario = json.loads(first.context["json"])
    assert (scenario["actor"]["wounds"], scenario["item"]["damage"]) == ({"normal": 2}, 7)
    assert scenario["target"]["armor"]["soak"] > 0
    assert json.loads(client.get(first["HX-Replace-Url"]).context["json"]) == scenario


def test_picking_another_item_brings_its_figures(client):
    query = {"system": "foregone", "item": "object:saddle", "item.size": "small"}
    kept, replaced = (
        json.loads(client.get(PAGE, query | {"shown.item": shown}).context["json"])["item"]["size"]
        for shown in ("object:saddle", "object:rock")
    )
    assert (kept, replaced) == ("small", "large")


BLOW = {"system": "storyteller", "action": "unarmed"}


def test_a_kind_brings_only_its_own_traits_and_powers(client):
    def asked(**more):
        return set(client.get(PAGE, BLOW | more).context["form"].fields)

    mortal, vampire = asked(), asked(**{"actor.kind": "vampire"})
    assert not {"actor.potence", "actor.form", "actor.active.claws"} & mortal
    assert {"actor.potence", "actor.generation", "actor.active.claws"} <= vampire - mortal
    assert not {"actor.form", "target.potence"} & vampire


def test_powers_reach_the_scenario_and_the_address_and_go_with_their_kind(client):
    vampire = {"kind": "vampire", "protean": 2, "active.claws": "on", "active.blood_strength": 2}
    query = BLOW | {f"actor.{key}": value for key, value in vampire.items()}
    form = client.get(PAGE, query).context["form"]
    actor = {"brawl": 2, "kind": "vampire", "protean": 2}
    assert form.scenario["actor"] == actor | {"active": {"claws": 1, "blood_strength": 2}}
    assert client.get(form.address()).context["form"].scenario == form.scenario
    changed = query | {"shown.actor.kind": "vampire", "actor.kind": "garou"}
    assert client.get(PAGE, changed).context["form"].scenario["actor"] == {
        "brawl": 2,
        "kind": "garou",
    }


def test_a_partner_joins_only_when_ticked(client):
    query = {"system": "foregone", "item": "object:saddle", "situation.partner.throwing": "high"}
    assert "Partner&#x27;s break" not in client.get(PAGE, query).text
    paired = client.get(PAGE, query | {"situation.partner.paired": "on"})
    assert [fact.value for fact in paired.context["forecast"].plan.facts] == [20 + 9, 15 + 9]


def test_a_roll_has_a_link_that_shows_the_same_dice(client):
    link = client.get(PAGE, {"action": "roll", "situation.pool": 9, "roll": 1}).url
    assert set(parse_qs(urlsplit(link).query)) == {"system", "action", "situation.pool", "seed"}
    rolls = [client.get(link).context["roll"] for _ in range(2)]
    assert rolls[0] == rolls[1]
    assert len(rolls[0]["steps"][0]["pieces"]) >= 9


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ({"actor.strength": "many"}, "Strength: Must be a whole number"),
        ({"situation.modifier": 100, "actor.athletics": 5}, "the most is 100 dice"),
        ({"item": "weapon:nothing"}, "not on the list"),
        ({"seed": "x"}, "Seed"),
        ({"system": "foregone", "situation.known_cards": "2 3 4 5 6"}, "there are only 4"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_stays(client, query, problem):
    response = client.get(PAGE, query)
    assert problem in response.context["form"].problems()[0]
    assert all(response.context["form"].data[key] == str(value) for key, value in query.items())


def test_an_unknown_game_is_not_found(client):
    assert client.get(PAGE, {"system": "chess"}).status_code == 404


def test_it_shares_the_allowance_of_the_api(client, monkeypatch):
    monkeypatch.setattr(throttle, "MAX_REQUESTS", 0)
    assert client.get(PAGE).status_code == 429


@settings(max_examples=25)
@given(st.sampled_from(EVERY_ACTION), st.data())
def test_no_query_gives_a_500(client, picked, data):
    query = dict(zip(("system", "action"), picked, strict=True))
    names = list(client.get(PREVIEW, query, headers=HTMX).context["form"].fields)
    odd = st.sampled_from(["", "nan", "1e999", "-1", "\0", "on", "9" * 5000, "5", "a\nb"])
    query |= data.draw(st.dictionaries(st.sampled_from(names), odd | st.text(), max_size=4))
    assert client.get(PREVIEW, query, headers=HTMX).status_code == 200
