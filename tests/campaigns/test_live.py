"""Fetching a page's live parts together gives what fetching each alone does."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from campaign.accounts.models import User
from campaign.actions.operations import change_wounds
from campaign.campaigns.access import find_viewer, writing
from campaign.campaigns.live import MAX_PARTS
from campaign.campaigns.models import Membership
from campaign.characters.models import Character, Holding
from campaign.encounters.models import Combatant, Encounter
from campaign.encounters.views import pages
from campaign.journal.operations import add_note
from tests.conftest import HTMX
from tests.reuse import built_once
from tests.services.stage import set_tables
from tests.services.tabs import form_values, swaps, without

TOKENS = re.compile(r'name="(csrfmiddlewaretoken|token|drawn)" value="[^"]*"|(id_|options-)\w{6}')


class Seat:
    def __init__(self, table, number):
        self.table, self.campaign = table, table["campaign"]
        self.client = Client(headers=HTMX)
        self.client.cookies["sessionid"] = table["sessions"][number]
        self.client.get(reverse("campaigns:pulse", args=[self.campaign]))
        self.panel = reverse("actions:panel", args=[self.campaign, table["encounter"]])
        self.form = without(form_values(self.client.get(self.panel).text), "basis")

    def parts(self):
        table, campaign = self.table["path"], f"/campaigns/{self.campaign}/"
        query = "&".join(f"{name}={value}" for name, value in self.form.items())
        return [
            f"{table}board/",
            f"{table}map/",
            f"{self.panel}latest/",
            f"{campaign}act/prompts/",
            f"{campaign}act/preview/?{query}",
            f"{campaign}log/recent/?scene={self.table['encounter']}",
        ]

    def ask(self, *parts):
        return self.client.get(reverse("campaigns:live", args=[self.campaign]), {"part": parts})

    def together(self):
        parts = {f"part-{number}": address for number, address in enumerate(self.parts())}
        reply = self.client.get(reverse("campaigns:refresh", args=[self.campaign]), parts)
        return [TOKENS.sub("", swaps(reply.text)[name][1]) for name in parts]

    def afresh(self):
        return [TOKENS.sub("", self.client.get(part).text) for part in self.parts()]

    def roll(self, **changes):
        assert self.client.post(self.panel, self.form | changes).status_code == 200


@pytest.fixture
def seats(db):
    """The GM's and two players'."""
    (table,) = built_once("a table", set_tables)
    return [Seat(table, number) for number in range(3)]


@pytest.fixture
def gm_viewer(seats):
    return find_viewer(User.objects.earliest("pk"), seats[0].campaign)


def test_whatever_changes_each_viewer_gets_what_they_would_alone(seats, gm_viewer):
    gm, scene = seats[0], seats[0].table["encounter"]
    hero, foes = Character.objects.filter(name="Hero 0"), Character.objects.filter(temporary=True)
    as_foe = {"actor": foes[0].pk, "drawn_for": foes[0].pk, "targets": hero.get().pk}
    knives = foes[0].holdings.latest("quantity")
    throw = as_foe | {"move": f"{knives.pk}:throw", "overrule": "yes"}
    changes = [
        lambda: add_note(gm_viewer, "A secret", hidden=True, scene=scene),
        lambda: change_wounds(gm_viewer, scene, hero.get(), {"lethal": 5}),
        lambda: gm.roll(**throw, response="defend"),
        lambda: gm.roll(**throw, response="defend", hidden="on"),
        lambda: hero.update(standing_answer="ask"),
        lambda: gm.roll(**throw, response="ask"),
        lambda: foes.update(revealed=True),
        lambda: foes.update(wounds={"lethal": 6}),
        lambda: Combatant.objects.update(marks={"acted": 1}),
        lambda: Combatant.objects.filter(character__in=foes).update(x=3),
        lambda: Holding.objects.update(quantity=7),
        lambda: Combatant.objects.filter(character=foes[0]).update(hidden=True),
        lambda: Encounter.objects.update(state="paused"),
        lambda: Membership.objects.update(role="gm"),
    ]
    before = None
    for number, change in enumerate(changes):
        with writing(gm_viewer.campaign):
            change()
        order = seats[:: 1 if number % 2 else -1]
        shown = {seat: seat.together() for seat in order}
        assert shown == {seat: seat.afresh() for seat in order}
        assert shown != before or number == 4
        before = shown


def test_each_form_has_its_viewers_csrf_token_and_a_submission_token_of_its_own(seats):
    # A player's live parts have a form when it is their turn.
    encounter = seats[0].table["encounter"]
    hero = Combatant.objects.get(encounter=encounter, character__name="Hero 0")
    seats[0].client.post(
        reverse("encounters:step_in", args=[seats[0].campaign, encounter, hero.pk])
    )

    def tokens(seat):
        html = "".join(html for _, html in seat.ask(*seat.parts()).json()["parts"])
        return [re.findall(f'name="{name}" value="([^"]*)"', html) for name in names]

    names = ("csrfmiddlewaretoken", "token")
    (gms, once), (players, twice) = tokens(seats[0]), tokens(seats[1])
    assert len(set(once + twice)) == len(gms + players) > len(gms) > 1
    note = reverse("journal:add_note", args=[seats[0].campaign])
    seats[0].client.handler.enforce_csrf_checks = True
    for csrf, status in [(gms[-1], 204), (players[0], 403)]:
        reply = seats[0].client.post(note, {"text": "A clue", "csrfmiddlewaretoken": csrf})
        assert reply.status_code == status


def test_a_part_that_fails_leaves_the_others_to_be_shown(seats, monkeypatch, caplog):
    monkeypatch.setattr(pages, "draw", lambda *_: 1 / 0)
    replies = seats[1].ask(*seats[1].parts()).json()["parts"]
    assert [status for status, _ in replies] == [200, 500, 200, 200, 200, 200]
    assert "ZeroDivisionError" in caplog.text


def test_each_part_keeps_its_own_checks(seats, outsider):
    player, here = seats[1], f"/campaigns/{seats[1].campaign}/"
    elsewhere = outsider.memberships.get().campaign
    expected = {
        f"{here}log/recent/": 200,
        f"{here}members/": 404,
        f"{here}encounters/{'9' * 30}/board/": 404,
        f"{here}live/": 404,
        f"{here}log/recent/?limit=none": 422,
        f"{here}log/export/": 404,
        f"{player.table['path']}next/": 404,
        f"/campaigns/{elsewhere.pk}/log/recent/": 404,
        "/admin/": 404,
        "\0?%": 404,
    }
    replies = player.ask(*expected).json()["parts"]
    assert [status for status, _ in replies] == list(expected.values())
    assert player.ask(*["/"] * (MAX_PARTS + 1)).status_code == 422


@pytest.mark.parametrize(
    "end_access",
    [
        lambda: Membership.objects.filter(role="player").delete(),
        lambda: Session.objects.all().delete(),
        lambda: User.objects.update(password="changed"),
    ],
    ids=["removed", "signed out", "new password"],
)
def test_nothing_more_is_shown_once_access_ends(seats, end_access):
    player = seats[1]
    assert "Hero 0" in player.ask(*player.parts()).text
    end_access()
    assert "Hero 0" not in player.ask(*player.parts()).text
