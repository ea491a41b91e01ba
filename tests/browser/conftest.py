"""Chromium against the real web server. Any script error or policy violation fails the test."""

import os
import re
import socket
from contextlib import ExitStack, contextmanager
from threading import Thread, current_thread, main_thread
from typing import NamedTuple

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.db.backends.signals import connection_created
from django.templatetags.static import static
from playwright.sync_api import expect, sync_playwright

from campaign.ops import web
from tests import programs
from tests.conftest import signed_in

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DEVICES = {"desktop": DESKTOP, "phone": PHONE}

# Pages here live for seconds, on few cores: more processes and optimising compilers only cost.
FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--js-flags=--no-turbofan --no-maglev --single-threaded-gc --min-semi-space-size=32",
]

# Chromium and htmx also log refusals and a cut connection, both of which the page shows.
EXPECTED = re.compile(
    r"(status of|Error Code) (404|409|422|429|502)|ERR_INTERNET_DISCONNECTED"
    r"|htmx:(sendE|sendA|afterR)"
)

# Notes when the page's last post was answered, and how many are still on their way.
WATCH_POSTS = """
    window.posts = { pending: 0, answeredAt: -Infinity };
    document.addEventListener("htmx:beforeSend", ({ detail }) => {
        if (detail.requestConfig.verb === "get") return;
        posts.pending += 1;
        detail.xhr.addEventListener("loadend", () => {
            posts.pending -= 1;
            posts.answeredAt = performance.now();
        });
    });
"""
DOUBLE_TAP_MS = 600

# A link that is clicked before the scripts have run opens a page, and not its dialog.
# Playwright waits until what it clicks can take a pointer.
NO_CLICKS_UNTIL_LOADED = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { pointer-events: none !important }");
    document.adoptedStyleSheets = [sheet];
    addEventListener("load", () => { document.adoptedStyleSheets = []; });
"""

SERIOUS_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""

expect.set_options(timeout=10_000)


class Address(NamedTuple):
    url: str
    port: int


@pytest.fixture(scope="package")
def browser():
    """One for each test process.

    Playwright's event loop looks like async code to Django, so it ends with this folder's tests.
    """
    path = programs.require("chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def listener():
    """Every test's server has the same address, so that static files stay in Chromium's cache."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener


@pytest.fixture
def lasting_connections(transactional_db, monkeypatch):
    """As in the product, each thread keeps its database connection. Here they end with the test."""
    opened = []

    def note(connection, **kwargs):
        if current_thread() is not main_thread():
            connection.inc_thread_sharing()
            opened.append(connection)

    monkeypatch.setitem(settings.DATABASES["default"], "CONN_MAX_AGE", None)
    connection_created.connect(note)
    yield
    connection_created.disconnect(note)
    for connection in opened:
        connection.close()


@pytest.fixture
def server(lasting_connections, listener, monkeypatch):
    """The server that `manage.py web` runs, on a thread, so that it sees the test's patches."""
    # This process is tuned already, and what earlier tests left behind must not be frozen.
    monkeypatch.setattr(web, "tune_garbage_collection", lambda: None)
    port = listener.getsockname()[1]
    server = web.Server()
    thread = Thread(target=server.serve_on, args=[listener.dup()])
    thread.start()
    yield Address(f"http://127.0.0.1:{port}", port)
    server.should_exit = True
    thread.join()


@pytest.fixture(scope="package")
def spare_pages(browser):
    """Pages that earlier tests have finished with. One loads in half the time of a new one."""
    return {"phone": [], "desktop": []}


@pytest.fixture
def open_page(browser, server, spare_pages):
    """`open_page(user, path, phone=False, theme="dark")`: a page in that user's own browser.

    Pass `reuse=False` to do to the page what `_clear` cannot undo, such as setting its clock.
    """
    errors = []

    def note_message(message):
        if message.type == "error" and not EXPECTED.search(message.text):
            errors.append(f"{message.text} ({message.location['url']})")

    def note_error(error):
        errors.append(str(error))

    def put_back(page, device):
        _clear(page, device)
        page.remove_listener("console", note_message)
        page.remove_listener("pageerror", note_error)
        spare_pages[device].append(page)

    def open_page(user=None, path="/", *, phone=False, theme="dark", reuse=True):
        device = "phone" if phone else "desktop"
        spare = spare_pages[device]
        page = spare.pop() if reuse and spare else _new_page(browser, server, device)
        if reuse:
            afterwards.callback(put_back, page, device)
        else:
            afterwards.callback(page.context.close)
        page.emulate_media(color_scheme=theme)
        if user:
            name = settings.SESSION_COOKIE_NAME
            session = signed_in(user).cookies[name].value
            page.context.add_cookies([{"name": name, "value": session, "url": server.url}])
        page.on("console", note_message)
        page.on("pageerror", note_error)
        page.goto(path)
        return page

    with ExitStack() as afterwards:
        yield open_page
    assert errors == []


def _new_page(browser, server, device):
    context = browser.new_context(base_url=server.url, reduced_motion="reduce", **DEVICES[device])
    context.add_init_script(WATCH_POSTS)
    context.add_init_script(NO_CLICKS_UNTIL_LOADED)
    context.set_default_timeout(15_000)
    return context.new_page()


def _clear(page, device):
    """Leave nothing of a test in its page, but stay on the site, which keeps Chromium's process."""
    page.unroute_all(behavior="ignoreErrors")
    page.context.set_offline(False)
    page.goto(static("ui/theme.js"))
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.context.clear_cookies()
    page.emulate_media(media="null")
    if page.viewport_size != DEVICES[device]["viewport"]:
        page.set_viewport_size(DEVICES[device]["viewport"])


@contextmanager
def script_held_back(page, script, path):
    """Open a page as on a slow link: this script, and those after it, run once the block ends."""
    held, address = [], f"**{static(script)}"
    page.route(address, lambda route: held.append(route), times=1)
    with page.expect_request(address):
        page.goto(path, wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    yield
    held.pop().continue_()


def wait_for_posts(page):
    """Wait until the server has answered every post that the page has sent."""
    page.wait_for_function("() => !posts.pending")


def wait_past_double_tap(page):
    """Wait until the page would take a tap as a new one, which is often at once."""
    past = "ms => !posts.pending && performance.now() > posts.answeredAt + ms"
    page.wait_for_function(past, arg=DOUBLE_TAP_MS, polling=20)


def assert_accessible(page):
    """axe-core finds nothing serious, and the page does not scroll sideways."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    serious = page.evaluate(SERIOUS_VIOLATIONS)
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
