"""A character in an encounter acts there from every page, and is offered only what they can do."""

import pytest
from django.urls import reverse

from campaign.actions.models import Act
from campaign.characters.models import Character
from campaign.encounters import overrides, roster
from campaign.equipment.catalogue import available
from campaign.journal.operations import undo
from campaign.ui.errors import Refused
from tests import steps
from tests.conftest import HTMX
from tests.encounters.conftest import (
    act_url,
    answer,
    arm,
    attack,
    form_data,
    fresh,
    last_line,
    look,
    order,
    up,
    url,
    values_of,
    who,
)


def set_hidden(viewer, encounter, name, hidden):
    row = who(encounter, name)
    overrides.override(viewer, encounter.pk, row.pk, {"hidden": hidden}, values_of(row))


@pytest.mark.parametrize("paused", [False, True])
def test_a_hidden_combatant_is_not_named_whatever_page_it_is_rolled_from(
    campaign, gm_viewer, gm_client, player_client, fight, brute, ana, paused
):
    set_hidden(gm_viewer, fight, "Brute", True)
    since = last_line(campaign).pk
    if paused:
        gm_client.post(url("pause", fight))
    punch = form_data(brute, "unarmed", None, ana, distance=1, response="defend")
    for sent in (form_data(brute, "roll", pool=3), punch):
        assert gm_client.post(act_url(campaign, "new"), sent).status_code == 302
    gm_client.post(
        act_url(campaign, "harm"), {"target": brute.pk, "direction": "harm", "lethal": 1}
    )
    seen = campaign.entries.filter(pk__gt=since, hidden=False).values_list("public_text", flat=True)
    assert [text for text in seen if "Brute" in text] == []
    assert {act.scene for act in Act.objects.all()} == {fight}


def test_players_cannot_attack_from_the_act_tab_during_a_pause(
    campaign, gm_client, player_client, fight, ana, bo
):
    gm_client.post(url("pause", fight))
    punch = form_data(ana, "unarmed", None, bo, distance=1)
    assert "This encounter is paused" in player_client.post(act_url(campaign, "new"), punch).text
    roll = form_data(ana, "roll", pool=2)
    assert player_client.post(act_url(campaign, "new"), roll).status_code == 302


@pytest.mark.parametrize("stage", ["prepared", "paused", "ended"])
def test_a_thugs_sheet_opens_the_form_as_that_thug(
    campaign, gm_viewer, gm_client, encounter, stage
):
    (thug,) = roster.add_thugs(gm_viewer, encounter, "Lookout", {})
    if stage != "prepared":
        steps.begin(gm_viewer, encounter)
        gm_client.post(url("pause" if stage == "paused" else "end", encounter))
    page = gm_client.get(act_url(campaign, "new"), {"actor": thug.character_id, "action": "roll"})
    assert page.context["selection"].actor.name == "Lookout"
    gm_client.post(act_url(campaign, "new"), form_data(thug.character, "roll", pool=2))
    assert last_line(campaign).text.startswith("Lookout rolls")


def test_what_a_hidden_thrower_threw_is_unseen_until_they_appear(
    campaign, gm_viewer, player_client, fight, ana
):
    hatchet = available(campaign).get(name="Hatchet")
    (thug,) = roster.add_thugs(gm_viewer, fight, "Lookout", {}, hidden=True, items=[hatchet])
    holding = thug.character.holdings.get()
    attack(gm_viewer, fight, thug.character, ana, holding, distance=2, response="defend")
    assert "Hatchet" not in player_client.get(url("table", fight)).text
    taken = {"combatant": who(fight, "Ana").pk, "holding": holding.pk}
    assert player_client.post(url("pick_up", fight), taken).status_code == 409
    set_hidden(gm_viewer, fight, "Lookout", False)
    assert "Hatchet" in player_client.get(url("table", fight)).text


def seen_thugs(encounter):
    return sorted(c.name for c in look(encounter).present if "Thug" in c.name and not c.hidden)


def test_a_thugs_number_does_not_count_the_hidden(gm_viewer, fight):
    roster.add_thugs(gm_viewer, fight, "Thug", {}, count=3, hidden=True)
    roster.add_thugs(gm_viewer, fight, "Thug", {}, count=2)
    assert seen_thugs(fight) == ["Thug 1", "Thug 2"]
    set_hidden(gm_viewer, fight, "Thug 5", False)
    assert seen_thugs(fight) == ["Thug 1", "Thug 2", "Thug 3"]
    assert len(set(order(fight))) == 8


def test_thugs_hidden_before_the_fight_are_not_counted_either(gm_viewer, encounter):
    roster.add_thugs(gm_viewer, encounter, "Thug", {}, count=2)
    set_hidden(gm_viewer, encounter, "Thug 1", True)
    steps.begin(gm_viewer, encounter)
    assert seen_thugs(encounter) == ["Thug 1"]


@pytest.mark.parametrize("system_key", ["storyteller"])
def test_a_parry_is_offered_only_with_what_is_carried(
    campaign, gm_viewer, other_player_client, fight, brute, bo
):
    arm(bo, "Club")
    attack(gm_viewer, fight, brute, bo, None, "unarmed", distance=1, response="ask")
    (card,) = other_player_client.get(act_url(campaign, "prompts")).context["cards"]
    labels = [pick.label for pick in card.waiting.prompt.picks if "Willpower" not in pick.label]
    assert labels == ["No defence", "Dodge", "Block bare-handed", "Parry with the club"]


