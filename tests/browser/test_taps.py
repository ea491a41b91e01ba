"""Quick taps on a slow or broken connection count once each."""

import pytest
from playwright.sync_api import expect

from campaign.characters.creation import create_character
from campaign.characters.entries import Counter, keyed
from tests.browser.conftest import wait_for_posts

NO_ANSWER = "No answer from the server"


@pytest.fixture
def page(open_page, campaign, player):
    hero = create_character(
        campaign, "Mara", player=player, counters=keyed(Counter("Blood", 20, 20))
    )
    return open_page(player, hero.get_absolute_url())


class SlowLine:
    """Holds back the first post to an address until it is told what becomes of it."""

    def __init__(self, page, address):
        self.held = []
        self.page = page
        page.route(f"**/{address}/", lambda route: self.held.append(route), times=1)

    def deliver(self):
        self.held.pop().continue_()

    def lose_the_answer(self):
        route = self.held.pop()
        route.fetch()
        route.abort("internetdisconnected")
        expect(self.page.get_by_text(NO_ANSWER)).to_be_visible()


def tap(page, name, times=1):
    page.get_by_role("button", name=name, exact=True).click(click_count=times)


def test_taps_made_while_an_answer_is_awaited_all_count_as_they_were_made(page, campaign):
    line = SlowLine(page, "count")
    tap(page, "Spend one Blood", 10)
    tap(page, "Gain one Blood", 2)
    tap(page, "Spend one Blood")
    line.deliver()
    expect(page.locator("#counters")).to_contain_text("11 / 20")
    wait_for_posts(page)
    texts = campaign.entries.order_by("id").values_list("text", flat=True)
    assert [int(text.split()[-1]) for text in texts] == [*range(19, 9, -1), 11, 12, 11]


def test_a_tap_retried_after_a_lost_answer_counts_once(page, campaign):
    line = SlowLine(page, "count")
    tap(page, "Spend one Blood", 2)
    line.lose_the_answer()
    expect(page.locator("#counters")).to_contain_text("18 / 20")
    tap(page, "Spend one Blood")
    expect(page.get_by_text("That is already done.")).to_be_visible()
    assert campaign.entries.count() == 2
    tap(page, "Spend one Blood")
    expect(page.locator("#counters")).to_contain_text("17 / 20")


def test_each_box_tapped_is_sent_with_the_kind_that_was_picked_then(page, campaign):
    line = SlowLine(page, "box")
    tap(page, "Health box 1: empty")
    page.get_by_text("Lethal", exact=True).click()
    tap(page, "Health box 2: empty", 2)
    page.get_by_text("Aggravated", exact=True).click()
    tap(page, "Health box 3: empty")
    line.deliver()
    expect(page.get_by_role("group", name="1 aggravated, 1 lethal, 1 bashing")).to_be_visible()


def test_items_tapped_in_a_dialog_arrive_after_it_is_closed(page, campaign):
    line = SlowLine(page, "items/add")
    page.get_by_role("link", name="Add a weapon").click()
    tap(page, "Add Club", 3)
    tap(page, "Add Hatchet")
    tap(page, "Close")
    line.deliver()
    expect(page.locator("#weapons")).to_contain_text("Hatchet")
    held = campaign.holdings.filter(retired=False).values_list("item__name", "quantity")
    assert dict(held) == {"Club": 3, "Hatchet": 1}
