"""A Discord that refuses, limits and hangs, and what the GM is told."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from campaign.discord import client, tasks
from campaign.discord.models import Post, Webhook
from campaign.discord.status import status_of
from campaign.journal.models import Entry
from campaign.transfer.campaign_export import export_campaign
from tests.discord.conftest import NUMBER, TOKEN, URL, deliver, seconds_to_wait
from tests.discord.stand_in import DRIP, DROP, HANG
from tests.discord.test_what_is_sent import say
from tests.services.processes import wait_until


def page(client, name, campaign):
    return client.get(reverse(name, args=[campaign.pk])).text


@pytest.mark.parametrize(
    ("reply", "wait", "is_told"),
    [
        ((429, {"Retry-After": 2}, '{"retry_after": 7.5}'), 7.5, False),
        ((429, {"Retry-After": 600}, "<html>"), 600, True),
        ((429, {}, '{"retry_after": NaN}'), 5, False),
        ((503,), 2, True),
        ((307, {"Location": "/elsewhere"}), 2, True),
        (DROP, 2, True),
        (DRIP, 2, True),
    ],
)
def test_lines_wait_out_trouble_and_then_go_in_order(
    gm_viewer, campaign, webhook, discord, monkeypatch, reply, wait, is_told
):
    discord.script = [reply]
    say(gm_viewer, "one")
    with monkeypatch.context() as patch:
        if reply == DRIP:
            patch.setattr(client, "TIMEOUT_S", 0.3)
        before = timezone.now()
        deliver()
    asked = timedelta(seconds=wait)
    assert before + asked <= Webhook.objects.get().not_before <= timezone.now() + asked
    assert bool(status_of(campaign).trouble) == is_told
    say(gm_viewer, "two")
    deliver(later=True)
    assert (discord.lines, len(discord.requests)) == (["one", "two"], 2)
    assert not status_of(campaign).trouble


def test_a_bucket_that_is_used_up_is_left_to_fill(gm_viewer, webhook, discord):
    discord.script = [(200, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 90})]
    say(gm_viewer, "x" * 1500, "y" * 1500)
    deliver()
    assert (len(discord.requests), Post.objects.count()) == (1, 1)


def test_waits_grow_to_two_minutes_while_discord_is_out_of_reach(
    gm_viewer, campaign, webhook, monkeypatch
):
    def refuse(connection):
        raise ConnectionRefusedError(URL)

    monkeypatch.setattr(client.HTTPConnection, "connect", refuse)
    say(gm_viewer, "one")
    for _ in range(9):
        deliver(later=True)
    assert 64 < seconds_to_wait() <= 120
    assert status_of(campaign).trouble.startswith("This server cannot reach Discord. The lines")


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_rejected_address_is_never_used_again(
    gm_viewer, gm_client, campaign, webhook, discord, status
):
    discord.script = [(status,)]
    say(gm_viewer, "one")
    version = page(gm_client, "campaigns:pulse", campaign)
    deliver()
    assert page(gm_client, "campaigns:pulse", campaign) != version
    assert "paste a new address" in page(gm_client, "discord:trouble", campaign)
    say(gm_viewer, "two")
    gm_client.post(reverse("discord:test", args=[campaign.pk]))
    deliver(later=True)
    assert (len(discord.requests), Webhook.objects.get().token) == (1, "")


def test_a_refused_line_costs_no_other(gm_viewer, gm_client, campaign, webhook, discord):
    discord.banned_word = "darn"
    say(gm_viewer, "one", "darn", "three")
    deliver()
    assert discord.lines == ["one", "three"]
    assert "refused 1 line" in status_of(campaign).trouble
    for _ in range(2):
        gm_client.post(reverse("discord:test", args=[campaign.pk]))
    deliver()
    assert discord.lines[2:] == ["The log of Night Shift is posted here."]
    assert not status_of(campaign).trouble


def test_the_gm_is_told_when_no_worker_takes_the_lines(gm_viewer, campaign, webhook):
    say(gm_viewer, "one")
    assert not status_of(campaign).trouble
    Entry.objects.update(created=timezone.now() - timedelta(minutes=2))
    Webhook.objects.update(not_before=timezone.now() - timedelta(minutes=2))
    assert "worker" in status_of(campaign).trouble


def test_the_address_is_never_shown_again(gm_client, player_client, campaign, discord, caplog):
    url = reverse("discord:settings", args=[campaign.pk])
    assert "discord-trouble" not in page(gm_client, "campaigns:home", campaign)
    refused = gm_client.post(url, {"address": f"{URL}/slack"}).text
    assert "not a Discord webhook" in refused
    gm_client.post(url, {"address": f" {URL}\n"})
    discord.script = [(500, {}, URL)]
    deliver()
    names = ("discord:settings", "discord:status", "discord:trouble", "journal:log")
    pages = [page(gm_client, name, campaign) for name in names]
    assert "error 500" in pages[0]
    for text in (refused, *pages, str(export_campaign(campaign)), caplog.text):
        assert TOKEN not in text
        assert NUMBER not in text
    assert "discord-trouble" in pages[-1]
    assert "discord" not in page(player_client, "campaigns:home", campaign)
    gm_client.post(reverse("discord:disconnect", args=[campaign.pk]))
    assert not Webhook.objects.exists()


def run_the_task(_):
    tasks.post_to_discord.apply().get()
    connection.close()


@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_a_hung_discord_holds_up_neither_play_nor_the_workers(
    gm_viewer, webhook, discord, monkeypatch
):
    monkeypatch.setattr(tasks, "SHIFT_S", 0.05)
    senders = ThreadPoolExecutor(4)
    monkeypatch.setattr(tasks, "_senders", senders)
    discord.script, texts = [HANG], [f"line {n}" for n in range(12)]
    say(gm_viewer, texts[0])
    with senders, ThreadPoolExecutor(2) as workers:
        list(workers.map(run_the_task, range(2)))
        wait_until(discord.is_hanging.is_set)
        say(gm_viewer, texts[1])
        list(workers.map(run_the_task, range(2)))
        assert (len(discord.requests), discord.lines) == (1, [])
        discord.released.set()
        for text in texts[2:]:
            say(gm_viewer, text)
            workers.map(run_the_task, range(2))
        workers.shutdown()
    deliver()
    assert discord.lines == texts


@pytest.mark.parametrize(
    ("broker_works", "steps"), [(True, "queued ran"), (False, "queued ran " * 2)]
)
def test_a_worker_runs_the_task_itself_if_the_queue_is_slow_or_down(
    gm_viewer, webhook, monkeypatch, broker_works, steps
):
    taken = []
    monkeypatch.setattr(tasks, "publish", lambda *_: taken.append("queued") or broker_works)
    monkeypatch.setattr(tasks._senders, "submit", lambda *_: taken.append("ran"))
    monkeypatch.setattr(tasks, "wait", lambda *_: None)
    tasks.sweep()
    say(gm_viewer, "one")
    tasks.sweep()
    tasks.sweep()
    assert taken == steps.split()
