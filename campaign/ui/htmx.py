"""Small helpers for views that answer both plain and htmx requests."""

import re
from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

TOKEN = re.compile(r"[\w-]{1,64}", re.ASCII)


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def submission_token(request: HttpRequest) -> str:
    """The token that makes this post happen once, or "" if it carries none."""
    token = request.POST.get("token", "")
    return token if TOKEN.fullmatch(token) else ""


def previous_page(request: HttpRequest, fallback: str = "/") -> str:
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, request.get_host())
    # `redirect` would take a bare word for the name of a view.
    return referrer if is_ours and "/" in referrer else fallback


def render_page(
    request: HttpRequest, template: str, partial: str, context: Mapping[str, Any]
) -> HttpResponse:
    """The whole page for a plain request, and one of its partials for htmx."""
    return render(request, f"{template}#{partial}" if is_htmx(request) else template, context)


def done(request: HttpRequest, url: str = "", toast: str = "") -> HttpResponse:
    """Answer a successful post.

    With htmx the page stays: its dialog closes and its live parts refresh. A plain form goes to
    `url`, or back where it came from.
    """
    if toast:
        messages.success(request, toast)
    if not is_htmx(request):
        return redirect(url or previous_page(request))
    return trigger_client_event(HttpResponse(status=204), "done")


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Send the browser to another page, whether or not htmx made the request."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
