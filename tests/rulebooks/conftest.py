"""A GM at the form for a definition, sending what a browser would."""

import re

import pytest
from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.characters.creation import create_character
from campaign.characters.sheets import load_one
from campaign.rulebooks.loading import rulebook_of
from tests.access.forms import FormReader
from tests.reuse import built_once


class OpenForm:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self._read(client.get(url))

    def _read(self, response):
        self.text = response.text
        reader = FormReader("gm", self.url)
        reader.feed(response.text)
        self.form = next(each for each in reader.forms if each.url == self.url)
        self.data = {key: value for key, value in self.form.data.items() if key != "save"}
        self.data["effects_row"] = re.findall(r'name="effects_row" value="(.*?)"', self.text)

    def change(self, **values):
        self._read(self.client.post(self.url, self.data | values))
        return self

    def save(self, **values):
        """Whether it was saved. If not, this is now the form that came back."""
        response = self.client.post(self.url, self.data | values | {"save": "1"})
        if response.status_code != 302:
            self._read(response)
        return response.status_code == 302


def address(campaign, view, **arguments):
    return reverse(f"rulebooks:{view}", kwargs={"campaign_id": campaign.pk, **arguments})


def rulebook(campaign):
    return rulebook_of(Campaign.objects.get(pk=campaign.pk))


def sheet_of(character):
    character.refresh_from_db()
    return load_one(Campaign.objects.get(pk=character.campaign_id), character)


@pytest.fixture
def new(gm_client, campaign):
    return lambda kind: OpenForm(gm_client, address(campaign, "add", kind=kind))


@pytest.fixture
def edit(gm_client, campaign):
    return lambda kind, key: OpenForm(gm_client, address(campaign, "edit", kind=kind, key=key))


@pytest.fixture
def mara(campaign, player):
    return create_character(campaign, "Mara", {"strength": 2, "brawl": 1}, player=player)


@pytest.fixture
def learn(gm_client, campaign):
    def learn(character, power, dots):
        url = reverse("characters:add_entry", args=[campaign.pk, character.pk, "learned"])
        assert gm_client.post(url, {"power": power, "dots": dots}).status_code == 302
        character.refresh_from_db()

    return learn


@pytest.fixture
def iron_fist(new, learn, mara):
    """Mara has three dots of it. For 1 of her 4 Chi it adds a die a dot to Brawl, for a roll."""
    built_once(("iron fist", mara.campaign.system_key), lambda: _teach_iron_fist(new, learn, mara))
    mara.refresh_from_db()


def _teach_iron_fist(new, learn, mara):
    assert new("pool").save(name="Chi", maximum__number="4")
    form = new("power").change(name="Iron Fist", duration="roll", cost="1", add_effects="dice")
    form.change(pool="chi", effects0_amount__number="", effects0_amount__per_dot="1")
    assert form.save(effects0_traits=["brawl"])
    learn(mara, "iron_fist", 3)
