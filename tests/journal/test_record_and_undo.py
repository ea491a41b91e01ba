from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from campaign.campaigns.models import Campaign, Invitation, Membership
from campaign.journal.changes import ChangeSet
from campaign.journal.models import Entry
from campaign.journal.operations import last_undoable, once, record, undo
from campaign.ui.errors import Refused, Repeated, Stale
from tests.conftest import make_user


def edit(viewer, obj, field, value, **options):
    changes = ChangeSet()
    changes.set(obj, field, value, **options)
    return record(viewer, "test", f"{field} becomes {value}", changes=changes, public=True)


def stored(obj):
    return type(obj).objects.get(pk=obj.pk)


def test_recording_saves_the_row_and_keeps_before_and_after(gm_viewer, campaign):
    change = edit(gm_viewer, campaign, "name", "Day Shift", label="Name").changes.get()
    assert (change.label, change.before, change.after) == ("Name", "Night Shift", "Day Shift")
    assert stored(campaign).name == "Day Shift"
    assert stored(campaign).version > 0


def test_setting_the_same_value_is_no_change(campaign):
    changes = ChangeSet()
    changes.set(campaign, "name", "Night Shift")
    assert not changes


def test_edits_to_different_keys_from_stale_copies_are_both_kept(gm_viewer, campaign):
    first, second = stored(campaign), stored(campaign)
    entry = edit(gm_viewer, first, "house_rules", 1, key="a")
    edit(gm_viewer, second, "house_rules", (2, 3), key="b")
    assert stored(campaign).house_rules == {"a": 1, "b": [2, 3]}
    undo(gm_viewer, entry)
    assert stored(campaign).house_rules == {"b": [2, 3]}


def test_the_second_edit_of_one_value_is_told_and_leaves_nothing(gm_viewer, campaign):
    first, second = stored(campaign), stored(campaign)
    edit(gm_viewer, first, "name", "First")
    with pytest.raises(Stale, match="Name"):
        edit(gm_viewer, second, "name", "Second", label="Name")
    assert stored(campaign).name == "First"
    assert Entry.objects.count() == 1


def test_undo_steps_back_through_several_entries(gm_viewer, campaign):
    entries = [edit(gm_viewer, campaign, "name", name) for name in "ABC"]
    for expected in ["B", "A", "Night Shift"]:
        undo(gm_viewer, last_undoable(gm_viewer))
        assert stored(campaign).name == expected
    assert all(stored(entry).undone_by for entry in entries)
    assert last_undoable(gm_viewer) is None


def test_undo_reverses_one_value_set_twice(gm_viewer, campaign):
    changes = ChangeSet()
    changes.set(campaign, "house_rules", {"a": 1})
    changes.set(campaign, "house_rules", 2, key="a")
    undo(gm_viewer, record(gm_viewer, "test", "Twice", changes=changes))
    assert stored(campaign).house_rules == {}


def test_a_conflicting_undo_names_the_later_entry_and_changes_nothing(gm_viewer, campaign):
    changes = ChangeSet()
    changes.set(campaign, "name", "A", label="The name")
    changes.set(campaign, "confirm_results", True)
    entry = record(gm_viewer, "test", "Both", changes=changes)
    edit(gm_viewer, campaign, "name", "B")
    with pytest.raises(Stale, match=r"The name.*name becomes B"):
        undo(gm_viewer, entry)
    assert stored(campaign).confirm_results
    assert stored(entry).undone_by is None


def test_foreign_keys_and_dates_are_restored(gm_viewer, campaign, player):
    seat = Membership.objects.get(user=player)
    undo(gm_viewer, edit(gm_viewer, seat, "user", make_user("new")))
    assert stored(seat).user == player
    expiry = timezone.now().replace(microsecond=0)
    invitation = Invitation.objects.create(campaign=campaign, expires=expiry)
    undo(gm_viewer, edit(gm_viewer, invitation, "expires", timezone.now()))
    assert stored(invitation).expires == expiry


def test_undo_will_not_point_a_row_at_something_deleted(gm_viewer, player):
    entry = edit(gm_viewer, Membership.objects.get(user=player), "user", make_user("new"))
    player.delete()
    with pytest.raises(Stale):
        undo(gm_viewer, entry)


def test_an_entry_is_undone_once_and_an_undo_never(gm_viewer, campaign):
    entry = edit(gm_viewer, campaign, "name", "A")
    reversal = undo(gm_viewer, entry)
    for target in (entry, reversal):
        with pytest.raises(Refused):
            undo(gm_viewer, target)


def test_a_player_cannot_undo_someone_elses_entry(gm_viewer, player_viewer, campaign):
    with pytest.raises(Refused, match="Only a GM"):
        undo(player_viewer, edit(gm_viewer, campaign, "name", "A"))


def test_a_token_is_good_once(gm_viewer):
    record(gm_viewer, "test", "Rolled", token="abc")
    with pytest.raises(Repeated):
        record(gm_viewer, "test", "Rolled", token="abc")
    with pytest.raises(Repeated), once(gm_viewer, "abc"):
        pytest.fail("the block ran")
    assert Entry.objects.count() == 1


def test_writing_to_a_deleted_campaign_is_refused(gm_viewer):
    Campaign.objects.all().delete()
    with pytest.raises(Refused, match="deleted"):
        record(gm_viewer, "test", "Too late")


@pytest.mark.django_db(transaction=True)
def test_writers_at_once_lose_no_update_and_each_token_counts_once(gm_viewer, campaign):
    def count(token):
        try:
            with once(gm_viewer, token):
                fresh, changes = stored(campaign), ChangeSet()
                changes.set(fresh, "house_rules", fresh.house_rules.get("n", 0) + 1, key="n")
                record(gm_viewer, "test", "Counted", changes=changes, token=token)
        except Repeated:
            pass
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, sorted("abcdefgh" * 2)))
    assert stored(campaign).house_rules == {"n": 8}
