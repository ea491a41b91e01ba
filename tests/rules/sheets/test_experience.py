import pytest

from rules import registry
from rules.sheets.experience import additions, raises, trait_after
from tests.rules.sheets.builds import built, entry

OWN = entry("Allies", "merit", 2), entry("Auspex", "discipline", 2)
VAMPIRE = {"kind": "vampire", "strength": 3, "brawl": 2, "humanity": 6}


def prices(offers):
    return {each.words: each.points for each in offers if not each.cost.is_typed}


@pytest.mark.parametrize(
    ("words", "nwod", "chronicles", "classic"),
    [
        ("Strength 3 → 4", 20, 4, 12),
        ("Brawl 2 → 3", 9, 2, 4),
        ("Drive 0 → 1", 3, 2, 3),
        ("Allies 2 → 3", 6, 1, None),
        ("Humanity 6 → 7", 21, 2, 12),
        ("Willpower 4 → 5", 8, 1, 4),
        ("Courage 3 → 4", None, None, 6),
        ("Auspex 2 → 3 (in clan)", 15, 3, 10),
        ("Auspex 2 → 3 (out of clan)", 21, 4, 14),
        ("Celerity 0 → 1 (in clan)", 5, 3, 10),
        ("Celerity 0 → 1 (out of clan)", 7, 4, 10),
        ("Morality 7 → 8", None, None, None),
    ],
)
def test_a_vampires_next_dot(words, nwod, chronicles, classic):
    expected = {"nwod": nwod, "chronicles": chronicles, "storyteller": classic, "v20": classic}
    for game, points in expected.items():
        more = {} if game in ("nwod", "chronicles") else {"willpower": 4, "courage": 3}
        assert prices(raises(*built(game, *OWN, **VAMPIRE, **more))).get(words) == points, game


@pytest.mark.parametrize(
    ("game", "words", "points"),
    [("nwod", "Morality 7 → 8", 24), ("chronicles", "Integrity 7 → 8", 2)],
)
def test_a_mortal_raises_their_own_morality_and_no_discipline(game, words, points):
    offered = prices(raises(*built(game)))
    assert offered[words] == points
    assert not any("clan" in each or "Humanity" in each for each in offered)


def test_something_new_costs_every_dot_up_to_its_rating():
    offered = prices(additions(*built("nwod", kind="vampire"), "It"))
    assert [offered[key] for key in ("It", "It 3", "It 2 (out of clan)")] == [3, 2 + 4 + 6, 7 + 14]


def test_a_dot_of_derived_willpower_adds_to_it():
    system, build = built("nwod")
    offer = next(each for each in raises(system, build) if each.rating.name == "Willpower")
    after = system.figure({offer.rating.key: trait_after(system, build, offer)})
    assert system.willpower(after) == 5


def test_skill_steps_cost_one_two_three_and_five_and_stop_at_expert():
    made = built("foregone", entry("Riding", "skill", 3), shooting="mid", melee="expert")
    assert prices(raises(*made)) == {
        "Throwing Low → Mid": 2,
        "Shooting Mid → High": 3,
        "Riding High → Expert": 5,
    }
    assert prices(additions(*made, "Law"))["Law Low"] == 1


def test_five_beats_are_one_experience_and_a_level_is_five_points():
    chronicles, foregone = (registry.system(key).advancement for key in ("chronicles", "foregone"))
    assert chronicles.earn("beats", 8, {"beats": 4}, {}) == (2, {"beats": 2}, {})
    assert foregone.earn("level", 2, {}, {}) == (10, {}, {"level": 3})


@pytest.mark.parametrize(
    ("game", "clan", "expected"),
    [
        ("nwod", "Mekhet", [15]),
        ("nwod", "daeva", [21]),
        ("chronicles", "Ventrue", [4]),
        ("v20", "Toreador", [10]),
        ("storyteller", "Brujah", [14]),
        ("v20", "Salubri", [10, 14]),
    ],
)
def test_a_known_clan_sets_a_disciplines_price(game, clan, expected):
    offers = raises(*built(game, *OWN, profile={"clan": clan}, **VAMPIRE))
    assert [each.points for each in offers if each.rating.name == "Auspex"] == expected


def test_what_the_table_has_no_price_for_is_offered_to_its_own_kind():
    def unpriced(*own, **traits):
        return [each.words for each in raises(*built("v20", *own, **traits)) if each.cost.is_typed]

    assert unpriced(entry("Allies", "background")) == ["Allies 1 → 2"]
    assert unpriced(entry("Razor Claws", "gift"), kind="garou", rage=4) == [
        "Rage 4 → 5",
        "Gnosis 0 → 1",
        "Primal-Urge 0 → 1",
    ]
