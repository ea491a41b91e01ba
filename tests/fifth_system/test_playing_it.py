"""A game that `campaign/` has never heard of is played through the web forms."""

from html.parser import HTMLParser

import pytest
from django.urls import reverse

from campaign.campaigns.models import Campaign
from campaign.characters.sheets import load_one
from campaign.equipment.catalogue import available
from rules import registry
from tests.conftest import HTMX, signed_in
from tests.fifth_system.snowballs import SNOWBALLS


@pytest.fixture(autouse=True)
def _snowballs():
    with registry.registered(SNOWBALLS):
        yield


class Inputs(HTMLParser):
    """What a browser would send from a page's inputs, left as they are."""

    def __init__(self, html):
        super().__init__()
        self.names, self.values = set(), {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        if tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        if tag in ("input", "select", "textarea") and "name" in given:
            self.names.add(given["name"])
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self.values[given["name"]] = given.get("value") or ""


def submit(client, url, **typed):
    """Open a form, fill in controls that it really has, and send it."""
    form = Inputs(client.get(url).text)
    assert set(typed) <= form.names
    response = client.post(url, form.values | typed)
    assert response.status_code == 302
    return response


def test_a_gm_goes_from_a_new_campaign_to_a_hit(gm):
    client = signed_in(gm)
    submit(client, reverse("campaigns:create"), name="Winter", system="snowballs")
    campaign = Campaign.objects.get()

    def url(name, *args):
        return reverse(name, args=[campaign.pk, *args])

    submit(client, url("campaigns:house_rules"), hits_on=8)
    submit(client, url("equipment:add", "snowball"), name="Iceball", stat_slush=3)
    for name in ("Kay", "Gerda"):
        submit(client, url("characters:create"), name=name)
    kay, gerda = campaign.characters.order_by("id")
    submit(client, url("characters:traits", kay.pk, "traits"), arm=1)
    gear = {item.name: item.pk for item in available(campaign)}
    assert set(gear) == {"Powder puff", "Slushball", "Iceball"}
    client.post(url("characters:acquire", kay.pk), {"item": gear["Iceball"], "quantity": 1})
    sheet = client.get(url("characters:sheet", kay.pk)).text
    assert all(word in sheet for word in ("Arm", "Warmth", "Iceball", "Lob"))

    # Arm 1 + Slush 3 + Downhill 1, each hitting on 8.
    form = f"{url('actions:new')}?actor={kay.pk}&targets={gerda.pk}"
    options = Inputs(client.get(form).text).values | {"downhill": "on"}
    odds = client.get(url("actions:preview"), options, headers=HTMX).context["forecast"]
    assert odds.prospects[0].headlines[0].chance == pytest.approx(1 - 0.7**5)
    submit(client, form, downhill="on", real_dice="on")
    answer = url("actions:answer", campaign.acts.get().pk)
    client.post(answer, {"step": 0, "faces": "8 10 7 6 1"})

    gerda.refresh_from_db()
    assert load_one(campaign, gerda).figure.wounds == (2,)
    assert "Kay rolls a lob and succeeds: 2 successes." in client.get(url("journal:log")).text


def test_the_calculator_offers_it(client):
    assert "Snowball Fight" in client.get(reverse("odds:calculator")).text
    query = {"system": "snowballs", "item": "snowball:slushball", "actor.arm": 1, "seed": 1}
    page = client.get(reverse("odds:calculator"), query)
    assert {"actor.arm", "target.coat", "situation.downhill"} <= Inputs(page.text).names
    assert page.context["forecast"].prospects[0].headlines[0].chance == pytest.approx(1 - 0.5**3)
    assert len(page.context["roll"]["steps"][0]["pieces"]) == 3
