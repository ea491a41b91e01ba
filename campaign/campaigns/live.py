"""What an open page asks: whether its campaign has changed, and then for all its live parts."""

import logging
from collections.abc import Sized
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import unquote

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import resolve
from django.utils.html import format_html_join
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from campaign.campaigns.access import Viewer, member_view
from campaign.ui.errors import Refused
from campaign.ui.middleware import check_arguments
from rules.errors import InputError

MAX_PARTS = 12
SWAP = '<div hx-swap-oob="morph:#{}" data-status="{}">{}</div>'

logger = logging.getLogger(__name__)

# Every tab at a table asks for the same few paths after each action.
_resolve = lru_cache(maxsize=1024)(resolve)


@cache_control(no_store=True)
@member_view
def report_version(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return HttpResponse(str(viewer.campaign.version), content_type="text/plain")


@cache_control(no_store=True)
@require_GET
@member_view
def refresh(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """An out-of-band swap for each parameter: an element's id, with the address of its part."""
    _check_count(request.GET)
    addresses = request.GET.dict()
    swaps = [(name, *_render(request, viewer, addresses[name])) for name in addresses]
    return HttpResponse(format_html_join("", SWAP, swaps))


@cache_control(no_store=True)
@require_GET
@member_view
def list_parts(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The same as JSON, for programs: a status and the HTML for each `part` address."""
    addresses = request.GET.getlist("part")
    _check_count(addresses)
    return JsonResponse({"parts": [_render(request, viewer, each) for each in addresses]})


def _check_count(parts: Sized) -> None:
    if len(parts) > MAX_PARTS:
        raise Refused(f"Ask for at most {MAX_PARTS} parts at once.")


def _render(request: HttpRequest, viewer: Viewer, address: str) -> tuple[int, str]:
    """A status and the HTML. One part that fails leaves the others to be shown."""
    path, _, query = address.partition("?")
    try:
        match = _resolve(unquote(path))
        check_arguments(match.kwargs)
        arguments = dict(match.kwargs)
        function = getattr(match.func, "fragment_function", None)
        if function is None or arguments.pop("campaign_id") != viewer.campaign.pk:
            raise Http404
        fragment = function(viewer, QueryDict(query), **arguments)
        return HTTPStatus.OK, fragment.render(request, address)
    except Http404:
        return HTTPStatus.NOT_FOUND, ""
    except (Refused, InputError):
        return Refused.status, ""
    except Exception:
        logger.exception("The live part at %r failed", path)
        return HTTPStatus.INTERNAL_SERVER_ERROR, ""
