from dataclasses import replace

import pytest
from django.core.management import call_command
from django.urls import reverse

from campaign.campaigns.operations import create_campaign
from campaign.characters.creation import create_character
from campaign.characters.inventory import add_holding
from campaign.equipment.catalogue import available, gear_for
from campaign.equipment.models import Item
from campaign.equipment.starters import install_starters
from rules import registry
from rules.gear import starter
from tests.equipment.conftest import site_item
from tests.items import add_item

KNIFE_FORM = {"stat_damage": 3, "stat_sharp": "on"}


def url(name, campaign, *args):
    return reverse(f"equipment:{name}", args=[campaign.pk, *args])


def stats(campaign, item):
    return gear_for(campaign, [Item.objects.get(pk=item.pk)])[item.pk].stats


def test_every_starter_is_installed(every_system, campaign):
    assert {item.key for item in available(campaign)} == {s.key for s in campaign.system.catalogue}


def test_an_upgrade_adds_new_starters_and_keeps_every_edit(knife):
    Item.objects.filter(pk=knife.pk).update(name="Shiv", stats={"damage": 4})
    site_item("Club").delete()
    call_command("migrate", verbosity=0)
    nwod = registry.system("nwod")
    install_starters(replace(nwod, catalogue=(*nwod.catalogue, starter("weapon", "Whip"))))
    names = set(Item.objects.shared("nwod").values_list("name", flat=True))
    assert names & {"Knife", "Shiv", "Club", "Whip"} == {"Shiv", "Whip"}
    assert site_item("Shiv").stats == {"damage": 4}


def test_a_system_registered_later_gets_its_starters(gm):
    with registry.registered(replace(registry.system("nwod"), key="fifth")):
        campaign = create_campaign(gm, "New", "fifth").campaign
        assert available(campaign).filter(name="Knife").exists()


def test_an_override_holds_single_fields_for_one_campaign(gm, gm_client, campaign, knife):
    gm_client.post(url("edit", campaign, knife.pk), KNIFE_FORM)
    Item.objects.filter(pk=knife.pk).update(stats=knife.stats | {"size": 2, "damage": 2})
    assert (stats(campaign, knife).damage, stats(campaign, knife).size) == (3, 2)
    assert stats(create_campaign(gm, "Other", "nwod").campaign, knife).damage == 2
    gm_client.post(url("reset", campaign, knife.pk))
    assert stats(campaign, knife).damage == 2


def test_gear_takes_one_query(campaign, django_assert_num_queries):
    items = list(available(campaign))
    with django_assert_num_queries(1):
        assert len(gear_for(campaign, items)) == len(items)


def test_a_gm_adds_an_item_for_their_campaign_only(gm, gm_client, campaign):
    gm_client.post(url("add", campaign, "gun"), {"name": "Zip gun", "stat_ranges": "5/10/20"})
    assert stats(campaign, available(campaign).get(name="Zip gun")).ranges == (5, 10, 20)
    assert not available(create_campaign(gm, "Other", "nwod").campaign).filter(name="Zip gun")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"name": "knife"}, "already has one of that name"),
        ({"name": "Maul", "stat_damage": "99"}, "from -5 to 30"),
    ],
)
def test_a_bad_item_is_explained(gm_client, campaign, data, message):
    assert message in gm_client.post(url("add", campaign, "weapon"), data).text
    assert not campaign.items.exists()


def test_an_item_in_use_is_retired_and_one_unused_is_deleted(gm_client, campaign):
    used, unused = (add_item(campaign, "weapon", name, {}) for name in ("Ashtray", "Vase"))
    add_holding(create_character(campaign, "Ada"), used)
    for item in (used, unused):
        gm_client.post(url("remove", campaign, item.pk))
    assert [(item.name, item.retired) for item in campaign.items.all()] == [("Ashtray", True)]
    campaign.delete()
    assert not Item.objects.filter(name="Ashtray").exists()


def test_players_search_what_is_not_retired(gm_client, player_client, campaign, knife):
    gm_client.post(url("edit", campaign, knife.pk), KNIFE_FORM | {"retired": "on"})
    found = player_client.get(url("catalogue", campaign), {"q": "KNIFE"}).context["page"]
    assert [item.name for item in found] == ["Throwing knife"]
    assert (
        player_client.get(url("catalogue", campaign), {"q": "\0", "page": "x"}).status_code == 200
    )


def test_nobody_else_changes_a_campaigns_items(campaign, player_client, outsider, outsider_client):
    item = add_item(campaign, "weapon", "Ashtray", {})
    theirs = outsider.memberships.get().campaign
    for name in ("edit", "reset", "remove"):
        assert player_client.post(url(name, campaign, item.pk)).status_code == 404
        assert outsider_client.post(url(name, theirs, item.pk)).status_code == 404


def test_a_gm_cannot_delete_a_site_item(gm_client, campaign, knife):
    assert gm_client.post(url("remove", campaign, knife.pk)).status_code == 404


def test_an_override_of_a_retired_item_is_shown_edited_and_reset(gm_client, campaign, knife):
    gm_client.post(url("edit", campaign, knife.pk), KNIFE_FORM)
    Item.objects.filter(name__in=["Knife", "Club"]).update(retired=True)
    page = gm_client.get(url("catalogue", campaign)).text
    assert "Retired by the site" in page
    assert url("reset", campaign, knife.pk) in page
    assert ">Club<" not in page
    gm_client.post(url("edit", campaign, knife.pk), KNIFE_FORM | {"stat_damage": 4})
    assert (stats(campaign, knife).damage, campaign.overrides.get().hidden) == (4, False)
    gm_client.post(url("reset", campaign, knife.pk))
    assert stats(campaign, knife).damage == 1
