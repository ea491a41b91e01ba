"""Explosives and holds at the table: through the form, in the rows, undone and exported."""

import re

import pytest
from django.urls import reverse

from campaign.journal.operations import last_undoable, undo
from campaign.odds.lab.casting import from_encounter
from rules.fight.available import available
from rules.fight.state import Fuse
from tests import steps
from tests.conftest import HTMX
from tests.encounters.conftest import arm, look, place, url, who
from tests.transfer.test_campaigns import move

SURE = {"modifier": 40}


@pytest.fixture
def near(fight):
    place(fight, Ana=(0, 0), Brute=(1, 0), Bo=(6, 0))
    return fight


def act(client, fight, actor, move, **fields):
    address = reverse("actions:panel", args=[fight.campaign_id, fight.pk])
    response = client.post(address, {"actor": actor.pk, "move": move, **fields}, headers=HTMX)
    assert response.status_code == 200, response.text
    return response.text


def undo_last(viewer, count=1):
    for entry in list(viewer.campaign.entries.order_by("-id")[:count]):
        undo(viewer, entry)


def test_a_grenade_ticks_is_thrown_back_bursts_and_is_undone(near, gm_client, gm_viewer, ana, bo):
    grenades, _ = arm(ana, "Fragmentation grenade", 2), arm(bo, "Fragmentation grenade")
    before = look(near)
    act(gm_client, near, ana, f"{grenades.pk}:throw_at", targets="", column=7, row=1, **SURE)
    page = gm_client.get(url("table", near)).text
    assert "Bursts on Ana&#x27;s next turn" in page
    assert '<path class="danger"' in page
    steps.next_turn(gm_viewer, near)
    steps.next_turn(gm_viewer, near)
    steps.pick_up(gm_viewer, near, who(near, "Bo").pk, look(near).lying[0].stack.id)
    lit, unlit = sorted(look(near).combatants[bo.pk].carried, key=lambda each: not each.fuse)
    act(gm_client, near, bo, f"{lit.id}:throw_at", targets=ana.pk, distance=6, **SURE)
    ticking = look(near)
    steps.next_turn(gm_viewer, near)
    state = look(near)
    assert [any(each.figure.wounds) for each in state.combatants.values()] == [True, False, True]
    assert (state.lying, state.combatants[bo.pk].carried) == ((), (unlit,))
    log = gm_client.get(reverse("journal:recent", args=[near.campaign_id]), headers=HTMX).text
    assert re.search(r"Ana is up. The fragmentation grenade explodes.*?aftermath", log, re.S)
    undo_last(gm_viewer)
    assert look(near) == ticking
    for _ in range(5):
        undo(gm_viewer, last_undoable(gm_viewer, near.pk))
    assert look(near) == before


def test_an_explosives_first_use_is_to_throw_it(near, ana):
    arm(ana, "Molotov cocktail")
    state = look(near)
    assert available(state, state.combatants[ana.pk]).uses[0].action.key == "throw_at"


def test_a_square_off_the_map_is_refused_at_its_field(near, gm_client, ana):
    knife = arm(ana, "Knife")
    query = {
        "scene": near.pk,
        "move": f"{knife.pk}:throw_at",
        "targets": "",
        "column": 2,
        "row": 99,
    }
    page = gm_client.get(reverse("actions:preview", args=[near.campaign_id]), query, headers=HTMX)
    assert "Row: " in page.text
    assert "off the map" in page.text


def test_with_no_map_the_gm_has_the_blast_reach_someone_else(near, gm_client, ana, bo, brute):
    type(near).objects.update(has_map=False)
    molotov = arm(ana, "Molotov cocktail")
    act(gm_client, near, ana, f"{molotov.pk}:throw_at", targets=brute.pk, distance=5, **SURE)
    log = gm_client.get(reverse("journal:recent", args=[near.campaign_id]), headers=HTMX).text
    link = re.search(r'href="([^"]*/blast/[^"]*)"', log)[1]
    dialog = gm_client.get(link := link.replace("&amp;", "&"))
    typed = {name: each.initial for name, each in dialog.context["form"].fields.items()}
    gm_client.post(link, {k: v for k, v in typed.items() if v} | {"target": bo.pk})
    people = look(near).combatants
    assert all("burning" in people[each.pk].figure.conditions for each in (bo, brute))
    assert not people[ana.pk].carried


def test_a_hold_is_stored_shown_and_undone(near, gm_client, gm_viewer, ana, brute):
    before = look(near)
    form = act(gm_client, near, ana, ":grab", targets=brute.pk, distance=1, **SURE)
    assert 'value=":grapple" checked' in form
    assert "Held by Ana" in gm_client.get(url("table", near)).text
    steps.next_turn(gm_viewer, near)
    act(gm_client, near, brute, ":grapple", hold_move="pin", **SURE)
    assert look(near).combatants[ana.pk].pinned
    undo_last(gm_viewer, 3)
    assert look(near) == before


def test_a_fuse_and_a_hold_move_with_the_campaign(near, gm_client, gm_viewer, ana, bo, brute):
    grenade = arm(bo, "Fragmentation grenade")
    act(gm_client, near, ana, ":grab", targets=brute.pk, distance=1, **SURE)
    act(gm_client, near, bo, f"{grenade.pk}:throw_at", targets=brute.pk, distance=5, **SURE)
    state = look(move(gm_viewer).campaign.encounters.get())
    new_ana, new_bo, new_brute = state.combatants.values()
    assert new_ana.holds == new_brute.id != brute.pk
    assert [each.stack.fuse for each in state.lying] == [Fuse(new_bo.id, 1)]


def test_a_simulation_as_it_stands_keeps_a_fuse_and_a_hold(near, gm_client, ana, bo, brute):
    grenade = arm(bo, "Fragmentation grenade")
    act(gm_client, near, ana, ":grab", targets=brute.pk, distance=2, **SURE)
    act(gm_client, near, bo, f"{grenade.pk}:throw_at", targets=brute.pk, distance=10, **SURE)
    near.refresh_from_db()
    state, _ = from_encounter(near, fresh=False).fight.start()
    ids = {each.name: each.id for each in state.present}
    assert state.combatants[ids["Ana"]].holds == ids["Brute"]
    assert [(e.place, e.stack.fuse[:2]) for e in state.lying] == [(1, (ids["Bo"], 1))]
    fresh = from_encounter(near, fresh=True).fight
    assert fresh.holds == fresh.fuses == ()
