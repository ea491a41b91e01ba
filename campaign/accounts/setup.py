"""The one-time link that creates the first account."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.accounts.models import User


def first_run_path() -> str | None:
    """The path of the set-up page, or None once there is an admin."""
    return reverse("accounts:set_up", args=[_secret()]) if _awaits_admin() else None


def opens_set_up(secret: str) -> bool:
    return constant_time_compare(secret, _secret()) and _awaits_admin()


def _awaits_admin() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def _secret() -> str:
    # Derived from the secret key, so that every web process agrees on it without storing it.
    return salted_hmac("throwdown.first-run", "admin", algorithm="sha256").hexdigest()[:32]
