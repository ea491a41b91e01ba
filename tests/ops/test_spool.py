from concurrent.futures import ThreadPoolExecutor

import pytest

from campaign.celery import app


@pytest.fixture
def connect(tmp_path):
    return lambda: app.connection_for_write(transport_options={"folder": str(tmp_path)})


def send(connect, numbers):
    with connect() as connection, connection.SimpleQueue("jobs") as queue:
        for number in numbers:
            queue.put(number)


def drain(connect):
    numbers = []
    with connect() as connection, connection.SimpleQueue("jobs", no_ack=True) as queue:
        while True:
            try:
                numbers.append(queue.get_nowait().payload)
            except queue.Empty:
                return numbers


def test_messages_arrive_in_order_and_an_unreadable_one_is_passed_over(connect, tmp_path):
    send(connect, range(5))
    (tmp_path / "jobs" / "0-empty.json").touch()

    assert drain(connect) == [0, 1, 2, 3, 4]
    assert not any((tmp_path / "jobs").iterdir())


def test_racing_writers_and_readers_lose_nothing_and_double_nothing(connect):
    def send_then_drain(start):
        send(connect, range(start, start + 50))
        return drain(connect)

    with ThreadPoolExecutor(4) as pool:
        received = [n for batch in pool.map(send_then_drain, range(0, 200, 50)) for n in batch]

    assert sorted(received) == list(range(200))
