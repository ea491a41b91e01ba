import csv

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.campaigns.access import find_viewer
from campaign.journal.changes import ChangeSet
from campaign.journal.models import EDIT, Entry
from campaign.journal.operations import add_note, record, undo
from campaign.journal.reading import history, line_for
from tests.conftest import HTMX


def url(name, campaign, *args):
    return reverse(f"journal:{name}", args=[campaign.pk, *args])


def texts(client, campaign, **query):
    return [line.text for line in client.get(url("log", campaign), query).context["lines"]]


def exported(client, campaign, **query):
    content = client.get(url("export", campaign), query).getvalue().decode("utf-8-sig")
    return [row["What happened"] for row in csv.DictReader(content.splitlines(keepends=True))]


@pytest.fixture
def secrets(gm_viewer):
    record(gm_viewer, "test", "SECRET: no public wording")
    record(gm_viewer, "test", "SECRET: 7 dice", detail={"SECRET": 7}, public_text="A shot")
    undo(gm_viewer, add_note(gm_viewer, "SECRET: hidden", hidden=True))
    undo(gm_viewer, record(gm_viewer, EDIT, "SECRET: another's sheet", public=True))


@pytest.mark.parametrize("page", ["log", "recent", "export"])
@pytest.mark.parametrize("query", [{}, {"kind": EDIT}, {"kind": "undo"}])
def test_secrets_never_reach_a_player(secrets, gm_client, player_client, campaign, page, query):
    for headers in ({}, HTMX):
        assert b"SECRET" in gm_client.get(url(page, campaign), query, headers=headers).getvalue()
        reply = player_client.get(url(page, campaign), query, headers=headers)
        assert b"SECRET" not in reply.getvalue()


def test_a_player_cannot_search_the_gms_wording(secrets, player_client, campaign):
    assert texts(player_client, campaign, search="7 dice") == []
    assert texts(player_client, campaign, search="SHOT") == ["A shot"]


def test_a_players_line_has_only_the_public_detail(gm_viewer, player_viewer):
    entry = record(gm_viewer, "test", "A", detail={"a": 1}, public_text="B", public_detail={"b": 2})
    assert line_for(player_viewer, entry).detail == {"b": 2}


def test_a_gm_reveals_a_hidden_line(gm_viewer, gm_client, player_client, campaign):
    reveal = url("reveal", campaign, add_note(gm_viewer, "The butler", hidden=True).pk)
    assert player_client.post(reveal).status_code == 404
    assert texts(player_client, campaign) == []
    gm_client.post(reveal)
    assert texts(player_client, campaign) == ["The butler"]


def test_only_this_campaigns_gm_can_undo(gm_viewer, gm_client, player_client, outsider, campaign):
    mine = add_note(gm_viewer, "Mine")
    theirs = add_note(find_viewer(outsider, outsider.memberships.get().campaign_id), "Theirs")
    assert player_client.post(url("undo", campaign, mine.pk)).status_code == 404
    assert gm_client.post(url("undo", campaign, theirs.pk)).status_code == 404
    gm_client.post(url("undo", campaign, mine.pk))
    assert texts(gm_client, campaign) == ["Undone: Mine", "Mine"]


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_a_refusal_is_shown(gm_viewer, gm_client, campaign, headers):
    undo(gm_viewer, entry := add_note(gm_viewer, "Once"))
    reply = gm_client.post(url("undo", campaign, entry.pk), headers=headers)
    assert reply.status_code == 409
    assert "already been undone" in reply.text
    assert ("<html" in reply.text) == (not headers)


def test_a_note_sent_twice_is_kept_once_and_stays_text(player_client, campaign):
    data = {"text": "<b>Hi</b>", "token": "t1", "hidden": "on"}
    for _ in range(2):
        assert player_client.post(url("add_note", campaign), data, headers=HTMX).status_code == 204
    assert not Entry.objects.get().hidden
    assert "&lt;b&gt;Hi" in player_client.get(url("log", campaign)).text


def test_a_note_cannot_name_an_unknown_encounter(gm_client, campaign):
    page = gm_client.post(url("add_note", campaign), {"text": "Kept in the form", "scene": 99})
    assert not Entry.objects.exists()
    assert "Kept in the form" in page.text


def test_pages_cover_the_log_once_in_order(gm_viewer, gm_client, campaign):
    for number in range(7):
        add_note(gm_viewer, str(number))
    seen, query = [], {"limit": 3}
    for _ in range(3):
        page = gm_client.get(url("log", campaign), query).context
        seen += [line.text for line in page["lines"]]
        query["before"] = page["older"]
    assert ("".join(seen), query["before"]) == ("6543210", None)


def test_filters_apply_to_the_page_and_the_export(gm_viewer, gm_client, campaign):
    add_note(gm_viewer, "=1+1", scene=4)
    record(gm_viewer, "test", "Two\nlines", scene=4)
    record(gm_viewer, "test", "Elsewhere")
    record(gm_viewer, EDIT, "Strength 3")
    assert texts(gm_client, campaign) == ["Elsewhere", "Two\nlines", "=1+1"]
    assert texts(gm_client, campaign, kind=EDIT) == ["Strength 3"]
    assert exported(gm_client, campaign, scene=4) == ["'=1+1", "Two\nlines"]


@pytest.mark.parametrize("query", [{"before": "x"}, {"scene": 10**30}, {"search": "\0"}])
def test_a_bad_filter_is_refused_by_name(gm_client, campaign, query):
    reply = gm_client.get(url("log", campaign), query, headers=HTMX)
    assert reply.status_code == 422
    assert reply.text.lower().startswith(next(iter(query)))


def test_queries_do_not_grow_with_the_log(gm_viewer, gm_client, campaign):
    counts = []
    for _ in range(2):
        for _ in range(3):
            undo(gm_viewer, add_note(gm_viewer, "Line"))
        with CaptureQueriesContext(connection) as queries:
            gm_client.get(url("log", campaign))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_objects_history_is_the_entries_that_changed_it(gm_viewer, campaign):
    changes = ChangeSet()
    changes.set(campaign, "name", "Dawn")
    entry = record(gm_viewer, EDIT, "Renamed", changes=changes)
    add_note(gm_viewer, "Unrelated")
    assert list(history(gm_viewer, campaign)) == [entry]


def test_a_kind_has_its_own_template_and_a_line_it_cannot_draw_shows_its_text(
    gm_viewer, gm_client, campaign, settings, tmp_path
):
    (tmp_path / "journal/entries").mkdir(parents=True)
    (tmp_path / "journal/entries/test.html").write_text("{% chips detail.terms %}{{ lines }}")
    [engine] = settings.TEMPLATES
    settings.TEMPLATES = [{**engine, "DIRS": [tmp_path, *engine["DIRS"]]}]
    record(gm_viewer, "test", "Sound", detail={"terms": [["Aim", 2]]})
    record(gm_viewer, "test", "Mangled", detail={"terms": 7})
    page = gm_client.get(url("recent", campaign)).text
    assert "Aim <b>+2</b>" in page
    assert "Mangled" in page
    assert "Sound" not in page
