"""Who may see and do what. Whatever a user may not see does not exist for them: 404."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, TypeVar

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from campaign.accounts.access import View, user_view
from campaign.accounts.models import User
from campaign.campaigns.models import Campaign, Membership
from campaign.prepared import first, prepared
from campaign.ui.errors import Refused

T = TypeVar("T")


@dataclass(frozen=True)
class Viewer:
    """A member of a campaign, looking at it."""

    user: User
    campaign: Campaign
    is_gm: bool
    reads: dict[Any, Any] | None = field(default=None, compare=False, repr=False)

    def shared(self, key: Hashable, read: Callable[[], T]) -> T:
        """What `read` gives. In a live refresh it runs once for all who see this version.

        Other members get the same object, so leave it unchanged, and put in `key` whatever it
        depends on besides the campaign, such as `is_gm`.
        """
        if self.reads is None:
            return read()
        if key not in self.reads:
            self.reads[key] = read()
        value: T = self.reads[key]
        return value


ViewerView = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponseBase]


@prepared
def _seats(user_id: int, campaign_id: int) -> QuerySet[Membership]:
    seats = Membership.objects.filter(user=user_id, campaign=campaign_id)
    return seats.select_related("user", "campaign")


def find_viewer(user: User, campaign_id: int) -> Viewer | None:
    seat = first(_seats(user.pk, campaign_id))
    return Viewer(seat.user, seat.campaign, seat.is_gm) if seat else None


def member_view(view: ViewerView) -> View:
    """Turn the URL's `campaign_id` into a `viewer` argument, for members only."""
    return _guarded(view, gm_only=False)


def gm_view(view: ViewerView) -> View:
    """Turn the URL's `campaign_id` into a `viewer` argument, for GMs only."""
    return _guarded(view, gm_only=True)


def _guarded(view: ViewerView, *, gm_only: bool) -> View:
    def admit(request: HttpRequest, viewer: Viewer | None, **kwargs: Any) -> HttpResponseBase:
        if viewer is None or (gm_only and not viewer.is_gm):
            raise Http404
        request.viewer = viewer  # type: ignore[attr-defined]
        return view(request, viewer, **kwargs)

    @user_view
    def look_up(
        request: HttpRequest, user: User, campaign_id: int, **kwargs: Any
    ) -> HttpResponseBase:
        return admit(request, find_viewer(user, campaign_id), **kwargs)

    @wraps(view)
    def guard(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
        # `PulseMiddleware` may have found the viewer already.
        seated: Viewer | None = getattr(request, "viewer", None)
        if seated and seated.campaign.pk == campaign_id:
            return admit(request, seated, **kwargs)
        return look_up(request, campaign_id=campaign_id, **kwargs)

    return guard


def viewer_context(request: HttpRequest) -> dict[str, Any]:
    """For the templates of a guarded view. Those that can also be drawn once use the id alone."""
    if (viewer := getattr(request, "viewer", None)) is None:
        return {}
    return {"viewer": viewer, "campaign": viewer.campaign, "campaign_id": viewer.campaign.pk}


_locked: ContextVar[int | None] = ContextVar("locked", default=None)


@contextmanager
def writing(campaign: Campaign) -> Iterator[None]:
    """One transaction that holds the campaign's lock, and refreshes its open pages when it ends.

    Raising the counter takes the row lock, so writers to one campaign go one at a time. Read what
    you mean to change inside the block. Blocks may nest, and then stand or fall together.
    """
    is_outermost = _locked.get() != campaign.pk
    with transaction.atomic(savepoint=is_outermost):
        if is_outermost:
            _raise_the_counter(campaign)
        outer = _locked.set(campaign.pk)
        try:
            yield
        finally:
            _locked.reset(outer)


def _raise_the_counter(campaign: Campaign) -> None:
    if not Campaign.objects.filter(pk=campaign.pk).update(version=F("version") + 1):
        raise Refused("This campaign has been deleted.")
