from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse

from campaign.campaigns.checking import checked_by_the_rules
from campaign.campaigns.models import Campaign
from campaign.characters import entries, power_state
from campaign.equipment.models import Item
from campaign.images.models import Image, image_url
from rules.errors import InputError
from rules.fields import Text
from rules.schema import as_object
from rules.sheets.profile import clean_profile

NAME_LENGTH = 100
MAX_QUANTITY = 9999
MAX_CONDITIONS = 30
CONDITION = Text("Condition", 60, key="conditions")


class CharacterQuerySet(models.QuerySet["Character"]):
    def roster(self) -> "CharacterQuerySet":
        """Those in play: not archived, and not made for one encounter."""
        return self.filter(archived=False, temporary=False)


class Character(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH)
    concept = models.CharField(max_length=100, blank=True)
    portrait = models.ForeignKey(
        Image, models.RESTRICT, null=True, blank=True, related_name="characters"
    )
    is_npc = models.BooleanField(default=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    revealed = models.BooleanField(default=False, help_text="Players may see its statistics.")
    archived = models.BooleanField(default=False)
    locked = models.BooleanField(default=False, help_text="Only a GM may change its traits.")
    temporary = models.BooleanField(default=False, help_text="Made for one encounter.")

    traits = models.JSONField(default=dict, blank=True)
    traits_version = models.PositiveSmallIntegerField(default=1)
    profile = models.JSONField(default=dict, blank=True, help_text="Clan, Virtue and the like.")
    in_creation = models.BooleanField(default=False, help_text="Being made by the book.")

    wounds = models.JSONField(default=dict, blank=True, help_text="Points taken, by kind.")
    minutes_rested = models.PositiveIntegerField(default=0, help_text="Towards the next point.")
    willpower_spent = models.PositiveIntegerField(default=0)
    conditions = models.JSONField(default=list, blank=True)
    pools_spent = models.JSONField(default=dict, blank=True, help_text="Points missing, by pool.")
    running = models.JSONField(default=dict, blank=True, help_text="Powers paid for, by key.")

    # Each of these maps a key to one of the entries in `entries.py`.
    specialties = models.JSONField(default=dict, blank=True)
    own_traits = models.JSONField(default=dict, blank=True)
    merits = models.JSONField(default=dict, blank=True)
    learned = models.JSONField(default=dict, blank=True)
    counters = models.JSONField(default=dict, blank=True)
    favourites = models.JSONField(default=dict, blank=True)

    standing_answer = models.CharField(max_length=40, blank=True, help_text="Empty: ask me.")
    last_choices = models.JSONField(default=dict, blank=True)

    experience = models.PositiveIntegerField(default=0, help_text="Earned in all.")
    experience_spent = models.PositiveIntegerField(default=0)
    requests = models.JSONField(default=dict, blank=True, help_text="Raises that wait for a GM.")
    notes = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["name__folded", "id"]
        indexes = [models.Index(fields=["campaign", "is_npc", "name"], name="character_by_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.campaign_id, self.pk])

    @property
    def experience_left(self) -> int:
        return self.experience - self.experience_spent

    @property
    def portrait_url(self) -> str:
        return image_url(self.campaign_id, self.portrait_id)

    def clean(self) -> None:
        """Check the JSON fields against what the campaign's system declares."""
        with checked_by_the_rules():
            if not isinstance(self.conditions, list):
                raise CONDITION.error("must be a list")
            self.conditions = sorted({CONDITION.clean(each) for each in self.conditions})
            self.campaign.system.figure(self.traits, self.wounds)
            self.pools_spent = power_state.clean_spent(self.pools_spent)
            self.running = power_state.clean_running(self.running)
            as_object(self.last_choices, "last_choices")
            for field in entries.SCHEMAS:
                setattr(self, field, entries.clean_all(field, getattr(self, field)))
            self.profile = clean_profile(self.campaign.system.profile, self.profile)
            for merit in self.merits.values():
                if merit["kind"] not in (lists := self.campaign.system.lists):
                    raise InputError("merits.kind", f"must be one of {', '.join(lists)}")


class Holding(models.Model):
    """A stack of like things that someone carries, or that lies on the ground.

    It is moved or retired, never deleted, so that whatever happened to it can be undone.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="holdings")
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="holdings"
    )
    scene = models.ForeignKey(
        "encounters.Encounter", models.SET_NULL, null=True, blank=True, related_name="holdings"
    )
    x = models.IntegerField(null=True, blank=True)
    y = models.IntegerField(null=True, blank=True)
    thrown_by = models.ForeignKey(
        Character,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Someone hidden who threw it. Players do not see it while that one stays hidden.",
    )

    # A burning fuse. With no map, it lies `lit_gap` from `lit_near`.
    lit_by = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    lit_in = models.PositiveIntegerField(null=True, blank=True, help_text="The round.")
    lit_near = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    lit_gap = models.FloatField(
        null=True, blank=True, validators=[MinValueValidator(0), MaxValueValidator(100_000)]
    )

    item = models.ForeignKey(Item, models.RESTRICT, null=True, blank=True, related_name="holdings")
    # What it is, when it is not from the catalogue. With no kind it is free text.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    kind = models.CharField(max_length=40, blank=True)
    stats = models.JSONField(default=dict, blank=True)

    quantity = models.PositiveIntegerField(default=1)
    equipped = models.BooleanField(default=False)
    rounds = models.PositiveIntegerField(null=True, blank=True, help_text="Empty: full.")
    reloads = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty: plenty.")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(condition=Q(quantity__gte=1), name="stack_not_empty"),
            models.CheckConstraint(
                condition=Q(item__isnull=False) | ~Q(name=""), name="holding_is_something"
            ),
        ]

    def __str__(self) -> str:
        return self.item.name if self.item else self.name

    def clean(self) -> None:
        with checked_by_the_rules():
            if self.kind:
                self.campaign.system.item_kind(self.kind).gear(self.name, self.stats)
