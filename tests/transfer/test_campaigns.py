import json
from copy import deepcopy
from io import BytesIO

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.actions.models import Act, Aim
from campaign.campaigns.models import Campaign
from campaign.characters.favourites import save_favourite
from campaign.characters.models import Character, Holding
from campaign.characters.sheets import load
from campaign.encounters import roster
from campaign.equipment.catalogue import available
from campaign.equipment.models import Item
from campaign.journal.operations import add_note, last_undoable, undo
from campaign.notes.models import Illustration
from campaign.transfer import upgrades
from campaign.transfer.campaign_export import export_campaign
from campaign.transfer.campaign_file import open_campaign_file
from campaign.transfer.campaign_import import import_campaign
from campaign.transfer.references import TABLES, exported_fields, label, plain_fields, target_of
from campaign.ui.errors import Refused
from tests.conftest import make_user, signed_in
from tests.reuse import sample_of
from tests.transfer.conftest import play_out, upload

IN_THEIR_OWN_SECTIONS = {"equipment.item", "equipment.override", "rulebooks.owndefinition"}
WITH_IDS = {"scene", "favourites", "object_id", "before", "after"}
NAMED = {
    Holding: ["character__name", "item__name"],
    Act: ["actor__name", "holding__item__name", "entry__text", "author"],
    Aim: ["character__name", "act__state"],
    Illustration: ["note__title", "image__digest"],
}
STAYING = {
    "discord.webhook",
    "discord.post",
    "campaigns.membership",
    "campaigns.invitation",
    "equipment.listimport",
}


def through_a_file(document):
    return open_campaign_file(BytesIO(json.dumps(document).encode()))


def move(viewer, user=None):
    return import_campaign(user or viewer.user, through_a_file(export_campaign(viewer.campaign)))


def figures(campaign):
    sheets = load(campaign, campaign.characters.all())
    return [(s.character.name, s.figure, [each.gear for each in s.carried]) for s in sheets]


def contents(campaign):
    """Every plain value in the database, read without the exporter."""
    return {
        model: list(
            model.objects.filter(**{path: campaign})
            .order_by("pk")
            .values(
                *NAMED.get(model, ()),
                *(f.name for f in plain_fields(model) if f.name not in WITH_IDS),
            )
        )
        for model, path in TABLES.items()
    }


def test_every_table_that_a_campaign_owns_is_accounted_for():
    owned, found = set(), {Campaign}
    while found:
        found = {
            r.related_model
            for m in found
            for r in m._meta.get_fields(include_hidden=True)
            if r.auto_created and not r.concrete
        } - owned
        owned |= found
    # Simulations can be run again.
    simulations = set(map(label, apps.get_app_config("odds").get_models()))
    assert set(map(label, owned)) == {
        *map(label, TABLES),
        *IN_THEIR_OWN_SECTIONS,
        *STAYING,
        *simulations,
    }


def test_every_id_has_a_table_to_be_translated_by():
    known = {*map(label, TABLES), "equipment.item", "accounts.user"}
    for field in (field for model in TABLES for field in exported_fields(model)):
        if target := target_of(field):
            assert label(target) in known
        elif field.get_internal_type() == "BigIntegerField":
            assert field.name == "object_id"


def test_nothing_is_lost(every_system, played):
    played.campaign.characters.update(player=played.user)
    moved = move(played).campaign
    assert all(contents(played.campaign).values())
    assert contents(moved) == contents(played.campaign)
    assert figures(moved) == figures(played.campaign)
    assert moved.entries.filter(scene=moved.encounters.get().pk).count() > 1
    assert moved.entries.get(text="Never mind").undone_by.campaign == moved
    hero = moved.characters.exclude(favourites={}).get()
    (favourite,) = hero.favourites.values()
    assert favourite["query"] == f"holding={hero.holdings.first().pk}&action=throw"


def undo_everything(viewer):
    while entry := last_undoable(viewer):
        undo(viewer, entry)


def test_undo_works_all_the_way_back_and_only_on_the_copy(every_system, played):
    before = export_campaign(played.campaign)
    moved = move(played)
    undo_everything(moved)
    assert export_campaign(played.campaign) == before
    undo_everything(played)
    assert figures(moved.campaign) == figures(played.campaign)
    assert moved.campaign.encounters.get().state == "prepared"


def test_a_waiting_action_goes_on(played):
    moved = move(played)
    act = play_out(moved, moved.campaign.acts.open().get())
    assert act.entry.scene == moved.campaign.encounters.get().pk
    assert played.campaign.acts.open().exists()


