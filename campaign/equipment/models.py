import secrets

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from campaign.campaigns.models import Campaign
from rules import registry
from rules.errors import InputError
from rules.gear import ItemKind

NAME_LENGTH = 100
NOTES_LENGTH = 2000


def new_key() -> str:
    return secrets.token_hex(8)


class ItemQuerySet(models.QuerySet["Item"]):
    def shared(self, system_key: str) -> "ItemQuerySet":
        """The site's catalogue for one system."""
        return self.filter(system_key=system_key, campaign=None)

    def known_to(self, campaign: Campaign) -> "ItemQuerySet":
        """The site's items and the campaign's own, retired ones included."""
        return self.filter(Q(campaign=None) | Q(campaign=campaign), system_key=campaign.system_key)


class Item(models.Model):
    """A line of the catalogue. Sheets point at it, so an edit reaches every copy."""

    system_key = models.CharField("system", max_length=40)
    campaign = models.ForeignKey(
        Campaign,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="items",
        help_text="Empty for an item that every campaign has.",
    )
    key = models.CharField(max_length=100, default=new_key, editable=False)
    kind = models.CharField(max_length=40)
    name = models.CharField(max_length=NAME_LENGTH)
    stats = models.JSONField(default=dict, blank=True)
    notes = models.TextField(max_length=NOTES_LENGTH, blank=True)
    retired = models.BooleanField(
        default=False, help_text="Nobody can pick it any more. Whoever has one keeps it."
    )

    objects = ItemQuerySet.as_manager()

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["system_key", "key"], condition=Q(campaign=None), name="one_item_per_key"
            ),
            models.UniqueConstraint(
                fields=["system_key", "kind", "name"],
                condition=Q(campaign=None),
                name="one_item_per_name",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def item_kind(self) -> ItemKind:
        return registry.system(self.system_key).item_kind(self.kind)

    def clean(self) -> None:
        try:
            self.item_kind.gear(self.name, self.stats)
        except InputError as error:
            raise ValidationError(str(error)) from None


class Override(models.Model):
    """The fields of a site item that one campaign has its own values for."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="overrides")
    item = models.ForeignKey(Item, models.CASCADE, related_name="overrides")
    stats = models.JSONField(default=dict, blank=True)
    hidden = models.BooleanField(default=False, help_text="Left out of this campaign's catalogue.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "item"], name="one_override_per_item")
        ]

    def __str__(self) -> str:
        return f"{self.item} in {self.campaign}"


class InstalledStarter(models.Model):
    """A starter item that was installed once, and so is the admins' from then on."""

    system_key = models.CharField(max_length=40)
    key = models.CharField(max_length=100)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["system_key", "key"], name="installed_once")]

    def __str__(self) -> str:
        return self.key
