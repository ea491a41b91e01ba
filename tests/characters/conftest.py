import pytest

from campaign.characters.creation import create_character
from campaign.equipment.catalogue import available
from tests.characters.pages import url
from tests.conftest import HTMX


@pytest.fixture
def hero(campaign, player):
    return create_character(campaign, "Mara", player=player)


@pytest.fixture
def ally(campaign, other_player):
    return create_character(campaign, "Teo", player=other_player)


@pytest.fixture
def villain(campaign):
    return create_character(campaign, "The Landlord", is_npc=True, gm_notes="Fears cats.")


@pytest.fixture
def knife(campaign):
    return available(campaign).get(name="Knife")


@pytest.fixture
def vest(campaign):
    return available(campaign).filter(kind="armor", name__icontains="kevlar").first()


@pytest.fixture
def tap(player_client, hero):
    """`tap("rate", key=...)`: an htmx post to one of a sheet's URLs, by default the player's."""

    def tap(view, /, *args, client=player_client, of=hero, **data):
        response = client.post(url(view, of, *args), data, headers=HTMX)
        of.refresh_from_db()
        return response

    return tap
