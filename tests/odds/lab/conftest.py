"""The sample campaign, with an encounter. Tests do the workers' part by calling `work`."""

import pytest
from django.urls import reverse

from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival, create_encounter
from campaign.odds import tasks
from campaign.odds.lab import chunks, questions
from campaign.odds.models import Run
from tests.reuse import sample_of


@pytest.fixture(autouse=True)
def no_broker(monkeypatch):
    monkeypatch.setattr(tasks, "publish", lambda task: False)


@pytest.fixture
def campaign(gm, system_key):
    return sample_of(gm, system_key).viewer.campaign


@pytest.fixture
def hero(campaign):
    return campaign.characters.filter(is_npc=False).earliest("id")


@pytest.fixture
def foe(campaign):
    return campaign.characters.filter(is_npc=True).earliest("id")


@pytest.fixture
def encounter(gm_viewer, hero, foe):
    return create_encounter(gm_viewer, "Alley", [Arrival(hero), Arrival(foe, Side.FOES, copies=2)])


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr(questions, "USUAL_FIGHTS", 200)
    monkeypatch.setattr(questions, "FIGHTS_PER_COUNT", 200)
    monkeypatch.setattr(questions, "MAX_COUNTED", 4)


@pytest.fixture
def run(gm_viewer, encounter, few_fights):
    return questions.ask_encounter(gm_viewer, encounter, fresh=False)


def make(character, **traits):
    character.traits |= traits
    character.save()


def work():
    while chunk := chunks.claim():
        chunks.complete(chunk)
    assert not Run.objects.exclude(problem="").exists()


def url(name, campaign, *arguments):
    return reverse(f"odds:{name}", args=[campaign.pk, *arguments])
