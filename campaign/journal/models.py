from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign

# The kinds this app gives a meaning to. Other apps name their own.
EDIT = "edit"
NOTE = "note"
UNDO = "undo"


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, viewer: Viewer) -> "EntryQuerySet":
        entries = self.filter(campaign=viewer.campaign)
        return entries if viewer.is_gm else entries.for_players()

    def for_players(self) -> "EntryQuerySet":
        return self.filter(hidden=False).exclude(public_text="")

    def public(self) -> "EntryQuerySet":
        """The lines of every player's log. A sheet's edits are only for whoever plays it."""
        return self.for_players().exclude(kind=EDIT)


class Entry(models.Model):
    """One line of a campaign's log, worded once for GMs and once for players."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Kept as text too, for when the account is deleted or the campaign moves to another server.
    author_name = models.CharField(max_length=150, blank=True)
    created = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=30)
    format = models.PositiveSmallIntegerField(default=1)
    scene = models.BigIntegerField(null=True, blank=True, help_text="The encounter's id.")
    text = models.TextField()
    detail = models.JSONField(default=dict, blank=True)
    public_text = models.TextField(blank=True, help_text="If empty, players never get the entry.")
    public_detail = models.JSONField(default=dict, blank=True)
    hidden = models.BooleanField(default=False, help_text="Kept from players until revealed.")
    token = models.CharField(max_length=64, blank=True)
    undone_by = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="undid"
    )

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "-id"], name="entry_by_campaign"),
            models.Index(fields=["campaign", "scene", "-id"], name="entry_by_scene"),
            models.Index(fields=["campaign", "kind", "-id"], name="entry_by_kind"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "token"], condition=~Q(token=""), name="token_used_once"
            )
        ]

    def __str__(self) -> str:
        return self.text


class Change(models.Model):
    """One value that an entry changed: a field, or one key of a JSON field."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=100, help_text="Such as characters.character.")
    object_id = models.BigIntegerField()
    field = models.CharField(max_length=100)
    key = models.CharField(max_length=200, blank=True)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    label = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["model", "object_id", "field", "entry"], name="change_by_object")
        ]

    def __str__(self) -> str:
        return self.label
