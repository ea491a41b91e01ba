"""The calculator and the manual, as a visitor with no account meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import assert_accessible


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_visitor_works_out_a_roll_and_shares_it(open_page, phone):
    page = open_page(None, "/calculator/", phone=phone)
    assert_accessible(page)
    page.get_by_label("Action", exact=True).select_option("roll")
    page.get_by_label("Dice", exact=True).fill("2")
    expect(page.locator("#answer .headlines")).to_contain_text("51")
    expect(page.get_by_label("Dice", exact=True)).to_be_focused()

    page.get_by_role("button", name="Roll").click()
    expect(page).to_have_url(re.compile(r"situation\.pool=2&seed=\d+$"))
    outcome = page.locator(".calculator-outcome")
    expect(outcome).to_be_in_viewport()
    friend = open_page(None, page.url)
    expect(friend.locator(".calculator-outcome")).to_have_text(outcome.inner_text())


def test_picking_an_item_keeps_the_rest_and_the_rules_are_a_tap_away(open_page):
    page = open_page(None, "/calculator/?system=foregone", phone=True)
    page.get_by_role("spinbutton", name="Distance").fill("5")
    page.get_by_label("With", exact=True).select_option(label="Saddle")
    expect(page.locator(".footnotes")).to_contain_text("Break 60")
    expect(page.get_by_role("spinbutton", name="Distance")).to_have_value("5")

    page.get_by_role("link", name="Rules and our readings").click()
    expect(page.get_by_role("heading", name="House rules")).to_be_visible()
    assert_accessible(page)
