import asyncio
from threading import Barrier, Event

import pytest

from campaign.ops import threads
from campaign.ops.threads import MOST_THREADS, Threads
from tests.services.processes import PATIENCE

AT_ONCE = 2


def test_a_job_waits_while_others_have_their_head_start(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START_S", PATIENCE)
    pool, finish = Threads(AT_ONCE), Event()

    async def run():
        early = [asyncio.create_task(pool.run(finish.wait)) for _ in range(AT_ONCE)]
        late = asyncio.create_task(pool.run(finish.is_set))
        await asyncio.sleep(0.05)
        finish.set()
        await asyncio.gather(*early)
        return await late

    assert asyncio.run(run())


def test_slow_jobs_do_not_keep_the_rest_out(monkeypatch):
    monkeypatch.setattr(threads, "HEAD_START_S", 0.001)
    pool, together = Threads(AT_ONCE), Barrier(MOST_THREADS, timeout=PATIENCE)

    async def run():
        return await asyncio.gather(*(pool.run(together.wait) for _ in range(MOST_THREADS)))

    assert sorted(asyncio.run(run())) == list(range(MOST_THREADS))


def test_a_job_that_fails_gives_up_its_turn():
    pool = Threads(AT_ONCE)

    async def run():
        for _ in range(AT_ONCE):
            with pytest.raises(ZeroDivisionError):
                await pool.run(lambda: 1 / 0)
        return await pool.run(lambda: "next")

    assert asyncio.run(run()) == "next"
