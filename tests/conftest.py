"""The standing cast: a GM, two players and an outsider, around one campaign.

The campaign plays `nwod`. For other systems, parametrize `system_key`, or ask for `every_system`.
"""

from random import Random

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.test.client import store_rendered_templates
from hypothesis import HealthCheck, settings

from campaign.accounts.models import User
from campaign.actions import playing
from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Membership
from campaign.campaigns.operations import create_campaign
from rules import registry

PASSWORD = "ten-sided dice"
HTMX = {"HX-Request": "true"}
CONTEXTS_KEPT = 3

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def only_the_pages_context():
    """The test client would copy the context of every widget, which takes longer than the page."""

    def store_outermost(found, **rendered):
        if len(found.get("templates", ())) < CONTEXTS_KEPT:
            store_rendered_templates(found, **rendered)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.test.client.store_rendered_templates", store_outermost)
        yield


def pytest_generate_tests(metafunc):
    if "every_system" in metafunc.fixturenames:
        metafunc.parametrize("system_key", list(registry.systems()))


@pytest.fixture
def system_key():
    return "nwod"


@pytest.fixture
def every_system(system_key):
    """Runs the test once per rule system, with `campaign` playing that system."""
    return system_key


class LoadedDice(Random):
    def __init__(self):
        super().__init__(4)
        self.faces = []
        self.exact = False

    def __call__(self, *faces):
        self.faces, self.exact = list(faces), True

    def randint(self, low, high):
        assert self.faces or not self.exact, "More dice were rolled than the test gave faces for."
        return self.faces.pop(0) if self.faces else super().randint(low, high)


@pytest.fixture
def dice(monkeypatch):
    """Seeds the app's dice and cards.

    After `dice(8, 3, 10)` it must roll exactly those faces. After `dice.faces = [8, 3, 10]` it
    starts with them, and may roll more or fewer.
    """
    loaded = LoadedDice()
    monkeypatch.setattr(playing, "chance", loaded)
    yield loaded
    assert not (loaded.exact and loaded.faces), f"{loaded.faces} were never rolled."


def make_user(name):
    """The salt is fixed, so a user is the same in every test. `built_once` counts on that."""
    return User.objects.create(username=name, password=make_password(PASSWORD, salt="s" * 22))


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def gm(db):
    return make_user("gm")


@pytest.fixture
def campaign(gm, system_key):
    return create_campaign(gm, "Night Shift", system_key).campaign


@pytest.fixture
def player(campaign):
    return Membership.objects.create(campaign=campaign, user=make_user("player")).user


@pytest.fixture
def other_player(campaign):
    return Membership.objects.create(campaign=campaign, user=make_user("other_player")).user


@pytest.fixture
def outsider(db, system_key):
    """The GM of another campaign."""
    return create_campaign(make_user("outsider"), "Elsewhere", system_key).user


@pytest.fixture
def gm_viewer(gm, campaign):
    return Viewer(gm, campaign, is_gm=True)


@pytest.fixture
def player_viewer(player, campaign):
    return Viewer(player, campaign, is_gm=False)


@pytest.fixture
def other_player_viewer(other_player, campaign):
    return Viewer(other_player, campaign, is_gm=False)


@pytest.fixture
def gm_client(gm, campaign):
    return signed_in(gm)


@pytest.fixture
def player_client(player):
    return signed_in(player)


@pytest.fixture
def other_player_client(other_player):
    return signed_in(other_player)


@pytest.fixture
def outsider_client(outsider):
    return signed_in(outsider)
