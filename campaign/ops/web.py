"""The web server: Uvicorn holds the connections, and Django answers on a few threads."""

import gc
import socket
import sys
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection

from campaign.ops.connections import Connection
from campaign.ops.gateway import LONGEST_SILENCE_S, Gateway
from campaign.ops.proxy import behind_proxy
from campaign.ops.threads import Threads
from campaign.ops.waiting import WaitingRoom

# Every open tab keeps two or three connections.
OPEN_FILES = 16_000
# A live refresh has all of a form's values in its address.
MOST_HEADER_BYTES = 2**18


class Server(uvicorn.Server):
    def __init__(self) -> None:
        # With a database server, one request can work while another waits for it.
        threads = Threads(at_once=1 if connection.vendor == "sqlite" else 2)
        gateway = Gateway(get_internal_wsgi_application(), threads, settings.MAX_REQUEST_BYTES)
        self.room = WaitingRoom(gateway, threads)
        config = uvicorn.Config(
            behind_proxy(self.room, settings.TRUSTED_PROXY) if settings.HTTPS else self.room,
            # Named, so that the server is the same whatever else is installed.
            interface="asgi3",
            loop="asyncio",
            http=Connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            headers=[("Server", "Throwdown")],
            h11_max_incomplete_event_size=MOST_HEADER_BYTES,
            timeout_keep_alive=LONGEST_SILENCE_S,
        )
        super().__init__(config)

    def serve_on(self, listener: socket.socket) -> None:
        """Serve until interrupted."""
        _allow_open_files(OPEN_FILES)
        _calm_the_collector()
        # Connections inherit this. Asyncio sets it only on sockets that it made itself.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.run([listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.room.close()
        await super().shutdown(sockets)


def _calm_the_collector() -> None:
    """A request makes thousands of objects that die with it, and the loaded code never dies."""
    gc.freeze()
    gc.set_threshold(20_000)


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        ceiling = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < ceiling:
            with suppress(ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, hard))
