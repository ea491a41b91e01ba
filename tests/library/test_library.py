import pytest
from django.urls import reverse

from campaign.campaigns.operations import create_campaign, delete_campaign
from campaign.characters.creation import create_character
from campaign.characters.entries import Learned, keyed
from campaign.characters.inventory import add_holding
from campaign.characters.sheets import load_one
from campaign.encounters.models import Side
from campaign.encounters.roster import create_encounter
from campaign.equipment.models import Item
from campaign.journal.operations import undo
from campaign.library import npcs, operations
from campaign.library.models import LibraryEntry
from campaign.library.powers import scope_of
from campaign.rulebooks import operations as rulebooks
from rules.powers.definitions import Pool, Power
from tests.conftest import HTMX, signed_in
from tests.images.pictures import stored_image
from tests.items import add_item

VEIL = Power(key="veil", name="Veil", duration="scene", cost=1, pool="glamour", learned=True)


def url(viewer, name, *args):
    return reverse(f"library:{name}", args=[viewer.campaign.pk, *args])


def own_keys(viewer):
    return {each.key for each in scope_of(viewer).rulebook.own}


@pytest.fixture
def sequel(gm):
    """The same GM, in another campaign of the same game."""
    return create_campaign(gm, "Day Shift", "nwod")


@pytest.fixture
def veil(gm_viewer):
    for each in (Pool(key="glamour", name="Glamour", kinds=("mage",)), VEIL):
        rulebooks.add(scope_of(gm_viewer), each)


@pytest.fixture
def witch(campaign, gm_viewer, veil):
    """Wounded, revealed, and with a portrait, a gun and a power that only this campaign has."""
    rulebooks.add(scope_of(gm_viewer), Power(key="x", name="Unrelated", learned=True))
    character = create_character(
        campaign,
        "Witch",
        {"occult": 4},
        is_npc=True,
        revealed=True,
        wounds={"lethal": 2},
        gm_notes="Fears iron",
        profile={"vice": "Envy"},
        learned=keyed(Learned("Veil", "veil", 2)),
        portrait=stored_image(campaign),
    )
    pistol = Item.objects.shared("nwod").get(name="Light pistol")
    gun = add_item(campaign, "gun", "Cold iron", pistol.stats | {"cost": 5}, "")
    add_holding(character, gun, equipped=True)
    character.holdings.update(rounds=1)
    return character


@pytest.fixture
def saved(gm_viewer):
    thug = create_character(gm_viewer.campaign, "Thug", portrait=stored_image(gm_viewer.campaign))
    return operations.save(gm_viewer, "Thug", npcs.contents_of(gm_viewer, thug))


def test_an_npc_outlives_its_campaign_with_all_that_it_needs(gm_client, gm_viewer, witch, sequel):
    digest, gun = witch.portrait.digest, load_one(witch.campaign, witch).carried[0].gear
    gm_client.post(url(gm_viewer, "save_npc", witch.pk), {"name": "Hedge witch"})
    delete_campaign(gm_viewer.campaign)
    reply = gm_client.post(
        url(sequel, "add_npc"), {"npc": LibraryEntry.objects.get().pk}, headers=HTMX
    )
    copy = sequel.campaign.characters.roster().get()
    assert (copy.name, copy.traits["occult"], copy.gm_notes) == ("Hedge witch", 4, "Fears iron")
    assert (copy.is_npc, copy.revealed, copy.wounds) == (True, False, {})
    assert (copy.portrait.digest, copy.profile) == (digest, {"vice": "Envy"})
    (carried,) = load_one(sequel.campaign, copy).carried
    assert (carried.gear.name, carried.gear.stats) == ("Cold iron", gun.stats)
    assert carried.gear.rounds > gun.rounds
    assert own_keys(sequel) == {"veil", "glamour"}
    assert "Glamour, Veil" in reply["HX-Trigger"]
    undo(sequel, sequel.campaign.entries.get())
    assert not sequel.campaign.characters.roster().exists()


