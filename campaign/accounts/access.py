from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import auth
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from campaign.accounts.models import User

View = Callable[..., HttpResponseBase]


def user_view(view: Callable[Concatenate[HttpRequest, User, ...], HttpResponseBase]) -> View:
    """Require a signed-in user, and pass them to the view after the request."""

    @wraps(view)
    def guard(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        return view(request, request.user, **kwargs)

    return guard


def log_in(request: HttpRequest, user: User) -> None:
    """Sign in someone who has just chosen their password."""
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
