import json
import re

from django.urls import reverse
from playwright.sync_api import expect

from campaign.campaigns.operations import create_campaign
from campaign.equipment.scopes import CatalogueScope
from tests.browser.conftest import assert_accessible
from tests.equipment.conftest import editor, site_item  # noqa: F401
from tests.items import add_item
from tests.transfer.foundry_actors import actor

PASTED = "Type\tDamage\tSize\tBite\nKnife\t2 (L)\t1\t\nRapier*\t2L\t2L\t1\nCane\t2B/L\t2\t"


def test_a_gm_changes_imports_and_reverts_on_a_phone(open_page, gm, campaign):
    page = open_page(gm, CatalogueScope.of(campaign).home, phone=True, theme="light")
    page.get_by_label("Search").fill("hatch")
    expect(page.locator("#items li")).to_have_count(1)
    page.get_by_label("Edit Hatchet").press("Enter")
    page.get_by_label("Damage", exact=True).fill("4")
    assert_accessible(page)
    page.get_by_label("Damage", exact=True).press("Enter")
    expect(page.locator("#items li")).to_contain_text("4 lethal")
    assert_accessible(page)

    page.get_by_text("Import or export").click()
    page.get_by_role("link", name="Import a list").click()
    page.get_by_label("Or paste").fill(PASTED)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="What is this column?")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Bite", exact=True).select_option(label="Armour piercing")
    page.get_by_role("button", name="Check again").first.click()
    expect(page.get_by_text("2 lethal, Size 2, piercing 1")).to_be_visible()
    page.get_by_label("Damage, Row 4").fill("2B")
    page.get_by_role("button", name="Import, and skip what is not corrected").click()
    expect(page.locator("#toasts")).to_contain_text("2 added, 1 changed")
    assert_accessible(page)
    page.get_by_role("button", name="Revert").click()
    page.get_by_role("button", name="Yes, do it").click()
    expect(page.locator("#toasts")).to_contain_text("1 restored, 2 removed")


def test_a_gm_changes_an_items_kind_on_a_phone(open_page, gm, campaign):
    add_item(campaign, "weapon", "Zip", {})
    page = open_page(gm, CatalogueScope.of(campaign).home, phone=True)
    page.get_by_label("Edit Zip").click()
    page.locator("#dialog").get_by_label("Kind").select_option("gun")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Not saved yet")).to_be_in_viewport()
    page.get_by_label("Ranges").fill("1/2/4")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#kind-gun")).to_contain_text("Zip")


def test_an_editor_changes_figures_in_the_list(open_page, editor, campaign):  # noqa: F811
    page = open_page(editor, CatalogueScope(campaign.system).home, theme="light")
    page.locator(".catalogue-links").get_by_text("Gun or bow").click()
    page.get_by_label("Shotgun: Ranges").fill("10/20/40")
    page.get_by_label("Shotgun: Automatic").check()
    assert_accessible(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("1 item was changed")).to_be_visible()
    stats = site_item("Shotgun").stats
    assert (stats["ranges"], stats["automatic"], stats["again"]) == ([10, 20, 40], True, 9)


def test_a_foundry_actor_is_previewed_then_added(open_page, gm):
    viewer = create_campaign(gm, "Orpheum", "storyteller")
    page = open_page(
        gm, reverse("transfer:import_character", args=[viewer.campaign.pk]), phone=True
    )
    file = {"name": "vera.json", "mimeType": "", "buffer": json.dumps(actor("old")).encode()}
    page.get_by_label("Or pick a file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("What does not carry over")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Add to the campaign").click()
    expect(page).to_have_url(re.compile(r"/characters/\d+/$"))
    assert viewer.campaign.characters.roster().get().name == "Véra"
