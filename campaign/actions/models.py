from dataclasses import replace
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Prefetch, Q
from django.utils import timezone

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, Holding
from campaign.journal.models import Entry
from rules.dice import FUMBLE
from rules.effects import Role
from rules.fight.events import EventKind
from rules.fight.runs import ActionRun, Participants
from rules.fight.snapshots import load_circumstances, load_replies, load_run
from rules.rolls.extended import MAX_GOAL, MAX_ROLLS, Extended
from rules.schema import Json
from rules.snapshots import load_attempt
from rules.system import RuleSystem

ACTION = EventKind.ACTION.value
"""The kind of an action's log entry."""
MAX_TERM_LENGTH = 60
BEFORE_CAUSE = "before_cause"
"""In `Act.inputs`: how many replies it had, and its timing, before its `cause`."""
IMPROVISED = "improvised"
"""In `Act.inputs`: whether it made its own `holding`."""


class ActState(models.TextChoices):
    WAITING = "waiting", "Waiting for a choice, dice or cards"
    CONFIRMING = "confirming", "Waiting for a GM to confirm"
    CLOSED = "closed", "In the log"


class ExtendedActionQuerySet(models.QuerySet["ExtendedAction"]):
    def with_rolls(self) -> "ExtendedActionQuerySet":
        rolls = Prefetch("acts", Act.objects.counted(), to_attr="rolls")
        return self.prefetch_related(rolls)  # type: ignore[no-redef]


class ExtendedAction(models.Model):
    """The terms of an extended action. Its progress is never stored, so no undo can spoil it."""

    actor = models.ForeignKey(Character, models.CASCADE, related_name="extended_actions")
    name = models.CharField(max_length=MAX_TERM_LENGTH, blank=True)
    goal = models.PositiveSmallIntegerField(help_text="The successes needed.")
    limit = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The most rolls.")
    interval = models.CharField(max_length=MAX_TERM_LENGTH, blank=True)
    given_up = models.ForeignKey(
        Entry,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The line that gave it up. Undoing that takes it up again.",
    )

    objects = ExtendedActionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(goal__range=(1, MAX_GOAL)), name="extended_goal"),
            models.CheckConstraint(
                condition=Q(limit=None) | Q(limit__range=(1, MAX_ROLLS)), name="extended_limit"
            ),
        ]

    def __str__(self) -> str:
        return self.name or "Extended action"

    @cached_property
    def rolls(self) -> list["Act"]:
        return list(self.acts.counted())

    @property
    def is_given_up(self) -> bool:
        return self.given_up is not None and self.given_up.undone_by_id is None

    @property
    def can_go_on(self) -> bool:
        return not (self.is_given_up or self.progress().is_over)

    def progress(self, before: int | None = None) -> Extended:
        """How it stands now, or stood before the act with this id."""
        rules = self.actor.campaign.system.rolls.extended
        extended = Extended(self.goal, self.limit, self.interval, self.name, id=self.pk)
        for roll in self.rolls:
            if before is None or roll.pk < before:
                extended = extended.after(roll.score or 0, rules)
        return extended


class ActQuerySet(models.QuerySet["Act"]):
    def open(self) -> "ActQuerySet":
        return self.filter(state__in=[ActState.WAITING, ActState.CONFIRMING])

    def scene_ids(self) -> list[int | None]:
        """Each once. With DISTINCT, SQLite would read all of a campaign's acts by their scene."""
        return list(dict.fromkeys(self.order_by().values_list("scene", flat=True)))

    def with_targets(self) -> "ActQuerySet":
        return self.prefetch_related("aims")

    def counted(self) -> "ActQuerySet":
        """The rolls that count towards an extended action, in order."""
        standing = self.filter(state=ActState.CLOSED, score__isnull=False, entry__undone_by=None)
        return standing.only("extended", "score", "scene").order_by("id")


class Act(models.Model):
    """A stored action, from the tap on Roll to its log entry."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="acts", db_index=False)
    scene = models.ForeignKey(
        "encounters.Encounter", models.CASCADE, null=True, blank=True, related_name="acts"
    )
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
    extended = models.ForeignKey(
        ExtendedAction, models.CASCADE, null=True, blank=True, related_name="acts"
    )
    score = models.SmallIntegerField(
        null=True, blank=True, help_text="What it gave its extended action; -1 is a fumble."
    )

    created = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=ActState, default=ActState.WAITING)
    awaited = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="+")
    entry = models.OneToOneField(Entry, models.CASCADE, null=True, blank=True, related_name="act")
    cause = models.ForeignKey(
        Entry,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="caused_acts",
        help_text="The line that settled or cancelled it. Undoing that makes it wait again.",
    )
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
                condition=Q(state=ActState.CLOSED, entry__isnull=False)
                | Q(state__in=[ActState.WAITING, ActState.CONFIRMING], entry__isnull=True),
                name="logged_once_closed",
            ),
            models.CheckConstraint(
                condition=Q(score=None) | Q(score__gte=FUMBLE, extended__isnull=False),
                name="scored_only_if_extended",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.actor}: {self.inputs['action']}"

    @property
    def participants(self) -> Participants:
        targets = tuple(aim.character_id for aim in self.aims.all())
        return Participants(self.actor_id, targets, self.partner_id)

    @property
    def was_cancelled(self) -> bool:
        return bool(self.entry and self.entry.detail.get("cancelled"))

    def run(self, system: RuleSystem) -> ActionRun:
        """The action as the rules take it."""
        return self._run(system, self.replies)

    def as_begun(self, system: RuleSystem) -> ActionRun:
        """Before any dice, which need no longer fit once a rule has been corrected."""
        return self._run(system, [])

    def _run(self, system: RuleSystem, replies: list[Any]) -> ActionRun:
        return replace(
            load_run(system, self.pk, self.participants, self.inputs, replies),
            stack=self.holding_id,
            author=self.author_id,
            real_dice=frozenset(map(Role, self.real_dice)),
            hidden=self.hidden,
            corrected=self.corrected,
            extended=self.extended.progress(before=self.pk) if self.extended else None,
        )

    def forget_what_it_made(self) -> None:
        """Call it once its line is undone, which takes an improvised object out of the game."""
        if (improvised := self.inputs.get(IMPROVISED)) is None:
            # Version 1 did not say.
            improvised = Holding.objects.filter(pk=self.holding_id or 0, retired=True).exists()
        if improvised:
            self.holding = None

    def before_cause(self) -> tuple[Json, list[Any]]:
        """Its inputs and replies as they were before its `cause`."""
        inputs = dict(self.inputs)
        count, timing = inputs.pop(BEFORE_CAUSE, (len(self.replies), inputs.get("timing")))
        return inputs | {"timing": timing}, self.replies[:count]

    def clean(self) -> None:
        """An open act from a file must replay. A closed one need not: rules get corrected."""
        system = self.campaign.system
        try:
            load_attempt(system, self.inputs)
            load_circumstances(system, self.inputs)
            list(self.inputs.get("refusals", ()))
            load_replies(self.replies)
            list(map(Role, self.real_dice))
            if self.state != ActState.CLOSED or BEFORE_CAUSE in self.inputs:
                for inputs, replies in ((self.inputs, self.replies), self.before_cause()):
                    load_run(system, 0, Participants(0), inputs, replies)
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
