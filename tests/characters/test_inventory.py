import pytest

from campaign.characters.inventory import add_holding, move
from campaign.characters.models import Holding
from campaign.characters.sheets import load_one, on_the_ground
from campaign.equipment.operations import add_item
from campaign.journal.changes import ChangeSet
from campaign.journal.operations import record, undo
from campaign.ui.errors import Refused


def stacks(character):
    sheet = load_one(character.campaign, character)
    return [(gear.name, holding.quantity) for holding, gear in sheet.carried]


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
    changes = ChangeSet()
    for _ in range(2):
        move(changes, Holding.objects.get(pk=held.pk), scene=7, x=1, y=2)
    record(gm_viewer, "test", "Thrown.", changes=changes)
    [(lying, _)] = on_the_ground(campaign, 7)
    assert (stacks(hero), lying.quantity, lying.x, lying.y) == ([], 2, 1, 2)


def test_more_than_the_stack_is_refused(hero, knife):
    with pytest.raises(Refused, match="from 1 to 2"):
        move(ChangeSet(), add_holding(hero, knife, quantity=2), count=3)


def test_a_campaign_whose_own_item_is_carried_can_be_deleted(campaign, hero):
    add_holding(hero, add_item(campaign, "weapon", "Ashtray", {}))
    campaign.delete()
    assert not Holding.objects.exists()
