"""One request to Discord. No error's own text is passed on, since it could hold the address."""

import json
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings

from campaign.discord.addresses import Address

TIMEOUT_S = 10.0
"""For connecting, and again for the whole of the request."""
MAX_REPLY_BYTES = 2**16
MAX_WAIT_S = 24 * 60 * 60
USUAL_WAIT_S = 5.0
SUPPRESS_EMBEDS, SUPPRESS_NOTIFICATIONS = 1 << 2, 1 << 12
HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Throwdown, 1)"}
CONNECTIONS: dict[str, type[HTTPConnection]] = {"https": HTTPSConnection, "http": HTTPConnection}
REJECTIONS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


class Result(Enum):
    SENT = auto()
    LIMITED = auto()
    UNREACHED = auto()
    UNCONFIRMED = auto()
    """The message may have been posted all the same."""
    BAD_MESSAGE = auto()
    BAD_ADDRESS = auto()


class DiscordReply(NamedTuple):
    result: Result
    trouble: str = ""
    wait: float = 0
    """The seconds that Discord asks for before the next message."""


def send(address: Address, text: str) -> DiscordReply:
    """`http.client` follows no redirect."""
    deadline = time.monotonic() + TIMEOUT_S
    message = {
        "content": text,
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS | SUPPRESS_NOTIFICATIONS,
    }
    with closing(_connection()) as connection:
        try:
            connection.connect()
        except ssl.SSLCertVerificationError:
            return DiscordReply(
                Result.UNREACHED, "This server could not check Discord's certificate."
            )
        except OSError:
            return DiscordReply(Result.UNREACHED, "This server cannot reach Discord.")
        # A name server can hang for longer than any socket's time-out.
        if time.monotonic() > deadline:
            return DiscordReply(Result.UNREACHED, "This server cannot reach Discord in time.")
        try:
            with _in_time(connection.sock):
                connection.request("POST", _path(address), json.dumps(message), HEADERS)
                with connection.getresponse() as response:
                    return _read(response)
        except (OSError, HTTPException):
            return DiscordReply(Result.UNCONFIRMED, "Discord does not answer.")


def _connection() -> HTTPConnection:
    origin = urlsplit(settings.DISCORD_ORIGIN)
    return CONNECTIONS[origin.scheme](origin.netloc, timeout=TIMEOUT_S)


def _path(address: Address) -> str:
    """Without `wait`, Discord reports no error for a message that it loses."""
    thread = f"&thread_id={address.thread}" if address.thread else ""
    return f"/api/v10/webhooks/{address.number}/{address.token}?wait=true{thread}"


@contextmanager
def _in_time(link: socket.socket) -> Iterator[None]:
    """A socket's own time-out starts again with every byte."""

    def cut_off() -> None:
        with suppress(OSError):
            # A TLS socket's own method would first switch its encryption off.
            socket.socket.shutdown(link, socket.SHUT_RDWR)

    timer = threading.Timer(TIMEOUT_S, cut_off)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _read(response: HTTPResponse) -> DiscordReply:
    status = response.status
    is_used_up = response.getheader("X-RateLimit-Remaining") == "0"
    wait = _seconds(response.getheader("X-RateLimit-Reset-After")) if is_used_up else 0
    if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
        return DiscordReply(Result.SENT, wait=wait)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return DiscordReply(
            Result.LIMITED, "Discord has asked for a pause.", _retry_after(response)
        )
    if status in REJECTIONS:
        trouble = f"Discord rejects the webhook, which may have been deleted (error {status})."
        return DiscordReply(Result.BAD_ADDRESS, trouble)
    if status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
        return DiscordReply(Result.BAD_MESSAGE, wait=wait)
    return DiscordReply(Result.UNCONFIRMED, f"Discord is failing (error {status}).")


def _retry_after(response: HTTPResponse) -> float:
    in_body = None
    with suppress(ValueError, TypeError, KeyError, RecursionError, OSError, HTTPException):
        in_body = json.loads(response.read(MAX_REPLY_BYTES))["retry_after"]
    return _seconds(in_body) or _seconds(response.getheader("Retry-After")) or USUAL_WAIT_S


def _seconds(value: object) -> float:
    """0 unless it is a number above that."""
    with suppress(ValueError):
        if (seconds := float(str(value))) > 0:
            return min(seconds, MAX_WAIT_S)
    return 0
