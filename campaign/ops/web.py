"""The web server."""

import gc
import socket
import sys
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.server import create_server

# Every open tab keeps a connection, on which it asks for news.
CONNECTIONS = 4000
THREADS = 8


def build_server(listener: socket.socket) -> Any:
    _allow_open_files(2 * CONNECTIONS)
    application = get_internal_wsgi_application()
    _calm_the_collector()
    return create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        ident="Throwdown",
        **(_behind_proxy() if settings.HTTPS else {}),
    )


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
