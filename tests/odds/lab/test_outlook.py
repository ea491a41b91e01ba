"""How it stands. Tests do the workers' part by calling `tasks.simulate`."""

from threading import Event

import pytest

from campaign import broker
from campaign.actions.operations import change_wounds
from campaign.campaigns.models import Campaign
from campaign.journal.operations import last_undoable, undo
from campaign.odds import tasks
from campaign.odds.lab import chunks
from campaign.odds.models import Outlook
from campaign.odds.outlook import working
from campaign.transfer.campaign_export import export_campaign
from campaign.transfer.campaign_import import import_campaign
from campaign.ui.errors import Refused
from rules.simulation import outlook
from rules.simulation.estimates import share
from tests import steps
from tests.odds.lab.conftest import url


@pytest.fixture
def fight(gm_viewer, encounter, dice):
    steps.begin(gm_viewer, encounter)
    return encounter


def shown(client, fight):
    return client.get(url("outlook", fight.campaign, fight.pk))


def fell(viewer, fight, side):
    for row in fight.combatants.filter(side=side):
        change_wounds(viewer, fight.pk, row.character, {"aggravated": 20})


def test_a_worker_fills_it_in_without_redrawing_anyones_page(every_system, gm_client, fight):
    assert "data-again-in" in shown(gm_client, fight).text
    version = Campaign.objects.get().version
    assert working.work()
    point = Outlook.objects.get()
    assert 0 < sum(point.wins.values()) <= point.fights
    assert f" {point.fights} simulated fight" in shown(gm_client, fight).text
    assert Campaign.objects.get().version == version


def test_a_turn_that_has_passed_is_dropped(gm_viewer, fight):
    steps.next_turn(gm_viewer, fight)
    assert Outlook.objects.get().entry == last_undoable(gm_viewer)


def test_undo_takes_its_point_off_the_line(gm_viewer, gm_client, fight):
    tasks.simulate()
    first = shown(gm_client, fight).text
    steps.next_turn(gm_viewer, fight)
    tasks.simulate()
    assert Outlook.objects.filter(done=True).count() == 2
    undo(gm_viewer, last_undoable(gm_viewer))
    assert shown(gm_client, fight).text == first
    assert "data-again-in" not in first


def test_a_point_that_counted_an_undone_wound_is_worked_out_again(gm_viewer, fight, hero):
    fell(gm_viewer, fight, side=1)
    tasks.simulate()
    assert Outlook.objects.get().wins == {"1": 0, "2": outlook.FIGHTS}
    undo(gm_viewer, last_undoable(gm_viewer))
    assert Outlook.objects.get().fights == 0


def test_so_is_one_that_counted_a_wound_undone_out_of_order(gm_viewer, fight, hero):
    change_wounds(gm_viewer, fight.pk, hero, {"lethal": 5})
    wound = last_undoable(gm_viewer)
    steps.next_turn(gm_viewer, fight)
    Outlook.objects.update(wins={"1": 0, "2": 400}, fights=400, done=True)
    undo(gm_viewer, wound)
    assert working.waiting().get() == Outlook.objects.get(fights=0)
    assert Outlook.objects.count() == 1


def test_the_summary_marks_the_turning_point_for_gms_alone(
    gm_viewer, gm_client, player_client, fight
):
    Outlook.objects.update(wins={"1": 100, "2": 300}, fights=400, done=True)
    fell(gm_viewer, fight, side=2)
    steps.end(gm_viewer, fight)
    tasks.simulate()
    assert "came in round 1: Party, from 25% to over 99" in shown(gm_client, fight).text
    Outlook.objects.filter(pk=Outlook.objects.latest("entry").pk).update(round=4)
    assert "came in rounds 1 to 4" in shown(gm_client, fight).text
    assert "outlook" in gm_client.get(fight.get_absolute_url()).text
    assert "outlook" not in player_client.get(fight.get_absolute_url()).text
    assert shown(player_client, fight).status_code == 404


