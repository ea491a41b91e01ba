"""The short way in for what every open tab keeps asking: has this campaign changed, and to what?

A session's first poll goes through the ordinary view, which notes whose session it is. After that
one query rechecks all that the view would, and whenever it finds nothing the view decides.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from django.conf import settings
from django.db import Error, connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns.access import Viewer, find_viewer, member_view
from campaign.campaigns.models import Campaign, Role
from campaign.prepared import first, prepared
from campaign.ui.htmx import is_htmx
from campaign.ui.ids import ID

PATH = re.compile(f"/campaigns/({ID})/(.*)")
MOST_SESSIONS = 10_000
MOST_MOMENTS = 100
HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'"}

# Written out because the ORM takes many times longer to build this than the database to run it.
SEAT_IF_STILL_ALLOWED = """
    SELECT campaign.version, seat.role
    FROM campaigns_membership seat
    JOIN campaigns_campaign campaign ON campaign.id = seat.campaign_id
    JOIN accounts_user account ON account.id = seat.user_id
    JOIN django_session visit ON visit.session_key = %s AND visit.expire_date > %s
    WHERE seat.campaign_id = %s AND account.id = %s AND account.password = %s AND account.is_active
"""


class Seat(NamedTuple):
    user: User
    version: int
    role: str


class Moment(NamedTuple):
    """A campaign at one version, and what its viewers have read of it so far."""

    campaign: Campaign
    reads: dict[Any, Any]


# By session key: the user as they were when the session was last checked in full.
_sessions: dict[str, User] = {}
_moments: dict[int, Moment] = {}


@member_view
def report_version(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if len(_sessions) >= MOST_SESSIONS:
        _sessions.clear()
    if key := request.session.session_key:
        _sessions[key] = viewer.user
    return _reply(viewer.campaign.version)


class PulseMiddleware:
    """Answers a known session's poll by itself, and seats the viewer of its page's requests."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        match = PATH.fullmatch(request.path_info)
        is_ours = match and (match[2] in ("pulse/", "live/") or is_htmx(request))
        if match and is_ours and (seat := _known_seat(request, int(match[1]))):
            if match[2] == "pulse/":
                return _reply(seat.version)
            if viewer := _seated(seat, int(match[1]), shares=match[2] == "live/"):
                request.viewer = viewer  # type: ignore[attr-defined]
        return self.get_response(request)


def sharing(viewer: Viewer, *, has_written: bool) -> Viewer:
    """The viewer, for a reply that only reads, and reads what their table's tabs do."""
    if connection.in_atomic_block:
        return viewer  # What it read might yet be rolled back.
    campaign = viewer.campaign
    moment = _read_moment(campaign.pk) if has_written else _moment(campaign.pk, campaign.version)
    return replace(viewer, campaign=moment.campaign, reads=moment.reads) if moment else viewer


def forget() -> None:
    """Drop all that this process remembers, for when the database is swapped under it."""
    _sessions.clear()
    _moments.clear()


def _known_seat(request: HttpRequest, campaign_id: int) -> Seat | None:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if (user := _sessions.get(key)) is None:
        return None
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # This query shows as well as Django's own would whether the connection still works.
    connection.health_check_done = True
    try:
        with connection.cursor() as cursor:
            cursor.execute(SEAT_IF_STILL_ALLOWED, [key, now, campaign_id, user.pk, user.password])
            row = cursor.fetchone()
    except Error:
        connection.close()
        return None
    return Seat(user, *row) if row else None


def _seated(seat: Seat, campaign_id: int, *, shares: bool) -> Viewer | None:
    """Only a live refresh shares. Any other request may write, and gets objects of its own."""
    if not shares:
        return find_viewer(seat.user, campaign_id)
    moment = _moment(campaign_id, seat.version)
    return moment and Viewer(seat.user, moment.campaign, seat.role == Role.GM, moment.reads)


def _moment(campaign_id: int, version: int) -> Moment | None:
    """Everything in it was read after the counter reached `version`, so none of it is older."""
    moment = _moments.get(campaign_id)
    return moment if moment and moment.campaign.version == version else _read_moment(campaign_id)


@prepared
def _campaigns(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


def _read_moment(campaign_id: int) -> Moment | None:
    if (campaign := first(_campaigns(campaign_id))) is None:
        return None
    if len(_moments) >= MOST_MOMENTS and campaign_id not in _moments:
        _moments.clear()
    _moments[campaign_id] = moment = Moment(campaign, {})
    return moment


def _reply(version: int) -> HttpResponse:
    headers = HEADERS | {"Content-Length": str(len(str(version)))}
    return HttpResponse(str(version), content_type="text/plain", headers=headers)
