import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaign.encounters.models import Side
from campaign.encounters.roster import Arrival, create_encounter
from campaign.odds import tasks
from campaign.odds.lab import questions
from campaign.transfer.sample import set_up_sample
from tests.browser.conftest import assert_accessible, wait_for_posts
from tests.odds.lab.conftest import url, work


@pytest.fixture
def sample(transactional_db, gm, monkeypatch):
    monkeypatch.setattr(tasks, "publish", lambda task: False)
    monkeypatch.setattr(questions, "USUAL_FIGHTS", 200)
    monkeypatch.setattr(questions, "FIGHTS_PER_COUNT", 100)
    return set_up_sample(gm, "nwod")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_from_an_encounter_to_a_verdict_a_what_if_and_a_balance(open_page, gm, sample, phone):
    campaign = sample.viewer.campaign
    foe = campaign.characters.filter(is_npc=True).earliest("id")
    party = map(Arrival, campaign.characters.filter(is_npc=False))
    create_encounter(sample.viewer, "Alley", [*party, Arrival(foe, Side.FOES, copies=3)])
    page = open_page(gm, url("lab", campaign), phone=phone, theme="light" if phone else "dark")
    assert_accessible(page)

    page.get_by_role("button", name="As it stands").first.click()
    expect(page.get_by_text("No worker can be reached")).to_be_visible()
    work()
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)

    page.get_by_role("button", name=f"One more {foe.name}").click()
    expect(page.locator("#variant-1")).to_contain_text(f"4 × {foe.name}")
    page.locator("#comparison").get_by_role("link", name="Gear").click()
    page.get_by_label("Item").select_option(label="Kevlar vest")
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#variant-2")).to_contain_text("with Kevlar vest")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Carry on").click()
    wait_for_posts(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_text("blow by blow").click()
    page.get_by_text("What this assumes").click()
    work()
    expect(page.get_by_text("Side by side", exact=True)).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(page.get_by_text("Turn 1", exact=True)).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Balance it").click()
    page.get_by_role("button", name="Find out").click()
    expect(page.get_by_role("heading", name=f"How many of {foe.name}?")).to_be_visible()
    work()
    expect(page.get_by_text("The nearest to 80%", exact=True)).to_be_visible()


def test_a_late_report_of_progress_does_not_replace_a_newer_page(open_page, gm, sample):
    run = questions.ask_encounter(sample.viewer, sample.viewer.campaign.encounters.get(), False)
    page, held = open_page(gm, run.get_absolute_url()), []

    def hold(route):
        held.append((route, route.fetch()))
        page.evaluate("window.isHeld = true")

    page.route(f"**{run.get_absolute_url()}*", hold, times=1)
    page.wait_for_function("() => window.isHeld")
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Carry on")).to_be_visible()
    ((route, reply),) = held
    page.evaluate("addEventListener('htmx:beforeSwap', () => (window.hasArrived = true))")
    route.fulfill(response=reply)
    page.wait_for_function("() => window.hasArrived")
    assert page.get_by_role("button", name="Carry on").is_visible()


def test_picking_sides_and_sweeping_on_a_phone(open_page, gm, sample):
    campaign = sample.viewer.campaign
    page = open_page(gm, url("pick_sides", campaign), phone=True)
    page.locator(".seat").last.get_by_text("Foes").click()
    page.locator(".seat").last.get_by_role("spinbutton").fill("2")
    assert_accessible(page)
    page.get_by_role("button", name="Simulate").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("against 2 ×")

    page.goto(url("sweep", campaign))
    page.get_by_label("Compare").select_option(index=1)
    expect(page.locator(".chart-key").first).to_have_text("Defense")
    assert_accessible(page)


def test_the_action_form_counts_attacks_until_the_target_is_down(open_page, gm, sample):
    address = reverse("actions:new", args=[sample.viewer.campaign.pk], query=sample.first_action)
    page = open_page(gm, address)
    page.get_by_role("button", name="How many until down?").click()
    expect(page.get_by_role("progressbar", name="Fights simulated")).to_be_visible()
    page.locator(".until-down").get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Cancelled after 0 of 200")).to_be_visible()
    page.get_by_role("button", name="How many until down?").click()
    expect(page.get_by_role("progressbar", name="Fights simulated")).to_be_visible()
    work()
    expect(page.get_by_text("is usually down within")).to_be_visible()
    expect(page.get_by_role("img", name="The chance that they are down")).to_be_visible()


def test_the_count_of_attacks_goes_when_the_picks_change(open_page, gm, sample):
    address = reverse("actions:new", args=[sample.viewer.campaign.pk], query=sample.first_action)
    page = open_page(gm, address)
    page.get_by_role("button", name="How many until down?").click()
    expect(page.locator(".until-down")).to_be_visible()
    work()
    expect(page.locator(".until-down figure")).to_be_visible()
    page.locator("label:has([name=targets]:not(:checked))").first.click()
    expect(page.locator(".until-down")).to_have_count(0)
