"""Chromium against a live server. Any script error or policy violation fails the test."""

import os
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.conftest import signed_in

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}

# Chromium and htmx also log refusals and a cut connection, both of which the page shows.
EXPECTED = re.compile(
    r"(status of|Error Code) (404|409|422|429)|ERR_INTERNET_DISCONNECTED|htmx:(sendE|sendA|afterR)"
)

expect.set_options(timeout=10_000)


@pytest.fixture(scope="module")
def browser():
    """Playwright's event loop looks like async code to Django, so it lives only this long."""
    path = programs.require("chromium")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser, live_server, transactional_db):
    """`open_page(user, path, phone=False, theme="dark")`: a page in that user's own browser."""
    contexts, errors = [], []

    def note_error(message):
        if message.type == "error" and not EXPECTED.search(message.text):
            errors.append(f"{message.text} ({message.location['url']})")

    def open_page(user=None, path="/", *, phone=False, theme="dark"):
        device = PHONE if phone else DESKTOP
        context = browser.new_context(base_url=live_server.url, color_scheme=theme, **device)
        context.set_default_timeout(15_000)
        contexts.append(context)
        if user:
            name = settings.SESSION_COOKIE_NAME
            session = signed_in(user).cookies[name].value
            context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("console", note_error)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def assert_accessible(page):
    """axe-core finds nothing serious, and the page does not scroll sideways."""
    violations = Axe().run(page).response["violations"]
    serious = [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
