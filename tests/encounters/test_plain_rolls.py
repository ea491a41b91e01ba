"""Contests and teamwork take no turn, so they work in an encounter as they do outside one."""

import pytest

from campaign.campaigns.models import Campaign
from campaign.characters.creation import create_character
from campaign.encounters.models import Encounter, EncounterState
from tests import steps
from tests.conftest import HTMX
from tests.encounters.conftest import act_url, form_data, last_line, look


@pytest.fixture
def roll(campaign):
    def roll(client, actor, **more):
        data = form_data(actor, "roll", trait_1="wits", **more)
        return client.post(act_url(campaign, "new"), data, headers=HTMX)

    return roll


def test_a_contest_needs_no_turn_and_no_approval(
    campaign, other_player_client, fight, roll, bo, brute
):
    Campaign.objects.update(confirm_results=True)
    Encounter.objects.update(state=EncounterState.PAUSED)
    roll(other_player_client, bo, against=brute.pk)
    assert last_line(campaign).public_text.startswith("Bo rolls Wits against Brute")


def test_turns_pass_while_a_helper_is_asked_and_a_hidden_one_stays_hidden(
    campaign, gm_viewer, gm_client, player_client, other_player_client, fight, roll, ana, bo, brute
):
    fight.combatants.filter(character=brute).update(hidden=True)
    roll(gm_client, ana, helpers=[brute.pk, bo.pk], goal=50)
    steps.next_turn(gm_viewer, fight)
    assert look(fight).up.name == "Brute"
    asked = other_player_client.get(act_url(campaign, "prompts"), headers=HTMX).text
    answer = act_url(campaign, "answer", campaign.acts.get().pk)
    other_player_client.post(answer, {"step": 0, "helper": 1, "result": "help"})
    assert last_line(campaign).public_text.startswith("Ana, helped by Someone unseen and Bo, rolls")
    sheet = player_client.get(ana.get_absolute_url()).text
    assert f"helpers={bo.pk}" in sheet
    assert f"helpers={brute.pk}" not in sheet
    assert "Brute" not in asked + sheet


def test_someone_in_a_paused_encounter_helps_someone_outside_it_with_real_dice(
    campaign, gm_client, other_player_client, fight, roll, bo
):
    Encounter.objects.update(state=EncounterState.PAUSED)
    roll(gm_client, create_character(campaign, "Cy"), helpers=bo.pk)
    answer = act_url(campaign, "answer", campaign.acts.get(scene=None).pk)
    other_player_client.post(answer, {"step": 0, "helper": 0, "result": "help", "real_dice": "on"})
    other_player_client.post(answer, {"step": 1, "result": "1"})
    assert last_line(campaign).public_text.startswith("Cy, helped by Bo, rolls Wits")
