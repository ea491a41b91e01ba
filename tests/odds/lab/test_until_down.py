import pytest
from django.http import QueryDict

from campaign.actions.forms import ActionForm
from campaign.actions.selection import select
from campaign.characters.models import Character
from campaign.odds.lab.findings import Findings
from campaign.odds.models import Run
from tests.conftest import HTMX
from tests.odds.lab.conftest import url, work
from tests.reuse import sample_of


@pytest.fixture
def sample(gm, system_key):
    return sample_of(gm, system_key)


@pytest.fixture
def campaign(sample):
    return sample.viewer.campaign


@pytest.fixture
def first_throw(sample, few_fights):
    """What the action form posts for the sample's first throw."""
    query = QueryDict(mutable=True)
    query.update({key: str(value) for key, value in sample.first_action.items()})
    selection = select(sample.viewer, query)
    form = ActionForm(selection, QueryDict())
    picks = {"move": selection.move.value, "drawn": str(form.drawn), "scene": ""}
    return query.dict() | dict(form.data.lists()) | picks


def test_a_progress_bar_becomes_a_chart(gm_client, campaign, first_throw, every_system):
    reply = gm_client.post(url("until_down", campaign), first_throw, headers=HTMX)
    assert "<progress" in reply.text
    work()
    run = Run.objects.get()
    fragment = gm_client.get(run.get_absolute_url(), headers=HTMX).text
    assert f"usually down within {Findings(run).repeats.usually} of these" in fragment
    assert ("<figure" in fragment, "<progress" in fragment, "<html" in fragment) == (1, 0, 0)


def test_a_target_who_is_down_already(gm_client, campaign, first_throw):
    Character.objects.filter(pk=first_throw["targets"]).update(conditions=["unconscious"])
    address = gm_client.post(url("until_down", campaign), first_throw).url
    work()
    assert "is down already" in gm_client.get(address).text


def test_a_throw_that_the_rules_forbid_says_why(gm_client, campaign, first_throw):
    reply = gm_client.post(url("until_down", campaign), first_throw | {"distance": 5000})
    assert (reply.status_code, "Out of range" in reply.text) == (422, True)
    assert not Run.objects.exists()
