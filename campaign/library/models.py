from django.conf import settings
from django.db import models

from campaign.campaigns.access import Viewer
from rules.powers.fields import MAX_KEY_LENGTH

NAME_LENGTH = 100
SUMMARY_LENGTH = 300


class Kind(models.TextChoices):
    NPC = "npc", "NPCs"
    MAP = "map", "Maps"
    POWER = "power", "Powers"

    @property
    def name_length(self) -> int:
        return MAX_KEY_LENGTH if self == Kind.POWER else NAME_LENGTH


class LibraryEntryQuerySet(models.QuerySet["LibraryEntry"]):
    def of(self, viewer: Viewer) -> "LibraryEntryQuerySet":
        """The viewer's own, for the game that this campaign plays."""
        entries = self.filter(owner=viewer.user, system_key=viewer.campaign.system_key)
        return entries.defer("picture")


class LibraryEntry(models.Model):
    """A copy that belongs to no campaign. Using it makes another copy."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="library")
    system_key = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=NAME_LENGTH)
    summary = models.CharField(max_length=SUMMARY_LENGTH, blank=True)
    digest = models.CharField(max_length=64, blank=True, help_text="Its picture's, if it has one.")
    document = models.JSONField(help_text="As in a file, with its version but not its picture.")
    # Last, so that SQLite reads the other columns without passing over it.
    picture = models.BinaryField(default=b"", help_text="A portrait or a floor plan, in WebP.")

    objects = LibraryEntryQuerySet.as_manager()

    class Meta:
        ordering = ["name__folded", "id"]
        verbose_name_plural = "library entries"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "system_key", "kind", "name"], name="each_library_name_once"
            ),
            models.CheckConstraint(
                condition=models.Q(kind__in=Kind.values), name="known_library_kind"
            ),
        ]

    def __str__(self) -> str:
        return self.name
