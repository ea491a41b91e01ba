"""Changing an item's kind."""

from itertools import permutations

from django.contrib.admin.models import LogEntry

from campaign.characters.creation import create_character
from campaign.characters.inventory import add_holding
from tests.equipment.test_stale_forms import admin_url, dialog_url
from tests.items import add_item
from tests.open_forms import OpenForm


def test_an_editor_checks_the_new_figures_before_the_kind_changes(editor_client, knife):
    form = OpenForm(editor_client, admin_url(knife)).after(kind="gun", stat_damage=2, notes="Mine")
    assert "Not saved yet. Check the figures for “Gun or bow”" in form.page.text
    knife.refresh_from_db()
    assert knife.kind == "weapon"
    form.save(stat_ranges="5/10/20")
    knife.refresh_from_db()
    assert (knife.kind, knife.notes) == ("gun", "Mine")
    assert (knife.stats["damage"], knife.stats["ranges"]) == (2, [5, 10, 20])
    assert "→ Gun or bow" in LogEntry.objects.get().change_message


def test_a_gm_turns_any_kind_into_any_other(every_system, campaign, gm_client):
    examples = {starter.kind: starter.stats for starter in campaign.system.catalogue}
    for old, new in permutations(campaign.system.item_kinds, 2):
        item = add_item(campaign, old.key, f"{old.key} to {new.key}", examples.get(old.key, {}))
        form = OpenForm(gm_client, dialog_url(campaign, item)).after(kind=new.key)
        needed = {field.key: examples[new.key][field.key] for field in new.fields if field.required}
        form.save(
            **{
                f"stat_{key}": "/".join(map(str, v)) if key == "ranges" else v
                for key, v in needed.items()
            }
        )
        item.refresh_from_db()
        assert (item.name, item.kind) == (item.name, new.key)
        item.full_clean()


def test_the_name_must_be_free_in_the_new_kind(campaign, gm_client):
    item = add_item(campaign, "gear", "Knife", {})
    form = OpenForm(gm_client, dialog_url(campaign, item)).after(kind="weapon")
    assert "already has one of that name" in form.save().text


def test_overrides_and_sheets_follow_the_new_kind(campaign, editor_client, knife):
    override = campaign.overrides.create(item=knife, stats={"damage": 5, "cost": 4})
    hero = create_character(campaign, "Ada")
    add_holding(hero, knife, equipped=True)
    OpenForm(editor_client, admin_url(knife)).after(kind="armor").save()
    override.refresh_from_db()
    assert override.stats == {"cost": 4}
    assert not hero.holdings.get().equipped


def test_a_gm_cannot_change_the_kind_of_a_site_item(campaign, gm_client, knife):
    OpenForm(gm_client, dialog_url(campaign, knife)).save(kind="gear", shown_kind="gear")
    knife.refresh_from_db()
    assert knife.kind == "weapon"
    assert not campaign.overrides.exists()
