import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.characters import entries as sheet_entries
from campaign.transfer import readers
from campaign.ui.errors import Refused
from rules import registry
from tests.transfer.chronicles_exports import (
    mta_actor,
    mta_item,
    mta_vampire,
    roll20_character,
    roll20_vampire,
    values,
)
from tests.transfer.drafts import entries, gear, rated, sheet
from tests.transfer.test_campaigns import ODD_VALUES, changed, paths


def read(document, game="chronicles"):
    return readers.read(registry.system(game), json.dumps(document).encode())[0][0]


def test_an_untouched_mta_mortal_has_nothing_to_report():
    odile = read(mta_actor())
    assert rated(odile, "kind", "presence", "brawl", "animal_ken") == ["mortal", 1, 3, 1]
    assert entries(odile, "specialties", "trait") == {"Holds": ("brawl",)}
    assert not any([odile.changed, odile.lost, odile.unread, odile.differs])
    assert not any([sheet(odile)["notes"], sheet(odile)["merits"], sheet(odile)["wounds"]])


@pytest.mark.parametrize("key", ["system", "data"])
def test_an_mta_vampire_keeps_wounds_pools_powers_and_gear(key):
    odile = read(json.loads(json.dumps(mta_vampire()).replace('"system"', f'"{key}"')))
    own = sheet(odile)
    assert own["wounds"] == {"aggravated": 1, "lethal": 2, "bashing": 3}
    assert (own["willpower_spent"], own["pools_spent"]) == (2, {"vitae": 7})
    assert rated(odile, "blood_potency", "humanity", "celerity", "beats") == [2, 5, 2, 2]
    assert (own["experience"], own["profile"]) == (1, {"clan": "Daeva", "mask": "Guru"})
    assert entries(odile, "merits", "kind", "dots", "bonuses") == {
        "Majesty": ("discipline", 1, {}),
        "Theban Sorcery": ("discipline", 2, {}),
        "Fast Reflexes": ("merit", 2, {"initiative": 2}),
        "Awe": ("power", 1, {}),
    }
    assert gear(odile, "kind", "equipped", "clip", "piercing", "defense_penalty") == {
        "Derringer": ("gun", False, 2, None, None),
        "Cane": ("weapon", True, None, 1, None),
        "Vest": ("armor", True, None, None, 1),
    }
    assert own["conditions"] == ["stunned"]
    assert {"Bloodline: Toll", "Notes: Owes Ivo."} <= set(own["notes"].splitlines())
    assert {"Cane: diceBonus “1”.", "Awe: cost “1 Vitae”."} < set(odile.lost)


def test_an_mta_werewolf_is_in_its_active_form_and_a_changeling_is_a_mortal_with_powers():
    forms = [mta_item("form", name, effectsActive=name == "Dalu") for name in ("Hishu", "Dalu")]
    wolf = read(mta_actor(items=forms, characterType="Werewolf"))
    assert rated(wolf, "kind", "form", "strength") == ["werewolf", "dalu", 3]
    assert wolf.differs == ["Health: 8 as given, 10 here."]  # Dalu adds 1 to Stamina and to Size.
    lost = read(mta_actor(characterType="Changeling", oath="Silence", goblinDebt={"value": 3}))
    assert entries(lost, "counters", "current") == {"Glamour": (10,)}
    assert set(entries(lost, "merits")) == {"Wyrd", "Mantle"}
    assert lost.unread == ["goblinDebt › value “3”"]
    assert "no Changeling" in lost.changed[0]


def test_mta_spirits_and_minor_antagonists_roll_what_they_rolled_there():
    spirit = {"eph_physical": values(power=4), "eph_social": values(finesse=3)}
    spirit |= {"eph_mental": values(resistance=5), "derivedTraits": {"size": {"mod": -3}}}
    ghost = read({"name": "Draught", "type": "ephemeral", "system": spirit})
    assert rated(ghost, "strength", "wits", "composure", "size") == [4, 3, 5, 2]
    bite = mta_item("combat_dice_pool", "Bite", value=7, damage=1)
    hound = read(mta_actor("simple_antagonist", [bite], skills_physical={}))
    assert (sum(rated(hound, "strength", "brawl")), sheet(hound)["is_npc"]) == (7, True)
    pools = {"best_dice_pool": {"value": 7, "descriptions": ["Brawl"]}, "all_other_dicepools": 3}
    horror = read({"name": "It", "type": "brief_nightmare", "system": pools})
    assert sum(rated(horror, "strength", "brawl")) == 7
    assert sum(rated(horror, "wits", "occult")) == 3


@pytest.mark.parametrize("unwrap", [lambda file: file, lambda file: file["character"]])
def test_a_roll20_vampire_is_read_by_what_its_boxes_mean_for_that_kind(unwrap):
    renee = read(unwrap(roll20_vampire()))
    own = sheet(renee)
    assert rated(renee, "strength", "wits", "animal_ken", "brawl") == [3, 1, 2, 0]
    assert rated(renee, "kind", "blood_potency", "humanity", "celerity") == ["vampire", 2, 5, 1]
    assert own["profile"] == {"mask": "Guru", "clan": "Daeva", "covenant": "Invictus"}
    assert own["wounds"] == {"aggravated": 1, "lethal": 1, "bashing": 2}
    assert (own["willpower_spent"], own["pools_spent"], own["experience"]) == (1, {"vitae": 7}, 3)
    assert entries(renee, "merits", "dots") == {"Haven": (2,)}
    assert entries(renee, "specialties", "trait") == {"Rats": ("animal_ken",)}
    assert gear(renee, "kind", "damage", "initiative", "general", "ballistic") == {
        "Derringer": ("gun", 1, None, None, None),
        "Cane": ("weapon", 2, -2, None, None),
        "Vest": ("armor", None, None, 1, 3),
    }
    assert renee.unread == ["Specialty: Knots", "oath: Silence"]
    assert renee.differs == ["Health: 9 as given, 8 here."]  # Stamina 3 + Size 5
    assert {"Gear: A ledger", "Biography: Born in Liège…"} < set(own["notes"].splitlines())


