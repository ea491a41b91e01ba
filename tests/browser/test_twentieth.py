"""A 20th Anniversary fight to its end: the GM on a laptop and a player on a phone."""

import pytest
from playwright.sync_api import expect

from campaign.characters.creation import create_character
from campaign.encounters import roster
from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival
from tests.browser.conftest import assert_accessible
from tests.browser.test_table import row, tap, type_the_round
from tests.encounters.conftest import arm, fresh

GO = "#acting .composer-go"


@pytest.mark.parametrize("system_key", ["v20"])
def test_a_vampire_wins_with_an_extra_go_from_celerity(
    open_page, campaign, gm, player, gm_viewer, dice
):
    traits = {"kind": "vampire", "dexterity": 3, "melee": 2, "strength": 2, "celerity": 1}
    ana = create_character(campaign, "Ana", traits, player=player)
    arm(ana, "Knife")
    brute = create_character(campaign, "Brute", {"stamina": 4, "brawl": 2}, is_npc=True)
    arrivals = [Arrival(ana, place=4 + 4j), Arrival(brute, Side.FOES, place=5 + 4j)]
    fight = roster.create_encounter(gm_viewer, "Car deck", arrivals)
    laptop = open_page(gm, fight.get_absolute_url())
    type_the_round(laptop, "Surprise or real dice", {"Ana": "9", "Brute": "1"})
    expect(laptop.locator("#bar")).to_contain_text("Ana")
    phone = open_page(player, fight.get_absolute_url(), phone=True, theme="light")
    expect(laptop.locator(".masthead .game-mark")).to_be_visible()
    expect(phone.locator("[data-go]")).to_have_css("background-color", "rgb(220, 152, 204)")

    # Of 3 + 2 + 1 dice, two succeed. Damage is Strength 2 + 1 + 1, and a mortal soaks no lethal.
    phone.get_by_label("Knife: Strike").check()
    dice.faces = [8, 8, 2, 2, 2, 2] + [8] * 4
    tap(phone, "Roll", within=GO)
    expect(row(phone, "Brute")).not_to_contain_text("Unhurt")
    assert fresh(brute).wounds == {"lethal": 4}
    expect(phone.locator("#bar")).to_contain_text("Celerity can still buy Ana an extra action")
    tap(phone, "Celerity", within="#acting")
    expect(row(phone, "Ana")).to_contain_text("Blood 9/10")
    tap(phone, "End my turn")

    expect(laptop.locator("#bar")).to_contain_text("Brute")
    dice.faces = [2] * 2
    tap(laptop, "Roll", within=GO)
    phone.locator("#prompts").get_by_role("button", name="No defence").click()
    expect(laptop.locator("#latest")).to_contain_text("miss")
    tap(laptop, "Next turn")

    # The dot that was traded no longer adds its die.
    expect(phone.locator("#bar")).to_contain_text("Extra action, Ana")
    expect(laptop.locator("#bar")).to_contain_text("Ana has an extra action")
    expect(phone.locator("#bar")).to_contain_text("round 1")
    assert_accessible(phone)
    dice.faces = [8, 2, 2, 2, 2] + [8] * 3
    tap(phone, "Roll", within=GO)
    expect(row(laptop, "Brute")).to_contain_text("Incapacitated")
    assert fresh(brute).wounds == {"lethal": 7}
    assert_accessible(laptop)

    laptop.get_by_label("Encounter menu").click()
    laptop.get_by_role("button", name="End the encounter").click()
    for page in (laptop, phone):
        expect(page.locator("#summary")).to_contain_text("Brute")
