import pytest
from django.urls import reverse

from campaign.campaigns.operations import configure
from campaign.characters.models import Character
from campaign.encounters.roster import create_encounter
from campaign.journal.operations import last_undoable, undo
from campaign.transfer.character_file import export_character, import_character
from tests.characters.pages import url, words

STRENGTH, BRAWL = "attribute:strength:3", "skill:brawl:1"


@pytest.fixture(autouse=True)
def earned(hero):
    Character.objects.update(experience=17)


def test_a_raise_shows_its_cost_takes_it_and_is_one_undoable_line(
    tap, hero, player_client, gm_viewer
):
    assert "Strength 2 → 3 15 XP" in words(player_client.get(url("spend", hero)))
    tap("spend", choice=STRENGTH)
    assert (hero.traits["strength"], hero.experience_left) == (3, 2)
    assert hero.campaign.entries.get().text == "Mara: Strength 2 → 3, for 15 experience"
    assert "sheet has changed" in tap("spend", choice=STRENGTH).text
    assert "costs 3, and Mara has 2" in tap("spend", choice=BRAWL).text
    undo(gm_viewer, last_undoable(gm_viewer))
    hero.refresh_from_db()
    assert (hero.traits["strength"], hero.experience_left) == (2, 17)


def test_a_new_merit_and_a_specialty_are_bought_once(tap, hero):
    tap("buy_new", "merit", name="Allies", choice="merit::2")
    assert "already" in tap("buy_new", "merit", name="allies", choice="merit::1").text
    (key,) = hero.merits
    tap("spend", choice=f"merit:{key}:3")
    tap("buy_new", "specialty", name="Boxing", trait="brawl", choice="specialty::1")
    assert (hero.merits[key]["dots"], hero.experience_spent) == (3, 2 + 4 + 6 + 3)
    assert list(hero.specialties.values()) == [{"name": "Boxing", "trait": "brawl"}]


def test_a_request_waits_where_the_gm_sees_it(tap, hero, gm_client, other_player_client, gm_viewer):
    configure(hero.campaign, approve_raises=True)
    tap("spend", choice=STRENGTH)
    assert (hero.traits["strength"], hero.experience_spent) == (2, 0)
    assert "has 2 to spend" in tap("spend", choice=BRAWL).text
    party, asked = reverse("characters:party", args=[hero.campaign_id]), "2 → 3, for 15 experience"
    assert asked in words(gm_client.get(party))
    assert asked not in words(other_player_client.get(party))
    (key,) = hero.requests
    assert tap("approve", key).status_code == 404
    tap("approve", key, client=gm_client)
    assert (hero.traits["strength"], hero.experience_spent, hero.requests) == (3, 15, {})
    assert tap("approve", key, client=gm_client).status_code == 409
    undo(gm_viewer, last_undoable(gm_viewer))
    hero.refresh_from_db()
    assert (hero.traits["strength"], hero.experience_spent, list(hero.requests)) == (2, 0, [key])
    assert import_character(gm_viewer, export_character(gm_viewer, hero)).requests == hero.requests


def test_a_locked_sheet_asks_and_an_outdated_request_buys_nothing(tap, hero, gm_client):
    Character.objects.update(locked=True)
    tap("spend", choice=BRAWL)
    assert "waiting already" in tap("spend", choice=BRAWL).text
    (key,) = hero.requests
    tap("rate", key="brawl", value=2, was=0, client=gm_client)
    assert tap("approve", key, client=gm_client).status_code == 409
    tap("decline", key, client=gm_client)
    assert (hero.traits["brawl"], hero.experience_spent, hero.requests) == (2, 0, {})


@pytest.mark.parametrize("system_key", ["chronicles"])
def test_the_fifth_beat_becomes_experience_however_it_is_earned(tap, hero, gm_client):
    award = reverse("characters:award_experience", args=[hero.campaign_id])
    gm_client.post(award, {"award": "beats", "points": 9, "characters": hero.pk})
    tap("add_beat")
    assert (hero.experience, hero.traits["beats"]) == (17 + 2, 0)
    tap("traits", "other-traits", beats=4)
    tap("condition", name="Shaken")
    tap("condition", name="Shaken", remove=1, resolved=1)
    assert (hero.experience, hero.traits["beats"]) == (17 + 3, 0)


@pytest.mark.parametrize("system_key", ["v20"])
def test_a_typed_price_is_taken_and_waits_with_its_request(tap, hero, gm_client, gm_viewer):
    tap("buy_new", "background", name="Herd", choice="background::2", price=6)
    (key,) = hero.merits
    assert (hero.merits[key]["dots"], hero.experience_spent) == (2, 6)
    third = f"background:{key}:3"
    assert "Type what Herd 2 → 3 costs" in tap("spend", choice=third).text
    assert "costs 12, and Mara has 11" in tap("spend", choice=third, price=12).text
    Character.objects.update(locked=True)
    tap("spend", choice=third, price=4)
    table = create_encounter(gm_viewer, "Docks", []).get_absolute_url()
    assert "Herd 2 → 3, for 4 experience" in words(gm_client.get(table))
    tap("approve", *hero.requests, client=gm_client)
    assert (hero.merits[key]["dots"], hero.experience_spent) == (3, 10)


def test_a_price_in_the_rules_cannot_be_typed_over(tap, hero):
    tap("spend", choice=STRENGTH, price=1)
    assert hero.experience_spent == 15


def test_a_new_discipline_is_bought_at_its_clans_price(tap, hero):
    Character.objects.update(traits=hero.traits | {"kind": "vampire"}, profile={"clan": "Daeva"})
    refused = tap("buy_new", "discipline", name="Auspex", choice="in_clan::1")
    assert "Auspex is not in clan" in words(refused)
    tap("buy_new", "discipline", name="Majesty", choice="in_clan::1")
    assert hero.experience_spent == 5


def test_a_locked_sheet_cannot_take_back_what_it_spent(tap, hero):
    Character.objects.update(locked=True, experience_spent=15)
    assert "locked" in words(tap("details", "experience", experience=17, experience_spent=0))
    tap("details", "experience", experience=17, experience_spent=16)
    assert hero.experience_spent == 16
