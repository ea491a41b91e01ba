"""Links for one person to pass to another."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from campaign.accounts.models import User


def shareable(request: HttpRequest, path: str) -> str:
    """The address that other people's devices use, which need not be the sender's."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def reset_path(user: User) -> str:
    """The page on which this user chooses a new password. It works once."""
    args = [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    return reverse("accounts:reset_password", args=args)
