import pytest

from rules import registry
from rules.errors import InputError
from rules.sheets.creation import clean_budgets, following, tally
from rules.sheets.profile import is_for
from tests.rules.sheets.builds import built, by_the_book, entry


def lines(made, edited=None):
    """What is spent and allowed, by budget."""
    budgets = tally(*made, edited or {}).budgets
    return {each.key: [(line.spent, line.allowed) for line in found] for each, found in budgets}


def freebies(made):
    line = tally(*made, {}).freebies
    return line.spent, line.allowed


POOL = {"attributes": [5, 4, 3], "skills": [11, 7, 4], "specialties": [3], "merits": [7]}
MORTAL = {"attributes": [6, 4, 3], "abilities": [11, 7, 4], "backgrounds": [5], "virtues": [7]}
MONSTER = {"attributes": [7, 5, 3], "abilities": [13, 9, 5], "backgrounds": [5]}


@pytest.mark.parametrize(
    ("game", "kind", "allowed", "points"),
    [
        ("nwod", "mortal", POOL, None),
        ("nwod", "vampire", POOL | {"disciplines": [3]}, None),
        ("chronicles", "mage", POOL, None),
        ("chronicles", "werewolf", POOL | {"merits": [10]}, None),
        ("chronicles", "vampire", POOL | {"merits": [10], "disciplines": [3]}, None),
        ("storyteller", "mortal", MORTAL, 21),
        ("storyteller", "ghoul", MORTAL, 21),
        ("v20", "vampire", MONSTER | {"virtues": [7], "disciplines": [3]}, 15),
        ("v20", "garou", MONSTER | {"gifts": [3]}, 15),
        ("foregone", None, {"skills": [5]}, None),
    ],
)
def test_a_new_character_has_the_books_budgets_and_has_spent_nothing(game, kind, allowed, points):
    made = by_the_book(game, kind=kind)
    assert lines(made) == {key: [(0, n) for n in dots] for key, dots in allowed.items()}
    assert points is None or freebies(made) == (0, points)


def test_groups_are_ranked_by_what_is_spent_on_them():
    made = by_the_book("nwod", strength=4, dexterity=4, presence=2)
    assert lines(made)["attributes"] == [(0, 3), (6, 5), (1, 4)]


@pytest.mark.parametrize(("game", "spent"), [("nwod", 5), ("chronicles", 4), ("v20", 4)])
def test_a_fifth_dot_costs_two_only_in_the_first_edition(game, spent):
    assert max(lines(by_the_book(game, strength=5))["attributes"])[0] == spent


def test_a_tables_own_skills_and_named_disciplines_count_with_the_games():
    own = entry("Archery", "physical_skills", 2), entry("Auspex", "discipline", 2)
    found = lines(by_the_book("nwod", *own, kind="vampire", brawl=1, vigor=1))
    assert (found["skills"][1], found["disciplines"]) == ((3, 11), [(3, 3)])


@pytest.mark.parametrize(
    ("game", "own", "taps", "spent"),
    [
        ("v20", (), {"strength": 5, "dexterity": 5}, 5),
        ("v20", (), {"brawl": 5}, 2 + 2),
        ("v20", (entry("Auspex", "discipline", 2),), {"celerity": 2}, 7),
        ("v20", (entry("Herd", "background", 4), entry("Fame", "background", 3)), {}, 2),
        ("v20", (entry("Eat Food", "merit", 3),), {}, 3),
        ("v20", (), {"conscience": 4, "self_control": 4, "courage": 3}, 2),
        ("v20", (), {"courage": 3, "willpower": 6}, 3),
        ("v20", (), {"humanity": 4}, 4),
        ("storyteller", (), {"humanity": 4}, 2),
    ],
)
def test_what_a_vampire_takes_beyond_a_budget_costs_freebie_points(game, own, taps, spent):
    assert freebies(by_the_book(game, *own, kind="vampire", **taps)) == (spent, 15)


