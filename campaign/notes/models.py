import re

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.campaigns.access import Viewer
from campaign.campaigns.models import Campaign
from campaign.images.models import Image

TITLE_LENGTH = 100
MAX_TEXT_LENGTH = 50_000
MAX_LINES = 2000
MAX_BRACKETS = 2000
MAX_CELLS = 10_000


def check_length(text: str) -> None:
    """Square brackets and table cells are limited too, since they are what is slow to draw."""
    if len(text) > MAX_TEXT_LENGTH or text.count("\n") >= MAX_LINES:
        raise ValidationError(
            f"A note holds {MAX_TEXT_LENGTH:,} characters and {MAX_LINES:,} lines. "
            "Move some of this to another."
        )
    if text.count("[") > MAX_BRACKETS or _cells_in(text) > MAX_CELLS:
        raise ValidationError(
            f"A note holds {MAX_BRACKETS:,} square brackets and {MAX_CELLS:,} table cells. "
            "Move some of this to another."
        )


def _cells_in(text: str) -> int:
    """At most. A table runs to the next blank line, and its short rows are filled out."""
    blocks = (block.split("\n") for block in re.split(r"\n[ \t]*\n", text))
    return sum(len(lines) * max(line.count("|") for line in lines) for lines in blocks)


class NoteQuerySet(models.QuerySet["Note"]):
    def visible_to(self, viewer: Viewer) -> "NoteQuerySet":
        notes = self.filter(campaign=viewer.campaign)
        return notes if viewer.is_gm else notes.filter(shown=True)


class Note(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    title = models.CharField(max_length=TITLE_LENGTH)
    shown = models.BooleanField(default=False, help_text="Players may read it.")
    edited = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True, validators=[check_length], help_text="Markdown.")

    objects = NoteQuerySet.as_manager()

    class Meta:
        ordering = ["title__folded", "id"]
        constraints = [
            models.CheckConstraint(condition=~models.Q(title=""), name="note_has_a_title")
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("notes:show", args=[self.campaign_id, self.pk])


class Illustration(models.Model):
    """An image that a note's text shows. Whoever may read the note may see it."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="illustrations")
    image = models.ForeignKey(Image, models.RESTRICT, related_name="illustrations")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["note", "image"], name="each_illustration_once")
        ]

    def __str__(self) -> str:
        return f"An image in {self.note}"
