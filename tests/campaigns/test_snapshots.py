from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection, transaction

from campaign.campaigns.access import Viewer, writing
from campaign.campaigns.models import Campaign
from campaign.campaigns.snapshots import snapshot

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def loads():
    return []


@pytest.fixture
def read_name(campaign, gm, loads):
    """Reads the name as a new request would, unless given a campaign."""

    def load():
        loads.append(1)
        return [Campaign.objects.get(pk=campaign.pk).name]

    def read(through=None, key=("name",)):
        viewer = Viewer(gm, through or Campaign.objects.get(pk=campaign.pk), is_gm=True)
        return snapshot(viewer, key, load)

    return read


def rename(campaign, name):
    with writing(campaign):
        Campaign.objects.filter(pk=campaign.pk).update(name=name)


def test_a_value_is_loaded_once_for_each_version_and_key(campaign, read_name, loads):
    assert (read_name(), read_name(), len(loads)) == (["Night Shift"], ["Night Shift"], 1)
    read_name(key=("name", 2))
    rename(campaign, "Day Shift")
    assert (read_name(), read_name(), len(loads)) == (["Day Shift"], ["Day Shift"], 3)


def test_tabs_that_refresh_together_share_one_load(campaign, read_name, loads):
    together, current = Barrier(5), Campaign.objects.get(pk=campaign.pk)

    def refresh(_):
        connection.ensure_connection()
        together.wait()
        try:
            return read_name(current)
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(refresh, range(5))) == [["Night Shift"]] * 5
    assert len(loads) == 1


def test_one_request_cannot_change_what_the_next_gets(read_name):
    read_name().clear()
    assert read_name() == ["Night Shift"]


def test_a_request_has_one_copy_until_its_own_write(campaign, gm):
    viewer = Viewer(gm, Campaign.objects.get(pk=campaign.pk), is_gm=True)

    def read():
        return snapshot(viewer, ("names",), lambda: [each.name for each in Campaign.objects.all()])

    assert read() is read()
    rename(viewer.campaign, "Day Shift")
    assert read() == ["Day Shift"]


def test_what_was_rolled_back_is_never_shown(campaign, read_name):
    with transaction.atomic():
        rename(campaign, "Rolled back")
        assert read_name() == ["Rolled back"]
        transaction.set_rollback(True)
    rename(campaign, "Day Shift")
    assert read_name() == ["Day Shift"]
