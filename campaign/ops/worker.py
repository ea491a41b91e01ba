"""One Celery worker, with its heartbeat and its regular chores."""

import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Callable

from celery.worker import state
from celery.worker.consumer import Consumer
from django.db import close_old_connections
from kombu import Connection

from campaign import broker
from campaign.celery import app
from campaign.ops.processes import GRACE, on_stop_signal

logger = logging.getLogger(__name__)

BEAT_EVERY = 0.5
TICK_EVERY = 2
NICENESS = 5


class PromptConsumer(Consumer):
    """Tries a lost broker every second. Celery's own pause grows to half a minute."""

    def ensure_connected(self, conn: Connection) -> Connection:
        conn.ensure_connection(interval_start=1, interval_step=0, interval_max=1)
        return conn


def stop_on_request(*, supervised: bool) -> None:
    """Exit on Ctrl-C or SIGTERM or, under `serve`, once standard input closes."""
    on_stop_signal(lambda: _in_background(_stop))
    if supervised:
        _in_background(_stop_at_end_of_input)


def work() -> None:
    worker = app.WorkController(
        hostname=f"{os.getpid()}@{socket.gethostname()}",
        consumer_cls=PromptConsumer,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    _in_background(lambda: _repeat(broker.beat, BEAT_EVERY))
    _in_background(lambda: _repeat(_tick, TICK_EVERY))
    if sys.platform != "win32":
        # On a machine that also serves the table, the table comes first.
        os.nice(NICENESS)
    worker.start()


def _tick() -> None:
    close_old_connections()
    broker.worker_tick.send_robust(sender=None)


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            chore()
        except Exception:
            logger.exception("A worker's chore failed")
        time.sleep(seconds)


def _stop_at_end_of_input() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    _stop()


def _stop() -> None:
    # Celery's own shutdown waits on the broker, which may be hung. A job cut short is run again.
    state.should_stop = 0  # type: ignore[assignment]
    deadline = time.monotonic() + GRACE
    while state.active_requests and time.monotonic() < deadline:
        time.sleep(0.02)
    os._exit(0)


def _in_background(function: Callable[[], None]) -> None:
    threading.Thread(target=function, daemon=True).start()
