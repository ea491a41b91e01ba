import asyncio
from wsgiref.validate import validator

import pytest

from campaign.ops import gateway
from campaign.ops.gateway import CHUNK_BYTES, Gateway
from campaign.ops.proxy import behind_proxy
from campaign.ops.threads import Threads
from tests.ops.asgi import ask

MOST_BYTES = 2**20


@pytest.fixture
def seen():
    return []


@pytest.fixture
def echo(seen):
    """The standard library checks both sides of this against the WSGI specification."""

    @validator
    def application(environ, start_response):
        seen.append(environ)
        cookies = [("Set-Cookie", " a=1"), ("Set-Cookie", " b=2")]
        start_response("201 Created", [("Content-Type", "text/plain"), *cookies])
        return [b"", environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]

    return Gateway(application, Threads(), MOST_BYTES)


@pytest.mark.parametrize("size", [0, 5, CHUNK_BYTES, 2 * CHUNK_BYTES + 1, MOST_BYTES])
def test_a_body_of_unstated_length_goes_in_and_out_whole(echo, size):
    body = (bytes(range(251)) * (size // 251 + 1))[:size]
    status, headers, reply = asyncio.run(ask(echo, method="POST", body=[body[:3], body[3:]]))
    assert (status, reply) == (201, body)
    assert headers[1:] == [(b"Set-Cookie", b"a=1"), (b"Set-Cookie", b"b=2")]


def test_the_address_and_headers_arrive_as_wsgi_words_them(echo, seen):
    headers = [
        ("content-type", "text/csv"),
        ("cookie", "a=1"),
        ("cookie", "b=é"),
        ("x-csrftoken", "real"),
        ("x_csrftoken", "passed off"),
    ]
    asyncio.run(ask(echo, "/caf%C3%A9/%FF?q=%20", headers=headers))
    expected = {
        "PATH_INFO": "/cafÃ©/ÿ",
        "QUERY_STRING": "q=%20",
        "CONTENT_TYPE": "text/csv",
        "HTTP_COOKIE": "a=1; b=é",
        "HTTP_X_CSRFTOKEN": "real",
        "REMOTE_ADDR": "10.0.0.1",
    }
    assert {name: seen[0][name] for name in expected} == expected


@pytest.mark.parametrize("target", ["/a/b#c", "http://dice.example.com/a/b", "/a/b?#c"])
def test_a_whole_address_is_read_for_its_path(echo, seen, target):
    asyncio.run(ask(echo, target))
    assert (seen[0]["PATH_INFO"], seen[0]["QUERY_STRING"]) == ("/a/b", "")


@pytest.mark.parametrize(
    ("sent", "status", "words"),
    [
        ({"headers": [("content-length", str(MOST_BYTES + 1))], "body": [...]}, 413, b"most 1 MB"),
        ({"body": [bytes(MOST_BYTES), b"x", ...]}, 413, b"most 1 MB"),
        ({"body": [b"half", None]}, 408, b"stopped"),
        ({"body": [b"half", ...]}, 408, b"stopped"),
    ],
    ids=["said to be too large", "found to be", "left", "fell silent"],
)
def test_django_never_sees_a_request_that_is_too_large_or_cut_short(
    echo, seen, monkeypatch, sent, status, words
):
    monkeypatch.setattr(gateway, "LONGEST_SILENCE_S", 0.01)
    answer, _, body = asyncio.run(ask(echo, method="POST", **sent))
    assert (answer, seen) == (status, [])
    assert words in body


@pytest.mark.parametrize(
    ("proxy", "said", "visitor"),
    [
        ("10.0.0.1", ["192.0.2.1, 192.0.2.7"], "192.0.2.7"),
        ("*", ["192.0.2.1", "192.0.2.7"], "192.0.2.7"),
        ("*", ["192.0.2.7:4711"], "192.0.2.7"),
        ("*", ["2001:db8::7"], "2001:db8::7"),
        ("*", ["[2001:db8::7]:4711"], "2001:db8::7"),
        ("*", ["unknown"], "10.0.0.1"),
        ("*", ["[ÿ"], "10.0.0.1"),
        ("*", [], "10.0.0.1"),
        ("127.0.0.1", ["192.0.2.7"], "10.0.0.1"),
    ],
)
def test_the_visitor_is_whom_the_proxy_added(echo, seen, proxy, said, visitor):
    headers = [("x-forwarded-for", each) for each in said]
    asyncio.run(ask(behind_proxy(echo, proxy), headers=headers))
    assert (seen[0]["REMOTE_ADDR"], seen[0]["wsgi.url_scheme"]) == (visitor, "https")


@pytest.mark.parametrize(("proxy", "scheme"), [("10.0.0.1", "http"), ("127.0.0.1", "https")])
def test_only_the_proxy_can_say_that_a_request_was_plain_http(echo, seen, proxy, scheme):
    asyncio.run(ask(behind_proxy(echo, proxy), headers=[("x-forwarded-proto", "http")]))
    assert seen[0]["wsgi.url_scheme"] == scheme
