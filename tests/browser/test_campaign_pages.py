import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.accounts.setup import first_run_path
from campaign.campaigns.operations import invite
from campaign.journal.operations import add_note, undo
from tests.browser.conftest import assert_accessible
from tests.conftest import PASSWORD


def sign_up(page, name):
    page.get_by_label("Username").fill(name)
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")


def test_from_an_empty_install_to_a_player_at_the_table(open_page):
    gm = open_page(None, first_run_path())
    sign_up(gm, "keeper")
    gm.get_by_role("link", name="New campaign").click()
    gm.get_by_label("Name").fill("Dusk")
    gm.get_by_role("button", name="Create campaign").click()
    gm.get_by_role("link", name="Invite players").click()
    gm.get_by_role("button", name="Make a link").click()
    phone = open_page(None, gm.get_by_label("Player link").input_value(), phone=True)
    sign_up(phone, "guest")
    expect(phone.get_by_role("heading", name="Dusk", exact=True)).to_be_visible()
    expect(gm.get_by_text("guest")).to_be_visible()


def test_the_chosen_theme_outlasts_the_page(open_page):
    page = open_page(theme="light")
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "light")
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-bs-theme", "dark")


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_the_pages_are_accessible(open_page, gm_viewer, player, campaign, phone, theme):
    invite(campaign, "player", 7)
    undo(gm_viewer, add_note(gm_viewer, "A secret", hidden=True))
    names = ["campaigns:home", "campaigns:members", "campaigns:house_rules", "journal:log"]
    page = open_page(gm_viewer.user, phone=phone, theme=theme)
    for path in ["/", "/sign-in/", *(reverse(name, args=[campaign.pk]) for name in names)]:
        page.goto(path)
        assert_accessible(page)
