from contextlib import suppress

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.characters.sheets import load_one
from campaign.transfer.character_file import import_character
from campaign.transfer.foundry.actors import convert
from campaign.transfer.previews import ImportPreview
from campaign.ui.errors import Refused
from rules import registry
from rules.powers.pools import pools_of
from tests.transfer.conftest import upload
from tests.transfer.foundry_actors import (
    MAGE,
    VAMPIRE,
    VERSIONS,
    WEREWOLF,
    actor,
    gun,
    item,
    power,
    weapon,
)
from tests.transfer.test_campaigns import ODD_VALUES, changed, paths

every_layout = pytest.mark.parametrize("layout", VERSIONS)


@pytest.fixture
def system_key():
    return "storyteller"


def converted(document):
    return convert(registry.system("storyteller"), document)


def imported(viewer, document):
    return load_one(viewer.campaign, import_character(viewer, converted(document).document))


def listed(entries, *fields):
    return {each["name"]: tuple(each[field] for field in fields) for each in entries.values()}


def gear_of(sheet):
    return {each.gear.name: each.gear for each in sheet.carried}


def soak_of(sheet):
    return next(each.value for each in sheet.system.derived(sheet.figure) if each.key == "soak")


@every_layout
def test_a_vampires_traits(gm_viewer, layout):
    sheet = imported(gm_viewer, actor(layout))
    character = sheet.character
    assert {key: value for key, value in character.traits.items() if value} == {
        **{"breed": "homid", "form": "homid", "generation": 11},
        **{"strength": 4, "dexterity": 3, "stamina": 2, "charisma": 3, "manipulation": 2},
        **{"perception": 3, "intelligence": 2, "wits": 4, "athletics": 2, "dodge": 2},
        **{"throwing": 2, "brawl": 3, "animal_ken": 1, "firearms": 2, "occult": 4},
        **{"willpower": 6, "celerity": 2, "kind": "vampire"},
        **{"humanity": 7, "conscience": 3, "self_control": 2},
    }
    assert (character.wounds, sheet.willpower_left) == ({"normal": 3, "aggravated": 1}, 4)
    assert listed(character.own_traits, "group", "dots") == {
        "Awareness": ("talents", 1),
        "Martial Arts": ("skills", 3),
    }
    labels = {trait.key: trait.label for trait in sheet.rollable}
    assert {each["name"]: labels[each["trait"]] for each in character.specialties.values()} == {
        "Ambushes": "Wits",
        "Ghosts": "Occult",
        "Throws": "Martial Arts",
    }
    assert listed(character.merits, "kind", "dots", "note") == {
        "Auspex": ("discipline", 1, ""),
        "Nightmares": ("flaw", 1, "Of fire"),
    }
    assert (pools(sheet), character.counters) == ({"blood": (0, 12)}, {})


def pools(sheet):
    return {each.key: (each.left, each.maximum) for each in pools_of(sheet.figure)}


@every_layout
def test_a_werewolf_arrives_in_their_form_with_their_pools(gm_viewer, layout):
    document = actor(layout, WEREWOLF)
    assert converted(document).lost == []
    sheet = imported(gm_viewer, document)
    assert [sheet.figure.traits[key] for key in ("kind", "breed", "form", "strength")] == [
        *("garou", "metis", "crinos", 4)
    ]
    assert sheet.figure.rating("strength") == 4 + 4
    assert pools(sheet) == {"rage": (2, 5), "gnosis": (3, 3)}


@every_layout
def test_a_ghoul_has_their_disciplines_and_no_more_blood_than_a_ghoul_holds(gm_viewer, layout):
    blood = {"bloodpool": {"temporary": 5, "max": 10}}
    ghoul = {"type": "Mortal", "bio": {}, "advantages": blood, "items": [power("Potence", 2)]}
    document = actor(layout, ghoul)
    document["system"]["settings"]["variant"] = "ghoul"
    assert converted(document).lost == ["Blood pool 5: here it runs from 0 to 2."]
    sheet = imported(gm_viewer, document)
    assert (sheet.figure.traits["potence"], pools(sheet)) == (2, {"blood": (2, 2)})


@pytest.mark.parametrize(("given", "generation", "note"), [("8th", 8, False), (2, 13, True)])
def test_a_generation_that_the_game_lacks_stays_in_the_notes(given, generation, note):
    character = converted(actor("old", VAMPIRE | {"bio": {"generation": given}})).document
    assert character["character"]["traits"]["generation"] == generation
    assert ("Generation" in character["character"]["notes"]) is note


