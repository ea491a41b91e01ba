"""How a campaign's posting stands, for its GMs. It holds nothing of the secret."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from campaign.campaigns.models import Campaign
from campaign.discord import outbox
from campaign.discord.models import Webhook
from rules.dice import counted

OVERDUE_AFTER = timedelta(minutes=1)


class WebhookStatus(NamedTuple):
    name: str
    is_stopped: bool
    is_testing: bool
    last_sent: datetime | None
    trouble: str


def status_of(campaign: Campaign) -> WebhookStatus | None:
    if (webhook := Webhook.objects.filter(campaign=campaign).first()) is None:
        return None
    is_testing = webhook.posts.filter(entry=None).exists()
    return WebhookStatus(
        str(webhook), webhook.is_stopped, is_testing, webhook.last_sent, trouble(webhook)
    )


def trouble(webhook: Webhook) -> str:
    if webhook.is_stopped:
        return f"{webhook.trouble} Nothing is posted until you paste a new address."
    if webhook.trouble:
        return f"{webhook.trouble} The lines are kept, and will be sent in order."
    if _is_overdue(webhook):
        return "Lines are waiting for Discord. Check that this server has a worker running."
    if webhook.refused:
        return (
            f"Discord refused {counted(webhook.refused, 'line', 'lines')}, perhaps because of the "
            "channel's word filter, or because a forum needs a thread. A test clears this notice."
        )
    return ""


def _is_overdue(webhook: Webhook) -> bool:
    long_ago = timezone.now() - OVERDUE_AFTER
    waiting = (outbox.unread(webhook), webhook.posts.all())
    return webhook.not_before < long_ago and any(
        each.filter(created__lt=long_ago).exists() for each in waiting
    )
