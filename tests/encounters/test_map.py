"""What the map draws for each viewer, and drawing on it."""

import re
from html import unescape
from itertools import pairwise, product
from random import Random

import pytest

from campaign.actions.playing import perform
from campaign.characters.models import Character
from campaign.encounters.drawing import short_name
from campaign.encounters.shapes import area_path
from rules.fight.commands import SetMap
from rules.fight.ground import Grid
from rules.fight.layout import Door, Layout, Obstacle, Wall
from tests.conftest import HTMX
from tests.encounters.conftest import act_url, arm, fresh, place, tap_undo, url, who


def squares_in(path):
    """Those whose middles have an odd number of the outline's upright edges to their left."""
    edges = []
    for loop in re.findall(r"M([^z]*)z", path):
        numbers = [int(each) for each in loop.split()]
        corners = list(zip(numbers[::2], numbers[1::2], strict=True))
        edges += pairwise([*corners, corners[0]])
    return {
        (x, y)
        for x, y in product(range(20), repeat=2)
        if sum(a <= x and min(b, d) <= y < max(b, d) for (a, b), (_, d) in edges) % 2
    }


def lay_out(gm_viewer, encounter, **parts):
    perform(gm_viewer, encounter.pk, SetMap(Grid(16, 11, 2, layout=Layout(**parts))))


def stroke(client, encounter, tool, *ends, **more):
    data = dict(zip(Wall._fields, ends, strict=True), tool=tool, **more)
    return client.post(url("draw", encounter), data, headers=HTMX)


def aimed_map(client, encounter, **picks):
    """The form, and the map as the page then asks for it."""
    panel = act_url(encounter.campaign, "panel", encounter.pk)
    form = client.get(panel, picks, headers=HTMX)
    slot = form.text.partition('class="forecast-slot"')[2]
    keys = ("actor", "targets", "rings", "attack")
    query = {key: unescape(re.search(f'data-{key}="([^"]*)"', slot)[1]) for key in keys}
    return form, client.get(url("map", encounter), query, headers=HTMX)


def chances(response):
    return {each.name: each.refusal or each.chance for each in response.context["overlay"].odds}


def test_an_outline_holds_exactly_its_squares():
    rng = Random(1)
    for _ in range(5):
        squares = set(rng.sample(list(product(range(6), repeat=2)), 20))
        assert squares_in(area_path(squares)) == squares


def test_a_long_name_is_cut_to_a_word_and_keeps_its_number():
    names = ("Big Sal", "Mrs Ashgrove", "Ines Calloway", "Dockside enforcer 12")
    assert list(map(short_name, names)) == ["Big Sal", "Ashgrove", "Ines", "Docks… 12"]


def test_a_gm_draws_erases_and_undoes(gm_client, fight):
    stroke(gm_client, fight, "wall", 2, 0, 2, 5)
    stroke(gm_client, fight, "door", 2, 1, 2, 2)
    stroke(gm_client, fight, "obstacle", 4, 4, 6, 5, grade=3, durability=2)
    walls, door = (Wall(2, 0, 2, 1), Wall(2, 2, 2, 5)), Door(2, 1, 2, 2)
    drawn = Layout(walls, (door,), (Obstacle(4, 4, 2, 1, 3, 2),))
    assert fresh(fight).layout == drawn
    assert 'd="M2 0 2 1M2 2 2 5"' in gm_client.get(url("map", fight)).text
    stroke(gm_client, fight, "erase", 0, 0, 9, 9)
    assert fresh(fight).layout == Layout()
    tap_undo(gm_client, fight)
    assert fresh(fight).layout == drawn
    assert "must not end where it starts" in stroke(gm_client, fight, "wall", 1, 1, 1, 1).text


def test_a_player_opens_a_door_only_from_next_to_it(player_client, gm_viewer, fight):
    lay_out(gm_viewer, fight, doors=(Door(2, 1, 2, 2),))
    opening = {"door": 0, "open": "true"}
    place(fight, Ana=(9, 9))
    assert "Move next to" in player_client.post(url("door", fight), opening, headers=HTMX).text
    place(fight, Ana=(1, 1))
    player_client.post(url("door", fight), opening, headers=HTMX)
    assert fresh(fight).layout.doors[0].is_open


def test_a_selected_token_shows_its_reach_but_a_secret_npcs_does_not(
    player_client, gm_viewer, fight
):
    """Speed 7 is three squares of 2 yards, and twice that is seven."""
    lay_out(gm_viewer, fight, walls=(Wall(0, 1, 16, 1),))
    place(fight, Ana=(0, 0))
    Character.objects.filter(name="Ana").update(traits={"strength": 1, "dexterity": 1})

    def reach(name):
        response = player_client.get(url("map", fight), {"selected": who(fight, name).pk})
        return response.context["overlay"].reach

    assert list(map(squares_in, reach("Ana"))) == [{(x, 0) for x in range(n)} for n in (4, 8)]
    assert reach("Brute") is None


