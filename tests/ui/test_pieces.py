import re
from pathlib import Path

import pytest
from django.conf import settings
from django.template import Context, Template
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from campaign.ui.charts import Series, bar_chart, line_chart
from campaign.ui.downloads import attachment, guard_cell, unguard_cell
from campaign.ui.numbers import percent
from rules.asks import Piece
from rules.health import Box
from tests.conftest import HTMX


def draw(source, **context):
    return Template(source).render(Context(context))


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (1e-9, "<0.1%"), (0.034, "3.4%"), (0.634, "63%"), (0.9999, ">99.9%"), (1, "100%")],
)
def test_percent(chance, text):
    assert percent(chance) == text


@given(st.floats(1e-300, 1 - 1e-12), st.sampled_from([None, 0, 1, 2]))
def test_only_the_impossible_and_the_certain_read_as_such(chance, digits):
    assert not re.fullmatch(r"(0|100)(\.0+)?%", percent(chance, digits))


def test_tapping_the_highest_filled_dot_clears_it():
    assert re.findall(r'value="(\d)"', draw('{% dots 3 5 name="v" %}')) == list("12245")


def test_a_health_track_is_described_for_screen_readers():
    boxes = [Box("lethal", "cross"), Box("bashing", "slash")._asdict(), Box("", penalty=-1)]
    drawn = draw("{% health_boxes boxes %}", boxes=boxes)
    assert 'aria-label="Health 3: 1 lethal, 1 bashing"' in drawn
    assert "<small>−1</small>" in drawn


def test_dice_and_cards_are_described_too():
    laid = [Piece("10", "success", extra=True), Piece("4"), Piece("10H", shape="card")._asdict()]
    labels = re.findall(r'aria-label="(.*?)"', draw("{% pieces laid %}", laid=laid))
    assert labels == ["10, success, extra", "4", "10 of hearts"]


@pytest.mark.parametrize(
    "tag", ["chip text 1", "stat text text", "dots 1 label=text", "die text", "playing_card text"]
)
def test_text_stays_text_in_a_tag(tag):
    assert "<script>" not in draw(f"{{% {tag} %}}", text='"><script>')


def test_every_icon_that_a_template_names_is_in_the_sprite():
    [sprite] = Path(settings.ROOT, "static/vendor").glob("lucide-*/icons.svg")
    known = set(re.findall(r'symbol id="(.*?)"', sprite.read_text(encoding="utf-8")))
    for path in Path(settings.ROOT, "templates").rglob("*.html"):
        source = path.read_text(encoding="utf-8")
        named = re.findall(r'(?:{% icon |{% empty_state | icon=)"([\w-]+)"', source)
        assert set(named) <= known, path


def test_bars_are_in_proportion_and_the_table_has_their_figures():
    chart = bar_chart("Hits", "ab", [Series("Knife", [0.25, 0.5], [(0.2, 0.3), (0.4, 0.5)])])
    assert [height for *_, height in chart.plots[0].bars] == [50, 100]
    assert '25% <small class="muted">(20% to 30%)' in draw("{% chart chart %}", chart=chart)


def test_a_line_places_numbers_to_scale_and_skips_gaps():
    chart = line_chart("Hits", [0, 10, 40], [Series("Knife", [1, 0.5, None])])
    assert chart.plots[0].points == [(0, 0), (25, 50)]


@given(st.lists(st.floats(-1e6, 1e6).map(lambda value: round(value, 9)), max_size=40))
def test_any_values_stay_inside_the_plot(values):
    for make in (bar_chart, line_chart):
        [plot] = make("Any", range(len(values)), [Series("A", values)], show=str).plots
        ends = [y for _, y in plot.points] + [y + height for _, y, _, height in plot.bars]
        assert all(-0.2 <= end <= 100.2 for end in ends)


@given(st.text(alphabet="=+-@' \t\ra1"))
def test_a_guarded_cell_is_no_formula_and_reads_back_the_same(text):
    guarded = guard_cell(text)
    assert not guarded.lstrip(" ").startswith(tuple("=+-@"))
    assert unguard_cell(guarded) == text


@given(st.text())
def test_any_name_makes_a_plain_file_name(name):
    header = attachment(name, "csv")["Content-Disposition"]
    assert re.fullmatch(r"""attachment; filename(="|\*=utf-8'')[\w%-]+\.csv"?""", header, re.ASCII)


@pytest.mark.parametrize("headers", [{}, HTMX])
def test_errors_are_a_page_or_for_htmx_a_sentence(gm, headers, monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False, headers=headers)
    client.force_login(gm)
    monkeypatch.setattr("campaign.campaigns.views.render", None)
    replies = [client.post("/sign-out/"), client.get("/nowhere/"), client.get("/")]
    assert [reply.status_code for reply in replies] == [403, 404, 500]
    for reply, words in zip(replies, ["out of date", "nothing here", "broke"], strict=True):
        assert words in reply.text
        assert ("<html" in reply.text) == (not headers)
