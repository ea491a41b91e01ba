"""Visitors who stall, on a real socket."""

import asyncio
import socket
from contextlib import suppress

import pytest
import uvicorn

from campaign.ops import connections
from campaign.ops.gateway import Gateway
from campaign.ops.threads import Threads
from tests.services.processes import PATIENCE

SILENCE_S = 0.05
GET = b"GET /%d HTTP/1.1\r\nHost: here\r\n\r\n"


def zeros(environ, start_response):
    size = environ["PATH_INFO"][1:]
    start_response("200 OK", [("Content-Length", size)])
    return [bytes(int(size))]


async def slowly(scope, receive, send):
    await asyncio.sleep(4 * SILENCE_S)
    await Gateway(zeros, Threads(), 100)(scope, receive, send)


def visit(story):
    async def run():
        config = uvicorn.Config(
            slowly,
            http=connections.Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            timeout_keep_alive=2 * PATIENCE,
        )
        server = uvicorn.Server(config)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            serving = asyncio.create_task(server.serve([listener]))
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            try:
                async with asyncio.timeout(PATIENCE):
                    return await story(server, reader, writer)
            finally:
                writer.close()
                server.should_exit = True
                await serving

    return asyncio.run(run())


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)


@pytest.mark.parametrize(
    "said",
    [b"", b"GET / HT", GET % 5 + b"GET / HT", GET % 2**25],
    ids=["nothing", "half a request", "one and a half", "reads nothing"],
)
def test_a_visitor_who_stalls_is_hung_up_on(monkeypatch, said):
    monkeypatch.setattr(connections, "LONGEST_SILENCE_S", SILENCE_S)

    async def story(server, reader, writer):
        writer.write(said)
        await until(lambda: server.server_state.connections)
        await until(lambda: not server.server_state.connections)
        with suppress(ConnectionResetError):
            return await reader.read()
        return b""

    assert len(visit(story)) < 2**25


def test_a_slow_answer_reaches_a_visitor_who_has_nothing_more_to_say(monkeypatch):
    monkeypatch.setattr(connections, "LONGEST_SILENCE_S", SILENCE_S)

    async def story(server, reader, writer):
        writer.write(GET % 5)
        writer.write_eof()
        return await reader.read()

    assert visit(story).endswith(b"\r\n\r\n" + bytes(5))


def test_an_unfinished_upload_does_not_keep_the_server_from_stopping(monkeypatch, caplog):
    monkeypatch.setattr(connections, "GRACE", SILENCE_S)

    async def story(server, reader, writer):
        writer.write(b"POST /5 HTTP/1.1\r\nHost: here\r\nContent-Length: 9\r\n\r\nhalf")
        await until(lambda: server.server_state.tasks)
        server.should_exit = True
        return await reader.read()

    assert visit(story) == b""
    assert not caplog.records
