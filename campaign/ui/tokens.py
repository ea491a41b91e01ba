"""The hidden fields of a form that posts: the CSRF token, and one that makes it happen once."""

import secrets

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.safestring import SafeString

# What markup that is drawn for anyone has in their place. No escaped text can hold it.
STAND_IN = SafeString("<tokens>")
FIELDS = (
    '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    '<input type="hidden" name="token" value="{}">'
)


def with_tokens(request: HttpRequest | None, html: SafeString) -> SafeString:
    """The markup with this request's tokens. Without a request it is still for anyone."""
    if request is None or STAND_IN not in html:
        return html
    start, *forms = html.split(STAND_IN)
    csrf = csrf_token(request)
    return SafeString(start + "".join(FIELDS.format(csrf, _new()) + rest for rest in forms))


def csrf_token(request: HttpRequest) -> str:
    """Django masks it anew at each call, which is slow, and once for each reply is enough."""
    if "CSRF_MASKED" not in request.META:
        request.META["CSRF_MASKED"] = get_token(request)
    return str(request.META["CSRF_MASKED"])


def _new() -> str:
    return secrets.token_urlsafe(16)
