import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.actions import operations as actions
from campaign.actions import playing
from campaign.campaigns.models import Membership
from campaign.characters.favourites import save_favourite
from campaign.characters.inventory import add_holding
from campaign.characters.operations.editor import editing
from campaign.characters.operations.lifecycle import hand_over
from campaign.encounters.models import Gap
from campaign.equipment.models import Override
from campaign.journal.operations import add_note, undo
from campaign.transfer.sample import set_up_sample
from tests import steps
from tests.conftest import HTMX, make_user, signed_in
from tests.items import add_item
from tests.notes.pages import illustrated
from tests.reuse import built_once


def upload(document):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return {"file": SimpleUploadedFile("moved.json", data)}


def take_action(viewer, first, **options):
    move = f"{first['holding']}:{first['action']}"
    data = {"actor": first["actor"], "move": move, "targets": first["targets"], **options}
    url = reverse("actions:new", args=[viewer.campaign.pk])
    response = signed_in(viewer.user).post(url, data, headers=HTMX)
    assert response.status_code < 300


def play_out(viewer, act):
    while act.entry is None:
        actions.answer(viewer, act, len(act.replies), None)
        act.refresh_from_db()
    return act


@pytest.fixture
def played(gm, system_key, monkeypatch):
    """The GM of a sample campaign with something in every table, and an action left waiting."""
    monkeypatch.setattr(playing, "chance", random.Random(1))
    viewer = built_once(("played", system_key), lambda: _play_a_sample(gm, system_key))
    playing.chance.seed(2)
    return viewer


def _play_a_sample(gm, system_key):
    viewer, first = set_up_sample(gm, system_key)
    campaign = viewer.campaign
    hero, alice = campaign.characters.get(pk=first["actor"]), make_user("alice")
    Membership.objects.create(campaign=campaign, user=alice)
    with editing(viewer, hero.pk) as editor:
        hand_over(editor, alice, is_npc=False)
    save_favourite(viewer, hero, "The usual", f"holding={first['holding']}&action=throw")
    knife = hero.holdings.get(pk=first["holding"]).item
    Override.objects.create(campaign=campaign, item=knife, stats={"cost": 4}, notes="Silvered")
    add_holding(hero, add_item(campaign, knife.kind, "Heirloom", knife.stats, "Grandmother's"))
    illustrated(viewer, "The ledger")
    undo(viewer, add_note(viewer, "Never mind"))
    take_action(viewer, first, scene="", overrule="yes")
    for act in campaign.acts.open():
        play_out(viewer, act)
    roll = first | {"holding": "", "action": "roll"}
    take_action(viewer, roll, scene="", pool=3, goal=30, limit=4, interval="a day")
    encounter = campaign.encounters.get()
    steps.begin(viewer, encounter)
    one, other = encounter.combatants.all()[:2]
    Gap.objects.create(one=one, other=other, distance=2.5)
    take_action(viewer, first, scene=encounter.pk, real_dice="on", overrule="yes")
    assert campaign.acts.open().count() == 1
    return viewer