def test_copies_go_straight_into_an_encounter_once(gm_client, gm_viewer, witch, sequel):
    entry = operations.save(gm_viewer, "Witch", npcs.contents_of(gm_viewer, witch))
    encounter = create_encounter(sequel, "Heath")
    address = url(sequel, "add_extras", encounter.pk)
    sent = {"npc": entry.pk, "count": 3, "side": Side.THIRD, "hidden": "on", "token": "tap"}
    for data in (sent, sent, {"npc": "mugger", "count": 1, "side": Side.FOES}):
        gm_client.post(address, data)
    assert list(encounter.combatants.values_list("character__name", "side", "hidden")) == [
        *((f"Witch {number}", Side.THIRD, True) for number in (1, 2, 3)),
        ("Mugger", Side.FOES, False),
    ]
    assert sequel.campaign.holdings.filter(name="Cold iron").count() == 3
    assert not sequel.campaign.characters.roster().exists()
    assert not sequel.campaign.entries.filter(public_text__contains="Witch").exists()


def test_a_map_keeps_its_walls_and_plan_and_is_kept_once(gm_client, gm_viewer, sequel):
    plan = stored_image(gm_viewer.campaign)
    kept = gm_viewer.campaign.maps.create(
        name="Crypt", columns=20, walls=[[0, 0, 4, 0]], plan=plan, plan_width=20, plan_x=-0.5
    )
    gm_client.post(url(gm_viewer, "save_kept_map", kept.pk), {"name": "Crypt"})
    entry, encounter = LibraryEntry.objects.get(), create_encounter(sequel, "Below")
    gm_client.post(url(sequel, "add_map", entry.pk))
    gm_client.post(url(sequel, "use_map", encounter.pk), {"map": entry.pk, "token": "tap"})
    encounter.refresh_from_db()
    for copy in (encounter, sequel.campaign.maps.get()):
        assert (copy.columns, copy.walls, copy.plan_x) == (20, [[0, 0, 4, 0]], -0.5)
        assert (copy.plan.campaign, copy.plan.digest) == (sequel.campaign, plan.digest)
    assert gm_client.get(url(sequel, "picture", entry.pk)).content == plan.content


def test_a_power_brings_its_pool_and_replaces_only_when_asked(gm_client, gm_viewer, veil, sequel):
    gm_client.post(url(gm_viewer, "save_power", "power", "veil"), {"name": "Shroud"})
    address = url(sequel, "add_power", LibraryEntry.objects.get().pk)
    gm_client.post(address)
    assert own_keys(sequel) == {"veil", "glamour"}
    assert "In use here" in gm_client.get(url(sequel, "list"), {"show": "power"}).text
    rulebooks.change(scope_of(sequel), ("power", "veil"), {"cost": 3})
    assert gm_client.post(address).status_code == 409
    assert scope_of(sequel).rulebook.powers["veil"].cost == 3
    gm_client.post(address, {"replacing": 1})
    power = scope_of(sequel).rulebook.powers["veil"]
    assert (power.name, power.cost) == ("Shroud", 1)


def test_a_name_that_is_taken_is_replaced_only_when_asked(gm_client, gm_viewer, saved):
    other = create_character(gm_viewer.campaign, "Brute", concept="Larger")
    address = url(gm_viewer, "save_npc", other.pk)
    refused = gm_client.post(address, {"name": "THUG"}).text
    assert "already has one called Thug" in refused
    assert 'name="replacing"' in refused
    gm_client.post(address, {"name": "Thug", "replacing": "on"})
    assert list(LibraryEntry.objects.values_list("name", "summary", "digest")) == [
        ("Thug", "Larger", "")
    ]


def test_an_entry_is_renamed_found_and_removed(gm_client, gm_viewer, saved):
    gm_client.post(url(gm_viewer, "rename", saved.pk), {"name": "Élder heavy"})
    found = gm_client.get(url(gm_viewer, "list"), {"q": "elder"}).text
    assert "Élder heavy" in found
    assert "Elder vampire" in found
    assert "Mugger" not in found
    gm_client.post(url(gm_viewer, "remove", saved.pk))
    assert not LibraryEntry.objects.exists()


def test_an_entry_is_not_there_for_another_gm_or_another_game(gm, gm_viewer, player, saved):
    gm_viewer.campaign.memberships.update(role="gm")
    for user, viewer in ((player, gm_viewer), (gm, create_campaign(gm, "West", "foregone"))):
        client = signed_in(user)
        assert "Thug" not in client.get(url(viewer, "list")).text
        assert client.get(url(viewer, "picture", saved.pk)).status_code == 404
        for name in ("rename", "remove"):
            assert client.post(url(viewer, name, saved.pk), {"name": "Mine"}).status_code == 404
        assert client.post(url(viewer, "add_npc"), {"npc": saved.pk}).status_code == 422
