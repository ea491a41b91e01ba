import secrets
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.campaigns.checking import checked_by_the_rules
from rules import registry
from rules.sheets.creation import clean_budgets
from rules.system import RuleSystem

INVITATION_LIFETIME = timedelta(days=7)


class MemberRole(models.TextChoices):
    PLAYER = "player", "Player"
    GM = "gm", "GM"


class Campaign(models.Model):
    name = models.CharField(max_length=100)
    system_key = models.CharField(max_length=40)
    house_rules = models.JSONField(default=dict, blank=True)
    confirm_results = models.BooleanField(default=False)
    approve_raises = models.BooleanField(default=False)
    # The figures for making a character that a GM has changed, by kind of character.
    budgets = models.JSONField(default=dict, blank=True)
    # Raised by every write, so that open pages know when to refresh.
    version = models.PositiveBigIntegerField(default=0, editable=False)
    # Changed with its own definitions or the site's. Empty if there have never been any.
    rulebook_edition = models.CharField(max_length=16, blank=True, default="", editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    # Set on an instance once a write has made its `version` out of date.
    is_outdated = False

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:home", args=[self.pk])

    def clean(self) -> None:
        with checked_by_the_rules():
            self.system.house(self.house_rules)
            self.budgets = clean_budgets(self.system, self.budgets)

    @property
    def system(self) -> RuleSystem:
        return registry.system(self.system_key)

    @property
    def house(self) -> Any:
        """Its house rules, as the rules take them."""
        return self.system.house(self.house_rules)

    def ordered_memberships(self) -> "models.QuerySet[Membership]":
        """Its members with their accounts, GMs first."""
        return self.memberships.select_related("user").order_by("role", "user__username__folded")


class Membership(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=MemberRole, default=MemberRole.PLAYER)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),
            models.CheckConstraint(
                condition=models.Q(role__in=MemberRole.values), name="known_role"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    @property
    def is_gm(self) -> bool:
        return self.role == MemberRole.GM


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def default_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFETIME


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires__gt=timezone.now())


class Invitation(models.Model):
    """A link that lets anyone who has it join, until it expires. Revoking it deletes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=MemberRole, default=MemberRole.PLAYER)
    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    expires = models.DateTimeField(default=default_expiry)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.secret])