def test_a_few_fights_give_a_range_and_no_figure(gm_client, fight):
    Outlook.objects.update(wins={"1": 1, "2": 1}, fights=2)
    page = shown(gm_client, fight).text
    # Wilson's interval for 1 in 2 is 9.45% to 90.55%.
    assert 'Party <span class="estimate">9–91%</span>' in page
    assert "in only 2 simulated fights" in page
    assert "Nobody" not in page


def test_it_says_how_often_nobody_wins(gm_client, fight):
    Outlook.objects.update(wins={"1": 100, "2": 0}, fights=400)
    assert 'Nobody <span class="estimate"><b>75%</b>' in shown(gm_client, fight).text


def test_a_rise_that_could_be_noise_is_no_turning_point():
    assert outlook.turning_point([share(2, 5), share(4, 5)]) is None
    wins = [200, 80, 160, 320, 400]
    assert outlook.turning_point([share(each, 400) for each in wins]) == 3


def test_a_slow_fight_gains_fights_batch_by_batch_up_to_a_limit(fight, monkeypatch):
    monkeypatch.setattr(outlook, "why_too_rich", lambda fight: "it is slow")
    monkeypatch.setattr(outlook, "SECONDS", -1)
    monkeypatch.setattr(working, "MAX_BATCHES", 3)
    counts = []
    while working.work():
        counts.append(Outlook.objects.get().fights)
    assert counts == [1, 2, 3]


def test_a_new_turn_does_not_wait_for_more_fights_of_the_last(gm_viewer, fight, monkeypatch):
    monkeypatch.setattr(outlook, "FIRST_CELLS", 20)
    working.work()
    first = Outlook.objects.get()

    def interrupted(*args):
        steps.next_turn(gm_viewer, fight)
        return outlook.batch(*args)

    monkeypatch.setattr(working, "CHECK_EVERY", 0)
    monkeypatch.setattr(working, "batch", interrupted)
    working.work()
    assert Outlook.objects.get(done=True).fights == first.fights
    assert working.waiting().get().fights == 0


def test_undoing_the_new_turn_goes_on_with_the_last(gm_viewer, fight, monkeypatch):
    monkeypatch.setattr(outlook, "FIRST_CELLS", 20)
    working.work()
    steps.next_turn(gm_viewer, fight)
    tasks.simulate()
    assert Outlook.objects.earliest("id").fights < outlook.FIGHTS
    undo(gm_viewer, last_undoable(gm_viewer))
    tasks.simulate()
    assert Outlook.objects.get().fights == outlook.FIGHTS


def test_with_one_side_left_it_says_why_there_is_no_chance(gm_viewer, gm_client, fight, hero):
    steps.leave(gm_viewer, fight, fight.combatants.get(character=hero).pk)
    tasks.simulate()
    assert "someone on each of two sides" in shown(gm_client, fight).text


def test_it_takes_turns_with_the_labs_runs(run, fight, monkeypatch):
    monkeypatch.setattr(tasks, "SHIFT", -1)
    before = chunks.waiting().count()
    tasks.simulate()
    assert (chunks.waiting().count(), Outlook.objects.get().batches) == (before - 1, 1)


def test_a_turn_does_not_wait_for_a_broker_that_hangs(
    gm_viewer, fight, monkeypatch, django_capture_on_commit_callbacks
):
    turn_is_over, saw_it_over = Event(), Event()
    monkeypatch.setattr(broker, "publish", lambda task: turn_is_over.wait(5) and saw_it_over.set())
    with django_capture_on_commit_callbacks(execute=True):
        steps.next_turn(gm_viewer, fight)
    turn_is_over.set()
    assert saw_it_over.wait(5)


def test_the_line_travels_with_the_campaign_and_is_checked(gm, campaign, fight):
    tasks.simulate()
    document = export_campaign(campaign)
    copy = import_campaign(gm, document).campaign
    assert Outlook.objects.get(encounter__campaign=copy).wins == fight.outlooks.get().wins
    document["odds.outlook"][0]["wins"] = {"1": 300, "2": 300}
    with pytest.raises(Refused, match="wins"):
        import_campaign(gm, document)
