"""Whatever is our guess is a house rule. The figures are read off the game's own tables."""

import pytest

from rules.fight.commands import Begin, TakeAction, TurnUp
from rules.foregone import FOREGONE
from rules.scenarios import resolve
from rules.schema import fields_of
from tests.rules.foregone.test_one_deal import ANA, BO, BRAWL, GUN, after, cards, says, table

ROCK = {"shape": "uniform", "size": "small"}
SACK = {"shape": "oblong", "size": "large"}


def both(house, action, item=None, actor=None, faces="", **situation):
    """The answer by our guess, and then by the house rule."""
    given = {"system": "foregone", "action": action, "item": item or {}, "actor": actor or {}}
    given |= {"situation": situation} | ({"cards": faces.split()} if faces else {})
    return resolve(given), resolve(given | {"house_rules": house})


def under(**house):
    return table()._replace(house=FOREGONE.house(house))


def test_the_page_marks_each_as_a_guess():
    unmarked = [f.key for f in fields_of(FOREGONE.house_rules) if "Our guess" not in f.help]
    assert unmarked == ["breaks"]


@pytest.mark.parametrize(
    ("house", "gun", "situation", "breaks"),
    [
        ({"between_rows": "nearer"}, "rifle", {"distance": 14}, [35, 26]),
        ({"prone_is_braced": True}, "rifle", {"distance": 25, "stance": "prone"}, [35, 26]),
        ({"cover_rows": [0, 2, 3]}, "rifle", {"distance": 10, "concealment": 2}, [35, 40]),
        ({"bonus_adds_range": False}, "slug", {"distance": 30, "stance": "braced"}, [70, None]),
        ({"shifts_keep_sign": False}, "rifle", {"distance": 1, "moved": 1}, [30, 26]),
    ],
)
def test_a_shots_break(house, gun, situation, breaks):
    answers = both(house, "shoot", {"table": gun}, {"shooting": "high"}, **situation)
    assert [each.get("break") for each in answers] == breaks


def test_a_throws_row():
    answers = both({"between_rows": "nearer"}, "throw", ROCK, distance=14)
    assert [each["break"] for each in answers] == [30, 15]


def test_the_margins_that_the_game_skips():
    answers = both({"throw_standard": 0}, "throw", ROCK, faces="2 3 4 6", distance=10)
    assert [each["result"]["outcome"] for each in answers] == ["basic", "standard"]


@pytest.mark.parametrize(("rounding", "feet", "squares"), [("down", 2, [7, 6]), ("up", 1, [3, 4])])
def test_a_shortfall(rounding, feet, squares):
    rock = ROCK | {"length": feet}
    answers = both({"shortfall": rounding}, "throw", rock, faces="2 3 4 5", distance=20)
    for answer, short in zip(answers, squares, strict=True):
        assert f"{short} squares short" in answer["result"]["text"]


def test_a_pairs_margin():
    # Each break is 12 + 14. The totals are 20 and 29.
    faces = "2 A 5 6 7"
    answers = both({"pair_margin": "better"}, "throw", SACK, faces=faces, distance=3, partner={})
    assert [each["result"]["outcome"] for each in answers] == ["short_10", "standard"]


@pytest.mark.parametrize(("graze", "harm"), [("sweat", "10 Sweat"), ("none", "no damage")])
def test_a_graze(graze, harm):
    ours, theirs = both({"graze": graze}, "shoot", {"table": "rifle"}, faces="4 5 6 9", distance=5)
    assert ours["result"]["text"].endswith("a graze, for 10 Tears.")
    assert theirs["result"]["text"].endswith(f"a graze, for {harm}.")


def test_a_lesser_skill_can_count_the_highest_cards():
    state = after(under(counted_cards="highest"), Begin({ANA: cards("2h As 9h"), BO: cards("Kd")}))
    state = after(state, TakeAction(ANA, "shoot", (BO,), GUN))
    assert state.waiting[0].attempt.situation.known_cards == ("A♠", "9♥")


def test_a_reload_can_be_free():
    state = under(reload_is_an_action=False)
    ana = state.combatants[ANA]
    gun, *others = ana.carried
    empty = gun._replace(gear=gun.gear._replace(rounds=0))
    state = state.having(ana._replace(carried=(empty, *others)))
    state = after(state, TakeAction(ANA, "reload", stack=GUN), TakeAction(ANA, "shoot", (BO,), GUN))
    assert len(state.waiting) == 1


def test_raises_can_be_by_points():
    state = says(after(under(melee_raises="points"), BRAWL), BO, "fight")
    (run,) = after(state, TurnUp(cards("Kh 7c 4d"))).waiting
    assert [pick.key for pick in run.question.ask.picks] == ["stay", "2", "3", "4"]


@pytest.mark.parametrize(("takes_both", "left"), [(False, [BO, ANA]), (True, [ANA])])
def test_a_melee_can_cost_its_target_their_bet(takes_both, left):
    bet = TakeAction(BO, "other", (ANA,), options={"to_beat": 20})
    state = after(under(melee_takes_both_actions=takes_both), bet, BRAWL)
    assert [run.who.actor for run in state.waiting] == left


def test_someone_who_is_down_can_play_their_cards():
    given = {"system": "foregone", "action": "unarmed", "target": {"wounds": {"tears": 20}}}
    given["cards"] = ["2s", "As", "Ah", "9c", "7d", "5c", "Jh"]
    assert resolve(given)["result"]["outcome"] == "hit"
    assert (
        resolve(given | {"house_rules": {"fallen_lose_melee": False}})["result"]["outcome"]
        == "lost"
    )


def test_skill_past_the_first_column_can_lower_the_break():
    # Uniform 1 + small 0 - expert 3 is three points under 1.
    answers = both({"spare_skill_counts": True}, "throw", ROCK, {"throwing": "expert"}, distance=10)
    assert [each["break"] for each in answers] == [15, 12]


@pytest.mark.parametrize(
    ("switch", "size", "distance", "faces", "endings"),
    [
        # 14 against 17 is five lengths of 3 inches, and 14 against 22 is ten of 6 feet.
        ("miss_spares_target", "tiny", 5, "2 3 4 5", ["4 Blood to whoever is there.", "target."]),
        (
            "miss_spares_thrower",
            "extra_large",
            1,
            "2 3 4 5",
            ["own feet.", "2 Blood to The actor."],
        ),
    ],
)
def test_whom_a_miss_can_hurt(switch, size, distance, faces, endings):
    thing = {"shape": "uniform", "size": size, "basic": "2B", "standard": "4B"}
    answers = both({switch: False}, "throw", thing, faces=faces, distance=distance)
    for answer, ending in zip(answers, endings, strict=True):
        assert answer["result"]["text"].lower().endswith(ending.lower())


@pytest.mark.parametrize(("late", "asked"), [(False, "Turn"), (True, "The stake after the Flop")])
def test_a_late_melee_can_open_with_a_raise(late, asked):
    state = after(under(late_melee_raises=late), TurnUp(cards("Kh 7c 4d")), BRAWL)
    (run,) = says(state, BO, "fight").waiting
    assert run.question.ask.label == asked
