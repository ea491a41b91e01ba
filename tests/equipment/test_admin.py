from django.contrib.admin.models import LogEntry
from django.urls import reverse

from campaign.characters.creation import create_character
from campaign.characters.inventory import add_holding
from campaign.characters.sheets import load_one
from campaign.equipment.models import Item
from rules import registry
from tests.conftest import PASSWORD
from tests.equipment.conftest import site_item
from tests.items import add_item

LIST = reverse("admin:equipment_item_changelist")
ADD = reverse("admin:equipment_item_add")


def url(name, item):
    return reverse(f"admin:equipment_item_{name}", args=[item.pk])


def test_the_permission_is_enough_and_opens_nothing_else(editor_client, gm_client):
    assert editor_client.get(LIST).status_code == 200
    assert editor_client.get(reverse("admin:accounts_user_changelist")).status_code == 403
    assert gm_client.get(LIST).status_code == 302


def test_each_kind_shows_only_its_own_fields(every_system, editor_client):
    for kind in registry.system(every_system).item_kinds:
        query = {"system_key": every_system, "kind": kind.key}
        form = editor_client.get(ADD, query).context["adminform"].form
        figures = {f"stat_{field.key}" for field in kind.fields}
        assert set(form.fields) == {"was", "name", "notes", "retired", *figures}
        assert editor_client.get(LIST, query).status_code == 200


def test_adding_asks_for_the_kind_first(editor_client):
    assert "Gun or bow" in editor_client.get(ADD).text
    editor_client.post(f"{ADD}?system_key=nwod&kind=gun", {"name": "Zip", "stat_ranges": "1/2/4"})
    assert (site_item("Zip").kind, site_item("Zip").stats["ranges"]) == ("gun", [1, 2, 4])


def test_an_edit_reaches_every_copy_and_the_history(editor_client, campaign, knife):
    hero = create_character(campaign, "Ada")
    add_holding(hero, knife)
    editor_client.post(
        url("change", knife), {"name": "Knife", "stat_damage": 2, "stat_sharp": "on"}
    )
    assert load_one(campaign, hero).carried[0].gear.stats.damage == 2
    assert LogEntry.objects.get().change_message == "Damage: 1 → 2."


def test_bad_figures_and_taken_names_are_explained(editor_client, knife):
    page = editor_client.post(url("change", knife), {"name": "CLUB", "stat_damage": 99}).text
    assert "already has one of that name" in page
    assert "from -5 to 30" in page


def test_editing_in_the_list_keeps_another_editors_change(editor_client, knife):
    Item.objects.filter(pk=knife.pk).update(stats=knife.stats | {"size": 3})
    row = {"id": knife.pk, "stat_damage": 5, "stat_size": 1, "stat_sharp": "on"}
    row["stat_aerodynamic"] = "on"
    data = {f"form-0-{name}": value for name, value in row.items()}
    data |= {"initial-form-0-stat_damage": 1, "initial-form-0-stat_size": 1, "_save": ""}
    data["initial-form-0-stat_aerodynamic"] = "False"
    data |= {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1}
    editor_client.post(f"{LIST}?system_key=nwod&kind=weapon", data)
    assert site_item("Knife").stats == knife.stats | {"damage": 5, "size": 3, "aerodynamic": True}


def test_duplicates_get_names_of_their_own(editor_client, knife):
    for _ in range(2):
        editor_client.post(LIST, {"action": "duplicate", "_selected_action": knife.pk})
    assert site_item("Knife (copy)").stats == site_item("Knife (copy 2)").stats == knife.stats


def test_an_item_in_use_can_only_be_retired(editor_client, campaign, knife):
    add_holding(create_character(campaign, "Ada"), knife)
    chosen = {"_selected_action": knife.pk, "post": "yes"}
    assert "Retire it instead" in editor_client.post(url("delete", knife), {"post": "yes"}).text
    editor_client.post(LIST, {"action": "delete_selected", **chosen})
    editor_client.post(LIST, {"action": "retire", **chosen})
    assert site_item("Knife").retired
    editor_client.post(url("delete", site_item("Club")), {"post": "yes"})
    assert not Item.objects.shared("nwod").filter(name="Club").exists()


def test_a_campaigns_own_items_are_not_the_editors(editor_client, campaign):
    add_item(campaign, "weapon", "Ashtray", {})
    assert editor_client.get(LIST, {"q": "Ashtray"}).context["cl"].result_count == 0


def test_an_editor_signs_in_at_the_admins_page_and_a_gm_is_told_why_not(editor, gm, client):
    login = reverse("admin:login", query={"next": LIST})
    refusal = client.post(login, {"username": "gm", "password": PASSWORD})
    assert "neither staff nor an equipment editor" in refusal.text
    assert client.post(login, {"username": "Editor", "password": PASSWORD}).url == LIST
    assert client.get(LIST).status_code == 200


def test_deleting_warns_of_overrides_without_naming_the_campaign(editor_client, campaign, knife):
    campaign.overrides.create(item=knife, stats={"damage": 3})
    chosen = {"action": "delete_selected", "_selected_action": knife.pk}
    for page in (editor_client.get(url("delete", knife)), editor_client.post(LIST, chosen)):
        assert "Knife, with the figures or notes that 1 campaign gave it" in page.text
        assert campaign.name not in page.text


def test_a_missing_figure_is_reported_once(editor_client):
    page = editor_client.post(f"{ADD}?system_key=nwod&kind=gun", {"name": "Zip"})
    assert list(page.context["adminform"].form.errors) == ["stat_ranges"]
