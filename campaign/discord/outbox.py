"""The lines that wait for Discord, in order.

Play writes nothing here: a worker reads the log on from where it last stopped. A campaign's writers
go one at a time, so its entries appear in the order of their ids. Change the outbox only in a
transaction that has locked its webhook's row.
"""

from collections.abc import Iterable

from django.db.models import Max, Q, QuerySet

from campaign.discord.models import Post, Webhook
from campaign.discord.wording import MAX_LENGTH, length, parts_of
from campaign.journal.models import Entry

MAX_POSTS_IN_A_MESSAGE = 25
MAX_ENTRIES_AT_ONCE = 200
"""On SQLite, play waits for as long as a transaction lasts."""


def newest_entry(campaign_id: int) -> int:
    return Entry.objects.filter(campaign=campaign_id).aggregate(id=Max("pk"))["id"] or 0


def unread(webhook: Webhook) -> QuerySet[Entry]:
    return Entry.objects.public().filter(campaign=webhook.campaign_id, pk__gt=webhook.read_to)


def catch_up(webhook: Webhook) -> None:
    """Queue what the players' log has gained."""
    newest = newest_entry(webhook.campaign_id)
    if newest > webhook.read_to:
        new = unread(webhook).filter(pk__lte=newest).order_by("pk").defer("detail")
        add(webhook, entries := list(new[:MAX_ENTRIES_AT_ONCE]))
        webhook.read_to = entries[-1].pk if len(entries) == MAX_ENTRIES_AT_ONCE else newest
        webhook.save(update_fields=["read_to"])


def add(webhook: Webhook, entries: Iterable[Entry]) -> None:
    Post.objects.bulk_create(
        Post(webhook=webhook, entry=entry, text=part)
        for entry in entries
        for part in parts_of(entry)
    )


def next_message(webhook: Webhook) -> list[Post]:
    """The oldest posts, as many as one message holds."""
    _drop_withdrawn(webhook)
    posts: list[Post] = []
    for post in webhook.posts.order_by("pk")[:MAX_POSTS_IN_A_MESSAGE]:
        if posts and (posts[0].alone or length(text_of([*posts, post])) > MAX_LENGTH):
            break
        posts.append(post)
    return posts


def text_of(posts: Iterable[Post]) -> str:
    return "\n".join(post.text for post in posts)


def with_their_other_parts(webhook: Webhook, posts: list[Post]) -> QuerySet[Post]:
    lines = [post.entry_id for post in posts if post.entry_id]
    return webhook.posts.filter(Q(pk__in=[post.pk for post in posts]) | Q(entry__in=lines))


def _drop_withdrawn(webhook: Webhook) -> None:
    """A line that is undone before any of it has left is never sent, and nor is its undoing."""
    posts = webhook.posts.all()
    undone = posts.filter(tries=0, entry__undone_by__in=posts.exclude(entry=None).values("entry"))
    pairs = undone.values_list("entry", "entry__undone_by")
    both = Q(entry__in=[each for pair in pairs for each in pair])
    posts.filter(both | Q(entry__hidden=True)).delete()
