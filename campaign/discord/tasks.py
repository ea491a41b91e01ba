"""The one task. A message names no campaign and holds no address: it only wakes a worker."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from django.db import connection
from django.dispatch import receiver

from campaign.broker import publish, worker_tick
from campaign.celery import app
from campaign.discord import delivery
from campaign.discord.models import Webhook

SHIFT_S = 1.0
"""How long the task waits for its requests. A slower one goes on while the worker simulates."""

logger = logging.getLogger(__name__)

_senders = ThreadPoolExecutor(max_workers=4, thread_name_prefix="discord")
_asked = threading.Event()
"""This worker has queued the task, and has not run it since."""


@app.task
def post_to_discord() -> None:
    _asked.clear()
    due = Webhook.objects.due().values_list("pk", flat=True)
    wait([_senders.submit(_send, each) for each in due], SHIFT_S)


def _send(webhook_id: int) -> None:
    try:
        delivery.send_waiting(webhook_id)
    except Exception:
        logger.exception("Posting to Discord failed")
    finally:
        connection.close()


@receiver(worker_tick)
def sweep(**kwargs: Any) -> None:
    """Queue the task. If the broker is down, or simulations are ahead of it, run it here."""
    if not Webhook.objects.due().exists():
        _asked.clear()
        return
    was_asked = _asked.is_set()
    _asked.set()
    if was_asked or not publish(post_to_discord):
        post_to_discord.apply()
