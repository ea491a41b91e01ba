"""What holds for any request, whichever page it is for."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from campaign.wsgi import application
from tests.access.routes import ROUTES
from tests.access.visits import INLINE_SCRIPT
from tests.conftest import PASSWORD


@pytest.mark.parametrize("url", ["/sign-in/", "/admin/login/", "/nothing/", "/static/ui/logo.svg"])
def test_the_policy_allows_only_our_own_script_files(db, client, url):
    response = client.get(url)
    response.getvalue()
    assert "script-src 'self'" in response["Content-Security-Policy"].split("; ")


def test_no_template_has_inline_script():
    templates = list((settings.ROOT / "templates").rglob("*.html"))
    assert templates
    assert [each.name for each in templates if INLINE_SCRIPT.search(each.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "markup",
    [
        "<script>go()</script>",
        '<a onclick="go()">',
        '<p hx-on:click="go()">',
        '<p hx-vals="js:{}">',
    ],
)
def test_inline_script_would_be_noticed(markup):
    assert INLINE_SCRIPT.search(markup)


def test_every_post_but_the_apis_needs_a_csrf_token(world):
    client = Client(enforce_csrf_checks=True)
    client.force_login(world.gm.user)
    unguarded = {each.name for each in ROUTES if client.post(each.url(world)).status_code != 403}
    assert unguarded == {"odds:resolve"}


@pytest.mark.parametrize("page", ["accounts:sign_in", "admin:login"])
def test_neither_letter_case_nor_another_page_escapes_a_lockout(gm, client, page):
    for name in ("gm", "GM", "Gm", " gM", "ｇｍ"):
        client.post(reverse("accounts:sign_in"), {"username": name, "password": "wrong"})
    assert client.post(reverse(page), {"username": "gm", "password": PASSWORD}).status_code == 429


@pytest.mark.parametrize(
    "parameter",
    [
        *("charset=utf-7", "charset=unicode_escape", "charset=hex", "a*=nonsense''%41"),
        *('CHARSET = "utf-7"', "charset=utf-8; charset=utf-7", 'charset=utf";7"'),
    ],
)
def test_a_charset_that_spells_lone_surrogates_or_no_text_is_refused(parameter):
    statuses = []
    body = application(
        {"CONTENT_TYPE": f"multipart/form-data; boundary=x; {parameter}"},
        lambda status, headers: statuses.append(status),
    )
    assert statuses == ["400 Bad Request"]
    assert b"UTF-8" in b"".join(body)


@pytest.mark.parametrize(
    "referrer",
    ["nonsense", "campaigns:list", "//elsewhere.example/", "http://[", "/" + "x" * 20_000],
    ids=lambda referrer: referrer[:20],
)
def test_a_post_with_an_odd_referrer_goes_back_to_the_start(gm_client, campaign, referrer):
    gm_client.post(reverse("journal:add_note", args=[campaign.pk]), {"text": "A clue"})
    undo = reverse("journal:undo", args=[campaign.pk, campaign.entries.get().pk])
    assert gm_client.post(undo, headers={"Referer": referrer})["Location"] == "/"