@every_layout
def test_a_vampires_biography(gm_viewer, layout):
    character = imported(gm_viewer, actor(layout)).character
    assert (character.name, character.concept) == ("Véra", "Dock worker")
    assert character.profile == {"nature": "Rebel", "clan": "Followers of Set"}
    assert character.notes.splitlines() == [
        *("Background: Born in Hull & proud.", "Sect: Camarilla", "Weakness: Bright light"),
        *("Money carried: 120", "Money in the bank: 4000", "", "Lighter: Her sire's"),
    ]


@every_layout
def test_a_vampires_gear(gm_viewer, layout):
    sheet = imported(gm_viewer, actor(layout))
    pistol, fangs, cane = map(gear_of(sheet).get, ("Pistol", "Fangs", "Cane"))
    assert (pistol.kind, pistol.stats.damage, pistol.stats.range) == ("gun", 5, 30)
    assert (pistol.rounds, pistol.stats.automatic) == (9, False)
    assert (fangs.kind, fangs.stats.damage_type) == ("technique", "aggravated")
    assert (cane.kind, cane.stats.difficulty, cane.stats.damage_type) == ("weapon", 5, "normal")
    assert {each.gear.name for each in sheet.carried if each.holding.equipped} == {"Pistol", "Vest"}
    assert (soak_of(sheet), sheet.figure.armor.stats.dexterity_penalty) == (2 + 3, 1)


@every_layout
def test_only_what_a_vampire_loses_is_listed(layout):
    assert sorted(converted(actor(layout)).lost) == [
        "Auspex: its roll of Perception + Awareness.",
        "Pistol: concealment J.",
        "Session one (Experience).",
        "Vest: separate soaks (3 bashing, 3 lethal, 2 aggravated). The lethal one serves for all.",
    ]


@every_layout
def test_a_mage_loses_nothing(gm_viewer, layout):
    assert converted(actor(layout, MAGE)).lost == []
    character = imported(gm_viewer, actor(layout, MAGE)).character
    assert (character.traits["kind"], character.traits["time"]) == ("mage", 2)
    assert listed(character.merits, "kind", "dots") == {
        "Forces": ("sphere", 3),
        "Paradox": ("power", 1),
    }
    assert listed(character.counters, "current", "maximum") == {"Paradox": (2, 20)}
    assert (character.traits["quintessence"], character.pools_spent) == (20, {"quintessence": 14})
    assert (character.profile["tradition"], character.traits["arete"]) == ("Order of Hermes", 3)


@pytest.mark.parametrize(
    ("fields", "lines"),
    [
        ({"breed": "wod.bio.breedname.homid"}, "Breed: Homid"),
        ({"auspice": "wod.bio.auspicename.ahroun"}, "Auspice: Ahroun"),
        ({"tribe": "wod.bio.werewolf.getoffenris"}, "Tribe: Get of Fenris"),
        ({"clan": "wod.bio.vampire.brujah"}, "Clan: Brujah"),
        ({"clan": "custom", "custom": {"clan": "Baali"}}, "Clan: Baali"),
        ({"sire": "St. John"}, "Sire: St. John"),
        ({"focus": {"paradigm": "All is data"}}, "Paradigm: All is data"),
    ],
)
def test_a_biographys_fields_read_as_foundry_shows_them(fields, lines):
    document = actor("later")
    document["system"] |= fields
    character = converted(document).document["character"]
    details = [f"{key.title()}: {text}" for key, text in character["profile"].items()]
    assert lines in details + character["notes"].splitlines()


@pytest.mark.parametrize(("layout", "rounds"), [("old", 17), ("later", 17), ("newest", 0)])
def test_no_rounds_means_empty_only_since_version_5(gm_viewer, layout, rounds):
    document = actor(layout, items=[gun("Carbine", 0, modes=["burst"])])
    carbine = gear_of(imported(gm_viewer, document))["Carbine"]
    assert (carbine.rounds, carbine.stats.automatic) == (rounds, True)
    assert any("needs reloading" in each for each in converted(document).changed) == (not rounds)


