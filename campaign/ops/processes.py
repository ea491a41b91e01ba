"""Keeps the workers that `serve` starts running, for as long as it runs itself."""

import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.autoreload import get_child_arguments

logger = logging.getLogger(__name__)

# Seconds that a task in hand gets to finish when its worker is told to stop.
GRACE = 5
LONGEST_DELAY = 30


def own_command(*arguments: str) -> list[str]:
    """The command line for another Throwdown command, launched as this one was."""
    line = [str(part) for part in get_child_arguments()]
    return [*line[: len(line) - len(sys.argv) + 1], *arguments]


@contextmanager
def workers(count: int) -> Iterator[None]:
    stopping = threading.Event()
    minders = [threading.Thread(target=_mind_worker, args=[stopping]) for _ in range(count)]
    try:
        for minder in minders:
            minder.start()
        yield
    finally:
        stopping.set()
        for minder in filter(threading.Thread.is_alive, minders):
            minder.join()


def _mind_worker(stopping: threading.Event) -> None:
    delay = 0.0
    while not stopping.wait(delay):
        started = time.monotonic()
        status = _run_worker(stopping)
        if not stopping.is_set():
            crash_loop = time.monotonic() - started < LONGEST_DELAY
            delay = min(2 * delay + 0.25, LONGEST_DELAY) if crash_loop else 0
            logger.warning("A worker ended with status %s. Starting another.", status)


def _run_worker(stopping: threading.Event) -> int:
    # The worker stops when its input closes, which happens even if this process is killed outright.
    # Its own process group keeps the terminal's Ctrl-C from reaching it first.
    command = own_command("worker", "--supervised")
    with subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0) as worker:
        while worker.poll() is None and not stopping.wait(0.2):
            pass
        try:
            worker.communicate(timeout=GRACE + 1)
        except subprocess.TimeoutExpired:
            worker.kill()
    return worker.returncode
