"""What the shared scripts promise, tried on the log and members pages."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.campaigns.models import Invitation, Membership
from campaign.campaigns.operations import remove
from campaign.journal.models import Entry
from campaign.journal.operations import add_note, undo
from tests.browser.conftest import script_held_back, wait_for_posts

MORPH = """async ([id, html]) => {
    const { morph } = await import("/static/ui/morph.js");
    morph(document.getElementById(id), document.createRange().createContextualFragment(html));
}"""
CONTROLS = """
    <p>{0}</p><input id="typed" value="{0}"><input id="idle" value="{0}">
    <textarea id="notes">{0}</textarea><input id="tick" type="checkbox">
    <select id="pick"><option>a<option>b<option>{0}</select>
    <details id="fold"><summary>More</summary>{0}</details>
    <div id="scroller" style="height: 50px; overflow: auto"><p style="height: 500px">{0}</p></div>
"""


@pytest.fixture
def log(campaign):
    return reverse("journal:log", args=[campaign.pk])


@pytest.fixture
def members(campaign):
    return reverse("campaigns:members", args=[campaign.pk])


def test_a_note_and_its_undo_reach_a_players_phone(open_page, gm, player, log):
    desk, phone = open_page(gm, log), open_page(player, log, phone=True)
    desk.get_by_role("link", name="Add a comment").click()
    desk.get_by_role("textbox", name="Comment").fill("The door is ajar")
    desk.get_by_role("button", name="Add comment").click()
    expect(desk.get_by_role("textbox", name="Comment")).to_have_count(0)
    expect(phone.get_by_text("The door is ajar")).to_be_visible()
    desk.get_by_role("button", name="Undo").click()
    desk.get_by_role("button", name="Yes, do it").click()
    expect(desk.get_by_role("status")).to_have_text("Undone.")
    expect(phone.locator(".struck")).to_contain_text("The door is ajar")


def test_a_refresh_keeps_focus_typing_choices_folds_and_scroll(open_page, gm):
    page = open_page(gm)
    page.evaluate(MORPH, ["main", CONTROLS.format("old")])
    page.fill("#notes", "a long story")
    page.check("#tick")
    page.select_option("#pick", "b")
    page.click("#fold summary")
    page.evaluate("document.getElementById('scroller').scrollTop = 99")
    page.fill("#typed", "hlf")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.evaluate(MORPH, ["main", "<h2>Inserted above</h2>" + CONTROLS.format("new")])
    page.keyboard.type("a")
    values = {name: page.input_value(f"#{name}") for name in ("typed", "idle", "notes", "pick")}
    assert values == {"typed": "half", "idle": "new", "notes": "a long story", "pick": "b"}
    assert page.is_checked("#tick")
    expect(page.locator("#fold[open]")).to_contain_text("new")
    assert page.evaluate("document.getElementById('scroller').scrollTop") == 99


def test_a_filter_survives_a_refresh(open_page, gm, gm_viewer, log):
    add_note(gm_viewer, "A crow")
    page = open_page(gm, log)
    page.get_by_label("Search").fill("raven")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    add_note(gm_viewer, "A raven")
    expect(page.locator(".log-text")).to_have_text(["A raven"])


def test_what_is_typed_before_the_scripts_arrive_counts(open_page, gm, gm_viewer, log):
    for text in ("A crow", "A raven"):
        add_note(gm_viewer, text)
    page = open_page(gm)
    with script_held_back(page, "ui/app.js", log):
        page.get_by_label("Search").fill("raven")
    expect(page.locator(".log-text")).to_have_text(["A raven"])


def test_a_retry_after_a_lost_reply_happens_once(open_page, gm, log):
    def lose_the_reply(route):
        route.fetch()
        route.abort("internetdisconnected")

    page = open_page(gm, log)
    page.get_by_role("link", name="Add a comment").click()
    page.get_by_role("textbox", name="Comment").fill("Only once")
    page.route("**/note/", lose_the_reply, times=1)
    page.get_by_role("button", name="Add comment").click()
    expect(page.get_by_text("No answer from the server")).to_be_visible()
    page.get_by_role("button", name="Add comment").click()
    expect(page.get_by_role("textbox", name="Comment")).to_have_count(0)
    assert Entry.objects.count() == 1


def test_a_double_tap_counts_once_and_a_later_tap_again(open_page, gm, members):
    page = open_page(gm, members, reuse=False)
    # The page's clock is held still, so the test's own speed plays no part.
    for second, links in [(1_000, 1), (1_000, 1), (1_001, 2)]:
        page.clock.set_fixed_time(second)
        page.get_by_role("button", name="Make a link").click()
        wait_for_posts(page)
        assert Invitation.objects.count() == links


def test_a_stale_tap_is_told(open_page, gm, gm_viewer, log):
    entry = add_note(gm_viewer, "Twice undone")
    page = open_page(gm, log)
    page.route("**/pulse/*", lambda route: route.fulfill(status=204))
    page.reload()  # A poll that was already on its way would bring the news.
    undo(gm_viewer, entry)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Yes, do it").click()
    expect(page.get_by_role("status")).to_have_text("That has already been undone.")


def test_a_lost_connection_shows_and_mends_until_the_seat_is_gone(
    open_page, player, gm_viewer, log
):
    page = open_page(player, log, phone=True)
    page.context.set_offline(True)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    add_note(gm_viewer, "While you were away")
    page.context.set_offline(False)
    expect(page.get_by_text("While you were away")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
    remove(Membership.objects.get(user=player))
    expect(page.get_by_text("This is no longer here")).to_be_visible()
    expect(page.get_by_text("While you were away")).to_have_count(0)


def test_a_refresh_that_keeps_failing_shows_and_mends(open_page, player, gm_viewer, log):
    page = open_page(player, log, phone=True)
    page.route("**/refresh/?*", lambda route: route.abort("internetdisconnected"))
    add_note(gm_viewer, "Hard to fetch")
    expect(page.get_by_text("Connection lost")).to_be_visible()
    page.unroute("**/refresh/?*")
    expect(page.get_by_text("Hard to fetch")).to_be_visible()
    expect(page.get_by_text("Connection lost")).to_be_hidden()
