"""Correcting and repeating an action."""

import pytest

from campaign.actions.operations import change_wounds
from campaign.ui.errors import Refused
from tests.actions.conftest import last_entry, now


@pytest.mark.parametrize(("modifier", "new_dice", "lethal"), [(2, (8, 2), 4), (-2, (), 2)])
def test_a_forgotten_modifier_keeps_the_dice_already_rolled(
    campaign, gm_client, act, url, dice, mara, knife, thug, modifier, new_dice, lethal
):
    dice(10, 3, 3, 8, 9)
    act(gm_client, mara, "throw", knife, thug)
    first = last_entry(campaign)
    dice(*new_dice)
    gm_client.post(url("correct", campaign.acts.get().pk), {"modifier": modifier})
    assert now(thug).wounds == {"lethal": lethal}
    assert now(first).undone_by
    assert campaign.holdings.get(retired=False).character is None


def test_a_correction_that_the_rules_forbid_changes_nothing(
    campaign, gm_client, act, url, dice, mara, knife, thug
):
    dice(8, 2, 2, 2)
    act(gm_client, mara, "throw", knife, thug)
    reply = gm_client.post(url("correct", campaign.acts.get().pk), {"distance": 99})
    assert "Out of range" in reply.text
    assert now(thug).wounds == {"lethal": 1}


def test_again_repeats_an_attack_without_its_willpower_until_the_knives_run_out(
    campaign, gm_client, act, url, dice, mara, give, thug
):
    knives = give(mara, "Knife", quantity=2)
    dice(*[8, 2, 2, 2, 2, 2, 2], *[8, 2, 2, 2])
    act(gm_client, mara, "throw", knives, thug, willpower="on")
    again = url("repeat", campaign.acts.get().pk)
    gm_client.post(again)
    assert (now(thug).wounds, now(mara).willpower_spent) == ({"lethal": 2}, 1)
    assert "no longer has that" in gm_client.post(again).text


def test_an_extended_roll_adds_up(campaign, player_client, act, url, dice, mara):
    dice(8, 2, 8, 9)
    act(player_client, mara, "roll", pool=2, goal=3)
    assert last_entry(campaign).detail["notes"] == ["Extended roll: 1 of 3."]
    player_client.post(url("repeat", campaign.acts.get().pk))
    assert last_entry(campaign).detail["notes"] == ["Extended roll: 3 of 3, done."]


def test_a_typed_count_is_asked_for_again_when_a_correction_changes_its_pool(
    campaign, gm_client, act, answer, url, mara, knife, thug
):
    act(gm_client, mara, "throw", knife, thug, real_dice="on")
    answer(gm_client, result="2")
    gm_client.post(url("correct", campaign.acts.get().pk), {"modifier": 2})
    assert "Throw</b>: 6 dice" in gm_client.get(url("prompts")).text
    answer(gm_client, result="3")
    assert now(thug).wounds == {"lethal": 3}


def test_a_gm_who_heals_what_was_not_taken_is_told(gm_viewer, mara):
    with pytest.raises(Refused, match="Mara has no bashing damage to heal"):
        change_wounds(gm_viewer, None, mara, {"bashing": 1}, heal=True)


def test_a_correction_does_not_bring_back_a_weapon_that_has_gone_since(
    campaign, gm_client, act, url, dice, mara, knife, thug
):
    act(gm_client, mara, "melee", knife, thug)
    mara.holdings.update(retired=True)
    reply = gm_client.post(url("correct", campaign.acts.get().pk), {"modifier": 1})
    assert "Mara no longer has it" in reply.text
    assert not campaign.holdings.filter(retired=False).exists()


def test_a_corrected_improvised_throw_leaves_one_object(campaign, gm_client, url, dice, mara, thug):
    sent = {"actor": mara.pk, "move": "new:throw", "targets": thug.pk, "item_name": "Mug"}
    gm_client.post(url("new"), sent)
    for modifier in (1, 2):
        gm_client.post(url("correct", campaign.acts.get().pk), {"modifier": modifier})
    assert campaign.acts.get().inputs["situation"]["modifier"] == 2
    left = campaign.holdings.filter(retired=False).values_list("name", "quantity", "character")
    assert list(left) == [("Mug", 1, None)]
