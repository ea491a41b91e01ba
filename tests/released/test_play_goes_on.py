"""The models are used only to find ids and to see what came of a request."""

import re
from html import unescape

import pytest

from campaign.campaigns.models import Campaign
from campaign.equipment.models import Item
from campaign.odds.models import Chunk, Run
from campaign.odds.tasks import simulate
from tests.released.conftest import SYSTEMS
from tests.released.visitor import Visitor

MAX_ANSWERS = 12
MAX_TURNS = 20


def waiting(campaign):
    return campaign.acts.filter(entry=None).order_by("id")


def read_tables(visitor, encounters):
    for encounter in encounters:
        assert encounter.name in visitor.read(visitor.url("encounters:table", encounter.pk))
        for part in ("actions:panel", "actions:latest"):
            visitor.read(visitor.url(part, encounter.pk))


@pytest.mark.parametrize("system_key", SYSTEMS)
def test_every_page_opens(upgraded, system_key):
    campaign = Campaign.objects.get(system_key=system_key)
    gm, ann = Visitor("gm", campaign), Visitor("ann", campaign)
    for visitor in (gm, ann):
        for name in ("campaigns:home", "characters:roster", "characters:party", "encounters:list"):
            visitor.read(visitor.url(name))
        for name in ("equipment:catalogue", "journal:log", "actions:new", "actions:prompts"):
            visitor.read(visitor.url(name))
    for name in ("campaigns:settings", "campaigns:house_rules", "campaigns:members", "odds:lab"):
        gm.read(gm.url(name))
    for entry in campaign.entries.order_by("-id")[::25]:
        gm.read(f"{gm.url('journal:log')}?before={entry.pk}")
    for character in campaign.characters.all():
        assert character.name in gm.read(gm.url("characters:sheet", character.pk))
        gm.read(gm.url("characters:history", character.pk))
    for act in campaign.acts.all():
        gm.read(gm.url("actions:show", act.pk))
    for run in campaign.runs.all():
        gm.read(gm.url("odds:run", run.pk))
    read_tables(gm, campaign.encounters.all())
    read_tables(ann, campaign.encounters.exclude(state="prepared"))

    hidden = campaign.encounters.get(name="Running on a map").combatants.get(hidden=True)
    assert hidden.character.name not in ann.read(ann.url("encounters:board", hidden.encounter_id))
    assert "The landlord is lying" not in ann.read(ann.url("journal:export"))


def test_waiting_actions_finish_and_then_each_encounter_goes_on(played):
    gm, acts = Visitor("gm", played), list(waiting(played))
    assert len(acts) >= 12
    under_way = list(played.encounters.filter(state__in=["running", "paused"]))
    assert len(under_way) == 4
    for encounter in under_way:
        assert encounter.state == "running" or gm.at_table(encounter, "resume")
        gm.at_table(encounter, "turn_up")

    for act in acts:
        for _ in range(MAX_ANSWERS):
            if not (waiting(played).filter(pk=act.pk).exists() and gm.answer(act)):
                break
        act.refresh_from_db()
        assert act.entry, f"{act} is still waiting"
        # One of those asked to roll is knocked out by a bet that is settled first.
        assert not act.was_cancelled or "unconscious cannot act" in act.entry.text, act.entry.text

    for encounter in [*under_way, *played.encounters.filter(state="prepared")]:
        _play_until_the_next_round(gm, encounter)
        assert gm.at_table(encounter, "end")
    assert {encounter.state for encounter in played.encounters.all()} == {"ended"}


def _play_until_the_next_round(gm, encounter):
    """The table is opened once, and after that only its board is fetched, as in a browser."""
    began_in, page = encounter.round, gm.url("encounters:table", encounter.pk)
    buttons = [gm.url(f"encounters:{name}", encounter.pk) for name in ("begin", "turn_up", "next")]
    for _ in range(MAX_TURNS):
        assert gm.press(page, *buttons), f"{encounter} offers no way on"
        page = gm.url("encounters:board", encounter.pk)
        encounter.refresh_from_db()
        if encounter.round > began_in:
            return
    pytest.fail(f"{encounter} never reaches another round")


def test_old_lines_can_be_undone(played):
    gm = Visitor("gm", played)
    stranger = played.characters.get(name="Stranger")
    sheet = gm.url("characters:sheet", stranger.pk)
    assert "Pocket watch" in gm.read(sheet)
    gm.post(gm.url("journal:undo", played.entries.get(text__contains="Pocket watch").pk))
    assert not stranger.holdings.filter(name="Pocket watch", retired=False).exists()

    throw = played.acts.get(actor__name="Brawler 1")
    target = played.characters.get(name="Brawler 2")
    since = played.entries.filter(scene=throw.entry.scene, pk__gte=throw.entry_id)
    for entry in since.order_by("-id"):
        gm.post(gm.url("journal:undo", entry.pk))
    target.refresh_from_db()
    assert not any(target.wounds.values())
    assert [held.quantity for held in throw.actor.holdings.filter(retired=False)] == [1]


def test_a_favourite_still_opens_its_roll(played):
    gm = Visitor("gm", played)
    hero = played.characters.earliest("id")
    sheet = gm.read(gm.url("characters:sheet", hero.pk))
    link = re.search(r'href="([^"]*modifier=1[^"]*)"', sheet)
    assert "Trick shot" in sheet
    form = gm.form(unescape(link[1]), gm.url("actions:new"))
    assert form.data["move"] == [f"{hero.holdings.earliest('id').pk}:throw"]
    assert form.data["modifier"] == ["1"]


def test_running_simulations_finish(upgraded):
    running = list(Run.objects.filter(progress="running"))
    assert len(running) == 6
    Chunk.objects.exclude(held_until=None).update(held_until="2000-01-01T00:00Z")
    for _ in range(Chunk.objects.filter(tally__isnull=True).count()):
        simulate()

    assert set(Run.objects.values_list("progress", "problem")) == {("done", "")}
    for run in running:
        gm = Visitor("gm", run.campaign)
        assert "<figure" in gm.read(gm.url("odds:run", run.pk))


def test_installed_starters_gain_the_figures_that_came_later(upgraded):
    assert Item.objects.shared("foregone").get(name="Knife").stats["melee"] == "knife"
