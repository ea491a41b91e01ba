"""From the web server's event loop (ASGI) to Django (WSGI), and back.

A request is read whole before a thread takes it, and its reply is sent after the thread has left
it, so a slow phone holds none. Django's own ASGI handler would start a thread, and with it a
database connection, for every request.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from campaign.ops.threads import Threads

Scope = dict[str, Any]
Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

CHUNK_BYTES = 2**18
LONGEST_SILENCE_S = 120
# Some clients send a whole address.
NOT_THE_PATH = re.compile(rb"^https?://[^/]*|#.*")


class Unread(Exception):
    """A request that Django is never shown. It has a status and a sentence."""


class Gateway:
    def __init__(self, application: WSGIApplication, threads: Threads, most_bytes: int) -> None:
        self._application = application
        self._threads = threads
        self._most_bytes = most_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(CHUNK_BYTES) as body, SpooledTemporaryFile(CHUNK_BYTES) as reply:
            try:
                await self._read(scope, receive, body)
            except Unread as unread:
                status, sentence = unread.args
                start = _start(status, [("Content-Type", "text/plain")])
                reply.write(sentence.encode())
            else:
                start = await self._threads.run(partial(self._answer, _environ(scope, body), reply))
            await send(start)
            await _send_body(reply, send)

    async def _read(self, scope: Scope, receive: Receive, body: IO[bytes]) -> None:
        self._check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
        more = True
        while more:
            try:
                async with asyncio.timeout(LONGEST_SILENCE_S):
                    message = await receive()
            except TimeoutError:
                message = {}
            if message.get("type") != "http.request":
                raise Unread(HTTPStatus.REQUEST_TIMEOUT, "The request stopped before its end.")
            body.write(message["body"])
            self._check_size(body.tell())
            more = message["more_body"]

    def _check_size(self, size: int) -> None:
        if size > self._most_bytes:
            sentence = f"A request can hold at most {self._most_bytes / 2**20:g} MB."
            raise Unread(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, sentence)

    def _answer(self, environ: WSGIEnvironment, reply: IO[bytes]) -> Message:
        start: Message = {}

        def start_response(
            status: str, headers: list[tuple[str, str]], error: object = None
        ) -> Callable[[bytes], object]:
            start.update(_start(int(status[:3]), headers))
            return reply.write

        chunks = self._application(environ, start_response)
        try:
            for chunk in chunks:
                reply.write(chunk)
        finally:
            if hasattr(chunks, "close"):
                chunks.close()
        return start


def _environ(scope: Scope, body: IO[bytes]) -> WSGIEnvironment:
    environ: WSGIEnvironment = {}
    for name, value in scope["headers"]:
        # A name with an underscore could pass for one with a hyphen, which a proxy vouches for.
        if b"_" not in name:
            key, text = f"HTTP_{name.decode().upper().replace('-', '_')}", value.decode("latin-1")
            joint = "; " if name == b"cookie" else ", "
            environ[key] = environ[key] + joint + text if key in environ else text
    environ |= {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(NOT_THE_PATH.sub(b"", scope["raw_path"])).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].partition(b"#")[0].decode("latin-1"),
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(body.tell()),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    body.seek(0)
    return environ


def _start(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    # Django starts a cookie's value with a space, which HTTP does not allow.
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


async def _send_body(reply: IO[bytes], send: Send) -> None:
    reply.seek(0)
    more = True
    while more:
        chunk = reply.read(CHUNK_BYTES)
        more = len(chunk) == CHUNK_BYTES
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
