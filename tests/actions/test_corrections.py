"""The odds are those of the roll, and a correction does what it says."""

import re

import pytest
from django.urls import reverse

from campaign.journal.operations import undo
from tests.actions.conftest import last_entry, now


def as_opened(client, address):
    """What the Correct dialog would send if nothing were touched."""
    form = client.get(address).context["form"]
    values = {field.name: field.value() for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def test_the_odds_count_a_standing_answer_with_willpower(
    campaign, player_client, preview, act, dice, mara, knife, teo
):
    teo.standing_answer = "defend_willpower"
    teo.save()
    # Six dice, less Defense 2 and 2 more for the Willpower: 1 - 0.7².
    assert "<b>51%</b>" in preview(player_client, mara, "throw", knife, teo)
    dice(2, 2)
    act(player_client, mara, "throw", knife, teo)
    assert last_entry(campaign).detail["steps"][-1]["asked"] == "2 dice"


@pytest.mark.parametrize(
    ("given", "corrected", "dice_then"),
    [
        ("defend", {"response": "dodge"}, "2 dice"),
        ("dodge", {"response": "defend"}, "4 dice"),
        ("defend", {"target_willpower": "on"}, "2 dice"),
    ],
)
def test_the_defenders_answer_can_be_corrected(
    campaign, gm_client, act, answer, url, dice, mara, knife, teo, given, corrected, dice_then
):
    act(gm_client, mara, "throw", knife, teo)
    dice(2, 2, 2, 2) if given == "defend" else dice(2, 2)
    answer(gm_client, result=given)
    address = url("correct", campaign.acts.get().pk)
    opened = as_opened(gm_client, address)
    assert opened["response"] == given
    dice(*[2, 2] * (given == "dodge"))
    gm_client.post(address, opened | corrected)
    assert last_entry(campaign).detail["steps"][-1]["asked"] == dice_then


def test_a_correction_that_changes_nothing_says_so(
    campaign, gm_client, act, url, mara, knife, thug
):
    act(gm_client, mara, "throw", knife, thug)
    address, line = url("correct", campaign.acts.get().pk), last_entry(campaign)
    assert "Nothing was changed" in gm_client.post(address, as_opened(gm_client, address)).text
    assert (last_entry(campaign), now(line).undone_by) == (line, None)


@pytest.mark.parametrize("system_key", ["chronicles"])
def test_a_corrected_distance_replaces_a_named_band(
    campaign, gm_client, act, url, mara, give, thug
):
    act(gm_client, mara, "shoot", give(mara, "Light pistol"), thug, band="long")
    assert last_entry(campaign).detail["steps"][0]["asked"] == "2 dice"
    address = url("correct", campaign.acts.get().pk)
    gm_client.post(address, as_opened(gm_client, address) | {"distance": 20})
    assert last_entry(campaign).detail["steps"][0]["asked"] == "4 dice"


def test_dice_added_to_a_typed_pool_are_typed_too(
    campaign, gm_client, act, answer, url, dice, mara, knife, thug
):
    act(gm_client, mara, "throw", knife, thug, real_dice="on")
    answer(gm_client, faces="8 2 2 2")
    gm_client.post(url("correct", campaign.acts.get().pk), {"modifier": 2})
    assert "Kept: 8 2 2 2" in gm_client.get(url("prompts")).text
    answer(gm_client, faces="9 3")
    pieces = last_entry(campaign).detail["steps"][0]["pieces"]
    assert [piece["face"] for piece in pieces] == ["8", "2", "2", "2", "9", "3"]
    assert now(thug).wounds == {"lethal": 2}


def test_a_players_roll_can_be_corrected_from_the_log_or_the_act_tab(
    campaign, gm_client, player_client, act, url, mara
):
    act(player_client, mara, "roll", pool=2)
    assert url("correct", campaign.acts.get().pk) in gm_client.get(url("new")).text
    log, link = (
        reverse("journal:log", args=[campaign.pk]),
        url("correct_line", last_entry(campaign).pk),
    )
    assert link not in player_client.get(log).text
    assert link in gm_client.get(log).text
    gm_client.post(link, {"pool": 3})
    assert last_entry(campaign).detail["steps"][0]["asked"] == "3 dice"


def test_an_extended_roll_leaves_out_what_was_undone_and_outlasts_a_reload(
    campaign, gm_viewer, player_client, act, url, dice, mara
):
    def roll_on():
        page = player_client.get(url("new"), headers={"HX-Request": "true"}).text
        player_client.post(re.search(r'action="([^"]+/repeat/)"', page)[1])
        return last_entry(campaign)

    dice(8, 2, 8, 8, 9, 2)
    act(player_client, mara, "roll", pool=2, goal=9)
    second = roll_on()
    assert second.detail["notes"] == ["Extended roll: 3 of 9."]
    undo(gm_viewer, second)
    assert roll_on().detail["notes"] == ["Extended roll: 2 of 9."]