def test_an_enemy_shows_the_chance_to_hit_that_the_viewer_may_know(
    gm_client, player_client, gm_viewer, fight, ana, brute
):
    """Dexterity 4 + Athletics 2 + the knife's 1, less 2 for cover and, if known, Defense 2."""
    Character.objects.filter(pk=ana.pk).update(traits={"dexterity": 4, "athletics": 2})
    Character.objects.filter(pk=brute.pk).update(traits={"dexterity": 2, "wits": 2})
    lay_out(gm_viewer, fight, obstacles=(Obstacle(2, 0, grade=2),))
    place(fight, Ana=(0, 0), Brute=(3, 0))
    picks = {"actor": ana.pk, "move": f"{arm(ana, 'Throwing knife').pk}:throw"}
    form, drawn = aimed_map(player_client, fight, **picks)
    assert chances(drawn) == {"Brute": pytest.approx(1 - 0.7**5)}
    assert not re.search(r"<details[^>]* open[^>]*>\s*<summary>More options", form.text)
    assert chances(aimed_map(gm_client, fight, **picks)[1]) == {"Brute": pytest.approx(1 - 0.7**3)}
    _, drawn = aimed_map(gm_client, fight, **picks, modifier=2)
    assert chances(drawn) == {"Brute": pytest.approx(1 - 0.7**5)}

    lay_out(gm_viewer, fight, walls=(Wall(2, 0, 2, 9),))
    assert chances(aimed_map(gm_client, fight, **picks)[1]) == {"Brute": "A wall is in the way."}
    fight.combatants.filter(character=brute).update(hidden=True)
    assert chances(aimed_map(player_client, fight, **picks)[1]) == {}


def test_a_token_shows_health_and_conditions_only_to_those_who_know_them(
    gm_client, player_client, fight, brute
):
    hurt = {"traits": {"stamina": 3}, "wounds": {"lethal": 2}, "conditions": ["prone"]}
    Character.objects.filter(pk=brute.pk).update(**hurt)

    def token(client, name):
        tokens = client.get(url(name, fight)).context["map"].tokens
        return next((t.health, t.conditions, t.css) for t in tokens if t.name == "Brute")

    assert token(gm_client, "map") == (75, ("Prone",), "hurt")
    assert token(player_client, "map") == token(gm_client, "television") == (None, (), "hurt")


def test_the_television_keeps_a_gms_secrets(gm_client, gm_viewer, fight, brute):
    fight.combatants.filter(character=brute).update(hidden=True)
    fight.campaign.entries.update(hidden=True)
    page = gm_client.get(url("television", fight)).text
    assert "Ana is up" in page
    assert "Brute" not in page


def test_the_television_shows_nothing_of_a_prepared_encounter(gm_client, encounter):
    page = gm_client.get(url("television", encounter)).text
    assert "The fight has not begun" in page
    assert "Docks" not in page
    assert "map-drawing" not in page


def test_a_throw_shades_the_squares_and_its_blast_shows_whom_it_may_catch(
    player_client, gm_viewer, fight, ana
):
    """A Molotov reaches 2 yards, which is one square. A miss at 4 squares falls short by one.

    Ana has Dexterity 4 + Athletics 2, less 2 beyond her short range of 7 yards.
    """
    lay_out(gm_viewer, fight, walls=(Wall(0, 1, 16, 1),))
    place(fight, Ana=(0, 0), Bo=(2, 0), Brute=(5, 0))
    Character.objects.filter(pk=ana.pk).update(traits={"dexterity": 4, "athletics": 2})
    move = f"{arm(ana, 'Molotov cocktail').pk}:throw_at"
    picks = {"actor": ana.pk, "move": move, "targets": "", "column": 5, "row": 1}
    _, drawn = aimed_map(player_client, fight, **picks)
    shown, hit = drawn.context["overlay"], 1 - 0.7**4
    assert dict(shown.landings) == pytest.approx({(4.5, 0.5): hit, (3.5, 0.5): 1 - hit})
    assert chances(drawn) == pytest.approx({"Brute": hit, "Bo": 1 - hit})
    assert squares_in(shown.blast) == {(3, 0), (4, 0), (5, 0)}
    shaded = {square: each.chance for each in shown.shades for square in squares_in(each.path)}
    assert (shaded[3, 0], shaded[4, 0]) == (round(1 - 0.7**6, 2), round(hit, 2))
    assert {y for _, y in shaded} == {0}

    fight.combatants.filter(character__name="Brute").update(hidden=True)
    assert list(chances(aimed_map(player_client, fight, **picks)[1])) == ["Bo"]