def test_the_roll_to_stay_conscious_cannot_be_skipped(player_viewer, fight, ana, brute, dice):
    Character.objects.filter(pk=ana.pk).update(wounds={"bashing": 7})
    with pytest.raises(Refused, match="must first roll: Stay conscious"):
        attack(player_viewer, fight, ana, brute, action="unarmed", distance=1)
    dice(2, 3)
    steps.next_turn(player_viewer, fight)
    assert (fresh(ana).conditions, up(fight)) == (["unconscious"], "Brute")


def test_the_dead_do_not_move_unless_a_gm_moves_them(
    gm_viewer, player_viewer, player_client, fight
):
    Character.objects.filter(name="Ana").update(wounds={"aggravated": 7})
    assert "data-movable" not in player_client.get(url("map", fight)).text
    with pytest.raises(Refused, match="no state"):
        steps.move(player_viewer, fight, who(fight, "Ana").pk, 0, 0)
    steps.move(gm_viewer, fight, who(fight, "Ana").pk, 0, 0)
    assert who(fight, "Ana").x == 0


def test_the_dying_bleed_a_wound_worse_each_minute(gm_viewer, fight, brute):
    Character.objects.filter(pk=brute.pk).update(wounds={"lethal": 7})
    fight.combatants.filter(character=brute).update(marks={"bleeding": 18})
    for wounds in ({"lethal": 7}, {"lethal": 6, "aggravated": 1}):
        steps.next_turn(gm_viewer, fight)
        steps.next_turn(gm_viewer, fight)
        assert fresh(brute).wounds == wounds


def test_after_the_last_ball_is_passed_the_form_does_not_aim_at_the_receiver(
    campaign, gm_client, fight, ana, bo
):
    sent = form_data(ana, "pass", arm(ana, "Baseball"), bo, response="catch")
    page = gm_client.post(act_url(campaign, "panel", fight.pk), sent, headers=HTMX)
    assert page.context["selection"].target.name == "Brute"
    assert "Ana has no more of that" in page.text
    again = gm_client.get(act_url(campaign, "panel", fight.pk), {"actor": ana.pk})
    assert again.context["selection"].target.name == "Brute"


@pytest.mark.parametrize("system_key", ["storyteller"])
def test_looking_at_several_actions_leaves_no_penalty(campaign, gm_client, fight, ana, brute):
    declaring = gm_client.get(act_url(campaign, "new"), form_data(ana, "declare")).context["form"]
    sent = form_data(ana, "unarmed", None, brute, actions=2, drawn=str(declaring.drawn))
    punch = gm_client.get(act_url(campaign, "preview"), sent).context["form"]
    assert punch.request.command.options["actions"] is None


def test_a_gun_with_no_reloads_left_stays_empty(gm_viewer, gm_client, campaign, fight, ana):
    gun, row = arm(ana, "Crossbow"), who(fight, "Ana")
    wanted = {f"rounds_{gun.pk}": 0, f"reloads_{gun.pk}": 1}
    overrides.override(gm_viewer, fight.pk, row.pk, wanted, values_of(row))
    reload = form_data(ana, "reload", gun)
    gm_client.post(act_url(campaign, "new"), reload)
    assert (fresh(gun).rounds, gun.reloads) == (None, 0)
    overrides.override(gm_viewer, fight.pk, row.pk, {f"rounds_{gun.pk}": 0}, values_of(row))
    assert "Nothing is left to load" in gm_client.post(act_url(campaign, "new"), reload).text


def test_the_gm_sees_what_everyone_rolled(campaign, gm_client, player_client, fight, ana, brute):
    sent = form_data(brute, "roll", trait_1="wits")
    asked = gm_client.post(act_url(campaign, "ask_everyone"), sent, headers=HTMX)
    hers = ana.acts.get()
    assert hers.scene == fight
    assert asked.text.count("data-live") == 2
    player_client.post(act_url(campaign, "answer", hers.pk), {"step": 0, "result": "2"})
    show = reverse("actions:show", args=[campaign.pk, hers.pk])
    assert show in asked.text
    assert "2 successes" in gm_client.get(show).text


def test_an_extended_roll_goes_on_after_its_encounter_has_ended(
    campaign, gm_viewer, player_client, fight, ana, dice
):
    dice(8, 2, 8, 9)
    player_client.post(act_url(campaign, "new"), form_data(ana, "roll", pool=2, goal=3))
    steps.end(gm_viewer, fight)
    player_client.post(act_url(campaign, "repeat", campaign.acts.get().pk))
    assert last_line(campaign).detail["notes"][0] == "Extended roll: 3 of 3, done."


def test_a_thug_does_not_take_the_name_of_one_whose_joining_was_undone(campaign, gm_viewer, fight):
    roster.add_thugs(gm_viewer, fight, "Thug", {}, count=2, hidden=True)
    undo(gm_viewer, last_line(campaign))
    roster.add_thugs(gm_viewer, fight, "Thug", {}, count=2)
    names = sorted(each.name for each in look(fight).present)
    assert names == ["Ana", "Bo", "Brute", "Thug 1", "Thug 2"]


def test_with_only_the_receiver_left_to_aim_at_the_form_turns_to_a_plain_roll(
    campaign, player_viewer, player_client, other_player_client, ana, bo
):
    knife = arm(ana, "Knife")
    answer(other_player_client, attack(player_viewer, None, ana, bo, knife, "pass"), result="catch")
    for sent in (form_data(ana, "pass", knife, bo), {"actor": ana.pk}):
        page = player_client.get(act_url(campaign, "preview"), sent)
        assert page.context["selection"].action.is_plain_roll
