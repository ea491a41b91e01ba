from django.urls import reverse
from playwright.sync_api import expect

from campaign.campaigns.operations import create_campaign
from tests.browser.conftest import assert_accessible
from tests.transfer.stat_blocks import FIRST_EDITION_CHAPTER


def test_a_paste_is_previewed_corrected_and_added_in_part(open_page, gm):
    campaign = create_campaign(gm, "Harbour", "nwod").campaign
    page = open_page(gm, reverse("transfer:import_character", args=[campaign.pk]), phone=True)
    page.get_by_label("Paste stat blocks").fill(FIRST_EDITION_CHAPTER)
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Correct the text").click()
    text = page.get_by_label("Paste stat blocks")
    text.fill(text.input_value().replace("Night Crew", "Day Crew"))
    page.get_by_role("button", name="Preview again").click()
    expect(page.get_by_role("heading", name="Day Crew")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Add Dock Guard").uncheck()
    page.get_by_role("button", name="Add to the campaign").click()
    expect(page.get_by_text("Imported 2 characters.")).to_be_visible()
    assert [each.name for each in campaign.characters.roster()] == ["Day Crew", "Ivo Marsh"]
