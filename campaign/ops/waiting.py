"""Keeps a tab's poll waiting until there is news, on no thread and no database connection.

It decides nothing about access. Django answers every poll first, and only an answer that the tab
already has is kept back.
"""

import asyncio
import logging
import random
from collections import defaultdict
from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl

from django.db import Error, close_old_connections

from campaign.campaigns.models import Campaign
from campaign.campaigns.pulse import POLL, in_campaign
from campaign.ops.gateway import Application, Message, Receive, Scope, Send
from campaign.ops.threads import Threads
from campaign.ui.ids import read_id

# A range, so that tabs that came together, as after a restart, do not stay together.
WAIT_S = (10, 15)
# For what other processes write. After a post to this one it looks at once.
LOOK_EVERY_S = 0.25

logger = logging.getLogger(__name__)


class WaitingRoom:
    def __init__(self, application: Application, threads: Threads) -> None:
        self._application = application
        self._threads = threads
        # By campaign id: each poll's answer to come, and the version that its tab has seen.
        self._polls: dict[int, dict[asyncio.Future[int], int]] = defaultdict(dict)
        self._posted = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None
        self._closed = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        campaign_id, page = in_campaign(scope["path"])
        if page == POLL and (seen := _seen(scope)) is not None:
            return await self._answer(campaign_id, seen, scope, receive, send)
        await self._application(scope, receive, send)
        if scope["method"] == "POST":
            self._posted.set()
        return None

    def close(self) -> None:
        """Answer every poll now, and keep no more."""
        self._closed = True
        for campaign_id in self._polls:
            self._tell(campaign_id, None)

    async def _answer(
        self, campaign_id: int, seen: int, scope: Scope, receive: Receive, send: Send
    ) -> None:
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        await self._application(scope, receive, keep)
        start, content, *_ = reply
        if start["status"] == 200 and content["body"] == b"%d" % seen and not self._closed:
            content["body"] = b"%d" % await self._news(campaign_id, seen)
            headers = dict(start["headers"]) | {b"Content-Length": b"%d" % len(content["body"])}
            start["headers"] = list(headers.items())
        for message in reply:
            await send(message)

    async def _news(self, campaign_id: int, seen: int) -> int:
        news: asyncio.Future[int] = asyncio.Future()
        self._polls[campaign_id][news] = seen
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            return await asyncio.wait_for(news, random.uniform(*WAIT_S))
        except TimeoutError:
            return seen
        finally:
            del self._polls[campaign_id][news]
            if not self._polls[campaign_id]:
                del self._polls[campaign_id]

    async def _watch(self) -> None:
        """One query for every campaign that is waited on, for as long as any is."""
        while self._polls:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._posted.wait(), LOOK_EVERY_S)
            self._posted.clear()
            campaign_ids = list(self._polls)
            versions = await self._threads.run(partial(_read_versions, campaign_ids))
            for campaign_id in campaign_ids:
                self._tell(campaign_id, versions.get(campaign_id))

    def _tell(self, campaign_id: int, version: int | None) -> None:
        """With no version to tell, the tabs are sent away to ask again, and Django says why."""
        for news, seen in self._polls.get(campaign_id, {}).items():
            # A poll that came while the versions were being read can be ahead of them.
            if not news.done() and (version is None or version > seen):
                news.set_result(seen if version is None else version)


def _seen(scope: Scope) -> int | None:
    return read_id(dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("seen"))


def _read_versions(campaign_ids: list[int]) -> dict[int, int]:
    try:
        return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "version"))
    except Error as error:
        logger.warning("Open pages cannot be kept up to date: %s", error)
        close_old_connections()
        return {}
