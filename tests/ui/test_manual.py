"""The manual, as the app serves it."""

import re

import pytest
from django.template import Context, Template
from django.urls import reverse

from campaign.ui.manual import pages, to_html
from rules.registry import systems


@pytest.mark.parametrize("key", pages())
def test_anyone_can_read_a_page_and_its_links_lead_to_pages(client, key):
    assert b"<h1" in client.get(reverse("manual", args=[key])).content
    linked = re.findall(r"\]\(([\w-]+)\.md", pages()[key].path.read_text("utf-8"))
    assert set(linked) <= set(pages())


def test_every_link_to_a_heading_finds_it():
    texts = {key: page.path.read_text("utf-8") for key, page in pages().items()}
    headings = {key: re.findall(r' id="(.*?)"', to_html(text)) for key, text in texts.items()}
    links = [
        (page or key, heading)
        for key, text in texts.items()
        for page, heading in re.findall(r"\]\((?:([\w-]+)\.md)?#([\w-]+)\)", text)
    ]
    assert links
    assert [(page, heading) for page, heading in links if heading not in headings[page]] == []


def test_the_contents_list_a_page_for_every_system(client):
    contents = client.get("/manual/").text
    assert [key for key in systems() if f'href="/manual/{key}/"' not in contents] == []


def test_links_and_headings_work_as_they_do_in_the_repository():
    html = to_html("## House rules\n[a](foregone.md#house-rules) [b](../rules/x.py) <b>c</b>")
    assert '<h2 id="house-rules">' in html
    assert '<a href="/manual/foregone/#house-rules">a</a> <a>b</a> &lt;b&gt;' in html


def test_a_page_that_does_not_exist_is_neither_served_nor_linked(client):
    assert client.get("/manual/nothing/").status_code == 404
    links = Template('{% manual_link "nothing" %}{% manual_link "foregone" "Cards" %}')
    assert re.findall(r'href="(.*?)"', links.render(Context())) == ["/manual/foregone/"]


def test_the_contents_run_from_playing_through_the_games_to_developing():
    order = list(pages())
    assert order.index("playing") < order.index("storyteller") < order.index("architecture")
