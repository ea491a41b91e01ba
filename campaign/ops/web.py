"""The web server."""

import gc
import socket
import sys
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress import wasyncore
from waitress.server import create_server

# Every open tab keeps a connection, on which it asks for news.
CONNECTIONS = 4000
THREADS = 8
REST_PER_CONNECTION_S = 20e-6
LONGEST_REST_S = 0.01


def build_server(listener: socket.socket) -> Any:
    _allow_open_files(2 * CONNECTIONS)
    application = get_internal_wsgi_application()
    _calm_the_collector()
    return create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        recv_bytes=2**18,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        ident="Throwdown",
        **(_behind_proxy() if settings.HTTPS else {}),
    )


def run(server: Any) -> None:
    """Serve until interrupted.

    Each turn of waitress's loop looks at every connection, and most are idle. A short rest between
    turns lets one turn deal with several requests, and leaves the processor to answering them.
    """
    connections = server._map
    try:
        while connections:
            wasyncore.loop(timeout=1, use_poll=True, map=connections, count=1)
            time.sleep(min(LONGEST_REST_S, REST_PER_CONNECTION_S * len(connections)))
    except (SystemExit, KeyboardInterrupt):
        server.task_dispatcher.shutdown()


def _calm_the_collector() -> None:
    """A request makes thousands of objects that die with it, and the loaded code never dies."""
    gc.freeze()
    gc.set_threshold(20_000)


def _behind_proxy() -> dict[str, Any]:
    return {
        # Assuming HTTPS spares a proxy that does not say so an endless redirect.
        "url_scheme": "https",
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        ceiling = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < ceiling:
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, hard))
