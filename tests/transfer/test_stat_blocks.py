"""Expected figures are worked out from the games' rules, as the comments show."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.transfer import readers
from campaign.transfer.statblocks.blocks import MAX_BLOCKS
from campaign.transfer.statblocks.reader import MAX_LENGTH
from campaign.ui.errors import Refused
from rules import registry
from tests.transfer.drafts import entries, gear, rated, sheet
from tests.transfer.stat_blocks import CLASSIC_CHAPTER, DANA, FIRST_EDITION_CHAPTER, MIRELA


def read(game, text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return readers.read(registry.system(game), data, **options)[0]


def essentials(converted):
    lists = [entries(converted, field) for field in ("merits", "specialties", "own_traits")]
    own = sheet(converted)
    return own["name"], own["traits"], own["profile"], [sorted(each) for each in lists]


def test_a_block_gives_its_traits_specialties_merits_and_weapons():
    (dana,) = read("chronicles", DANA)
    assert (sheet(dana)["name"], sheet(dana)["is_npc"]) == ("Dana Korr", True)
    assert rated(dana, "wits", "strength", "brawl", "weaponry", "firearms") == [3, 3, 3, 2, 0]
    assert entries(dana, "specialties", "trait") == {"Holds": ("brawl",)}
    assert entries(dana, "merits", "kind", "dots") == {"Iron Stamina": ("merit", 2)}
    assert gear(dana, "kind", "damage", "damage_type") == {"Baton": ("weapon", 1, "lethal")}
    assert not any([dana.unread, dana.differs, dana.lost, dana.changed])


def test_printed_figures_that_disagree_are_named_and_can_be_kept():
    # In the first edition Defense has no Athletics, and a weapon's damage adds dice.
    (dana,) = read("nwod", DANA)
    assert sorted(dana.differs) == [
        "Defense: 4 as given, 2 here.",
        "Dice with Baton: 5 as given, 6 (Strength 3, Weaponry 2, Weapon 1) here.",
    ]
    assert "Defense, as printed: 4" in sheet(dana)["notes"]
    (kept,) = read("nwod", DANA, keep_printed=True)
    assert entries(kept, "merits", "bonuses")["Defense as printed"] == ({"defense": 2},)
    assert len(kept.differs) == 1


@pytest.mark.parametrize(("game", "dodging"), [("storyteller", "dodge"), ("v20", "athletics")])
def test_a_classic_vampire_has_her_clan_virtues_and_disciplines(game, dodging):
    (mirela,) = read(game, MIRELA)
    assert rated(mirela, "kind", "generation", dodging, "celerity") == ["vampire", 11, 2, 2]
    assert rated(mirela, "self_control", "humanity", "willpower") == [3, 6, 5]
    assert sheet(mirela)["profile"] == {"clan": "Brujah"}
    assert not any([mirela.unread, mirela.differs])
    (wrong,) = read(game, MIRELA.replace("12/1", "15/3"))
    assert wrong.differs == ["Blood: 15 as given, 12 here.", "Blood a turn: 3 as given, 1 here."]


def test_a_chapter_is_read_across_its_prose_page_breaks_and_wrapped_words():
    ivo, guard, crew = read("nwod", FIRST_EDITION_CHAPTER)
    assert [sheet(each)["name"] for each in (ivo, guard, crew)] == [
        *("Ivo Marsh", "Dock Guard", "Night Crew")
    ]
    assert rated(ivo, "composure", "investigation", "stealth", "blood_potency") == [3, 2, 3, 2]
    assert set(entries(ivo, "specialties")) == {"Bookkeeping", "Tide Tables", "Rifles"}
    assert entries(ivo, "merits", "dots") == {
        **{"Fast Reflexes": (2,), "Fighting Style: Boxing": (1,), "Haven (Loft)": (2,)},
        **{"Eidetic Memory": (0,), "Auspex": (2,)},
    }
    assert gear(ivo, "kind", "damage", "general") == {
        "Pistol, Light": ("gun", 2, None),
        "Letter opener": ("weapon", 0, None),
        "Kevlar vest": ("armor", None, 1),
    }
    assert ivo.differs == ["Initiative: 8 as given, 6 here."]  # Dexterity 3 + Composure 3
    assert "a shipping firm until its owner came back from the sea." in sheet(ivo)["notes"]
    assert {"HARBOUR FOLK", "214", "Humanity: 5 (Fixation)"} < set(ivo.unread)
    assert all(each in sheet(ivo)["notes"] for each in ivo.unread)
    assert sum(rated(guard, "dexterity", "firearms")) == 5
    assert rated(crew, "strength", "composure", "brawl") == [4, 2, 3]
    assert not any([crew.differs, crew.unread])


def test_a_garou_s_forms_are_checked_and_a_ghoul_s_attacks_are_read():
    hollis, tom = read("v20", CLASSIC_CHAPTER)
    assert rated(hollis, "kind", "strength", "primal_urge", "rage", "gnosis") == [
        "garou",
        3,
        2,
        5,
        2,
    ]
    assert hollis.differs == ["Stamina in Lupus: 6 as given, 5 here."]  # Lupus adds 2.
    assert entries(hollis, "merits", "kind", "dots")["Spirit of the Fray"] == ("gift", 2)
    assert entries(hollis, "own_traits", "group") == {"Enigmas": ("knowledges",)}
    assert sheet(hollis)["profile"]["demeanor"] == "Judge"
    assert rated(tom, "kind", "fortitude") == ["ghoul", 1]
    assert tom.differs == ["Health levels: 8 as given, 7 here."]
    assert gear(tom, "kind", "damage") == {
        **{"Boathook": ("weapon", 2), "Bite": ("technique", 1)},
        **{"Light revolver": ("gun", 4), "Van": (None, None)},
    }


@pytest.mark.parametrize("game", ["nwod", "chronicles", "storyteller", "v20"])
def test_someone_with_only_dice_pools_rolls_them_and_keeps_the_printed_health(game):
    block = "Bouncer\nDice Pools: Brawling 6, Spotting Trouble 4\nHealth: 9\nAttacks: Club (pool 7)"
    (bouncer,) = read(game, block)
    assert sum(rated(bouncer, "strength", "brawl")) == 6
    assert entries(bouncer, "own_traits", "dots") == {"Spotting Trouble": (2,)}
    assert [each for (each,) in entries(bouncer, "merits", "bonuses").values()] == [{"health": 2}]
    assert not bouncer.differs


@pytest.mark.parametrize(
    "table",
    [
        "Type Damage Range Dice Pool\nBaton 1L 5",
        "Type\tDamage\tRange\tDice Pool\nBaton\t1(L)\t—\t5",
        "| Type | Damage | Range | Dice Pool |\n|---|---|---|---|\n| Baton | 1L | Melee | 5 |",
        "Type\nDamage\nRange\nDice Pool\nBaton\n1L\nMelee\n5",
        "Baton (1L, dice pool 5)",
    ],
)
def test_a_table_of_weapons_is_read_however_its_columns_came_out(table):
    (dana,) = read("chronicles", DANA[: DANA.index("Type")] + table.replace("5", "9"))
    assert gear(dana, "damage") == {"Baton": (1,)}
    assert dana.differs == ["Dice with Baton: 9 as given, 5 (Strength 3, Weaponry 2) here."]


def wrapped(text, width):
    return "\n".join("\n".join(textwrap.wrap(line, width)) for line in text.splitlines())


@pytest.mark.parametrize(
    "change",
    [
        *(lambda text, width=width: wrapped(text, width) for width in range(17, 60, 6)),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: re.sub(r"(?m)^([\w /]+:)", r"**\1**", f"## {text}"),
        lambda text: re.sub(r"(?m)^([\w /]+:)", r"* '''\1'''", text),
        lambda text: re.sub(r"(?m) ([1-5])(?=,|$)", lambda n: " " + "●" * int(n[1]), text),
        lambda text: text.replace("Dexterity", "Dex-\nterity").replace("Brawl", "Bra\xad\nwl"),
        lambda text: text.replace("Strength", "Str").replace("Stamina 3", "Stam 3"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.encode("mac_roman"),
    ],
)
@pytest.mark.parametrize(("game", "block"), [("chronicles", DANA), ("v20", MIRELA)], ids=["a", "b"])
def test_layout_and_encoding_change_no_sheet(game, block, change):
    block = block.partition("Weapons/")[0]
    second = block.replace(block.partition("\n")[0], "Zoë Lund")
    expected = [essentials(each) for each in (*read(game, block), *read(game, second))]
    assert [essentials(each) for each in read(game, change(block + second))] == expected


def test_twenty_blocks_make_twenty_characters_and_one_with_no_name_says_so():
    text = "".join(DANA.replace("Dana Korr", f"Guard {chr(65 + n)}") for n in range(19))
    *named, last = read("chronicles", text + DANA.removeprefix("Dana Korr\n"))
    assert [sheet(each)["name"] for each in named] == [f"Guard {chr(65 + n)}" for n in range(19)]
    assert all(gear(each) == {"Baton": ()} for each in (*named, last))
    assert "No name was found" in last.changed[0]


@pytest.mark.parametrize(
    ("game", "content", "cause"),
    [
        ("nwod", "Once upon a time.", "no stat block was found"),
        ("nwod", "x" * (MAX_LENGTH + 1), "more than 200,000 characters"),
        ("nwod", "Dice Pools: Brawl 5\nAnn\n" * (MAX_BLOCKS + 1), "more than 50 stat blocks"),
        ("nwod", "a\n" * 10_001, "more than 10,000 lines"),
        ("nwod", "(" * 20_001, "more than 20,000 figures"),
        ("nwod", b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
        ("nwod", b"{\\rtf1\\ansi Dana}", "is rich text"),
        ("nwod", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not JSON or plain text"),
        ("foregone", DANA, "has no stat blocks"),
    ],
    ids=range(9),
)
def test_what_holds_no_block_or_too_many_is_refused(game, content, cause):
    with pytest.raises(Refused, match=cause):
        read(game, content)


@settings(max_examples=60)
@given(data=st.data())
def test_a_stray_word_anywhere_is_never_dropped(data):
    game, text = data.draw(
        st.sampled_from([("nwod", FIRST_EDITION_CHAPTER), ("storyteller", CLASSIC_CHAPTER)])
    )
    at = data.draw(st.sampled_from([each.start() for each in re.finditer(r"\s", text)]))
    stray = data.draw(st.sampled_from([" Zyx", " zyx 3", " (zyx)", "\nZYX", "\nZyx: 4", ", zyx,"]))
    documents = [each.document for each in read(game, text[:at] + stray + text[at:])]
    assert "zyx" in str(documents).lower()


@pytest.mark.parametrize(
    "prose", ["Only 2 guards stay by night.", "She has had the job for 3 years"]
)
def test_prose_after_a_table_is_no_weapon(prose):
    (dana,) = read("chronicles", DANA + prose)
    assert (gear(dana), dana.unread) == ({"Baton": ()}, [prose])


def test_a_stray_null_in_a_text_file_is_passed_over():
    assert essentials(*read("nwod", DANA.replace("Korr", "Ko\0rr"))) == essentials(
        *read("nwod", DANA)
    )


def test_an_animal_with_a_blood_pool_is_no_vampire_and_spelt_dice_are_damage():
    block = "Wolf\nStrength 2, Dexterity 3, Stamina 3\nAttack: Bite for four dice\nBlood Pool: 2"
    (wolf,) = read("v20", block + "\nEquipment: Pump shotgun\nPath: Path of Night 6")
    assert rated(wolf, "kind") == ["mortal"]
    assert entries(wolf, "counters", "current") == {"Blood pool": (2,)}
    assert entries(wolf, "merits", "dots") == {"Path of Night": (6,)}
    assert gear(wolf, "kind", "damage") == {"Bite": ("technique", 2), "Pump shotgun": ("gun", 8)}


def test_a_werewolf_s_explained_virtue_is_named_and_armour_of_one_form_is_not_worn():
    more = "Tribe: Storm Lords\nVirtue: Hope. She has never once given up.\nArmor: 1/1 (Gauru only)"
    text = f"{DANA}{more}\nMax Essence/Per Turn: 12/1\nThug\nPhysical 5, Mental 2, Social 3"
    dana, thug = read("chronicles", text)
    assert sheet(dana)["profile"] == {"tribe": "Storm Lords", "virtue": "Hope"}
    assert (gear(dana), dana.unread) == ({"Baton": ()}, ["Armor: 1/1 (Gauru only)"])
    assert dana.differs == ["Essence: 12 as given, 10 here."]
    assert [sum(rated(thug, *pool)) for pool in (("strength", "brawl"), ("wits", "occult"))] == [
        5,
        2,
    ]


def test_a_number_in_a_weapon_s_name_is_not_its_damage_and_armour_may_be_a_table():
    tables = """\
