"""The WSGI application, for `throwdown web` or any other WSGI server."""

import codecs
import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application

CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}
PLAIN_CHARSET = re.compile(r'charset\s*=\s*("?)([\w-]+)\1\s*(?=;|$)', re.IGNORECASE)
# A parameter whose name ends in a star names a charset for its own value.
ANY_CHARSET = re.compile(r"(charset|\*)\s*=", re.IGNORECASE)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.settings")
_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if _is_readable(environ.get("CONTENT_TYPE", "")):
        return _django(environ, start_response)
    start_response("400 Bad Request", [("Content-Type", "text/plain")])
    return [b"This server does not read that charset. Send UTF-8."]


def _is_readable(content_type: str) -> bool:
    """Django would use any codec that Python has, and does so before any middleware runs.

    Some are not for text, and some can spell a lone surrogate, which no database will store.
    """
    names = [name for _, name in PLAIN_CHARSET.findall(content_type)]
    if len(ANY_CHARSET.findall(content_type)) > len(names):
        return False
    try:
        return all(codecs.lookup(name).name in CHARSETS for name in names)
    except LookupError:
        return False
