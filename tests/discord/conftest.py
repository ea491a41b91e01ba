import pytest
from django.utils import timezone

from campaign.discord import delivery, operations
from campaign.discord.addresses import read_address
from campaign.discord.models import Post, Webhook
from tests.discord.stand_in import StandIn

NUMBER, TOKEN = "123456789012345678", "Sec-ret_" + "x" * 60
URL = f"https://discord.com/api/webhooks/{NUMBER}/{TOKEN}"


@pytest.fixture
def discord(settings):
    """Everything that is sent goes here, whatever address the campaign has."""
    stand_in = StandIn()
    settings.DISCORD_ORIGIN = stand_in.origin
    yield stand_in
    stand_in.stop()


@pytest.fixture
def webhook(campaign, discord):
    """Connected, with nothing waiting."""
    operations.connect(campaign, read_address(URL))
    Post.objects.all().delete()
    return Webhook.objects.get()


def deliver(later=False):
    """What a worker does now or, with `later`, once any wait is over."""
    if later:
        Webhook.objects.update(not_before=timezone.now())
    for each in Webhook.objects.due():
        delivery.send_waiting(each.pk)


def seconds_to_wait():
    return (Webhook.objects.get().not_before - timezone.now()).total_seconds()
