"""A fight in each system: the GM on a laptop and a player on a phone, each in their own browser."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.characters.creation import create_character
from campaign.characters.models import Character
from campaign.encounters import roster
from campaign.encounters.models import Encounter, Side
from campaign.encounters.roster import Arrival
from tests import steps
from tests.browser.conftest import assert_accessible, wait_for_posts, wait_past_double_tap
from tests.encounters.conftest import arm, who
from tests.encounters.test_turns import tap_next

THROWERS = {
    "nwod": {"dexterity": 4, "athletics": 2},
    "chronicles": {"dexterity": 4, "athletics": 2},
    "storyteller": {"dexterity": 4, "throwing": 2, "strength": 3},
    "foregone": {"throwing": "high"},
}


@pytest.fixture
def ana(transactional_db, campaign, player):
    character = create_character(campaign, "Ana", THROWERS[campaign.system_key], player=player)
    arm(character, "Knife")
    return character


@pytest.fixture
def brute(ana, campaign):
    character = create_character(campaign, "Brute", is_npc=True)
    arm(character, "Knife")
    return character


def tap(page, name, within="#controls"):
    wait_past_double_tap(page)
    page.locator(within).get_by_role("button", name=name).click()
    wait_for_posts(page)


def row(page, name):
    return page.locator(".combatant", has=page.get_by_text(name, exact=True))


def set_the_table(open_page, gm, player, campaign):
    laptop = open_page(gm, reverse("encounters:list", args=[campaign.pk]))
    phone = open_page(player, campaign.get_absolute_url(), phone=True, theme="light")
    laptop.get_by_role("link", name="New encounter").click()
    laptop.get_by_label("Name").fill("Docks")
    laptop.get_by_label("Brute").fill("2")
    laptop.get_by_role("button", name="Set the table").click()
    expect(laptop.locator(".combatant")).to_have_count(3)
    return laptop, phone


def type_the_round(laptop, link, typed):
    laptop.get_by_role("link", name=link).click()
    dialog = laptop.locator("#dialog")
    dialog.get_by_role("radio").last.check()
    for name, result in typed.items():
        dialog.get_by_label(name, exact=True).fill(result)
    dialog.get_by_role("button", name="Start the round").click()


def walk_up_to(page, token, other):
    """Tap a token, then the square to the left of another."""
    # A click that has to wait scrolls the page, which can put the square under the sticky bar.
    page.wait_for_load_state()
    page.locator(f'.token[aria-label^="{token},"]').click()
    neighbour = page.locator(f'.token[aria-label^="{other},"] .base')
    box = neighbour.bounding_box()
    page.mouse.click(box["x"] - box["width"] / 2, box["y"] + box["height"] / 2)


def aim(page, move, target):
    page.get_by_label(move, exact=True).check()
    page.get_by_role("radio", name=target).check()
    expect(page.locator("#forecast")).to_have_attribute(
        "data-targets", str(Character.objects.get(name=target).pk)
    )


def end_and_read_the_summary(laptop, phone):
    laptop.get_by_label("Encounter menu").click()
    laptop.get_by_role("button", name="End the encounter").click()
    for page in (laptop, phone):
        expect(page.locator("#summary")).to_contain_text("Brute 2")


@pytest.mark.parametrize("system_key", ["nwod", "chronicles", "storyteller"])
def test_a_fight_with_dice(open_page, gm, player, campaign, ana, brute, dice):
    laptop, phone = set_the_table(open_page, gm, player, campaign)
    # Near enough that the move below is a walk in every game, which leaves her the action.
    campaign.encounters.get().combatants.filter(character=ana).update(x=7)
    type_the_round(laptop, "Surprise or real dice", {"Ana": "2", "Brute 1": "1", "Brute 2": "1"})
    phone.get_by_role("link", name="To the table").click()
    expect(phone.locator("#bar")).to_contain_text("Your turn, Ana")

    expect(phone.locator("#forecast")).to_be_visible()
    walk_up_to(phone, "Ana", "Brute 2")
    expect(phone.locator("#log")).to_contain_text("Ana moves")
    aim(phone, "Knife: Throw", "Brute 2")
    expect(phone.get_by_label("Distance")).to_have_value("2")
    expect(phone.locator(".ring-key").first).to_be_visible()
    dice.faces = [8] * 11 + [2] * 9
    phone.locator("[data-go]").dblclick()
    for page in (laptop, phone):
        expect(row(page, "Brute 2")).not_to_contain_text("Unhurt")
    expect(row(laptop, "Brute 2").locator(".boxes")).to_be_visible()
    expect(row(phone, "Brute 2").locator(".boxes")).to_have_count(0)
    assert campaign.acts.count() == 1
    assert_accessible(phone)

    tap(laptop, "Undo")
    expect(row(phone, "Brute 2")).to_contain_text("Unhurt")
    expect(phone.get_by_label("Knife: Throw", exact=True)).to_be_attached()
    tap(phone, "End my turn")
    expect(laptop.locator("#bar")).to_contain_text("Brute")

    expect(laptop.get_by_role("radio", name="Ana")).to_be_checked()
    laptop.get_by_role("radio", name=re.compile("Punch|unarmed")).check()
    laptop.get_by_label("Distance").fill("1")
    laptop.locator("[data-go]").click()
    phone.locator("#prompts").get_by_role("button", name="Dodge").first.click()
    expect(laptop.locator("#latest")).to_contain_text("Dodge")
    expect(laptop.locator("#latest").get_by_role("button", name="Again")).to_be_visible()
    assert_accessible(laptop)
    end_and_read_the_summary(laptop, phone)


@pytest.mark.parametrize("system_key", ["foregone"])
def test_a_fight_with_cards(open_page, gm, player, campaign, ana, brute):
    laptop, phone = set_the_table(open_page, gm, player, campaign)
    tap(laptop, "Deal")
    phone.get_by_role("link", name="To the table").click()
    expect(phone.locator("#bar")).to_contain_text("Bets on the Flop")
    expect(phone.locator(".hand")).to_have_count(1)
    expect(laptop.locator(".hand")).to_have_count(3)

    tap(laptop, "Turn up the Flop")
    expect(phone.locator("#bar")).to_contain_text("Bets on the Turn")
    walk_up_to(laptop, "Ana", "Brute 2")  # It is further than a player may move.
    aim(phone, "Knife: Throw", "Brute 2")
    expect(phone.get_by_label("Distance")).to_have_value("1")
    phone.locator("[data-go]").click()
    expect(laptop.locator("#latest")).to_contain_text("Waiting")
    expect(row(phone, "Brute 2")).to_contain_text("Unhurt")
    tap(laptop, "Turn up the Turn")  # Six cards come to at least 14, and the break is 5.
    expect(row(phone, "Brute 2")).not_to_contain_text("Unhurt")
    for page in (laptop, phone):
        assert_accessible(page)

    tap(laptop, "Pick up Knife", "#ground")
    expect(phone.locator("#ground")).to_have_count(0)
    tap(laptop, "Turn up the River")
    tap(laptop, "Next round")
    for page in (laptop, phone):
        expect(page.locator("#bar")).to_contain_text("round 2")
    end_and_read_the_summary(laptop, phone)


def test_double_taps_keys_and_half_typed_input(open_page, gm, gm_viewer, ana, brute, dice):
    arrivals = [Arrival(ana), Arrival(brute, Side.FOES, copies=2)]
    encounter = roster.create_encounter(gm_viewer, "Docks", arrivals)
    dice.faces = [9, 5, 1]
    steps.begin(gm_viewer, encounter)
    laptop = open_page(gm, encounter.get_absolute_url())

    laptop.get_by_label("Extra dice", exact=True).fill("3")
    roster.add_thugs(gm_viewer, encounter, "Lookout", {"dexterity": 0, "composure": 0})
    expect(laptop.get_by_role("radio", name="Lookout")).to_be_attached()
    expect(laptop.get_by_label("Extra dice", exact=True)).to_have_value("3")
    expect(laptop.get_by_label("Extra dice", exact=True)).to_be_focused()

    before = who(encounter, "Ana")
    laptop.locator(f"#token-{before.pk}").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowUp", "Enter"):
        laptop.keyboard.press(key)
    expect(laptop.locator(f"#token-{before.pk}")).to_have_attribute("data-x", str(before.x - 2))
    assert who(encounter, "Ana").y == before.y - 1

    laptop.get_by_role("button", name="Next turn").dblclick(delay=100)
    wait_for_posts(laptop)
    assert Encounter.objects.get().combatants.filter(turn="done").count() == 1
    now_up = encounter.combatants.get(turn="up").character_id
    expect(laptop.locator("#forecast")).to_have_attribute("data-actor", str(now_up))


def test_a_new_turn_moves_a_players_aim_off_the_fallen(
    open_page, player, gm_viewer, ana, brute, dice
):
    arrivals = [Arrival(ana), Arrival(brute, Side.FOES, copies=2)]
    encounter = roster.create_encounter(gm_viewer, "Docks", arrivals)
    dice.faces = [9, 5, 1]
    steps.begin(gm_viewer, encounter)
    phone = open_page(player, encounter.get_absolute_url(), phone=True)
    expect(phone.get_by_role("radio", name="Brute 1")).to_be_checked()
    Character.objects.filter(name="Brute 1").update(wounds={"lethal": 7})
    tap(phone, "End my turn")
    tap_next(gm_viewer, encounter)
    expect(phone.get_by_role("radio", name="Brute 2")).to_be_checked()


def test_a_waiting_player_can_plan_ahead_and_keeps_the_plan(
    open_page, player, gm_viewer, ana, brute, dice
):
    encounter = roster.create_encounter(
        gm_viewer, "Docks", [Arrival(ana), Arrival(brute, Side.FOES)]
    )
    dice.faces = [1, 10]
    steps.begin(gm_viewer, encounter)
    phone = open_page(player, encounter.get_absolute_url(), phone=True)
    tap(phone, "Plan ahead, or roll", "#acting")
    phone.get_by_label("Extra dice", exact=True).fill("2")
    expect(phone.locator(".composer-go")).to_contain_text("not Ana's turn")
    tap_next(gm_viewer, encounter)
    expect(phone.locator("#bar")).to_contain_text("Your turn")
    expect(phone.get_by_label("Extra dice", exact=True)).to_have_value("2")
    tap(phone, "End my turn")
    expect(phone.locator("#acting")).to_contain_text("Your form opens on your turn")
