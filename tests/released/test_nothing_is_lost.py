import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaign.actions.models import ExtendedAction
from campaign.campaigns.models import Campaign, Invitation
from tests.conftest import PASSWORD, make_user, signed_in
from tests.released.conftest import FILES, SYSTEMS, import_campaign, unzipped
from tests.released.stored import losses, losses_from_database
from tests.released.visitor import Visitor, forms_in


def test_the_database_keeps_every_row_and_value(upgraded, released_file):
    assert Campaign.objects.count() == len(SYSTEMS)
    assert list(losses_from_database(released_file)) == []


def test_a_changed_value_or_a_missing_row_would_be_noticed(upgraded, released_file):
    Campaign.objects.filter(pk=4).update(house_rules={"packs": 1})
    Invitation.objects.filter(pk=1).delete()
    assert sorted(loss.partition(":")[0] for loss in losses_from_database(released_file)) == [
        "campaigns_campaign/4/house_rules/packs",
        "campaigns_invitation/1",
    ]


def test_the_backup_restores_every_row_and_value(restored, released_file):
    assert list(losses_from_database(released_file)) == []
    for campaign in Campaign.objects.all():
        gm = Visitor("gm", campaign)
        assert "We owe Élodie a drink 🍷" in gm.read(gm.url("journal:export"))


@pytest.mark.parametrize("system_key", SYSTEMS)
def test_a_campaign_file_comes_out_again_with_all_that_went_in(db, system_key):
    gm = Visitor("gm", import_campaign(system_key))
    old = json.loads(unzipped(f"{system_key}.json"))
    new = json.loads(gm.read(gm.url("transfer:export_campaign")))

    assert " by ann" in new["journal.entry"].pop()["text"]
    for document in (old, new):
        _leave_out_accounts(document)
        del document["version"]
    assert list(losses(old, new)) == []


def _leave_out_accounts(document):
    """A file brings nobody with it, so only the names in the log remain."""
    del document["people"]
    for table in ("characters.character", "journal.entry", "actions.act"):
        for row in document[table]:
            row.pop("player", None)
            row.pop("author", None)
    for change in document["journal.change"]:
        if change["field"] == "player":
            del change["before"], change["after"]


@pytest.mark.parametrize("system_key", ["storyteller"])
def test_a_character_file_comes_out_again_with_all_that_went_in(campaign):
    gm, content = Visitor("gm", campaign), (FILES / "character.json").read_bytes()
    address = gm.url("transfer:import_character")
    preview = gm.client.post(address, {"file": SimpleUploadedFile("lucia.json", content)})
    (form,) = forms_in(preview.text, address, address)
    gm.post(address, form.data)

    old = json.loads(content)
    new = json.loads(gm.read(gm.url("transfer:export_character", campaign.characters.get().pk)))
    # This campaign lacks her GM's override of the knife, so its notes join her own.
    old["character"]["notes"] += "\n\nKnife: Balanced for the act."
    old["gear"][0]["notes"] = ""
    del old["version"]
    assert list(losses(old, new)) == []


def test_an_extended_roll_stands_where_its_last_line_left_it(upgraded):
    actions = [each for each in ExtendedAction.objects.all() if each.rolls]
    assert len(actions) == len(SYSTEMS)
    for action in actions:
        told = f"Extended roll: {action.progress().successes} of {action.goal}"
        assert told in str(action.rolls[-1].entry.detail["notes"])


def test_a_password_still_signs_in(upgraded, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    fields = {"username": "ann", "password": PASSWORD}
    response = Client().post(reverse("accounts:sign_in"), fields, follow=True)
    assert "Trouble at Dry Fork" in response.text


def test_an_invitation_still_seats_a_player(upgraded):
    invitation = Invitation.objects.earliest("id")
    Invitation.objects.update(expires="2999-01-01T00:00Z")
    signed_in(newcomer := make_user("newcomer")).post(f"/join/{invitation.secret}/")
    assert newcomer.memberships.get().campaign == invitation.campaign


def test_equipment_lists_can_still_be_imported_and_reverted(upgraded):
    gm = Visitor("gm", campaign := Campaign.objects.get(system_key="nwod"))
    applied, previewed = campaign.list_imports.order_by("id")
    lists = f"/campaigns/{campaign.pk}/gear/import/"

    gm.post(f"{lists}{applied.pk}/revert/")
    assert {item.name for item in campaign.items.all()} == {"Pétanque ball"}
    assert gm.press(f"{lists}{previewed.pk}/", f"{lists}{previewed.pk}/", apply="yes")
    assert {item.name for item in campaign.items.all()} == {"Pétanque ball", "Cleaver", "Tongs"}
