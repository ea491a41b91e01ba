"""A live refresh fetches pages by their addresses, and shares its reads between members."""

import json

import pytest

from tests.access.routes import ROUTES, Route
from tests.access.visits import BY_CHANCE

SHARING = {
    *("actions:show", "actions:latest", "actions:prompts", "actions:preview", "journal:recent"),
    *("encounters:board", "encounters:map", "characters:sheet", "campaigns:members"),
}


def part(world, visitors, role, url):
    reply = visitors.visit(
        role, "GET", Route("campaigns:live").url(world), {"part": url}, htmx=True
    )
    [(status, html)] = json.loads(reply.text)["parts"]
    return status, BY_CHANCE.sub("", html)


@pytest.mark.parametrize("system_key", ["foregone"])  # Its players have hands to keep from others.
def test_a_part_is_what_its_own_address_gives_whoever_asked_before(world, visitors):
    roles = ("gm", "other", "owner")
    for role in roles:
        visitors.visit(role, "GET", Route("campaigns:pulse").url(world))
    for url in [each.url(world) for each in ROUTES if each.name in SHARING]:
        for role in roles:
            alone = visitors.visit(role, "GET", url, htmx=True)
            expected = (200, alone.steady_text) if alone.status == 200 else (404, "")
            assert part(world, visitors, role, url) == expected, (role, url)


def test_a_part_cannot_come_from_outside_the_campaign(world, elsewhere, visitors):
    for url in (Route("journal:recent").url(elsewhere), "/admin/", "/account/", "nonsense"):
        assert part(world, visitors, "gm", url) == (404, "")
