from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaign.campaigns.models import Campaign
from campaign.discord.addresses import Address
from campaign.journal.models import Entry


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def working(self) -> "WebhookQuerySet":
        return self.exclude(token="")

    def due(self) -> "WebhookQuerySet":
        """Those with something to send, that nobody is sending to and that need not wait."""
        unread = Entry.objects.filter(campaign=OuterRef("campaign"), pk__gt=OuterRef("read_to"))
        queued = Post.objects.filter(webhook=OuterRef("pk"))
        ready = self.working().filter(not_before__lte=timezone.now())
        return ready.filter(Exists(unread) | Exists(queued))


class Webhook(models.Model):
    """Where a campaign's log goes, and how far it has got."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    number = models.CharField(max_length=20)
    token = models.CharField(
        max_length=200, blank=True, help_text="The secret. It is erased once Discord rejects it."
    )
    thread = models.CharField(max_length=20, blank=True)
    read_to = models.BigIntegerField(help_text="The id of the last entry that was looked at.")
    not_before = models.DateTimeField(
        default=timezone.now, help_text="The end of a wait, or of a worker's claim."
    )
    claims = models.PositiveBigIntegerField(default=0, help_text="It tells one claim from another.")
    failures = models.PositiveIntegerField(default=0, help_text="Since Discord last took a post.")
    trouble = models.CharField(max_length=200, blank=True)
    refused = models.PositiveIntegerField(
        default=0, help_text="Posts left out since the last test."
    )
    last_sent = models.DateTimeField(null=True, blank=True)

    objects = WebhookQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~Q(token="", trouble=""), name="stopped_webhook_says_why"
            )
        ]

    def __str__(self) -> str:
        return f"the webhook whose number ends in {self.number[-4:]}"

    @property
    def address(self) -> Address:
        return Address(self.number, self.token, self.thread)

    @property
    def is_stopped(self) -> bool:
        return not self.token


class Post(models.Model):
    """A line, or part of a long one, that waits to be sent. They go in the order of their ids."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    entry = models.ForeignKey(
        Entry, models.CASCADE, null=True, blank=True, related_name="+", help_text="None for a test."
    )
    text = models.TextField(help_text="In Discord's Markdown.")
    created = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(
        default=0, help_text="The messages with any of its line that may have reached Discord."
    )
    alone = models.BooleanField(default=False, help_text="It was in a message that was refused.")

    def __str__(self) -> str:
        return self.text
