import pytest
from django.urls import reverse

from campaign.characters.entries import Counter, keyed
from campaign.characters.models import Character
from campaign.transfer.character_file import export_character, import_character
from campaign.ui.errors import Refused
from tests.characters.pages import opened, url, words


def test_a_character_is_made_by_the_book_within_a_gms_budgets(
    tap, campaign, player_client, gm_client
):
    made = {"name": "Ada", "kind": "vampire", "by_the_book": "on"}
    player_client.post(reverse("characters:create", args=[campaign.pk]), made)
    ada = Character.objects.get(name="Ada")
    assert (ada.traits["wits"], ada.traits["humanity"]) == (1, 7)
    tap("rate", of=ada, key="strength", value=5, was=1)
    tap("rate", of=ada, key="stamina", value=2, was=1)
    assert "Physical 1 over 5" in words(player_client.get(url("sheet", ada)))

    budgets = reverse("characters:budgets", args=[campaign.pk])
    gm_client.post(budgets, opened(gm_client, budgets) | {"vampire_attributes": "8/4/3"})
    campaign.refresh_from_db()
    assert campaign.budgets == {"vampire_attributes": [8, 4, 3]}
    assert "Physical 2 of 8 left" in words(player_client.get(url("sheet", ada)))
    tap("finish", of=ada)
    assert "Left to spend" not in words(player_client.get(url("sheet", ada)))


def test_details_are_free_text_that_other_players_are_not_told(tap, hero, player_client):
    assert '<option value="Prudence">' in player_client.get(url("profile", hero)).text
    tap("profile", virtue="Stubbornness", clan="Daeva")
    assert hero.profile == {"virtue": "Stubbornness"}
    assert hero.campaign.entries.get().public_text == "Mara: details changed"
    page = words(player_client.get(url("sheet", hero)))
    assert ("Stubbornness" in page, "Morality" in page, "Covenant" in page) == (True, True, False)


def test_details_travel_in_a_file_and_are_checked(gm_viewer, hero):
    hero.profile = {"vice": "Pride"}
    document = export_character(gm_viewer, hero)
    assert import_character(gm_viewer, document).profile == {"vice": "Pride"}
    document["character"]["profile"] = {"vice": 3}
    with pytest.raises(Refused, match=r"profile\.vice"):
        import_character(gm_viewer, document)


@pytest.mark.parametrize("system_key", ["foregone"])
def test_age_moves_the_pools_unless_traits_are_locked(tap, hero):
    tap("profile", age=65)
    assert (hero.traits["blood"], hero.traits["tears"]) == (30, 40)
    Character.objects.update(locked=True)
    assert "locked" in tap("profile", age=25).text
    assert (hero.profile, hero.traits["blood"]) == ({"age": 65}, 30)


@pytest.mark.parametrize("system_key", ["v20"])
def test_a_discipline_is_added_by_name_and_then_tapped(tap, hero):
    tap("traits", "other-traits", kind="vampire")
    assert "already" in tap("add_entry", "merits", name="celerity", kind="discipline").text
    tap("add_entry", "merits", name="Auspex", kind="discipline", dots=1)
    (key,) = hero.merits
    tap("rate", key=key, value=3, was=1)
    assert hero.merits[key]["dots"] == 3


def test_an_older_sheet_that_counts_morality_does_not_show_it_twice(hero, player_client):
    Character.objects.update(traits={}, counters=keyed(Counter("Morality", 5)))
    assert "trait-morality" not in player_client.get(url("sheet", hero)).text
