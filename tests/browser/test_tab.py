"""The load benchmark's tabs ask for what a real one does."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from campaign.accounts.models import User
from campaign.campaigns.access import find_viewer
from campaign.journal.operations import add_note
from campaign.odds.models import Outlook
from tests.services.stage import set_tables
from tests.services.tabs import Tab


def read(address):
    parts = urlsplit(address)
    return parts.path, parse_qs(parts.query, keep_blank_values=True)


def comparable(addresses):
    """Each drawing of a form's options has a nonce of its own."""
    return {path: query | {"drawn": None} for path, query in map(read, addresses)}


async def opened(tab):
    await tab.open()
    tab.http.close()
    return tab


@pytest.mark.parametrize("seat", [0, 1], ids=["gm", "player"])
def test_a_change_costs_one_request_for_the_same_parts(open_page, server, seat):
    (table,) = set_tables()
    Outlook.objects.update(done=True)
    user = User.objects.order_by("pk")[seat]
    tab = Tab(server.port, table, table["sessions"][seat])
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(asyncio.run, opened(tab)).result()

    page = open_page(user, table["path"], reuse=False)
    expect(page.locator("#map .aim" if tab.form else "[data-plan]")).to_be_attached()
    expect(page.locator("#log .log-line").first).to_be_attached()
    asked = []
    page.on("request", lambda request: asked.append(read(request.url)))
    add_note(find_viewer(user, table["campaign"]), "A scream", scene=table["encounter"])
    expect(page.locator("#log")).to_contain_text("A scream")

    campaign = [(path, query) for path, query in asked if path.startswith("/campaigns/")]
    (query,) = [query for path, query in campaign if not path.endswith("/pulse/")]
    tab.version = str(int(tab.version) + 1)
    assert comparable(address for (address,) in query.values()) == comparable(
        tab.addresses().values()
    )
