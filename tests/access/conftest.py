from random import Random

import pytest

from campaign.accounts.models import User
from campaign.actions import playing
from campaign.odds.lab import questions
from rules.simulation import tally
from tests.access.visits import Visitors
from tests.access.world import IDS_PER_WORLD, World, first_free_id
from tests.conftest import make_user
from tests.reuse import built_once

ELSEWHERE = "Elsewhere"
"""In every name in the outsider's campaign."""


@pytest.fixture
def build(db, system_key, monkeypatch):
    monkeypatch.setattr(questions, "USUAL_FIGHTS", 100)
    # The world's fight is played through `step`, and one of them is enough here.
    monkeypatch.setattr(tally, "MAX_COMMANDS", 1)
    first_id = first_free_id()

    def build(label, place):
        monkeypatch.setattr(playing, "chance", Random(1))
        plan = (system_key, label, first_id + place * IDS_PER_WORLD)
        world = built_once(("world", *plan), lambda: World(*plan))
        playing.chance.seed(2)
        return world

    return build


@pytest.fixture
def elsewhere(build):
    """The outsider's campaign: a twin of `world`, with each id lower by `IDS_PER_WORLD`."""
    return build(ELSEWHERE, 0)


@pytest.fixture
def world(request, build):
    if "elsewhere" in request.fixturenames:
        request.getfixturevalue("elsewhere")
    return build("here", 1)


@pytest.fixture
def visitors(request, world, settings):
    # A session holds only who is signed in, and looking one up is a fifth of a refused request.
    settings.SESSION_ENGINE = "django.contrib.sessions.backends.signed_cookies"
    users = {role: getattr(world, role).user for role in ("gm", "owner", "other")}
    users["admin"] = User.objects.create_superuser("admin")
    has_twin = "elsewhere" in request.fixturenames
    users["outsider"] = request.getfixturevalue("elsewhere").gm.user if has_twin else make_user("x")
    visitors = Visitors(users)
    with visitors.sharing_reads():
        yield visitors
