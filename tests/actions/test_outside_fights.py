"""Contests, teamwork and extended actions, from the action form and the sheet."""

import json
import re
from html import unescape

import pytest

from campaign.actions.models import Act, ExtendedAction
from campaign.actions.old_rolls import gather_old_rolls
from campaign.characters.creation import create_character
from campaign.characters.operations.editor import editing
from campaign.characters.operations.lifecycle import switch
from campaign.journal.operations import reveal, undo
from campaign.transfer.campaign_export import export_campaign
from campaign.transfer.campaign_import import import_campaign
from tests.actions.conftest import last_entry
from tests.conftest import HTMX

CLIMB = {"trait_1": "strength", "trait_2": "athletics"}


@pytest.fixture
def roll_on(campaign, url):
    def roll_on(client):
        last = campaign.acts.latest("id")
        return client.post(url("repeat", last.pk), {"go_on": "yes"}, headers=HTMX)

    return roll_on


def standing():
    return [each.progress()[4:6] for each in ExtendedAction.objects.order_by("id")]


def pools(entry):
    return [(each["by"], each["label"]) for each in entry.detail["steps"]]


def test_an_opponent_rolls_the_usual_pool_unless_another_is_named(
    campaign, gm_client, act, mara, thug
):
    sneak = {"trait_1": "dexterity", "trait_2": "stealth", "against": thug.pk}
    for more, resisted in (
        ({}, "Wits + Composure"),
        ({"opposing_1": "resolve"}, "Resolve"),
        ({"opposing_1": "resolve", "resisted_by": "dexterity stealth"}, "Dexterity + Stealth"),
    ):
        act(gm_client, mara, "roll", **sneak, **more)
        assert pools(last_entry(campaign)) == [("Mara", "Dexterity + Stealth"), ("Thug", resisted)]
    assert [each["by"] for each in last_entry(campaign).public_detail["steps"]] == ["Mara"]
    refused = act(gm_client, mara, "roll", pool=3, against=thug.pk)
    assert refused.status_code == 422
    assert "Pick what Thug resists with." in refused.text


def test_a_player_cannot_name_a_secret_npc(campaign, player_client, act, preview, mara, teo, thug):
    assert "Thug" not in preview(player_client, mara, "roll", against=thug.pk, helpers=thug.pk)
    for name in ("against", "helpers"):
        assert act(player_client, mara, "roll", **CLIMB, **{name: thug.pk}).status_code == 422
    assert not campaign.acts.exists()


@pytest.mark.parametrize(("system_key", "action"), [("foregone", "roll"), ("nwod", "unarmed")])
def test_neither_an_attack_nor_a_game_without_them_offers_them(
    gm_client, preview, campaign, action
):
    ana, _ = (create_character(campaign, name) for name in ("Ana", "Bo"))
    assert not re.search('name="(against|helpers|goal)"', preview(gm_client, ana, action))


def test_a_helper_is_asked_on_their_own_page_and_a_correction_keeps_their_dice(
    campaign, gm_client, player_client, other_player_client, act, url, answer, dice, mara, teo
):
    act(player_client, mara, "roll", **CLIMB, helpers=teo.pk)
    asked = other_player_client.get(url("prompts"), headers=HTMX).text
    assert "Mara asks Teo for help: Strength + Athletics" in asked
    assert answer(player_client, helper=0, result="help").status_code == 409
    dice(8, 9, 1, *[2] * 6, 8)
    answer(other_player_client, helper=0, result="help")
    told = "Mara, helped by Teo, rolls Strength + Athletics and succeeds: {}."
    assert last_entry(campaign).text == told.format("1 success")
    dice(9)
    gm_client.post(url("correct", campaign.acts.get().pk), {"pool": 1, "again": 10}, headers=HTMX)
    assert last_entry(campaign).text == told.format("2 successes")


def test_archiving_a_helper_cancels_the_roll_until_that_is_undone(
    campaign, gm_viewer, player_client, other_player_client, act, answer, mara, teo
):
    act(player_client, mara, "roll", **CLIMB, helpers=teo.pk, goal=90)
    with editing(gm_viewer, teo.pk) as editor:
        switch(editor, "archived", on=True)
    assert last_entry(campaign).text.endswith("Teo is no longer here.")
    undo(gm_viewer, campaign.acts.get().cause)
    answer(other_player_client, helper=0, result="help")
    assert last_entry(campaign).text.startswith("Mara, helped by Teo, rolls")
    assert [rolls for _, rolls in standing()] == [1]


def test_an_extended_action_stops_at_its_limit_and_an_undo_gives_a_roll_back(
    campaign, gm_viewer, player_client, act, roll_on, dice, mara
):
    dice(8, 2, 8, 9, 8, 2)
    act(
        player_client,
        mara,
        "roll",
        pool=2,
        goal=9,
        limit="",
        interval="an hour",
        extended_name="Dig",
    )
    first = last_entry(campaign)
    assert first.detail["notes"] == ["Dig: 1 of 9.", "Roll 1 of 2. Each takes an hour."]
    roll_on(player_client)
    assert last_entry(campaign).detail["notes"][0] == "Dig: 3 of 9, out of rolls."
    assert roll_on(player_client).status_code == 409
    undo(gm_viewer, first)
    assert standing() == [(2, 1)]
    roll_on(player_client)
    assert standing() == [(3, 2)]