@pytest.mark.parametrize("edit", ["changed", "removed"])
def test_items_play_the_same_under_another_catalogue(played, edit):
    before, document = figures(played.campaign), export_campaign(played.campaign)
    played.campaign.delete()
    weapons = Item.objects.shared("nwod").filter(kind="weapon")
    weapons.update(stats={"damage": 9}) if edit == "changed" else weapons.delete()
    site = list(Item.objects.shared("nwod").values())
    assert figures(import_campaign(played.user, document).campaign) == before
    assert list(Item.objects.shared("nwod").values()) == site


def test_the_importer_is_the_only_member_and_is_told_who_played_whom(played):
    moved = move(played, make_user("newcomer")).campaign
    assert [member.user.username for member in moved.ordered_memberships()] == ["newcomer"]
    assert not moved.characters.exclude(player=None).exists()
    note = moved.entries.latest("id")
    assert ("Mara Voss by alice" in note.text, note.public_text) == (True, "")


def test_a_log_about_a_deleted_encounter_moves(gm):
    viewer = sample_of(gm, "nwod").viewer
    viewer.campaign.encounters.all().delete()
    roster.create_encounter(viewer, "The next one")
    assert contents(move(viewer).campaign) == contents(viewer.campaign)


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1, max_size=20)


@settings(max_examples=10)
@given(st.lists(TEXT, max_size=3), TEXT, st.integers(0, 9), st.booleans())
def test_a_second_export_equals_the_first(gm, notes, secret, wounds, confirm):
    viewer = sample_of(gm, "nwod").viewer
    viewer.campaign.characters.update(gm_notes=secret, wounds={"lethal": wounds})
    Campaign.objects.filter(pk=viewer.campaign.pk).update(confirm_results=confirm)
    for note in notes:
        add_note(viewer, note, hidden=confirm)
    assert export_campaign(move(viewer).campaign) == export_campaign(viewer.campaign)


def test_through_the_pages(played, outsider_client):
    url = reverse("transfer:export_campaign", args=[played.campaign.pk])
    alice = signed_in(played.campaign.ordered_memberships().last().user)
    assert alice.get(url).status_code == outsider_client.get(url).status_code == 404
    file = signed_in(played.user).get(url).content
    import_url = reverse("transfer:import_campaign")
    assert "cut short" in outsider_client.post(import_url, upload(file[:-50])).text
    assert (
        "Imported Last Orders" in outsider_client.post(import_url, upload(file), follow=True).text
    )


def changed(document, path, value):
    holder = document = deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return document


DAMAGE = {
    "newer Throwdown": (["version"], 99),
    "holds one character": (["format"], "throwdown-character"),
    "system: must be one of": (["system"], "chess"),
    "house_rules.x": (["campaign", "house_rules"], {"x": 1}),
    "not text": (["campaign", "name"], "a\0b"),
    "not a number": (["encounters.gap", 0, "distance"], float("nan")),
    "character 1: strength": (["characters.character", 0, "traits", "strength"], 99),
    "campaign: is not a known key": (["characters.holding", 0, "campaign"], 1),
    "names no character": (["characters.holding", 0, "character"], 999),
    "names no encounter": (["journal.entry", 0, "scene"], 999),
    "stack_not_empty": (["characters.holding", 0, "quantity"], 0),
    "not one that the log changes": (["journal.change", 0, "model"], "accounts.user"),
    "object_id: names no": (["journal.change", 0, "object_id"], 999),
    "change 1: presence": (["journal.change", 0, "before"], "elsewhere"),
    "a game without cards": (["encounters.combatant", 0, "hand"], ["A"]),
    "not a valid Role": (["actions.act", 0, "real_dice"], [1]),
    "past the last one": (["encounters.encounter", 0, "phase"], 9),
    "each item a name": (["actions.act", 0, "inputs", "gear", "name"], 3),
    "one target for each": (["actions.aim"], []),
    "cannot be replayed": (["actions.act", 0, "inputs"], {}),
}


def test_a_damaged_file_is_refused_with_its_cause(played):
    document, rows = export_campaign(played.campaign), Holding.objects.count()
    for cause, (path, value) in DAMAGE.items():
        with pytest.raises(Refused, match=cause):
            import_campaign(played.user, through_a_file(changed(document, path, value)))
    assert (Campaign.objects.count(), Holding.objects.count()) == (1, rows)


def paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from paths(child, (*path, key))


