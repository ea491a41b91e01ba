import pytest

from campaign.characters.creation import create_character
from campaign.equipment.catalogue import available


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
