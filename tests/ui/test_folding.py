"""Every search and every list by name ignores letter case and accents, on either database."""

import pytest
from django.db.models import Value
from django.urls import reverse

from campaign.accounts.models import User
from campaign.campaigns.models import Membership
from campaign.characters.creation import create_character
from campaign.equipment.models import Item
from campaign.journal.operations import add_note
from campaign.ui.folding import Folded, fold
from tests.conftest import make_user, signed_in
from tests.items import add_item

FOLDED = {
    "": "",
    "Élodie": "elodie",
    "E\u0301lodie": "elodie",
    "STRAẞE Straße": "strasse strasse",
    "Ærø Łódź Œuvre Þórður": "aero lodz oeuvre thordur",
    "İstanbul ISPARTA ılık": "istanbul isparta ilik",
    "ΟΔΥΣΣΕΎΣ": "οδυσσευσ",
    "ЁЖИК": "ежик",
    "Đặng": "dang",
    "D’Arcy ｇｍ": "d'arcy gm",
    "剣 🎲 100%_\\": "剣 🎲 100%_\\",
}
IN_ORDER = ["de Vries", "Ecks", "Élodie", "Eve", "Wick"]


def searching(words):
    return {"q": words, "search": words, "show": "all"}


def test_python_and_the_database_fold_alike(gm):
    assert {text: fold(text) for text in FOLDED} == FOLDED
    folded = User.objects.values_list(*(Folded(Value(text)) for text in FOLDED)).get()
    assert list(folded) == list(FOLDED.values())


@pytest.mark.parametrize("typed", ["élodie", "elodie", "ÉLODIE", "e\u0301lod"])
def test_every_search_finds_elodie(typed, campaign, gm_client, gm_viewer):
    hero = create_character(campaign, "Élodie Roux")
    add_item(campaign, "weapon", "Élodie Roux", {})
    add_note(gm_viewer, "Élodie Roux")
    Item.objects.create(system_key="nwod", kind="weapon", name="Élodie Roux")
    admin = signed_in(User.objects.create_superuser("Élodie.Roux"))
    pages = [
        (gm_client, reverse("characters:roster", args=[campaign.pk])),
        (gm_client, reverse("characters:search_items", args=[campaign.pk, hero.pk])),
        (gm_client, reverse("equipment:catalogue", args=[campaign.pk])),
        (gm_client, reverse("journal:log", args=[campaign.pk])),
    ]
    for client, url in pages:
        assert "Élodie Roux" in client.get(url, searching(typed)).text, url
        assert "Élodie Roux" not in client.get(url, searching("el%die")).text, url
    for model in ("equipment_item", "accounts_user"):
        page = admin.get(reverse(f"admin:{model}_changelist"), {"q": typed})
        assert page.context["cl"].result_count == 1


def test_every_list_is_in_alphabetical_order(campaign, gm_client):
    admin = signed_in(User.objects.create_superuser("admin"))
    for name in sorted(IN_ORDER):
        create_character(campaign, name)
        Item.objects.create(system_key="nwod", kind="gear", name=name, notes="listed")
        Membership.objects.create(campaign=campaign, user=make_user(name))
    pages = [
        gm_client.get(reverse("characters:roster", args=[campaign.pk]), {"show": "all"}),
        gm_client.get(reverse("equipment:catalogue", args=[campaign.pk]), {"q": "listed"}),
        gm_client.get(reverse("campaigns:members", args=[campaign.pk])),
        admin.get(reverse("admin:accounts_user_changelist")),
        admin.get(reverse("admin:equipment_item_changelist"), {"q": "listed"}),
        admin.get(reverse("admin:equipment_item_changelist"), {"q": "listed", "o": "1"}),
    ]
    for page in pages:
        assert sorted(IN_ORDER, key=lambda name: page.text.index(f">{name}<")) == IN_ORDER


def test_an_items_name_is_taken_in_any_case_and_without_accents(campaign, gm_client):
    add_item(campaign, "weapon", "Épée", {})
    page = gm_client.post(reverse("equipment:add", args=[campaign.pk, "weapon"]), {"name": "epee"})
    assert "already has" in page.text