def test_a_mortal_may_take_an_ability_above_three():
    assert freebies(by_the_book("v20", brawl=5)) == (0, 21)


@pytest.mark.parametrize(("dots", "allowed"), [(1, 21 + 5), (5, 21 + 7)])
def test_flaws_give_back_up_to_seven(dots, allowed):
    flaws = entry("Lame", "flaw", 4), entry("Deaf", "flaw", dots)
    assert freebies(by_the_book("storyteller", *flaws)) == (0, allowed)


def test_willpower_and_humanity_follow_the_virtues_and_keep_what_was_bought():
    _, build = by_the_book("storyteller", willpower=3, courage=4, conscience=3, self_control=2)
    assert (build.figure.traits["willpower"], build.figure.traits["humanity"]) == (4 + 2, 5)


def test_a_garou_has_gnosis_by_breed_and_counts_gifts_by_name():
    made = by_the_book("v20", entry("Sense Wyrm", "gift", 2), kind="garou", breed="lupus", rage=5)
    assert (made[1].figure.traits["gnosis"], lines(made)["gifts"]) == (5, [(1, 3)])
    assert freebies(by_the_book("v20", kind="garou", willpower=4)) == (0, 15)
    assert freebies(by_the_book("v20", kind="garou", willpower=5)) == (1, 15)


def test_changing_kind_midway_starts_as_that_kind_does():
    system, build = by_the_book("v20", strength=3)
    now = build.figure.traits | following(system, build, {"kind": "garou"}, {}) | {"kind": "garou"}
    assert now == by_the_book("v20", kind="garou", strength=3)[1].figure.traits


@pytest.mark.parametrize(
    ("ages", "pools"),
    [
        ((5, 14), (15, 15, 5)),
        ((15, 19), (35, 30, 10)),
        ((20, 29), (45, 35, 20)),
        ((30, 39), (40, 30, 25)),
        ((40, 49), (40, 30, 30)),
        ((50, 59), (35, 25, 35)),
        ((60, 69), (30, 20, 40)),
        ((70, 120), (25, 15, 35)),
    ],
)
def test_age_sets_blood_sweat_and_tears(ages, pools):
    system, build = built("foregone")
    for age in ages:
        traits = build.figure.traits | following(system, build, {}, {"age": age})
        assert (traits["blood"], traits["sweat"], traits["tears"]) == pools


def test_each_level_gives_five_points_for_skill_steps():
    made = by_the_book(
        "foregone", entry("Riding", "skill", 2), profile={"level": 3}, melee="expert"
    )
    assert lines(made) == {"skills": [((1 + 2) + (2 + 3 + 5), 15)]}


def test_a_gms_figures_replace_the_books_for_that_kind():
    given = {"vampire_attributes": [3, 6, 9], "vampire_merits": 7}
    edited = clean_budgets(registry.system("nwod"), given)
    assert edited == {"vampire_attributes": [3, 6, 9]}
    assert lines(by_the_book("nwod", kind="vampire"), edited)["attributes"][0] == (0, 9)
    assert lines(by_the_book("nwod"), edited)["attributes"][0] == (0, 5)
    with pytest.raises(InputError, match="mortal_skills"):
        clean_budgets(registry.system("nwod"), {"mortal_skills": [1, 2]})


@pytest.mark.parametrize(
    ("game", "kind", "named"),
    [
        ("nwod", "mortal", "virtue vice"),
        ("nwod", "mage", "virtue vice path order"),
        ("nwod", "vampire", "virtue vice clan covenant"),
        (
            "chronicles",
            "werewolf",
            "virtue vice auspice tribe blood bone aspiration_1 aspiration_2 aspiration_3",
        ),
        ("v20", "vampire", "nature demeanor clan sire"),
        ("storyteller", "garou", "nature demeanor auspice tribe"),
        ("foregone", "", "age class level"),
    ],
)
def test_each_kind_has_its_own_details(game, kind, named):
    profile = registry.system(game).profile
    assert [each.field.key for each in profile if is_for(each, kind)] == named.split()
