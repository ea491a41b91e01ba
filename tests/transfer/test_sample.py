import tomllib
from dataclasses import replace
from itertools import permutations
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.urls import reverse

from campaign.actions.scenes import find_scene
from campaign.campaigns.models import Campaign
from campaign.equipment.models import Item
from campaign.odds.lab.casting import from_encounter
from campaign.transfer.sample import set_up_sample
from campaign.transfer.sample_maps import FOLDER
from rules import registry
from rules.blasts import explosive
from rules.simulation.report import report
from rules.simulation.tally import simulate
from tests.conftest import signed_in
from tests.transfer.conftest import take_action


def test_one_button_leads_to_a_first_throw_that_the_rules_allow(every_system, gm):
    response = signed_in(gm).post(reverse("transfer:sample"), {"system": every_system}, follow=True)
    campaign = Campaign.objects.get()
    assert response.resolver_match.view_name == "actions:new"
    assert {each.is_npc for each in campaign.characters.all()} == {True, False}
    assert campaign.encounters.get().combatants.count() == campaign.characters.count()
    first = dict(parse_qsl(urlsplit(response.redirect_chain[0][0]).query))
    take_action(response.context["viewer"], first, scene="")
    assert campaign.acts.get().inputs["action"] == "throw"


@pytest.mark.parametrize(
    ("key", "party", "foes"),
    [
        ("storyteller", {"vampire"}, {"ghoul", "garou"}),
        ("nwod", {"mortal"}, {"mortal", "vampire"}),
        ("chronicles", {"mortal"}, {"mortal", "werewolf"}),
    ],
)
def test_a_sample_has_supernatural_foes(gm, key, party, foes):
    cast = set_up_sample(gm, key).viewer.campaign.characters
    sides = [{c.traits["kind"] for c in cast.filter(is_npc=npc)} for npc in (False, True)]
    assert sides == [party, foes]


def test_everyone_starts_on_the_map_in_plain_view_of_each_other(every_system, gm):
    viewer, _ = set_up_sample(gm, every_system)
    viewer.campaign.maps.get().full_clean()
    scene = find_scene(viewer, viewer.campaign.encounters.get().pk)
    grid, places = scene.state.ground, [each.place for each in scene.state.present]
    assert all(grid.layout)
    assert scene.floor_plan[1:] == (0, 0, grid.columns, grid.rows)
    drawn = tomllib.loads((FOLDER / f"{every_system}.toml").read_text())["places"]
    assert set(places) <= {complex(*each) for side in drawn.values() for each in side}
    for one, other in permutations(places, 2):
        assert one != other
        assert grid.in_sight(one, other)
        assert grid.obstacle_between(one, other) is None


def test_a_sample_has_a_thing_that_explodes(gm, every_system):
    viewer, _ = set_up_sample(gm, every_system)
    state = find_scene(viewer, viewer.campaign.encounters.get().pk).state
    carried = [stack for each in state.present for stack in each.carried]
    assert any(explosive(each.gear) for each in carried + [each.stack for each in state.lying])


def test_the_western_sample_is_a_fight_that_either_side_can_win(gm):
    encounter = set_up_sample(gm, "foregone").viewer.campaign.encounters.get()
    fight = from_encounter(encounter, fresh=True).fight
    found = report(fight, simulate(fight, 300, seed=1))
    assert found.draws.value < 0.05
    assert all(side.wins.value > 0.15 for side in found.sides)


def test_a_system_with_no_file_gets_a_generic_sample(gm):
    with registry.registered(replace(registry.system("nwod"), key="fifth")):
        viewer, first = set_up_sample(gm, "fifth")
        take_action(viewer, first, scene="")
        assert viewer.campaign.acts.get().actor.name == "Hero"


def test_the_sample_needs_nothing_from_an_emptied_catalogue(gm):
    Item.objects.all().delete()
    viewer, first = set_up_sample(gm, "nwod")
    take_action(viewer, first, scene="")
    assert viewer.campaign.acts.get().inputs["gear"]["name"] == "Throwing knife"


def test_an_unknown_system_is_refused(gm):
    assert signed_in(gm).post(reverse("transfer:sample"), {"system": "x"}).status_code == 422
