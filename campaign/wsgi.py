"""The WSGI application, for `throwdown web` or any other WSGI server."""

import codecs
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

CHARSETS = {"utf-8", "ascii", "iso8859-1", "cp1252"}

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
    try:
        _, parameters = parse_header_parameters(content_type)
        return codecs.lookup(parameters.get("charset", "utf-8")).name in CHARSETS
    except (LookupError, ValueError):
        return False
