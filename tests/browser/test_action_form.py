from playwright.sync_api import expect

from campaign.actions.operations import change_wounds
from campaign.transfer.sample import set_up_sample
from tests.browser.conftest import (
    assert_accessible,
    script_held_back,
    wait_for_posts,
    wait_past_double_tap,
)


def open_form(open_page, viewer, **device):
    mara = viewer.campaign.characters.get(name="Mara Voss")
    path = f"/campaigns/{viewer.campaign.pk}/act/?actor={mara.pk}&action=throw"
    return mara, open_page(viewer.user, path, **device)


def test_three_taps_roll_and_a_double_tap_rolls_once(open_page, gm):
    viewer = set_up_sample(gm, "nwod").viewer
    _, page = open_form(open_page, viewer, phone=True, theme="light")
    page.get_by_label("Throwing knife: Strike").tap()
    page.get_by_role("radio", name="Wick").tap()
    page.locator("[data-go]").dblclick()
    expect(page.locator(".result")).to_contain_text("swings the throwing knife at Wick")
    expect(page.locator(".result .log-text")).to_be_in_viewport()
    assert viewer.campaign.acts.count() == 1
    assert_accessible(page)


def test_a_second_tap_that_lands_on_the_next_form_does_not_roll(open_page, gm):
    viewer = set_up_sample(gm, "nwod").viewer
    _, page = open_form(open_page, viewer)
    # Both taps carry one time, however long the server takes between them.
    page.evaluate("Object.defineProperty(SubmitEvent.prototype, 'timeStamp', {get: () => 1})")
    page.get_by_role("radio", name="Any roll").check()
    expect(page.locator("#forecast")).to_contain_text("Success")
    page.locator("[data-go]").click()
    expect(page.locator(".result")).to_be_visible()
    wait_past_double_tap(page)
    page.locator("[data-go]").click()
    wait_for_posts(page)
    assert viewer.campaign.acts.count() == 1


def test_a_change_elsewhere_moves_the_odds_and_leaves_the_typing_alone(open_page, gm):
    viewer = set_up_sample(gm, "nwod").viewer
    mara, page = open_form(open_page, viewer)
    distance = page.get_by_label("Distance")
    distance.fill("2")
    change_wounds(viewer, None, mara, {"lethal": 6})
    expect(page.locator("#forecast")).to_contain_text("Wounds −2")
    page.keyboard.type("5")
    expect(distance).to_have_value("25")
    expect(page.locator("#forecast")).to_contain_text("Medium range")


def test_the_odds_keep_to_the_picks_on_a_bad_link_and_after_going_back(open_page, gm):
    viewer = set_up_sample(gm, "nwod").viewer
    mara, wick = (viewer.campaign.characters.get(name=name) for name in ("Mara Voss", "Wick"))
    page = open_page(gm)
    forecast, strike = page.locator("#forecast"), page.get_by_label("Throwing knife: Strike")
    path = f"/campaigns/{viewer.campaign.pk}/act/?actor={mara.pk}&action=throw"
    with script_held_back(page, "ui/app.js", path):
        page.get_by_role("radio", name="Wick").press("Space")
    expect(forecast).to_have_attribute("data-targets", str(wick.pk))

    page.route("**/preview/**", lambda route: route.abort("internetdisconnected"), times=1)
    strike.check()
    expect(forecast).to_contain_text("Weaponry")

    page.goto("/manual/")
    page.go_back()
    expect(forecast).to_contain_text("Athletics")
    expect(strike).not_to_be_checked()


def test_enter_in_the_favourite_s_name_saves_it_and_rolls_nothing(open_page, gm):
    viewer = set_up_sample(gm, "nwod").viewer
    _, page = open_form(open_page, viewer)
    page.get_by_text("Real dice and more").click()
    name = page.get_by_label("Name, to save it as a favourite")
    name.fill("Opener")
    name.press("Enter")
    expect(page.get_by_text("Saved “Opener” on the sheet.")).to_be_visible()
    expect(name).to_have_value("")
    assert not viewer.campaign.acts.exists()


def test_a_trait_is_rolled_from_the_sheet_in_a_dialog(open_page, gm):
    viewer = set_up_sample(gm, "nwod").viewer
    mara = viewer.campaign.characters.get(name="Mara Voss")
    page = open_page(gm, mara.get_absolute_url(), phone=True)
    page.get_by_role("checkbox", name="Wits").check(force=True)
    page.get_by_role("checkbox", name="Stealth").check(force=True)
    expect(page.locator("#dialog #forecast")).to_contain_text("5 dice")
    page.locator("[data-go]").click()
    expect(page.locator("#dialog .result")).to_contain_text("rolls Wits + Stealth")