def pages(campaign):
    names = ("campaigns:home", "characters:roster", "actions:new", "actions:prompts", "journal:log")
    yield from (reverse(name, args=[campaign.pk]) for name in (*names, "transfer:export_campaign"))
    yield campaign.characters.earliest("id").get_absolute_url()
    yield from (encounter.get_absolute_url() for encounter in campaign.encounters.all())
    yield from (reverse("actions:show", args=[campaign.pk, a.pk]) for a in campaign.acts.all())


ODD_VALUES = [None, True, -1, 0, 2, 29_000, 10**12, 1.5, "", "x", [], [[]], {}, {"x": 1}]


def check_tampering(viewer, document, path, value):
    with transaction.atomic():
        before = list(Character.objects.values())
        try:
            moved = import_campaign(viewer.user, through_a_file(changed(document, path, value)))
        except Refused:
            return
        client = signed_in(viewer.user)
        for url in pages(moved.campaign):
            assert client.get(url).status_code < 500
        for entry in (
            moved.campaign.entries.filter(changes__isnull=False).distinct().order_by("-id")
        ):
            client.post(reverse("journal:undo", args=[moved.campaign.pk, entry.pk]))
        assert list(Character.objects.exclude(campaign=moved.campaign).values()) == before
        transaction.set_rollback(True)


@settings(max_examples=20)
@given(st.data())
def test_any_one_altered_value_is_refused_or_harmless(played, data):
    document = export_campaign(played.campaign)
    path = data.draw(st.sampled_from(list(paths(document))))
    check_tampering(played, document, path, data.draw(st.sampled_from(ODD_VALUES)))


def test_a_finished_action_with_a_broken_detail_is_refused(played):
    document = export_campaign(played.campaign)
    for key in ("timing", "covers", "approach", "earlier", "refusals"):
        altered = changed(document, ("actions.act", 0, "inputs", key), 2)
        with pytest.raises(Refused, match="cannot be replayed"):
            import_campaign(played.user, altered)


def test_a_deleted_thug_who_had_a_favourite_does_not_stop_the_import(gm_viewer, gm_client):
    campaign = gm_viewer.campaign
    encounter = roster.create_encounter(gm_viewer, "Never happened")
    knife = Item.objects.shared("nwod").get(name="Knife")
    roster.add_thugs(gm_viewer, encounter, "Thug", {}, items=[knife])
    thug = campaign.characters.get()
    save_favourite(gm_viewer, thug, "Stab", f"holding={thug.holdings.get().pk}&action=melee")
    gm_client.post(reverse("encounters:discard", args=[campaign.pk, encounter.pk]))
    assert not campaign.characters.exists()
    assert contents(move(gm_viewer).campaign) == contents(campaign)


@pytest.mark.parametrize(
    ("there", "here"), [("Bowie knife", "Knife"), ("Knife", "Bowie knife"), ("KNIFE", "Knife")]
)
def test_a_starter_item_keeps_the_name_that_its_site_gave_it(gm, there, here):
    viewer = sample_of(gm, "nwod").viewer
    knife = Item.objects.filter(pk=Item.objects.shared("nwod").get(name="Knife").pk)
    knife.update(name=there)
    before, document = figures(viewer.campaign), export_campaign(viewer.campaign)
    knife.update(name=here)
    moved = import_campaign(gm, document).campaign
    assert figures(moved) == before
    assert moved.entries.latest("id").text.endswith(f"now the campaign's own: {there}.")


def test_an_item_that_this_site_has_retired_can_still_be_picked(gm):
    document = export_campaign(sample_of(gm, "nwod").viewer.campaign)
    Item.objects.filter(name="Club").update(retired=True)
    assert available(import_campaign(gm, document).campaign).filter(name="Club").exists()


def test_an_older_files_rows_are_upgraded_before_they_are_checked(gm, monkeypatch):
    def rename(row, document):
        return {"text": row["words"]} | {key: row[key] for key in row if key != "words"}

    viewer = sample_of(gm, "nwod").viewer
    old = export_campaign(viewer.campaign)
    for row in old["journal.entry"]:
        row["words"] = row.pop("text")
    monkeypatch.setattr(upgrades, "VERSION", old["version"] + 1)
    monkeypatch.setitem(upgrades.UPGRADES, (old["version"], "journal.entry"), rename)
    moved = import_campaign(gm, through_a_file(old))
    assert contents(moved.campaign) == contents(viewer.campaign)
    assert contents(move(moved).campaign) == contents(viewer.campaign)
    del old["journal.entry"][0]["words"]
    with pytest.raises(Refused, match="is not one that version"):
        import_campaign(gm, old)
