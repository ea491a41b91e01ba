"""Only the players' log, in its order."""

import pytest

from campaign.campaigns.operations import create_campaign
from campaign.discord import delivery, operations, outbox
from campaign.discord.addresses import read_address
from campaign.journal.models import EDIT, Entry
from campaign.journal.operations import add_note, record, reveal, undo
from tests.discord.conftest import NUMBER, TOKEN, URL, deliver
from tests.discord.stand_in import DROP

pytestmark = pytest.mark.postgresql


def say(viewer, *texts, **options):
    return [record(viewer, "action", text, public=True, **options) for text in texts][-1]


def test_posting_starts_with_a_test_and_leaves_out_the_past(gm_viewer, campaign, discord):
    say(gm_viewer, "before")
    operations.connect(campaign, read_address(f"{URL}?thread_id=7"))
    add_note(gm_viewer, "Hello @everyone")
    deliver()
    assert discord.requests == [
        (
            f"/api/v10/webhooks/{NUMBER}/{TOKEN}?wait=true&thread_id=7",
            {
                "content": "The log of Night Shift is posted here.\n**gm**: Hello \\@everyone",
                "allowed_mentions": {"parse": []},
                "flags": 4 + 4096,
            },
        )
    ]


def test_nothing_is_sent_that_a_player_cannot_read(gm, gm_viewer, webhook, discord):
    steps = {"steps": [{"label": "Secret", "pieces": [{"face": "9"}]}]}
    record(gm_viewer, "action", "The Prince hits", detail=steps, public_text="Someone hits")
    record(gm_viewer, "action", "For GMs only")
    undo(gm_viewer, record(gm_viewer, EDIT, "Mara: Wits 3", public=True))
    undo(gm_viewer, say(gm_viewer, "A hidden roll", hidden=True))
    say(create_campaign(gm, "Another", "nwod"), "Elsewhere")
    deliver()
    assert discord.lines == ["Someone hits"]


def test_many_lines_arrive_in_order_and_once(gm_viewer, webhook, discord, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_ENTRIES_AT_ONCE", 15)
    texts = [f"line {n} " + "x" * 90 * (n % 5) + "!" for n in range(40)]
    say(gm_viewer, *texts)
    deliver()
    deliver()
    assert discord.lines == texts
    assert len(discord.requests) < 10


def test_a_line_that_is_undone_in_time_is_never_sent(gm_viewer, webhook, discord):
    sent = say(gm_viewer, "sent")
    deliver()
    discord.script = [(429,)]
    limited = say(gm_viewer, "limited")
    deliver()
    for each in (say(gm_viewer, "fresh"), limited, sent):
        undo(gm_viewer, each)
    deliver(later=True)
    assert discord.lines == ["sent", "Undone\\: sent"]


def test_a_line_that_may_have_arrived_is_followed_by_its_undoing(gm_viewer, webhook, discord):
    discord.script = [DROP]
    entry = say(gm_viewer, "unsure")
    deliver()
    undo(gm_viewer, entry)
    deliver(later=True)
    assert discord.lines == ["unsure", "Undone\\: unsure"]


def test_a_line_that_is_hidden_while_it_waits_is_not_sent(gm_viewer, webhook, discord):
    discord.script = [(500,)]
    say(gm_viewer, "oops")
    deliver()
    Entry.objects.update(hidden=True)
    deliver(later=True)
    assert discord.lines == []


@pytest.mark.parametrize(
    ("passed", "order"), [(True, ["open", "later", "secret"]), (False, ["secret", "open", "later"])]
)
def test_a_revealed_line_is_sent_once(gm_viewer, webhook, discord, passed, order):
    secret = say(gm_viewer, "secret", hidden=True)
    say(gm_viewer, "open")
    if passed:
        deliver()
    say(gm_viewer, "later")
    reveal(gm_viewer, secret)
    reveal(gm_viewer, secret)
    deliver()
    assert discord.lines == order


def test_a_second_worker_waits_until_the_first_has_settled_or_died(gm_viewer, webhook, discord):
    say(gm_viewer, "one")
    of_the_dead = delivery.claim(webhook.pk)
    say(gm_viewer, "two")
    delivery.send_waiting(webhook.pk)
    assert discord.requests == []
    deliver(later=True)
    delivery.settle(of_the_dead, delivery.DiscordReply(delivery.Result.BAD_ADDRESS, "Too late"))
    say(gm_viewer, "three")
    deliver()
    assert discord.lines == ["one", "two", "three"]
