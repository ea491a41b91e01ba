"""Sending a webhook's outbox, one message at a time, whichever workers try at once.

A worker claims the webhook, talks to Discord outside any transaction, and then settles the claim.
Discord cannot tell a repeated message from a new one, so one that it never confirmed is sent
again: a line may then appear twice, but is never lost.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaign.campaigns.access import writing
from campaign.campaigns.models import Campaign
from campaign.discord import client, outbox
from campaign.discord.client import DiscordReply, Result
from campaign.discord.models import Post, Webhook
from campaign.ui.errors import Refused

CLAIM_S = 30
"""Well over a request's time-out. The claim of a worker that has died lapses after this."""
MAX_BACK_OFF_S = 120
MAX_UNTOLD_PAUSE_S = 10


class Claim(NamedTuple):
    webhook: Webhook
    posts: list[Post]


def send_waiting(webhook_id: int) -> None:
    """Until nothing is left, or the webhook must wait, or another worker has it."""
    while claimed := claim(webhook_id):
        settle(claimed, client.send(claimed.webhook.address, outbox.text_of(claimed.posts)))


@transaction.atomic
def claim(webhook_id: int) -> Claim | None:
    ready = Webhook.objects.working().filter(pk=webhook_id, not_before__lte=timezone.now())
    if (webhook := ready.select_for_update().first()) is None:
        return None
    outbox.catch_up(webhook)
    if not (posts := outbox.next_message(webhook)):
        return None
    outbox.with_their_other_parts(webhook, posts).update(tries=F("tries") + 1)
    webhook.claims += 1
    webhook.not_before = _in(CLAIM_S)
    webhook.save()
    return Claim(webhook, posts)


def settle(claimed: Claim, reply: DiscordReply) -> None:
    still_ours = Webhook.objects.filter(pk=claimed.webhook.pk, claims=claimed.webhook.claims)
    with transaction.atomic():
        if (webhook := still_ours.select_for_update().first()) is None:
            return
        before = _what_the_gm_sees(webhook)
        _settle_posts(webhook, claimed.posts, reply.result)
        _settle_webhook(webhook, reply)
        webhook.save()
        is_news = _what_the_gm_sees(webhook) != before
    if is_news:
        # This refreshes open pages. It stands apart, since play locks the campaign first.
        with suppress(Refused), writing(Campaign(pk=webhook.campaign_id)):
            pass


def _settle_posts(webhook: Webhook, posts: list[Post], result: Result) -> None:
    rows = webhook.posts.filter(pk__in=[post.pk for post in posts])
    if result not in (Result.SENT, Result.UNCONFIRMED):
        outbox.with_their_other_parts(webhook, posts).update(tries=F("tries") - 1)
    if result is Result.SENT:
        rows.delete()
    elif result is Result.BAD_ADDRESS:
        webhook.posts.all().delete()
    elif result is Result.BAD_MESSAGE and len(posts) > 1:
        rows.update(alone=True)
    elif result is Result.BAD_MESSAGE:
        rows.delete()
        webhook.refused += 1


def _settle_webhook(webhook: Webhook, reply: DiscordReply) -> None:
    has_failed = reply.result in (Result.UNREACHED, Result.UNCONFIRMED)
    webhook.failures = webhook.failures + 1 if has_failed else 0
    back_off = min(2**webhook.failures, MAX_BACK_OFF_S)
    webhook.not_before = _in(back_off if has_failed else reply.wait)
    is_routine = reply.result is Result.LIMITED and reply.wait <= MAX_UNTOLD_PAUSE_S
    webhook.trouble = "" if is_routine else reply.trouble
    if reply.result is Result.SENT:
        webhook.last_sent = timezone.now()
    elif reply.result is Result.BAD_ADDRESS:
        webhook.token = ""


def _what_the_gm_sees(webhook: Webhook) -> tuple[object, ...]:
    return webhook.trouble, webhook.refused, webhook.posts.filter(entry=None).exists()


def _in(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
