from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from campaign.actions.scenes import Party
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, Holding
from campaign.journal.models import Entry
from rules.asks import Reply
from rules.play import by_replay, play
from rules.snapshots import load_attempt

ACTION = "action"
"""The kind of the log entries that this app writes."""
MOST_GOAL = 999


class State(models.TextChoices):
    WAITING = "waiting", "Waiting for a choice, dice or cards"
    CONFIRMING = "confirming", "Waiting for a GM to confirm"
    CLOSED = "closed", "In the log"


class ActQuerySet(models.QuerySet["Act"]):
    def open(self) -> "ActQuerySet":
        return self.filter(state__in=[State.WAITING, State.CONFIRMING])

    def with_party(self) -> "ActQuerySet":
        aims = Aim.objects.select_related("character")
        return self.select_related("actor", "partner").prefetch_related(
            models.Prefetch("aims", aims)
        )


class Act(models.Model):
    """One action, from the tap on Roll to its log entry. It resumes by replaying its replies."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="acts", db_index=False)
    scene = models.BigIntegerField(null=True, blank=True, help_text="The encounter's id.")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    actor = models.ForeignKey(Character, models.CASCADE, related_name="acts")
    partner = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    holding = models.ForeignKey(Holding, models.SET_NULL, null=True, blank=True, related_name="+")

    inputs = models.JSONField(help_text="The attempt, with everyone as they then stood.")
    replies = models.JSONField(default=list, blank=True)
    real_dice = models.JSONField(default=list, blank=True, help_text="Roles that type theirs in.")
    hidden = models.BooleanField(default=False)
    corrected = models.BooleanField(default=False)
    goal = models.PositiveSmallIntegerField(default=0, help_text="For an extended roll.")
    progress = models.PositiveIntegerField(default=0, help_text="Successes before this roll.")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    awaited = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="act")
    token = models.CharField(max_length=64, blank=True, help_text="Of the last submission.")

    objects = ActQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "state"], name="act_by_state"),
            models.Index(fields=["campaign", "scene", "-id"], name="act_by_scene"),
            models.Index(fields=["token"], name="act_by_token"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(state=State.CLOSED, entry__isnull=False)
                | Q(state__in=[State.WAITING, State.CONFIRMING], entry__isnull=True),
                name="logged_once_closed",
            )
        ]

    def __str__(self) -> str:
        return f"{self.actor}: {self.inputs['action']}"

    @property
    def party(self) -> Party:
        return Party(self.actor, tuple(aim.character for aim in self.aims.all()), self.partner)

    @property
    def given(self) -> list[Reply]:
        return [Reply(tuple(faces), result) for faces, result in self.replies]

    def clean(self) -> None:
        """An open act from a file must replay. A closed one need not: rules get corrected."""
        try:
            action, attempt = load_attempt(self.campaign.system, self.inputs)
            replies = self.given
            if self.state != State.CLOSED:
                play(action.plan(attempt).parts, by_replay(replies))
            frozenset(self.real_dice)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise ValidationError(f"This action cannot be replayed ({error}).") from None


class Aim(models.Model):
    """One of an act's targets. They are in the order of their ids."""

    act = models.ForeignKey(Act, models.CASCADE, related_name="aims")
    character = models.ForeignKey(Character, models.RESTRICT, related_name="+")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.character)
