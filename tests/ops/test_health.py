import os

import pytest
from django.db import OperationalError, connection

from campaign import broker

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME = tmp_path


def test_the_worker_is_up_only_while_it_beats(client, tmp_path):
    assert client.get("/healthz").json() == {"database": "ok", "worker": "down"}
    broker.beat()
    assert client.get("/healthz").json() == {"database": "ok", "worker": "ok"}
    os.utime(tmp_path / broker.HEARTBEAT, (0, 0))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["worker"]) == (200, "down")


def test_a_lost_database_fails_the_check(client):
    def fail(*query):
        raise OperationalError("the server closed the connection")

    with connection.execute_wrapper(fail):
        response = client.get("/healthz")

    assert (response.status_code, response.json()["database"]) == (503, "down")