@pytest.mark.parametrize("system_key", ["v20"])
def test_undoing_an_earlier_botch_brings_back_what_it_lost(
    campaign, gm_viewer, player_client, act, roll_on, dice, mara
):
    dice(8, 8, 1, 2, 7, 2)
    act(player_client, mara, "roll", pool=2, goal=9)
    roll_on(player_client)
    botch = last_entry(campaign)
    roll_on(player_client)
    assert standing() == [(1, 3)]
    undo(gm_viewer, botch)
    assert standing() == [(3, 2)]


def test_two_extended_actions_wait_on_the_sheet_until_one_is_given_up(
    campaign, gm_viewer, player_client, act, url, dice, mara, teo
):
    dice(8, 2, 2, 2, 8, 8, 8, 2, 2)
    for name in ("Dig", "Pry"):
        act(player_client, mara, "roll", pool=2, goal=2, limit="", extended_name=name)
    sheet = player_client.get(mara.get_absolute_url()).text
    # One success in two dice is 1 - 0.7², and a second is missed with one 8, 9 or lone 10.
    assert "51%" in sheet
    assert f"{1 - 0.49 - 2 * 0.7 * (0.2 + 0.07):.0%}" in sheet
    player_client.post(url("give_up", campaign.acts.earliest("id").pk))
    gave_up = last_entry(campaign)
    assert gave_up.public_text == "Mara gives up “Dig”, at 1 of 2."

    sheet = player_client.get(mara.get_absolute_url()).text
    (change,) = re.findall(r'href="([^"]+extended=[^"]+)"', sheet)
    form = player_client.get(unescape(change)).text
    assert "The next roll of: <b>Pry</b>" in form
    assert 'name="against"' not in form
    going_on = re.search(r'name="extended" value="(\d+)"', form)
    act(player_client, mara, "roll", pool=2, willpower="on", extended=going_on[1])
    assert last_entry(campaign).detail["notes"][0] == "Pry: 3 of 2, done."
    assert act(player_client, mara, "roll", pool=2, extended=going_on[1]).status_code == 422
    undo(gm_viewer, gave_up)
    assert "Dig" in player_client.get(mara.get_absolute_url()).text


def test_a_roll_that_waits_holds_the_next_and_counts_from_how_things_then_stand(
    campaign, gm_viewer, player_client, act, answer, roll_on, mara
):
    act(player_client, mara, "roll", **CLIMB, goal=9, limit="", real_dice="on")
    answer(player_client, result="3")
    first = last_entry(campaign)
    roll_on(player_client)
    assert "still waiting" in roll_on(player_client).text
    undo(gm_viewer, first)
    answer(player_client, result="2")
    assert last_entry(campaign).detail["notes"] == ["Extended roll: 2 of 9.", "Roll 1 of 5."]


def test_a_player_goes_on_with_what_the_gm_began_unless_it_is_hidden(
    gm_client, player_client, act, roll_on, dice, mara
):
    act(gm_client, mara, "roll", **CLIMB, goal=90, extended_name="Climb")
    assert roll_on(player_client).status_code == 200
    act(gm_client, mara, "roll", **CLIMB, goal=90, extended_name="Curse", hidden="on")
    assert roll_on(player_client).status_code == 404
    sheet = player_client.get(mara.get_absolute_url()).text
    assert "Climb" in sheet
    assert "Curse" not in sheet


def test_a_player_goes_on_in_the_open_once_it_is_revealed(
    campaign, gm_viewer, gm_client, player_client, act, roll_on, mara
):
    act(gm_client, mara, "roll", **CLIMB, goal=90, hidden="on")
    reveal(gm_viewer, last_entry(campaign))
    assert "Finishes within" in player_client.get(mara.get_absolute_url()).text
    assert roll_on(player_client).status_code == 200
    assert not last_entry(campaign).hidden


def test_a_roll_whose_dice_no_longer_fit_the_rules_spoils_neither_the_sheet_nor_the_next(
    player_client, act, roll_on, dice, mara
):
    dice(8, 2, 9, 2)
    act(player_client, mara, "roll", pool=2, goal=9)
    Act.objects.update(replies=[[["8"], ""]])
    assert "1 of 9" in player_client.get(mara.get_absolute_url()).text
    roll_on(player_client)
    assert standing() == [(2, 2)]


def test_version_1s_form_which_names_no_limit_has_none(player_client, act, roll_on, dice, mara):
    dice(8, 2, 9, 2, 8, 2)
    act(player_client, mara, "roll", pool=2, goal=9)
    roll_on(player_client)
    roll_on(player_client)
    assert standing() == [(3, 3)]


def test_progress_and_a_waiting_helper_travel_in_a_campaigns_file(
    campaign, gm, gm_client, act, answer, roll_on, dice, mara, teo
):
    dice(2, 2, 2, 8, 8, 2, 2, 2)
    act(gm_client, mara, "roll", **CLIMB, goal=9, limit="", interval="a day", helpers=teo.pk)
    answer(gm_client, helper=0, result="help")
    roll_on(gm_client)
    copy = import_campaign(gm, json.loads(json.dumps(export_campaign(campaign)))).campaign
    run = copy.acts.open().get().run(copy.system)
    assert run.extended[:6] == (9, 5, "a day", "", 2, 1)
    assert run.helpers == (copy.characters.get(name="Teo").pk,)


def test_the_rolls_of_version_1_become_actions_that_can_go_on(gm_client, act, roll_on, dice, mara):
    dice(8, 2, 8, 9, 9, 2)
    act(gm_client, mara, "roll", pool=2, goal=9)
    roll_on(gm_client)
    act(gm_client, mara, "roll", pool=2, goal=9)
    Act.objects.update(extended=None, score=None)
    ExtendedAction.objects.all().delete()
    gather_old_rolls(Act.objects.all())
    assert standing() == [(3, 2), (1, 1)]
