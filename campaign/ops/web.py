"""The web server: Uvicorn holds the connections, and a2wsgi runs Django on a few threads."""

import gc
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import uvicorn
from a2wsgi import WSGIMiddleware
from django.conf import settings

from campaign import wsgi
from campaign.ops.asgi import Application
from campaign.ops.middleware import MAX_SILENCE_S, behind_proxy, whole_bodies
from campaign.ops.processes import GRACE_S
from campaign.ops.pulse import PulseEndpoint

THREADS = 8
# Every open tab keeps two or three connections.
OPEN_FILES = 16_000
# On Windows the selector loop fails beyond 512 sockets, so Uvicorn answers 503 before that.
MAX_WINDOWS_CONNECTIONS = 400
# A live refresh has all of a form's values in its address.
MAX_HEADER_BYTES = 2**18


def tune_garbage_collection() -> None:
    """A request makes thousands of short-lived objects, and loaded code is never garbage."""
    gc.freeze()
    # Often enough that a collection takes a few milliseconds, and seldom a whole one.
    gc.set_threshold(3000, 10, 50)


class Server(uvicorn.Server):
    def __init__(self) -> None:
        super().__init__(_configure(is_stopping=lambda: self.should_exit))

    def serve_on(self, listener: socket.socket) -> None:
        """Serve until interrupted."""
        _allow_open_files(OPEN_FILES)
        tune_garbage_collection()
        # Connections inherit these. Asyncio sets the first only on sockets that it made itself,
        # and the second ends the connections of phones that have left.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        self.run([listener])


def _configure(is_stopping: Callable[[], bool]) -> uvicorn.Config:
    # With no limit on the queue of a reply's chunks, a slow download holds no thread.
    django = WSGIMiddleware(wsgi.application, THREADS, send_queue_size=0)  # type: ignore[arg-type]
    endpoint = PulseEndpoint(cast(Application, django), is_stopping)
    application = whole_bodies(endpoint, settings.MAX_REQUEST_BYTES)
    return uvicorn.Config(
        behind_proxy(application, settings.TRUSTED_PROXY) if settings.HTTPS else application,
        # Windows' default loop stops listening after one failed accept (CPython issue 93821).
        loop="asyncio:SelectorEventLoop",
        limit_concurrency=MAX_WINDOWS_CONNECTIONS if sys.platform == "win32" else None,
        # Named, so that the server is the same whatever else is installed.
        interface="asgi3",
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        headers=[("Server", "Throwdown")],
        h11_max_incomplete_event_size=MAX_HEADER_BYTES,
        timeout_keep_alive=MAX_SILENCE_S,
        timeout_graceful_shutdown=GRACE_S,
    )


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        ceiling = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < ceiling:
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, hard))
