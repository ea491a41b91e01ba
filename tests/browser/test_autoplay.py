"""NPCs that play themselves, and the chance to win, at the GM's table."""

from playwright.sync_api import expect

from campaign.actions.operations import change_wounds
from campaign.actions.playing import perform
from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival, create_encounter
from campaign.odds.outlook import working
from campaign.transfer.sample import set_up_sample
from rules.fight.commands import StepIn
from tests import steps
from tests.browser.conftest import assert_accessible, wait_for_posts


def test_a_gm_has_an_npc_play_and_sees_how_it_stands(open_page, gm, dice):
    viewer = set_up_sample(gm, "nwod").viewer
    hero, foe = (viewer.campaign.characters.filter(is_npc=n).first() for n in (False, True))
    fight = create_encounter(viewer, "Alley", [Arrival(hero), Arrival(foe, Side.FOES)])
    steps.begin(viewer, fight)
    perform(viewer, fight.pk, StepIn(foe.pk))
    page = open_page(gm, fight.get_absolute_url(), phone=True)
    expect(page.locator("#outlook")).to_contain_text("Working it out")
    working.work()
    expect(page.locator("#outlook")).to_contain_text("simulated fights")
    buttons = page.locator("#npc-controls .btn").all()
    assert len({round(each.bounding_box()["y"]) for each in buttons}) == 1
    page.get_by_role("link", name="Suggest").click()
    expect(page.get_by_text("would first move to column")).to_be_visible()
    expect(page.locator(f"#acting [name=targets][value='{hero.pk}']")).to_be_checked()
    assert_accessible(page)

    page.get_by_role("button", name="Play their turn").click()
    wait_for_posts(page)
    expect(page.locator("#bar")).to_contain_text(f"{hero} is up")
    working.work()
    change_wounds(viewer, fight.pk, foe, {"lethal": 12})
    steps.end(viewer, fight)
    working.work()
    expect(page.locator("#summary .sparkline circle")).to_be_visible()
