"""The card game's dynamite at the table, and what its form says of cards and refusals."""

import re

import pytest
from django.urls import reverse

from campaign.characters.creation import create_character
from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival, create_encounter
from campaign.odds.lab.casting import from_encounter
from rules.simulation.report import report
from rules.simulation.tally import simulate
from tests import steps
from tests.conftest import HTMX
from tests.encounters.conftest import arm, look, place, url
from tests.encounters.test_blasts_and_holds import SURE, act, undo_last
from tests.transfer.test_campaigns import move

pytestmark = pytest.mark.parametrize("system_key", ["foregone"])


@pytest.fixture
def ana(campaign):
    return create_character(campaign, "Ana", {"throwing": "expert"})


@pytest.fixture
def brute(campaign):
    return create_character(campaign, "Brute", is_npc=True)


@pytest.fixture
def fight(gm_viewer, ana, brute):
    encounter = create_encounter(gm_viewer, "Dry Fork", [Arrival(ana), Arrival(brute, Side.FOES)])
    steps.begin(gm_viewer, encounter)
    place(encounter, Ana=(0, 0), Brute=(8, 0))
    return encounter


def blood_lost(encounter):
    return [each.figure.wounds[0] for each in look(encounter).combatants.values()]


def finish_the_round(viewer, encounter):
    while look(encounter).phase < 3:
        steps.turn_up(viewer, encounter)
    steps.next_turn(viewer, encounter)


def test_a_burning_stick_is_exported_bursts_and_is_undone(fight, gm_client, gm_viewer, ana):
    stick = arm(ana, "Dynamite")
    act(gm_client, fight, ana, f"{stick.pk}:throw_at", targets="", column=9, row=1, **SURE)
    for _ in range(3):
        steps.turn_up(gm_viewer, fight)
    assert "Bursts as the next round begins" in gm_client.get(url("table", fight)).text
    ticking, copy = look(fight), move(gm_viewer)
    for viewer, encounter in ((gm_viewer, fight), (copy, copy.campaign.encounters.get())):
        steps.next_turn(viewer, encounter)
        assert (blood_lost(encounter), look(encounter).lying) == ([0, 24], ())
    undo_last(gm_viewer)
    assert look(fight) == ticking


def test_with_no_map_the_gm_has_it_reach_someone_else(fight, gm_client, gm_viewer, ana, brute):
    type(fight).objects.update(has_map=False)
    stick = arm(ana, "Dynamite")
    act(gm_client, fight, ana, f"{stick.pk}:throw_at", targets=brute.pk, distance=8, **SURE)
    finish_the_round(gm_viewer, fight)
    log = gm_client.get(reverse("journal:recent", args=[fight.campaign_id]), headers=HTMX).text
    link = re.search(r'href="([^"]*/blast/[^"]*)"', log)[1].replace("&amp;", "&")
    typed = {k: each.initial for k, each in gm_client.get(link).context["form"].fields.items()}
    gm_client.post(link, {k: v for k, v in typed.items() if v} | {"target": ana.pk, "distance": 2})
    assert blood_lost(fight) == [12, 24]


def test_a_simulated_fighter_wins_with_it(fight, ana):
    """Two sticks on target are more than Brute's 45 Blood, and he has only his fists."""
    arm(ana, "Dynamite", 6)
    place(fight, Ana=(0, 0), Brute=(14, 0))
    fight.refresh_from_db()
    simulated = from_encounter(fight, fresh=True).fight
    assert report(simulated, simulate(simulated, 10, seed=1)).sides[0].wins.value > 0.8


def test_the_form_speaks_of_cards_and_gives_the_reason_with_overrule(fight, gm_client, ana):
    query = {"scene": fight.pk, "actor": ana.pk, "move": f"{arm(ana, 'Dynamite').pk}:throw_at"}
    address = reverse("actions:preview", args=[fight.campaign_id])
    page = gm_client.get(address, query | {"targets": ""}, headers=HTMX).text
    assert ("Type in real cards" in page, "real dice" in page.lower()) == (True, False)
    assert re.search(r"composer-go.*Name the square.*Overrule and go ahead", page, re.S)
