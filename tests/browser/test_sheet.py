import re

import pytest
from playwright.sync_api import expect

from campaign.characters.creation import create_character
from campaign.characters.entries import Counter, Merit, keyed
from campaign.characters.inventory import add_holding
from campaign.equipment.catalogue import available
from tests.browser.conftest import assert_accessible


@pytest.fixture
def hero(open_page, campaign, player):
    return create_character(campaign, "Mara", player=player, counters=keyed(Counter("Blood", 7)))


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def link(scope, name):
    return scope.get_by_role("link", name=name, exact=True)


def test_a_player_fills_in_a_sheet_on_a_phone_while_the_gm_watches(open_page, hero, gm, player):
    phone = open_page(player, f"/campaigns/{hero.campaign_id}/characters/", phone=True)
    desk = open_page(gm, hero.get_absolute_url(), theme="light")
    desk.get_by_placeholder("Dice").fill("12")

    button(phone, "Set Dexterity to 4").tap()
    button(phone, "Set Wits to 3").tap()
    for page in (phone, desk):
        expect(page.locator(".stat", has_text="Defense")).to_contain_text("3")
    expect(desk.get_by_placeholder("Dice")).to_have_value("12")
    expect(desk.get_by_placeholder("Dice")).to_be_focused()

    phone.get_by_text("Lethal", exact=True).tap()
    button(phone, "Health box 2: empty").tap()
    expect(button(desk, "Health box 2: lethal")).to_be_visible()
    button(phone, "Health box 3: empty").tap()
    expect(button(phone, "Health box 3: lethal")).to_be_visible()
    for _ in range(3):
        button(phone, "Spend one Blood").tap()
    expect(desk.locator("#counters")).to_contain_text("4 / 10")

    link(phone, "Add a weapon").tap()
    phone.get_by_label("Search, or name anything").fill("throwing kn")
    expect(button(phone, "Add throwing kn as free text")).to_be_visible()
    phone.get_by_label("How many").fill("6")
    button(phone, "Add Throwing knife").tap()
    expect(phone.get_by_text("Carrying 6")).to_be_visible()
    assert_accessible(phone)
    button(phone, "Close").tap()

    phone.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    throw = phone.locator("#weapons").get_by_role("link", name="Throw")
    expect(throw).to_be_visible()
    box = throw.bounding_box()
    assert box["y"] + box["height"] < phone.locator(".tabs").bounding_box()["y"]
    for page in (phone, desk):
        assert_accessible(page)


def test_two_traits_are_rolled_in_three_taps_and_kept_as_a_favourite(open_page, hero, player):
    page = open_page(player, hero.get_absolute_url(), phone=True)
    page.get_by_text("Wits", exact=True).tap()
    expect(button(page, "Roll Wits")).to_be_visible()
    page.get_by_text("Composure", exact=True).tap()
    dialog = page.locator("#dialog")
    expect(dialog).to_contain_text("4 dice")
    dialog.locator("[data-go]").tap()
    expect(dialog.locator(".die").nth(3)).to_be_visible()
    button(dialog, "Save favourite").tap()
    favourite = link(page.locator("#rolls"), "Wits + Composure")
    expect(page.locator(".favourites")).to_contain_text("Wits + Composure")
    page.keyboard.press("Escape")
    expect(page.locator("#picked")).to_be_hidden()

    favourite.tap()
    expect(dialog).to_contain_text("4 dice")
    page.keyboard.press("Escape")
    page.get_by_placeholder("Dice").fill("9")
    button(page, "Roll").tap()
    expect(dialog).to_contain_text("9 dice")


def test_the_sheet_works_by_keyboard(open_page, hero, player):
    page = open_page(player, hero.get_absolute_url())
    page.get_by_role("checkbox", name="Intelligence").focus()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("group", name="Intelligence 3 of 5")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("checkbox", name="Wits")).to_be_focused()
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog")).to_contain_text("2 dice")


def test_the_roster_is_searched_as_one_types(open_page, hero, campaign, gm):
    page = open_page(gm, f"/campaigns/{campaign.pk}/characters/", phone=True)
    link(page, "New NPC").tap()
    page.get_by_label("Name").fill("The Landlord")
    button(page, "Create").tap()
    expect(page.get_by_text("Secret", exact=True)).to_be_visible()
    link(page, "All characters").tap()
    page.get_by_label("Search characters").fill("land")
    expect(link(page, "Mara")).to_be_hidden()
    expect(link(page, "The Landlord")).to_be_visible()
    assert_accessible(page)


def test_a_full_sheet_fits_a_phone_and_prints_on_one_page(every_system, open_page, hero, player):
    for item in available(hero.campaign)[:6]:
        add_holding(hero, item)
    hero.name, hero.notes = "W" * 40, "Owes the landlord two months.\n" * 6
    hero.merits = keyed(*(Merit(f"Merit {number}", dots=3) for number in range(5)))
    hero.save()
    page = open_page(player, hero.get_absolute_url(), phone=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.emulate_media(media="print")
    figures = page.locator("#weapons .what small").first
    assert "·" in figures.evaluate("each => getComputedStyle(each, '::before').content")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_phone_jumps_to_a_section_and_spends_experience(open_page, hero, player):
    hero.experience = 20
    hero.save()
    page = open_page(player, hero.get_absolute_url(), phone=True)
    link(page.locator("#jumps"), "XP").tap()
    expect(link(page, "Spend experience")).to_be_in_viewport()
    expect(link(page.locator("#jumps"), "Health")).to_be_in_viewport()
    link(page, "Spend experience").tap()
    page.locator("#dialog").get_by_text("Attributes").tap()
    button(page, "Wits 2 → 3 15 XP").tap()
    expect(page.locator("#experience")).to_contain_text("5 to spend")