Type Damage Range Shots Special Dice Pool
Glock 17 2(L) 20/40/80 17+1 – 8
Remington 870 4(L) 20/40/80 8 9 again 10
148
CHAPTER FOUR: FACES
(shotgun)
Colt 45 3 30/60/120 7+1 – 9
Armor:
Type Rating Defense Penalty
Padded coat 1/2 –1
"""
    (dana,) = read("nwod", DANA[: DANA.index("Type")] + tables)
    assert gear(dana, "damage", "clip", "ballistic", "defense_penalty") == {
        "Glock 17": (2, 17, None, None),
        "Remington 870 (shotgun)": (4, 8, None, None),
        "Colt 45": (3, 7, None, None),
        "Padded coat": (None, None, 2, 1),
    }


@pytest.mark.parametrize(
    ("game", "attribute", "skill"),
    [("chronicles", "strength", "weaponry"), ("v20", "dexterity", "melee")],
)
def test_a_combat_pool_is_shared_with_the_attribute_that_the_attack_rolls(game, attribute, skill):
    block = (
        "Thug\nAttributes: Strength 4, Dexterity 2\nCombat Dice Pools: Knife 7, Club 5, Pistol 5"
    )
    (thug,) = read(game, block)
    assert sum(rated(thug, attribute, skill)) == 7
    assert sum(rated(thug, "dexterity", "firearms")) == 5


def test_a_horror_has_its_best_pools_and_one_for_all_else():
    block = "The Thing in the Laundry\nBest At: Smothering, brawling (7 dice)\nWorst At: Running 2"
    _, thing = read("chronicles", f"{DANA}{block}\nAll Other Pools: 5\nHealth: 9")
    assert (sheet(thing)["name"], thing.unread) == (block[:24], ["Worst At: Running 2"])
    assert sum(rated(thing, "strength", "brawl")) == 7
    assert sum(rated(thing, "wits", "occult")) == 5


@pytest.mark.parametrize(("more", "wounds"), [("", "lethal"), ("Clan: Gangrel\n", "aggravated")])
def test_a_bite_is_aggravated_only_for_the_supernatural(more, wounds):
    (biter,) = read(
        "v20", f"Biter\n{more}Physical: Strength 4, Dexterity 2\nAttack: Bite for 6 dice"
    )
    assert gear(biter, "damage", "damage_type") == {"Bite": (2, wounds)}


def test_the_classic_books_other_spellings_are_read():
    block = """\