def test_a_first_edition_roll20_mortal_has_morality_and_the_old_numbered_merits():
    file = roll20_character(resolve=2, morality=6, Virtue="Hope", merit1_name="Giant", giant="1")
    renee = read(file, "nwod")
    assert rated(renee, "morality", "size") == [6, 6]
    assert (sheet(renee)["profile"], entries(renee, "merits")) == (
        {"virtue": "Hope"},
        {"Giant": ()},
    )
    assert not renee.changed
    assert "for the first edition" in read(file).changed[0]


@pytest.mark.parametrize(
    ("document", "game", "cause"),
    [
        (mta_actor(), "v20", "has traits that 20th Anniversary does not"),
        (roll20_vampire(), "foregone", "Chronicles of Darkness sheet"),
        (roll20_character(wits=3, charisma=2), "nwod", "not made with the Chronicles"),
        (roll20_character(**{f"a{n}": 1 for n in range(3001)}), "nwod", "3,000 attributes"),
        (mta_actor(items=[{}] * 501), "nwod", "more than 500 items"),
    ],
    ids=range(5),
)
def test_what_is_for_another_game_or_too_large_is_refused(document, game, cause):
    with pytest.raises(Refused, match=cause):
        read(document, game)


@settings(max_examples=80)
@given(data=st.data())
def test_any_one_odd_value_still_gives_a_valid_character(data):
    document = data.draw(st.sampled_from([mta_vampire, roll20_vampire]))()
    path = data.draw(st.sampled_from(list(paths(document))))
    system, result = registry.system("chronicles"), None
    with suppress(Refused):
        result = read(changed(document, path, data.draw(st.sampled_from(ODD_VALUES))))
    if result and "format" in result.document:
        assert system.figure(sheet(result)["traits"], sheet(result)["wounds"])
        for field in sheet_entries.SCHEMAS:
            assert sheet_entries.clean_all(field, sheet(result)[field]) == sheet(result)[field]


def test_json_in_a_chat_s_fence_is_read_and_after_a_comment_is_refused():
    system, text = registry.system("chronicles"), json.dumps(mta_actor(potency="1"), indent=1)
    (odile,), _ = readers.read(system, f"```json\n{text}\n```\n".encode())
    assert (sheet(odile)["name"], sheet(odile)["notes"]) == ("Odile", "")
    with pytest.raises(Refused, match="not JSON"):
        readers.read(system, f"// Exported\n{text}".encode())


@pytest.mark.parametrize("sort", ["firearm", "melee", "armor", "equipment", "merit"])
@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"availability": 3, "durability": 2}, "availability “3”, durability “2”"),
        ({"cartridge": "9mm", "coverage": {"head": True}}, "cartridge “9mm”, coverage › head"),
        ({"structure": {"value": 0, "max": 4}, "type": "Odd"}, "structure › max “4”, type “Odd”"),
        ({"effects": [{"name": "derivedTraits.perception", "value": 2}]}, "its +2 to perception"),
    ],
    ids=range(4),
)
def test_whatever_an_mta_item_loses_is_told(sort, fields, told):
    odile = read(mta_actor(items=[mta_item(sort, "Thing", **fields)]))
    assert any(each.startswith(f"Thing: {told}") for each in odile.lost)


def test_an_mta_weapon_s_unusual_attack_and_a_mortal_s_form_are_told():
    rolled = {"attributes": ["attributes_physical.dexterity", "skills_physical.weaponry"]}
    foil = mta_item("melee", "Foil", damage=1, dicePool=rolled, applyDefense=False)
    assert read(mta_actor(items=[foil, mta_item("form", "Dalu")])).lost == [
        "Foil: attacking with Dexterity + Weaponry.",
        "Foil: ignoring Defense.",
        "Dalu: a form, which only a werewolf can take.",
    ]


@pytest.mark.parametrize(("variant", "kind"), [("ghoul", "ghoul"), ("vampire", "vampire")])
def test_a_later_mta_actor_s_kind_is_its_variant(variant, kind):
    odile = read(mta_actor(characterType="vampire", characterVariant=variant))
    assert (rated(odile, "kind"), sheet(odile)["notes"]) == ([kind], "")


def test_a_starving_roll20_vampire_has_no_vitae_and_its_left_over_fields_are_told():
    row = {"repeating_abilities_-Mb1_ability_name": "Vigor", "repeating_abilities_-Mb1_ability": 1}
    more = {"majesty": 2, "character_name": "The Fence", "homebrew_speed": "1"}
    renee = read(roll20_character(sheettype="vampire2", vitae="0", **row, **more))
    assert sheet(renee)["pools_spent"] == {"vitae": 10}
    assert renee.unread == ["In the sheet's earlier layout: Majesty 2"]
    assert renee.lost == ["The sheet's settings and rolls: homebrew_speed."]
    assert "Name on the sheet: The Fence" in sheet(renee)["notes"]
