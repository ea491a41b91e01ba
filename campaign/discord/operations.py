"""What a GM does with a campaign's webhook."""

from collections.abc import Sequence

from django.db import transaction

from campaign.broker import publish_soon
from campaign.campaigns.access import writing
from campaign.campaigns.models import Campaign
from campaign.discord import outbox
from campaign.discord.addresses import Address
from campaign.discord.models import Webhook
from campaign.discord.tasks import post_to_discord
from campaign.discord.wording import escaped
from campaign.journal.listeners import after_reveal
from campaign.ui.errors import Refused


def connect(campaign: Campaign, address: Address) -> None:
    """Post the lines from now on, after a test. Any that waited for another address are dropped."""
    with writing(campaign):
        if (current := _locked(campaign)) and current.address == address:
            return
        disconnect(campaign)
        Webhook.objects.create(
            campaign=campaign,
            number=address.number,
            token=address.token,
            thread=address.thread,
            read_to=outbox.newest_entry(campaign.pk),
        )
        send_test(campaign)


def disconnect(campaign: Campaign) -> None:
    with writing(campaign):
        # Locked first, so that no worker adds a post between the two deletions.
        for webhook in Webhook.objects.select_for_update().filter(campaign=campaign):
            webhook.delete()


def send_test(campaign: Campaign) -> None:
    """It takes its turn behind the lines that wait, and starts the count of refusals again."""
    with writing(campaign):
        if (webhook := _locked(campaign)) is None:
            raise Refused("Paste a working webhook's address first.")
        outbox.catch_up(webhook)
        text = escaped(f"The log of {campaign.name} is posted here.")
        webhook.posts.get_or_create(entry=None, defaults={"text": text})
        webhook.refused = 0
        webhook.save(update_fields=["refused"])
        transaction.on_commit(lambda: publish_soon(post_to_discord))


@after_reveal
def post_revealed(campaign: Campaign, entry_ids: Sequence[int]) -> None:
    """Those that the outbox passed over while they were hidden go after all that it has now."""
    if webhook := _locked(campaign):
        passed = campaign.entries.public().filter(pk__in=entry_ids, pk__lte=webhook.read_to)
        outbox.catch_up(webhook)
        outbox.add(webhook, passed.order_by("pk"))


def _locked(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.working().select_for_update().filter(campaign=campaign).first()
