import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.campaigns.models import Campaign
from campaign.characters.creation import create_character
from campaign.characters.entries import Counter, Merit, keyed
from campaign.characters.favourites import save_favourite
from campaign.characters.inventory import add_holding
from campaign.characters.models import Character
from campaign.characters.sheets import load
from campaign.characters.uses import uses_of
from campaign.equipment.catalogue import available
from campaign.ui.errors import Refused
from tests.characters.pages import sheet_of, url, words
from tests.conftest import HTMX
from tests.items import add_item


def uses(character):
    sheet = sheet_of(character)
    found = uses_of(sheet, sheet.carried[0], sheet.system.house({}))
    return {use.action.key: use for use in found}


def test_a_sheet_shows_every_mortal_trait_and_starter_item(
    every_system, campaign, player_client, hero
):
    items = list(available(campaign))
    for item in items:
        add_holding(hero, item)
    display = player_client.get(url("sheet", hero)).context["display"]
    shown = {row.key for each in display.sections for group in each.groups for row in group.rows}
    usual = {key for key, field in campaign.system.traits.items() if not field.rare}
    others = {key for key, kinds in campaign.system.trait_kinds.items() if "mortal" not in kinds}
    others |= {"celerity", "fortitude", "time", "rage"}
    assert shown >= usual - others
    assert shown.isdisjoint(others)
    listed = [each.gear.name for each in display.weapons + display.other_gear if each.gear]
    assert sorted(listed) == sorted(item.name for item in items)
    throws = [use for each in display.weapons for use in each.uses if use.action.key == "throw"]
    assert throws
    assert all(use.refusal or (use.pool and use.ranges) for use in throws)


def test_one_knife_serves_in_the_hand_and_thrown(campaign):
    traits = {"strength": 3, "dexterity": 4, "athletics": 2, "weaponry": 1}
    mara = create_character(campaign, "Mara", traits)
    add_holding(mara, add_item(campaign, "weapon", "Shiv", {"damage": 1, "size": 1}))
    throw, strike = uses(mara)["throw"], uses(mara)["melee"]
    assert (throw.pool, strike.pool) == (f"{4 + 2 + 1} dice", f"{3 + 1 + 1} dice")
    short = 3 + 4 + 2 - 1
    assert throw.ranges[:3] == [("Short", short), ("Medium", 2 * short), ("Long", 4 * short)]


def test_an_item_says_why_it_cannot_be_thrown(campaign, player_client, hero):
    add_holding(hero, add_item(campaign, "weapon", "Door", {"size": 5}))
    assert "Too big to throw" in words(player_client.get(url("sheet", hero)))


def test_a_catalogue_edit_reaches_the_sheet(hero, knife):
    add_holding(hero, knife)
    knife.stats["damage"] = 9
    knife.save()
    assert sheet_of(hero).carried[0].gear.stats.damage == 9


def test_players_open_only_their_own_sheets(player_client, outsider_client, hero, ally, villain):
    assert player_client.get(url("sheet", hero)).status_code == 200
    for view in ("sheet", "history", "manifest"):
        assert outsider_client.get(url(view, hero)).status_code == 404
        for other in (ally, villain):
            assert player_client.get(url(view, other)).status_code == 404


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_revealed_npc_is_read_only_and_keeps_its_notes(tap, player_client, villain, headers):
    Character.objects.filter(pk=villain.pk).update(revealed=True, notes="Hides the deeds.")
    page = player_client.get(url("sheet", villain), headers=headers).text
    assert "Strength 2 of 5" in page
    assert not any(secret in page for secret in ("Fears cats", "deeds", url("rate", villain)))
    assert tap("rate", of=villain, key="strength", value=1, was=2).status_code == 404


def test_gm_notes_never_reach_the_player(tap, gm_client, player_client, hero):
    tap("details", "gm-notes", client=gm_client, gm_notes="Is the killer.")
    assert "Is the killer." in gm_client.get(url("sheet", hero)).text
    for view in ("sheet", "history"):
        page = player_client.get(url(view, hero)).text
        assert "killer" not in page
        assert "GM notes" not in page
    assert player_client.get(url("details", hero, "gm-notes")).status_code == 404


def test_queries_do_not_grow_with_what_is_on_the_sheet(campaign, player_client, hero, knife):
    def count():
        with CaptureQueriesContext(connection) as queries:
            player_client.get(url("sheet", hero))
        return len(queries)

    add_holding(hero, knife)
    few = count()
    for item in available(campaign):
        add_holding(hero, item)
    hero.merits, hero.counters = keyed(Merit("Giant")), keyed(Counter("Blood"))
    hero.save()
    assert count() == few


def test_many_sheets_load_in_three_queries(campaign, knife, django_assert_num_queries):
    for number in range(12):
        add_holding(create_character(campaign, f"Thug {number}"), knife)
    with django_assert_num_queries(3):
        sheets = load(campaign, campaign.characters.all())
        assert {str(sheet.carried[0].holding) for sheet in sheets} == {"Knife"}


def test_the_manifest_opens_this_sheet_and_its_icons_exist(player_client, hero):
    manifest = player_client.get(url("manifest", hero)).json()
    assert manifest["start_url"] == hero.get_absolute_url()
    assert [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"])


def test_a_favourite_is_saved_once_by_name_and_removed(tap, player_viewer, player_client, hero):
    save_favourite(player_viewer, hero, "Spot", "actor=999&action=roll&traits=wits")
    save_favourite(player_viewer, hero, "Spot", "action=roll&traits=wits&traits=composure&token=x")
    [(key, name, query, _)] = player_client.get(url("sheet", hero)).context["display"].favourites
    assert name == "Spot"
    assert query.startswith(f"?action=roll&traits=wits&traits=composure&actor={hero.pk}&")
    tap("remove_entry", "favourites", key)
    assert hero.favourites == {}


def test_a_favourite_needs_a_name(player_viewer, hero):
    with pytest.raises(Refused, match="name is required"):
        save_favourite(player_viewer, hero, " ", "action=roll")


def test_the_standing_answer_is_shown(player_client, hero):
    Character.objects.filter(pk=hero.pk).update(standing_answer="dodge_willpower")
    assert "When attacked: Dodge" in words(player_client.get(url("sheet", hero)))


@pytest.mark.parametrize(
    ("system", "button", "nearer"),
    [
        ("nwod", "Shoot 8 dice within 20 yd", ""),
        ("chronicles", "Shoot 6 dice at 5–30 m", "5 m close (4 dice)"),
        ("storyteller", "Shoot 6 dice at difficulty 4, ignoring 3 ones within 2 yd", ""),
    ],
)
def test_a_gun_s_button_says_at_what_range_its_pool_holds(
    gm_client, campaign, system, button, nearer
):
    campaign.system_key = system
    campaign.save()
    campaign = Campaign.objects.get(pk=campaign.pk)
    mara = create_character(campaign, "Mara", {"dexterity": 3, "firearms": 3})
    add_holding(mara, available(campaign).filter(kind="gun", name="Light pistol").get())
    page = words(gm_client.get(url("sheet", mara))).replace("&nbsp;", " ")
    assert button in page
    assert nearer in page
