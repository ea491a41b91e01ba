"""Requests that leave no trace, and what every reply must be like."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from http.cookies import SimpleCookie
from types import SimpleNamespace
from unittest.mock import patch

from django.apps import apps
from django.conf import settings
from django.core.cache import cache, caches
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import Client
from django.utils.http import urlencode

from campaign.actions import playing
from campaign.campaigns import snapshots
from tests.conftest import HTMX, signed_in

SESSION = settings.SESSION_COOKIE_NAME
WRITES = ("INSERT", "UPDATE", "DELETE")
INLINE_SCRIPT = re.compile(
    r"""<script(?![^>]*\b(?:src=|type="application/json"))
    | <[a-z][^<>]*\s(?:on[a-z]+|(?:data-)?hx-on[\w:-]*|hx-vars)=
    | =["'](?:javascript|js):""",
    re.VERBOSE,
)
# No random token has a tilde in it.
RUN_AS_CODE = re.compile(r"<xss|z~13")
BY_CHANCE = re.compile(
    r"""(?<=name="token"\ value=")[^"]* | \b[A-Za-z0-9]{64}\b | (?<=id_)[0-9a-f]{6}(?=_)
    | (?<=options-)[0-9a-f]{6} | (?<=\.)[0-9a-f]{6}(?=")""",
    re.VERBOSE,
)


@dataclass
class Reply:
    response: HttpResponse
    text: str
    changed: set[str]
    """The tables whose rows differ afterwards."""

    @property
    def status(self):
        return self.response.status_code

    @property
    def goes_to(self):
        return self.response.get("Location") or self.response.get("HX-Redirect", "")

    @property
    def all_of_it(self):
        """The body, and the headers, which carry toasts and file names."""
        return f"{self.text}\n{self.response.headers}"

    @property
    def steady_text(self):
        return BY_CHANCE.sub("", self.text.replace('\\"', '"'))  # Live parts come as JSON.


def all_rows():
    """The database, but for sessions and the counter that only makes open pages refresh."""
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            table = model._meta.db_table
            columns = [f'"{field.column}"' for field in model._meta.concrete_fields]
            if table == "campaigns_campaign":
                columns.remove('"version"')
            if table != "django_session":
                cursor.execute(f"SELECT {', '.join(columns)} FROM {table} ORDER BY 1")
                rows[table] = cursor.fetchall()
    return rows


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Visitors:
    """Someone in each role. Make them once the world is built."""

    def __init__(self, users):
        self.client = Client()
        self.sessions = {
            role: signed_in(user).cookies[SESSION].value for role, user in users.items()
        }
        self.rows = all_rows()
        self.is_visiting = self.has_written = False
        self.pages = {}

    def read(self, role, url):
        """Visit a page, unless this role has already done so and no row has changed since."""
        if (role, url) not in self.pages:
            self.pages[role, url] = self.visit(role, "GET", url)
        return self.pages[role, url]

    def visit(self, *args, **options):
        """Send a request, and take back whatever it writes."""
        self.is_visiting, self.has_written = True, False
        try:
            with undone():
                return self.send(*args, **options)
        finally:
            self.is_visiting = False

    @contextmanager
    def sharing_reads(self):
        """Until a row changes, visits share snapshots as the product's requests do, and pages.

        The product keeps no snapshot inside a transaction, and a test is always in one.
        """

        def watch(execute, sql, *rest):
            if not (self.is_visiting or sql.startswith("SELECT")):
                caches["snapshots"].clear()
                self.pages.clear()
            self.has_written |= sql.startswith(WRITES)
            return execute(sql, *rest)

        as_if = SimpleNamespace(get_autocommit=lambda: self.is_visiting and not self.has_written)
        caches["snapshots"].clear()
        with connection.execute_wrapper(watch), patch.object(snapshots, "transaction", as_if):
            yield
        caches["snapshots"].clear()

    def send(self, role, method, url, data=(), *, htmx=False, **options):
        """Make a request with the same cookies, dice and rate limits as every other."""
        session = {SESSION: self.sessions.get(role, "")}
        self.client.cookies = SimpleCookie(session)
        cache.clear()
        playing.chance.seed(0)
        encoded = data if isinstance(data, bytes) else urlencode(data, doseq=True)
        if method == "GET" and encoded:
            url, encoded = f"{url.partition('?')[0]}?{encoded}", ""
        options.setdefault("content_type", "application/x-www-form-urlencoded")
        statements = []

        def watch(execute, sql, *rest):
            statements.append(sql.split(maxsplit=1)[0])
            return execute(sql, *rest)

        with connection.execute_wrapper(watch):
            response = self.client.generic(
                method, url, encoded, headers=HTMX if htmx else {}, **options
            )
            text = response.getvalue().decode(errors="replace")
        wrote = set(WRITES).intersection(statements)
        _check(response, text)
        return Reply(response, text, self._changed() if wrote else set())

    def _changed(self):
        if connection.vendor == "sqlite":  # Foreign keys are otherwise checked only at a commit.
            connection.check_constraints()
        return {table for table, rows in all_rows().items() if rows != self.rows[table]}


def _check(response, text):
    assert response.status_code < 500
    assert re.search("(script|default)-src '(self|none)'(;|$)", response["Content-Security-Policy"])
    if response.get("Content-Type", "").startswith("text/html"):
        found = RUN_AS_CODE.search(text) or INLINE_SCRIPT.search(text)
        assert not found, text[max(0, found.start() - 200) : found.end() + 50]
