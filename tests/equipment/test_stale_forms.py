"""A form saves only what its user changed, whatever has happened since it was opened."""

import pytest
from django.contrib.admin.models import LogEntry
from django.urls import reverse

from campaign.equipment.models import Item
from campaign.equipment.scopes import CatalogueScope
from tests.equipment.conftest import site_item
from tests.items import add_item
from tests.open_forms import OpenForm

LIST = reverse("admin:equipment_item_changelist")
WEAPONS = f"{LIST}?system_key=nwod&kind=weapon"


def admin_url(item):
    return reverse("admin:equipment_item_change", args=[item.pk])


def dialog_url(campaign, item):
    return reverse("equipment:edit", args=[campaign.pk, item.pk])


def row(form, item):
    return next(
        name[:-3]
        for name, value in form.data.items()
        if name.endswith("-id") and value == [str(item.pk)]
    )


def test_saving_an_untouched_form_changes_nothing(every_system, campaign, gm_client, editor_client):
    site = CatalogueScope(campaign.system)
    before = site.records()
    for item in {each.kind: each for each in site.items()}.values():
        urls = [admin_url(item), f"{LIST}?system_key={every_system}&kind={item.kind}"]
        forms = [OpenForm(editor_client, url) for url in urls]
        for form in (*forms, OpenForm(gm_client, dialog_url(campaign, item))):
            assert form.save().status_code == 302
    assert site.records() == before
    assert not campaign.overrides.exists()
    assert {entry.change_message for entry in LogEntry.objects.all()} == {"Nothing changed."}


def test_the_admins_form_keeps_another_editors_changes(editor_client, knife):
    mine, theirs = (OpenForm(editor_client, admin_url(knife)) for _ in range(2))
    theirs.save(name="Shiv", notes="Theirs", retired="on", stat_size=3)
    mine.save(stat_damage=5)
    shiv = site_item("Shiv")
    assert (shiv.notes, shiv.retired) == ("Theirs", True)
    assert shiv.stats == knife.stats | {"size": 3, "damage": 5}


@pytest.mark.parametrize("url", [WEAPONS, f"{LIST}?q=club"])
def test_the_admins_list_keeps_another_editors_retirements(editor_client, url):
    club = site_item("Club")
    mine = OpenForm(editor_client, url)
    OpenForm(editor_client, admin_url(club)).save(retired="on")
    assert mine.save().status_code == 302
    assert site_item("Club").retired


def test_the_admins_list_is_saved_though_a_row_was_deleted(editor_client, knife):
    mine = OpenForm(editor_client, WEAPONS)
    site_item("Club").delete()
    mine.save(**{f"{row(mine, knife)}-stat_damage": 5})
    assert site_item("Knife").stats["damage"] == 5
    assert "Left out 1 row that someone has just deleted" in editor_client.get(WEAPONS).text


def test_a_clash_in_the_list_is_shown_on_its_own_row_and_can_be_overruled(editor_client, knife):
    mine = OpenForm(editor_client, WEAPONS)
    OpenForm(editor_client, admin_url(knife)).save(stat_damage=4)
    Item.objects.create(system_key="nwod", kind="weapon", name="Aardvark")
    mine = mine.after(**{f"{row(mine, knife)}-stat_damage": 5})
    [clash] = [line for line in mine.page.text.split("<tr") if "changed this to “4”" in line]
    assert ">Knife<" in clash
    assert site_item("Knife").stats["damage"] == 4
    mine.save()
    assert site_item("Knife").stats["damage"] == 5


def test_the_override_dialog_keeps_a_co_gms_edits_and_pins_nothing_else(campaign, gm_client, knife):
    mine, theirs = (OpenForm(gm_client, dialog_url(campaign, knife)) for _ in range(2))
    theirs.save(stat_cost=4, notes="Theirs", retired="on")
    Item.objects.filter(pk=knife.pk).update(stats=knife.stats | {"size": 3})
    mine.save(stat_damage=5)
    override = campaign.overrides.get()
    assert override.stats == {"cost": 4, "damage": 5}
    assert (override.notes, override.hidden) == ("Theirs", True)


def test_an_override_stays_when_the_site_comes_to_agree_with_it(campaign, gm_client, knife):
    OpenForm(gm_client, dialog_url(campaign, knife)).save(stat_damage=5)
    Item.objects.filter(pk=knife.pk).update(stats=knife.stats | {"damage": 5})
    OpenForm(gm_client, dialog_url(campaign, knife)).save(notes="Mine")
    assert campaign.overrides.get().stats == {"damage": 5}


def test_two_gms_who_change_the_same_figure_are_told(campaign, gm_client):
    vase = add_item(campaign, "weapon", "Vase", {})
    mine, theirs = (OpenForm(gm_client, dialog_url(campaign, vase)) for _ in range(2))
    theirs.save(name="Urn", stat_damage=2)
    mine = mine.after(stat_damage=3)
    assert "Someone has just changed this to “2”" in mine.page.text
    mine.save()
    assert (campaign.items.get().name, campaign.items.get().stats["damage"]) == ("Urn", 3)


def test_an_older_form_or_list_does_not_change_the_kind_back(editor_client, knife):
    form, table = OpenForm(editor_client, admin_url(knife)), OpenForm(editor_client, WEAPONS)
    OpenForm(editor_client, admin_url(knife)).after(kind="gear").save()
    form.save(notes="Mine")
    table.save(**{f"{row(table, knife)}-retired": "on"})
    knife.refresh_from_db()
    assert (knife.kind, knife.notes, knife.retired) == ("gear", "Mine", True)
    knife.full_clean()
