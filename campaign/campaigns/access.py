"""Who may see and do what. Whatever a user may not see does not exist for them: 404."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate

from django.db import transaction
from django.db.models import F
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from campaign.accounts.access import View, user_view
from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Membership
from campaign.ui.errors import Refused


@dataclass(frozen=True)
class Viewer:
    """A member of a campaign, looking at it."""

    user: User
    campaign: Campaign
    is_gm: bool
    snapshots: dict[object, object] = field(default_factory=dict, compare=False, repr=False)
    """Those that this request has read: see `snapshot`."""


ViewerView = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponseBase]


def find_viewer(user: User, campaign_id: int) -> Viewer | None:
    memberships = Membership.objects.select_related("campaign")
    try:
        membership = memberships.get(user_id=user.pk, campaign_id=campaign_id)
    except Membership.DoesNotExist:
        return None
    return Viewer(user, membership.campaign, membership.is_gm)


def member_view(view: ViewerView) -> View:
    """Turn the URL's `campaign_id` into a `viewer` argument, for members only."""
    return _guarded(view, gm_only=False)


def gm_view(view: ViewerView) -> View:
    """Turn the URL's `campaign_id` into a `viewer` argument, for GMs only."""
    return _guarded(view, gm_only=True)


def _guarded(view: ViewerView, *, gm_only: bool) -> View:
    @wraps(view)
    def guard(
        request: HttpRequest, user: User, campaign_id: int, **kwargs: Any
    ) -> HttpResponseBase:
        viewer = find_viewer(user, campaign_id)
        if viewer is None or (gm_only and not viewer.is_gm):
            raise Http404
        request.viewer = viewer  # type: ignore[attr-defined]
        return view(request, viewer, **kwargs)

    return user_view(guard)


def viewer_context(request: HttpRequest) -> dict[str, Any]:
    """For the templates of a guarded view."""
    if (viewer := getattr(request, "viewer", None)) is None:
        return {}
    return {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "campaign_id": viewer.campaign.pk,
        "query": request.GET,
    }


_locked: ContextVar[int | None] = ContextVar("locked", default=None)


def holds_lock(campaign: Campaign) -> bool:
    return _locked.get() == campaign.pk


@contextmanager
def writing(campaign: Campaign) -> Iterator[None]:
    """One transaction that holds the campaign's lock, and refreshes its open pages when it ends.

    Raising its version takes the row lock, so writers to one campaign go one at a time. Read what
    you mean to change inside the block. Blocks may nest, and then commit or roll back together.
    """
    is_outermost = not holds_lock(campaign)
    with transaction.atomic(savepoint=is_outermost):
        if is_outermost:
            _raise_version(campaign)
        outer = _locked.set(campaign.pk)
        try:
            yield
        finally:
            _locked.reset(outer)


def _raise_version(campaign: Campaign) -> None:
    if not Campaign.objects.filter(pk=campaign.pk).update(version=F("version") + 1):
        raise Refused("This campaign has been deleted.")
    campaign.is_outdated = True
