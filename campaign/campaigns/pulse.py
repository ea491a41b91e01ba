"""The poll that every open tab makes each second: has this campaign changed?

A session's first poll goes through the ordinary view, which notes whose session it is. After that
the middleware answers with one query and skips the rest of the stack. That query rechecks all that
the view would, and whenever it finds nothing the view decides.
"""

import re
from collections.abc import Callable

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from campaign.campaigns.access import Viewer, member_view

PATH = re.compile(r"/campaigns/([0-9]{1,18})/pulse/")
MOST_SESSIONS = 10_000
HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'"}

# Written out because the ORM takes many times longer to build this than the database to run it.
VERSION_IF_STILL_ALLOWED = """
    SELECT campaign.version
    FROM campaigns_membership seat
    JOIN campaigns_campaign campaign ON campaign.id = seat.campaign_id
    JOIN accounts_user account ON account.id = seat.user_id
    JOIN django_session visit ON visit.session_key = %s AND visit.expire_date > %s
    WHERE seat.campaign_id = %s AND account.id = %s AND account.password = %s AND account.is_active
"""

# Session key -> the user's id, and their password hash when the session was last checked in full.
_sessions: dict[str, tuple[int, str]] = {}


@member_view
def report_version(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if len(_sessions) >= MOST_SESSIONS:
        _sessions.clear()
    if key := request.session.session_key:
        _sessions[key] = (viewer.user.pk, viewer.user.password)
    return _reply(request, viewer.campaign.version)


class PulseMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        match = PATH.fullmatch(request.path_info)
        version = _version_for_known_session(request, int(match[1])) if match else None
        return self.get_response(request) if version is None else _reply(request, version)


def _version_for_known_session(request: HttpRequest, campaign_id: int) -> int | None:
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    account = _sessions.get(key)
    if account is None:
        return None
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(VERSION_IF_STILL_ALLOWED, [key, now, campaign_id, *account])
        row = cursor.fetchone()
    return row[0] if row else None


def _reply(request: HttpRequest, version: int) -> HttpResponse:
    if request.GET.get("version") == str(version):
        return HttpResponse(status=204, headers=HEADERS)
    # With its length stated, the server keeps the connection open for the next poll.
    headers = HEADERS | {"Content-Length": str(len(str(version)))}
    return HttpResponse(str(version), content_type="text/plain", headers=headers)
