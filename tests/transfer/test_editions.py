"""Characters that come into 20th Anniversary from Foundry and from Classic Storyteller."""

import pytest
from django.urls import reverse

from campaign.campaigns.operations import create_campaign
from campaign.characters.creation import create_character
from campaign.characters.entries import Merit, OwnTrait, Specialty, keyed
from campaign.transfer import editions
from campaign.transfer.character_file import export_character
from campaign.transfer.documents import CHARACTER, envelope
from campaign.transfer.foundry.actors import convert
from campaign.ui.errors import Refused
from rules import registry
from rules.powers.definitions import Power, dump_definition
from rules.powers.vocabulary import AddDice
from tests.encounters.conftest import arm
from tests.transfer.conftest import upload
from tests.transfer.foundry_actors import VERSIONS, WEREWOLF, actor, gun, weapon

V20 = registry.system("v20")
CLASSIC = envelope(CHARACTER, registry.system("storyteller")) | {"character": {}, "gear": []}


@pytest.fixture
def system_key():
    return "v20"


def import_file(client, campaign, document):
    """The preview, and the character that confirming it adds."""
    address = reverse("transfer:import_character", args=[campaign.pk])
    preview = client.post(address, upload(document)).context
    client.post(address, {"document": preview["document"]})
    return preview["previews"][0], campaign.characters.get()


@pytest.mark.parametrize("layout", VERSIONS)
def test_a_foundry_vampire_comes_whole(gm_client, campaign, layout):
    _, vera = import_file(gm_client, campaign, actor(layout))
    expected = {"kind": "vampire", "generation": 11, "celerity": 2, "athletics": 2, "awareness": 1}
    virtues = {"conscience": 3, "self_control": 2, "humanity": 7, "willpower": 6}
    assert vera.traits.items() >= (expected | virtues).items()
    assert vera.wounds == {"bashing": 1, "lethal": 2, "aggravated": 1}
    assert vera.pools_spent == {"blood": 12}
    assert {each["name"] for each in vera.merits.values()} == {"Auspex", "Nightmares"}
    assert vera.holdings.get(name="Cane").stats["damage_type"] == "bashing"


@pytest.mark.parametrize("layout", VERSIONS)
def test_a_foundry_werewolf_keeps_its_form(layout):
    traits = convert(V20, actor(layout, WEREWOLF)).document["character"]["traits"]
    assert traits.items() >= {"form": "crinos", "breed": "metis", "rage": 5, "strength": 4}.items()


def test_a_foundry_bow_is_no_firearm_and_accuracy_is_dice():
    dart = weapon("Ranged Weapon", "Dart", "athletics", "strength", 0)
    dart["system"]["attack"]["accuracy"] = 1
    converted = convert(V20, actor("later", items=[gun("Bow", 1, ability="archery"), dart]))
    bow, thrown = converted.document["gear"]
    assert (bow["kind"], bow["stats"]["firearm"]) == ("gun", False)
    assert (thrown["kind"], thrown["stats"]["dice"]) == ("weapon", 1)
    assert not [each for each in converted.lost if "Dart" in each]


def test_a_classic_character_is_converted_and_the_preview_says_how(gm, gm_client, campaign):
    classic = create_campaign(gm, "Old", "storyteller")
    old = create_character(
        classic.campaign,
        "Ana",
        {"athletics": 1, "dodge": 3, "throwing": 2, "security": 2, "archery": 4, "time": 1},
        wounds={"normal": 2, "aggravated": 1},
        conditions=["sped_up", "prone"],
        specialties=keyed(Specialty("Locks", "security")),
        own_traits=keyed(OwnTrait("Awareness", "talents", 2)),
        merits=keyed(Merit("Humanity", "power", 6)),
    )
    for name in ("Heavy pistol", "Staff", "Spear", "Short bow"):
        arm(old, name)
    preview, ana = import_file(gm_client, campaign, export_character(classic, old))
    expected = {"athletics": 3, "larceny": 2, "awareness": 2, "humanity": 6}
    assert ana.traits.items() >= expected.items()
    assert (ana.wounds, ana.conditions) == ({"lethal": 2, "aggravated": 1}, ["prone"])
    assert [each["trait"] for each in ana.specialties.values()] == ["larceny"]
    assert [(each["name"], each["dots"]) for each in ana.own_traits.values()] == [("Archery", 4)]
    assert [each["name"] for each in ana.merits.values()] == ["Time"]
    pistol, staff, spear, bow = ana.holdings.all()
    assert pistol.item.stats["clip"] == 13
    assert (staff.stats["damage_type"], spear.stats["damage_type"]) == ("bashing", "lethal")
    assert not bow.stats["firearm"]
    said = " ".join(preview.changes)
    for words in ("Dodge 3 becomes", "Throwing 2", "wounds (2) become lethal", "Heavy pistol was"):
        assert words in said
    assert preview.converted.lost == ["The condition Sped up."]


@pytest.mark.parametrize(
    "part",
    [
        {"character": []},
        {"character": {"traits": {"dodge": "many"}}},
        {"character": {"merits": 3}},
        {"gear": [{"kind": "gun", "stats": []}]},
        {"gear": [7]},
        {"definitions": 7},
    ],
)
def test_a_broken_classic_file_is_refused(part):
    with pytest.raises(Refused):
        editions.convert(V20, CLASSIC | part)


def test_an_own_power_comes_along_unless_it_names_what_the_game_lacks():
    sure_hand = Power(key="sure_hand", name="Sure hand", effects=(AddDice(traits=("melee",)),))
    slippery = Power(key="slippery", name="Slippery", effects=(AddDice(traits=("dodge",)),))
    own = [dump_definition(each) for each in (sure_hand, slippery)]
    converted = editions.convert(V20, CLASSIC | {"definitions": own})
    assert converted.document["definitions"] == own[:1]
    (lost,) = converted.lost
    assert lost.startswith("The rules of Slippery")
