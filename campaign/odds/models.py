"""Simulations and outlooks. These rows hold all their state: the broker only wakes workers."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaign.campaigns.checking import checked_by_the_rules
from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.encounters.models import Encounter, Side
from campaign.journal.models import Entry
from rules.errors import InputError
from rules.fields import Whole
from rules.schema import as_object, clean

LABEL_LENGTH = 200
SET_ASIDE: dict[str, int] = {}
"""The tally of a cancelled chunk that workers skip while they simulate a later what-if."""


class Question(models.TextChoices):
    FIGHT = "fight", "This fight"
    BALANCE = "balance", "Balance it"
    UNTIL_DOWN = "until_down", "Until they are down"


class Progress(models.TextChoices):
    RUNNING = "running", "Running"
    DONE = "done", "Done"
    CANCELLED = "cancelled", "Cancelled"
    FAILED = "failed", "Failed"


class Run(models.Model):
    """One question that a GM asked."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="runs")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    token = models.CharField(max_length=64, blank=True, help_text="Of the post that started it.")
    question = models.CharField(max_length=20, choices=Question)
    title = models.CharField(max_length=LABEL_LENGTH)
    seed = models.PositiveBigIntegerField()
    goal = models.FloatField(null=True, blank=True, help_text="The chance to balance for.")

    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True)
    fresh = models.BooleanField(default=False, help_text="Everyone starts rested.")
    house_rules = models.JSONField(default=dict, blank=True, help_text="As they were then.")

    progress = models.CharField(max_length=10, choices=Progress, default=Progress.RUNNING)
    problem = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
    served = models.DateTimeField(
        null=True, blank=True, help_text="When a worker last took a chunk."
    )

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["progress"], name="run_by_progress")]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "token"], condition=~Q(token=""), name="one_run_per_post"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("odds:run", args=[self.campaign_id, self.pk])

    @property
    def is_running(self) -> bool:
        return self.progress == Progress.RUNNING


class Source(models.Model):
    """A sheet that a run was made from, to tell when it has changed since."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="sources")
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    name = models.CharField(max_length=LABEL_LENGTH)
    digest = models.CharField(max_length=64)
    side = models.PositiveSmallIntegerField(default=1)
    copies = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Variant(models.Model):
    """One set of inputs. The first is the question as asked, and the others are what-ifs."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="variants")
    number = models.PositiveSmallIntegerField()
    label = models.CharField(max_length=LABEL_LENGTH)
    inputs = models.JSONField(help_text="A snapshot, so that no sheet is needed to finish.")
    fights = models.PositiveIntegerField()
    story = models.JSONField(default=list, blank=True, help_text="The blows of a sample fight.")
    preview = models.JSONField(
        default=dict, blank=True, help_text="A few fights, shown until a chunk is done."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="variant_in_order")]

    def __str__(self) -> str:
        return self.label


class Chunk(models.Model):
    """Some of a variant's fights, seeded by their place, so that doing them twice is harmless."""

    variant = models.ForeignKey(Variant, models.CASCADE, related_name="chunks")
    number = models.PositiveIntegerField()
    fights = models.PositiveIntegerField()
    held_until = models.DateTimeField(null=True, blank=True, help_text="By a living worker.")
    tries = models.PositiveSmallIntegerField(default=0)
    tally = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["variant", "number"], name="chunk_in_order")]

    def __str__(self) -> str:
        return f"Chunk {self.number} of {self.variant}"


class Outlook(models.Model):
    """Each side's chance to win an encounter, after one turn. Only GMs may see it."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="outlooks")
    entry = models.ForeignKey(
        Entry, models.CASCADE, related_name="+", help_text="The last line that it takes in."
    )
    round = models.PositiveIntegerField()
    wins = models.JSONField(default=dict, blank=True, help_text="By the side's number.")
    fights = models.PositiveIntegerField(default=0)
    # Nothing sets it now, but stored points and campaign files have it.
    without_the_map = models.BooleanField(default=False)
    problem = models.TextField(blank=True)

    asked = models.DateTimeField(default=timezone.now)
    batches = models.PositiveSmallIntegerField(default=0, help_text="That workers have begun.")
    held_until = models.DateTimeField(null=True, blank=True, help_text="By a worker.")
    done = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["batches"], condition=Q(done=False), name="outlook_to_do")]

    def __str__(self) -> str:
        return f"Round {self.round} of {self.encounter}"

    def clean(self) -> None:
        counts = [Whole(side.label, 0, self.fights, key=str(side.value)) for side in Side]
        with checked_by_the_rules():
            clean(counts, as_object(self.wins, "wins"), under="wins")
            if bool(self.wins) != bool(self.fights) or sum(self.wins.values()) > self.fights:
                raise InputError("wins", "must fit the number of fights")
