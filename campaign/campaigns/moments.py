"""A campaign at one value of its counter, and what its viewers have read of it so far."""

from dataclasses import replace
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign
from campaign.prepared import first, prepared

MOST_MOMENTS = 100


class Moment(NamedTuple):
    campaign: Campaign
    reads: dict[Any, Any]


_moments: dict[int, Moment] = {}


def moment_at(campaign_id: int, version: int) -> Moment | None:
    """Everything in it was read after the counter reached `version`, so none of it is older."""
    moment = _moments.get(campaign_id)
    return moment if moment and moment.campaign.version == version else _read(campaign_id)


def sharing(viewer: Viewer, *, has_written: bool) -> Viewer:
    """The viewer, for a reply that only reads, and reads what their table's tabs do."""
    if connection.in_atomic_block:
        return viewer  # What it read might yet be rolled back.
    campaign = viewer.campaign
    moment = _read(campaign.pk) if has_written else moment_at(campaign.pk, campaign.version)
    return replace(viewer, campaign=moment.campaign, reads=moment.reads) if moment else viewer


def forget() -> None:
    _moments.clear()


def _read(campaign_id: int) -> Moment | None:
    if (campaign := first(_campaigns(campaign_id))) is None:
        return None
    if len(_moments) >= MOST_MOMENTS and campaign_id not in _moments:
        _moments.clear()
    _moments[campaign_id] = moment = Moment(campaign, {})
    return moment


@prepared
def _campaigns(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)
