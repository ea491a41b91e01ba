"""Pages whose polls wait for news."""

import pytest
from playwright.sync_api import expect

from tests.services.install import Install
from tests.services.stage import set_tables

WINDOWS = 8


@pytest.fixture
def browser_of(browser):
    """`browser_of(url, table, seat)`: the browser of the GM (seat 0) or of a player."""
    contexts = []

    def browser_of(url, table, seat):
        contexts.append(context := browser.new_context(base_url=url))
        context.add_cookies([{"name": "sessionid", "value": table["sessions"][seat], "url": url}])
        return context

    yield browser_of
    for context in contexts:
        context.close()


@pytest.fixture
def install(tmp_path):
    with Install(tmp_path / "home") as install:
        yield install


def open_waiting(context, path):
    page = context.new_page()
    with page.expect_request("**/pulse/?seen=*"):
        page.goto(path)
    return page


@pytest.mark.slow
def test_a_waiting_page_follows_the_fight_through_a_restart_until_the_seat_is_gone(
    install, browser_of
):
    site = install.web()
    (table,) = install.call("tests.services.stage.set_tables")
    gm, player = (open_waiting(browser_of(site.url, table, seat), table["path"]) for seat in (0, 1))
    lines = player.locator("#log .log-line")
    before = lines.count()
    gm.get_by_role("button", name="Next turn").click()
    expect(lines).to_have_count(before + 1)

    site.process.kill()
    expect(player.get_by_text("Connection lost")).to_be_visible()
    install.web(port=site.port)
    expect(player.get_by_text("Connection lost")).to_be_hidden()
    gm.get_by_role("button", name="Next turn").click()
    expect(lines).to_have_count(before + 2)

    install.python("""
        from campaign.campaigns.operations import remove
        remove(Membership.objects.filter(role="player").earliest("pk"))
    """)
    expect(player.get_by_text("This is no longer here")).to_be_visible()


def test_more_windows_than_a_browser_has_connections_all_stay_live(server, browser_of):
    (table,) = set_tables()
    context, waiting = browser_of(server.url, table, 0), set()
    context.on("request", lambda request: "?seen=" in request.url and waiting.add(request))
    context.on("requestfinished", lambda request: waiting.discard(request))
    pages = [context.new_page() for _ in range(WINDOWS)]
    for page in pages:
        page.goto(f"/campaigns/{table['campaign']}/log/")
    for _ in range(2 * WINDOWS):
        context.wait_for_event("request", lambda request: request.url.endswith("/pulse/"))
        assert len(waiting) < 6
    assert waiting

    pages[0].get_by_role("link", name="Add a comment").click()
    pages[0].get_by_role("textbox", name="Comment").fill("Seen by all")
    pages[0].get_by_role("button", name="Add comment").click()
    for page in pages:
        expect(page.get_by_text("Seen by all")).to_be_visible()


def test_news_that_outruns_a_rolls_reply_leaves_nothing_stale(server, browser_of):
    (table,) = set_tables()
    page, other = (open_waiting(browser_of(server.url, table, 0), table["path"]) for _ in range(2))
    tools = page.locator(".composer-moves")
    page.locator("[data-go]").wait_for()
    before = tools.inner_text()
    page.evaluate("Element.prototype.scrollIntoView = function () { window.shown = this.id }")

    def undo_meanwhile(route):
        reply = route.fetch()
        with page.expect_response(lambda each: "?seen=" in each.url and each.text() == undone):
            other.locator("#latest").get_by_role("button", name="Undo").click()
        route.fulfill(response=reply)

    undone = str(int(page.locator("body").get_attribute("data-version")) + 2)
    page.route("**/act/scene/*/", undo_meanwhile, times=1)
    with page.expect_response(lambda each: each.request.method == "POST") as rolled:
        page.locator("[data-go]").click()
    assert "×4999" in rolled.value.text()
    expect(page.locator("#latest .struck")).to_be_visible()
    expect(tools).to_have_text(before, use_inner_text=True)
    assert page.evaluate("window.shown") == "latest"
