import pytest

from campaign.characters.inventory import MAX_STACKS, Spot, add_holding, lying, move
from campaign.characters.models import Holding
from campaign.journal.changes import ChangeSet
from campaign.journal.operations import record, undo
from campaign.ui.errors import Refused
from tests.characters.pages import opened, sheet_of, stacks, url, words
from tests.items import add_item


def test_part_of_a_stack_splits_off_and_undo_puts_it_back(gm_viewer, hero, ally, knife):
    changes = ChangeSet()
    move(changes, add_holding(hero, knife, quantity=3), to=ally)
    entry = record(gm_viewer, "test", "Moved.", changes=changes)
    assert (stacks(hero), stacks(ally)) == ([("Knife", 2)], [("Knife", 1)])
    undo(gm_viewer, entry)
    assert (stacks(hero), stacks(ally)) == ([("Knife", 3)], [])


def test_like_things_merge_and_undo_parts_them(gm_viewer, hero, ally, knife):
    add_holding(ally, knife, quantity=2)
    changes = ChangeSet()
    move(changes, add_holding(hero, knife), to=ally)
    entry = record(gm_viewer, "test", "Moved.", changes=changes)
    assert (stacks(hero), stacks(ally)) == ([], [("Knife", 3)])
    undo(gm_viewer, entry)
    assert (stacks(hero), stacks(ally)) == ([("Knife", 1)], [("Knife", 2)])


def test_two_moves_in_one_entry_land_in_one_stack(gm_viewer, campaign, hero, knife):
    held = add_holding(hero, knife, quantity=2, equipped=True)
    changes, scene = ChangeSet(), campaign.encounters.create(name="Alley").pk
    for _ in range(2):
        move(changes, Holding.objects.get(pk=held.pk), spot=Spot(scene, 1, 2))
    record(gm_viewer, "test", "Thrown.", changes=changes)
    [dropped] = lying(campaign.pk).filter(scene=scene)
    assert (stacks(hero), dropped.quantity, dropped.x, dropped.y) == ([], 2, 1, 2)


def test_more_than_the_stack_is_refused(hero, knife):
    with pytest.raises(Refused, match="from 1 to 2"):
        move(ChangeSet(), add_holding(hero, knife, quantity=2), count=3)


def test_a_full_inventory_takes_only_more_of_what_it_has(campaign, hero, ally, knife, vest):
    add_holding(hero, knife)
    Holding.objects.bulk_create(
        Holding(campaign=campaign, character=hero, name=f"Thing {n}") for n in range(1, MAX_STACKS)
    )
    assert move(ChangeSet(), add_holding(ally, knife), to=hero).quantity == 2
    with pytest.raises(Refused, match="already carries 200"):
        move(ChangeSet(), add_holding(ally, vest), to=hero)
    with pytest.raises(Refused, match="already carries 200"):
        add_holding(hero, vest, changes=ChangeSet())


def test_a_campaign_whose_own_item_is_carried_can_be_deleted(campaign, hero):
    add_holding(hero, add_item(campaign, "weapon", "Ashtray", {}))
    campaign.delete()
    assert not Holding.objects.exists()


def test_the_catalogue_is_searched_by_any_words(player_client, hero):
    found = player_client.get(url("search_items", hero), {"q": "knife THROW"}).context["found"]
    assert [listing.gear.name for listing, _ in found] == ["Throwing knife"]


def test_adding_an_item_twice_makes_one_stack(tap, hero, knife):
    tap("acquire", item=knife.pk, quantity=2)
    assert "Carrying 5" in words(tap("acquire", item=knife.pk, quantity=3))
    assert stacks(hero) == [("Knife", 5)]


def test_anything_can_be_carried_as_free_text(tap, hero):
    tap("acquire", q="<b>Ticket</b> stub", quantity=1)
    assert stacks(hero) == [("<b>Ticket</b> stub", 1)]


def test_another_campaigns_item_cannot_be_added(tap, hero, outsider):
    theirs = add_item(outsider.memberships.get().campaign, "weapon", "Their sword", {})
    assert tap("acquire", item=theirs.pk, quantity=1).status_code == 422
    assert stacks(hero) == []


def test_only_one_armour_is_worn(tap, campaign, hero, vest):
    tap("acquire", item=vest.pk, quantity=1)
    assert sheet_of(hero).figure.armor.name == vest.name
    coat = add_holding(hero, add_item(campaign, "armor", "Coat", {"general": 1}))
    tap("equip", coat.pk, on=1)
    sheet = sheet_of(hero)
    assert [gear.name for holding, gear in sheet.carried if holding.equipped] == ["Coat"]
    assert sheet.figure.armor.stats.general == 1


def test_giving_is_in_both_histories(tap, player_client, other_player_client, hero, ally, knife):
    tap("give", add_holding(hero, knife).pk, to=ally.pk, count=1)
    assert (stacks(hero), stacks(ally)) == ([], [("Knife", 1)])
    for client, character in ((player_client, hero), (other_player_client, ally)):
        assert "Mara gave Knife to Teo" in words(client.get(url("history", character)))


def test_a_player_cannot_give_to_a_secret_npc(tap, hero, villain, knife):
    response = tap("give", add_holding(hero, knife).pk, to=villain.pk, count=1)
    assert "Landlord" not in response.text
    assert stacks(villain) == []


def test_a_gift_from_a_secret_npc_does_not_name_it(
    tap, gm_client, player_client, hero, villain, knife
):
    tap("give", add_holding(villain, knife).pk, client=gm_client, of=villain, to=hero.pk, count=1)
    assert "Someone gave Knife to Mara" in words(player_client.get(url("history", hero)))


def test_what_one_drops_another_picks_up(tap, campaign, other_player_client, hero, ally, knife):
    tap("drop", add_holding(hero, knife, quantity=3).pk, count=2)
    [dropped] = lying(campaign.pk).filter(scene=None)
    tap("pick_up", dropped.pk, client=other_player_client, of=ally)
    assert (stacks(hero), stacks(ally)) == ([("Knife", 1)], [("Knife", 2)])
    assert tap("pick_up", dropped.pk).status_code == 404


def test_what_someone_else_carries_is_out_of_reach(tap, ally, knife):
    theirs = add_holding(ally, knife)
    for view in ("equip", "give", "drop", "discard", "edit_holding", "pick_up"):
        assert tap(view, theirs.pk, count=1).status_code == 404


def test_rounds_are_set_within_the_clip(tap, campaign, player_client, hero):
    gun = add_item(campaign, "gun", "Six-shooter", {"clip": 6, "ranges": [10, 20, 40]})
    held = add_holding(hero, gun)
    form = opened(player_client, url("edit_holding", hero, held.pk))
    assert "less than or equal to 6" in words(tap("edit_holding", held.pk, **form | {"rounds": 7}))
    tap("edit_holding", held.pk, **form | {"rounds": 2})
    assert "2/6 rounds" in words(player_client.get(url("sheet", hero)))


def test_a_removed_stack_is_retired_rather_than_deleted(tap, hero, knife):
    held = add_holding(hero, knife, quantity=2)
    tap("discard", held.pk)
    held.refresh_from_db()
    assert (stacks(hero), held.retired) == ([], True)