@pytest.mark.parametrize(
    ("arms", "kind", "lost"),
    [
        (weapon("Melee Weapon", "It", "brawl", "strength", 0), "technique", None),
        (weapon("Ranged Weapon", "It", "athletics", "strength", 1), "weapon", None),
        (gun("It", 1, ability="archery"), "gun", None),
        (
            weapon("Melee Weapon", "It", "brawl", "strength", 0, attribute="strength"),
            "technique",
            "attacking with Strength + Brawl. Here it is Dexterity + Brawl",
        ),
        (
            weapon("Melee Weapon", "It", "martialarts", "strength", 0),
            "weapon",
            "attacking with Dexterity + Martial Arts. Here it is Dexterity + Melee",
        ),
        (
            gun("It", 1, ability="athletics"),
            "gun",
            "attacking with Dexterity + Athletics. Here it is Dexterity + Firearms",
        ),
        (
            weapon("Melee Weapon", "It", "melee", "", 4),
            "weapon",
            "its damage adds Strength here, where in Foundry it adds nothing",
        ),
    ],
)
def test_a_weapon_keeps_its_attack_or_the_preview_says_not(arms, kind, lost):
    result = converted(actor("later", items=[arms]))
    assert result.document["gear"][0]["kind"] == kind
    assert result.lost == ([f"It: {lost}."] if lost else [])


def test_the_first_versions_names_for_a_weapons_fields(gm_viewer):
    bite = item("Melee Weapon", "Bite", natural=True, diff=5, damage={"attribute": "strength"})
    uzi = item("Ranged Weapon", "Uzi", range=25, twohanded=True, mode={"fullauto": True})
    gear = gear_of(imported(gm_viewer, actor("old", items=[bite, uzi])))
    assert (gear["Bite"].kind, gear["Bite"].stats.difficulty) == ("technique", 5)
    assert (gear["Uzi"].stats.two_handed, gear["Uzi"].stats.automatic) == (True, True)


@every_layout
def test_a_soak_bonus_and_extra_health_levels_are_kept(gm_viewer, layout):
    document = actor(layout, items=[])
    document["system"]["settings"]["soak"] = {"bashing": {"bonus": 2}, "lethal": {"bonus": "2"}}
    document["system"]["health"]["bruised"]["value"] = 3
    sheet = imported(gm_viewer, document)
    assert (soak_of(sheet), len(sheet.boxes)) == (2 + 2, 7 + 2)


@every_layout
def test_a_field_that_is_not_understood_is_listed_wherever_it_is(layout):
    document = actor(layout)
    system = document["system"]
    system["initiative"]["bonus"] = 2
    system["health"]["damage"]["chimerical"] = {"lethal": 3, "bashing": 0}
    system["attributes"]["resolve"]["value"] = 4
    system["oaths"] = {"sworn": True}
    document["items"][2]["system"]["ismagical"] = True
    assert set(converted(document).lost) - set(converted(actor(layout)).lost) == {
        "In the file: initiative › bonus “2”.",
        "In the file: health › damage › chimerical › lethal “3”.",
        "In the file: oaths › sworn.",
        "Resolve 4.",
        "Cane: ismagical.",
    }


def test_the_preview_says_what_changes_and_what_is_lost(campaign, gm_client):
    url = reverse("transfer:import_character", args=[campaign.pk])
    page = gm_client.post(url, upload(actor("old"))).text
    for said in (
        "Athletics 2 also fills Dodge and Throwing",
        "Bashing and lethal damage are both normal",
        "Only one armour is worn here: Vest, and not Coat",
        "Session one (Experience)",
        "Generation\N{NO-BREAK SPACE}11",
        "Blood 0 of 12",
    ):
        assert said in page


def test_what_is_no_actor_or_for_another_game_is_refused():
    with pytest.raises(Refused, match="of type Splat"):
        converted(item("Splat", "Mortal", abilities=[]))
    with pytest.raises(Refused, match="has traits that World of Darkness 1e does not"):
        convert(registry.system("nwod"), actor("old"))


@settings(max_examples=150)
@given(data=st.data())
def test_any_one_odd_value_still_gives_a_valid_character(gm_viewer, data):
    layout, described = st.sampled_from(list(VERSIONS)), st.sampled_from([VAMPIRE, MAGE])
    document = actor(data.draw(layout), data.draw(described))
    path = data.draw(st.sampled_from(list(paths(document))))
    result = None
    with suppress(Refused):
        result = converted(changed(document, path, data.draw(st.sampled_from(ODD_VALUES))))
    if result:
        assert ImportPreview.of(gm_viewer, result).overview["Attributes"]
