import pytest
from django.core.exceptions import ValidationError

from campaign.characters.display import bonus_targets
from campaign.characters.entries import total_bonuses
from campaign.journal.operations import last_undoable, undo
from tests.characters.pages import derived, opened, sheet_of, url, words


def test_a_dot_changes_the_trait_what_follows_from_it_and_the_history(tap, player_client, hero):
    tap("rate", key="stamina", value=4, was=2)
    assert derived(hero)["health"] == 4 + 5
    history = words(player_client.get(url("history", hero)))
    assert "player" in history
    assert "Stamina 2 → 4" in history


def test_an_edit_can_be_undone(tap, gm_viewer, hero):
    tap("rate", key="stamina", value=4, was=2)
    undo(gm_viewer, last_undoable(gm_viewer))
    assert sheet_of(hero).figure.traits["stamina"] == 2


def test_two_people_changing_different_traits_keep_both(tap, gm_client, hero):
    tap("rate", key="wits", value=3, was=2, client=gm_client)
    tap("rate", key="strength", value=4, was=2)
    assert (hero.traits["wits"], hero.traits["strength"]) == (3, 4)


def test_the_second_person_to_change_one_trait_is_told(tap, gm_client, hero):
    tap("rate", key="wits", value=3, was=2, client=gm_client)
    response = tap("rate", key="wits", value=5, was=2)
    assert (response.status_code, hero.traits["wits"]) == (409, 3)
    assert "Someone changed Wits" in response.text


def test_ones_own_quick_taps_do_not_conflict(tap, hero):
    tap("rate", key="wits", value=3, was=2)
    tap("rate", key="wits", value=4, was=2)
    assert hero.traits["wits"] == 4


def test_a_rating_out_of_range_names_the_trait(tap, hero):
    response = tap("rate", key="wits", value=11, was=2)
    assert response.text == "Wits must be a whole number from 0 to 10."


def test_a_form_saves_only_what_was_edited_in_it(tap, gm_client, player_client, hero):
    form = opened(player_client, url("traits", hero, "attributes"))
    tap("rate", key="wits", value=5, was=2, client=gm_client)
    tap("traits", "attributes", **form | {"strength": 7})
    assert (hero.traits["wits"], hero.traits["strength"]) == (5, 7)


def test_every_section_saved_untouched_changes_nothing(every_system, tap, player_client, hero):
    for section in player_client.get(url("sheet", hero)).context["display"].sections:
        form = opened(player_client, url("traits", hero, section.slug))
        assert tap("traits", section.slug, **form).status_code == 204
    assert not hero.campaign.entries.exists()


def test_clashing_notes_show_both_texts_and_save_at_the_second_try(
    tap, gm_client, player_client, hero
):
    form = opened(player_client, url("details", hero, "notes"))
    tap("details", "notes", client=gm_client, notes="Owes rent.")
    clash = tap("details", "notes", **form, notes="Has a cat.\r\nAnd a dog.")
    assert hero.notes == "Owes rent."
    assert "Owes rent." in clash.text
    assert "Has a cat." in clash.text
    tap(
        "details",
        "notes",
        was=clash.context["form"]["was"].value(),
        notes="Has a cat.\r\nAnd a dog.",
    )
    assert hero.notes == "Has a cat.\nAnd a dog."


def test_a_lock_stops_the_player_changing_traits_but_not_playing(tap, gm_client, hero):
    tap("switch", "locked", client=gm_client, on=1)
    for response in (
        tap("rate", key="wits", value=3, was=2),
        tap("traits", "attributes", wits=3),
        tap("add_entry", "merits", name="Giant"),
        tap("details", "experience", experience=99, experience_spent=0),
    ):
        assert "locked" in response.text
    assert (hero.traits["wits"], hero.merits, hero.experience) == (2, {}, 0)
    assert tap("switch", "locked").status_code == 404
    assert tap("health", kind="bashing", points=1).status_code == 204
    assert tap("rate", key="wits", value=3, was=2, client=gm_client).status_code == 204


def test_a_merit_makes_someone_small_and_its_removal_undoes_that(tap, hero):
    tap("add_entry", "merits", name="Small", bonus_0="size", amount_0=-1)
    assert (sheet_of(hero).figure.rating("size"), derived(hero)["health"]) == (4, 2 + 4)
    tap("remove_entry", "merits", *hero.merits)
    assert derived(hero)["health"] == 2 + 5


def test_the_bonuses_of_several_merits_add_up():
    merits = [{"bonuses": {"size": 1, "speed": 2}}, {}, {"bonuses": {"speed": 3}}]
    assert total_bonuses(merits) == {"size": 1, "speed": 2 + 3}


@pytest.mark.parametrize("system_key", ["nwod", "chronicles", "storyteller"])
def test_a_power_adds_health_boxes(tap, hero):
    assert "health" in bonus_targets(sheet_of(hero))
    tap("add_entry", "merits", name="Resilience", kind="power", bonus_0="health", amount_0=2)
    assert len(sheet_of(hero).boxes) == 7 + 2


def test_editing_a_merit_keeps_its_bonuses(tap, player_client, hero):
    tap("add_entry", "merits", name="Giant", bonus_0="size", amount_0=1)
    [key] = hero.merits
    form = opened(player_client, url("edit_entry", hero, "merits", key))
    tap("edit_entry", "merits", key, **form | {"dots": 4})
    assert (hero.merits[key]["dots"], hero.merits[key]["bonuses"]) == (4, {"size": 1})


def test_a_tables_own_skill_is_rated_rolled_and_specialised_in(tap, player_client, hero):
    tap("add_entry", "own_traits", name="Piloting", group="physical_skills", dots=1)
    [key] = hero.own_traits
    tap("rate", key=key, value=3, was=1)
    tap("add_entry", "specialties", name="Gliders", trait=key)
    assert (key, "Piloting", 3, "physical_skills") in sheet_of(hero).rollable
    assert "Piloting Gliders" in words(player_client.get(url("sheet", hero)))
    tap("remove_entry", "own_traits", key)
    assert (hero.own_traits, hero.specialties) == ({}, {})


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("traits", {"wits": 99}),
        ("wounds", {"psychic": 1}),
        ("conditions", "prone"),
        ("merits", {"a": {"name": "Giant", "bonuses": {"size": "big"}}}),
        ("counters", {"a/b": {"name": "Blood"}}),
        ("favourites", []),
    ],
)
def test_a_wrong_json_field_fails_validation(hero, field, value):
    setattr(hero, field, value)
    with pytest.raises(ValidationError):
        hero.full_clean()


def test_a_bonus_without_its_trait_is_asked_for_it(tap, hero):
    response = tap("add_entry", "merits", name="Giant", amount_0=1)
    assert "Pick the trait that this bonus changes." in words(response)
    assert hero.merits == {}


def test_picking_no_trait_removes_a_stored_bonus(tap, hero):
    tap("add_entry", "merits", name="Giant", bonus_0="size", amount_0=1)
    (key,) = hero.merits
    tap("edit_entry", "merits", key, name="Giant", bonus_0="", amount_0=1)
    assert hero.merits[key]["bonuses"] == {}


def test_a_form_that_changes_nothing_says_so(tap, hero):
    assert "Nothing was changed." in tap("details", "name", name="Mara")["HX-Trigger"]
    assert "Nothing was changed." not in tap("details", "name", name="Maya")["HX-Trigger"]
