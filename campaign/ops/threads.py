"""The threads that run Django for the web server's event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

MOST_THREADS = 8
HEAD_START_S = 0.1


class Threads:
    """They take jobs in the order given, and few at once.

    Python runs one thread at a time, and a thread gives up its place at every query, so jobs that
    start together all end late. One that outlasts its head start no longer holds up the next.
    """

    def __init__(self, at_once: int = 1) -> None:
        self._pool = ThreadPoolExecutor(MOST_THREADS, "web")
        self._turn = asyncio.Semaphore(at_once)

    async def run(self, job: Callable[[], T]) -> T:
        async with self._turn:
            result = asyncio.wrap_future(self._pool.submit(job))
            await asyncio.wait([result], timeout=HEAD_START_S)
        return await result
