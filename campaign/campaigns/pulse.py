"""The short way in for an open page: its polls, its live refreshes and its other htmx requests.

A session's first poll goes through the ordinary view, which notes whose session it is. After that
one query rechecks all that signing in and `member_view` would, and whenever it finds nothing they
decide. The rest of the middleware, with its CSRF check, runs for everything but a poll.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.campaigns import moments
from campaign.campaigns.access import Viewer, find_viewer, member_view
from campaign.campaigns.models import Role
from campaign.ui.htmx import is_htmx
from campaign.ui.ids import ID

PATH = re.compile(f"/campaigns/({ID})/(.*)")
POLL, REFRESH = "pulse/", "live/"
MOST_SESSIONS = 10_000
HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'"}

# Written out because it is the commonest query of all, and needs no model instances.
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
    campaign_id: int
    version: int
    role: str


# By session key: the user as they were when the session was last checked in full.
_sessions: dict[str, User] = {}


@member_view
def report_version(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if len(_sessions) >= MOST_SESSIONS:
        _sessions.clear()
    if key := request.session.session_key:
        _sessions[key] = viewer.user
    return _reply(viewer.campaign.version)


class PulseMiddleware:
    """Answers a known session's poll by itself, and finds the viewer for its other requests."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        campaign_id, page = in_campaign(request.path_info)
        is_from_a_page = campaign_id and (page in (POLL, REFRESH) or is_htmx(request))
        if is_from_a_page and (seat := _known_seat(request, campaign_id)):
            if page == POLL:
                return _reply(seat.version)
            if viewer := _seated(seat, shares=page == REFRESH):
                request.viewer = viewer  # type: ignore[attr-defined]
        return self.get_response(request)


def in_campaign(path: str) -> tuple[int, str]:
    """The id of the campaign that a path is in, or 0, and the rest of the path."""
    match = PATH.fullmatch(path)
    return (int(match[1]), match[2]) if match else (0, "")


def forget() -> None:
    """Drop all that this process remembers, for when the database is swapped under it."""
    _sessions.clear()
    moments.forget()


def _known_seat(request: HttpRequest, campaign_id: int) -> Seat | None:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    if (user := _sessions.get(key)) is None:
        return None
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    # This query stands in for the one by which Django learns whether the connection still works.
    connection.health_check_done = True
    try:
        with connection.cursor() as cursor:
            cursor.execute(SEAT_IF_STILL_ALLOWED, [key, now, campaign_id, user.pk, user.password])
            row = cursor.fetchone()
    except Error:
        # The long way connects anew, and reports the error if it lasts.
        connection.close()
        return None
    return Seat(user, campaign_id, *row) if row else None


def _seated(seat: Seat, *, shares: bool) -> Viewer | None:
    """Only a live refresh shares. Any other request may write, and gets objects of its own."""
    if not shares:
        return find_viewer(seat.user, seat.campaign_id)
    moment = moments.moment_at(seat.campaign_id, seat.version)
    return moment and Viewer(seat.user, moment.campaign, seat.role == Role.GM, moment.reads)


def _reply(version: int) -> HttpResponse:
    headers = HEADERS | {"Content-Length": str(len(str(version)))}
    return HttpResponse(str(version), content_type="text/plain", headers=headers)