MAEVE O’DWYER OF THE DOCKS
Generation: 10th
Physical: Strength 4, Dexterity 3, Stamina 3
Talents: Alertness 2,
VAMPIRE THE MASQUERADE 20th ANNIVERSARY EDITION 383
Brawl 3
Medicine: 2 (Poisons)
Background: Contacts 2, Herd 1
Virtues: Conscience/Conviction 2, Self-Control/Instinct 3
Merits/Flaws: Iron Will (3pt. Merit), Prey Exclusion (1pt. Flaw)
Rituals: (Level
Two) Ward,
Image; (3)
Seal
Blood Pool (Max/Per Turn): 13/1
Health Levels: OK, –1, –1, –2, –5, Incapacitated
Armor: Class Three
"""
    (maeve,) = read("v20", block)
    assert sheet(maeve)["name"] == "Maeve O’Dwyer of the Docks"
    assert rated(maeve, "brawl", "conscience", "self_control") == [3, 2, 3]
    assert entries(maeve, "specialties", "trait") == {"Poisons": ("medicine",)}
    assert entries(maeve, "merits", "kind", "dots") == {
        **{"Contacts": ("background", 2), "Herd": ("background", 1), "Ward": ("power", 2)},
        **{"Seal": ("power", 3)},
        **{"Iron Will": ("merit", 3), "Prey Exclusion": ("flaw", 1), "Image": ("power", 2)},
    }
    assert gear(maeve, "soak", "equipped") == {"Kevlar vest": (3, True)}
    assert (len(maeve.unread), maeve.differs) == (1, ["Health levels: 6 as given, 7 here."])
