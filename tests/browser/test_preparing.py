from playwright.sync_api import expect

from campaign.encounters.roster import create_encounter
from tests.browser.conftest import assert_accessible
from tests.images.pictures import plain


def test_a_gm_writes_a_note_with_an_image_and_adds_foes_from_the_library(open_page, gm_viewer):
    campaign = gm_viewer.campaign
    page = open_page(gm_viewer.user, f"/campaigns/{campaign.pk}/notes/new/", phone=True)
    page.get_by_label("Title").fill("The letter")
    page.get_by_label("Text").fill("Come **alone**.")
    picture = {"name": "seal.png", "mimeType": "image/png", "buffer": plain()}
    page.get_by_label("Add an image").set_input_files(picture)
    page.wait_for_function("() => id_text.value.includes('![](image:')")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".note-body strong")).to_have_text("alone")
    expect(page.locator(".note-body img")).to_have_js_property("naturalWidth", 40)

    page.goto(create_encounter(gm_viewer, "Alley", has_map=False).get_absolute_url())
    page.get_by_role("link", name="Library", exact=True).click()
    page.get_by_label("How many").fill("2")
    page.get_by_label("Search the library").fill("dog")
    expect(page.locator("#extras button")).to_have_count(1)
    page.keyboard.press("Enter")
    assert_accessible(page)
    page.get_by_role("button", name="Guard dog").click()
    expect(page.locator("#combatants > li")).to_contain_text(["Guard dog 1", "Guard dog 2"])
    assert campaign.characters.count() == 2
