import pytest

from rules.scenarios import resolve

SABRE = {"reach": 2, "basic": "10B", "standard": "14B", "enhanced": "24B", "maximum": "38B"}


def melee(action="unarmed", cards=None, item=None, **situation):
    given = {"system": "foregone", "action": action, "situation": situation, "item": item or {}}
    return resolve(given | ({"cards": cards.split()} if cards else {}))


@pytest.mark.parametrize(
    ("stake", "blood"), [(1, 10), (2, 14), (4, 14), (5, 24), (6, 24), (7, 38), (9, 38)]
)
def test_reach_gives_cards_and_the_stake_gives_the_tier(stake, blood):
    result = melee("melee", "2s 3h As Kd Ah 9c 7d 5c Jh", SABRE, stake=stake)["result"]
    assert [len(roll["faces"]) for roll in result["rolls"] if roll["faces"]] == [3, 1, 3, 1, 1]
    assert (result["outcome"], result["damage"]) == ("hit", blood + stake)
    assert result["rolls"][-1]["result"] == "a pair against a high card"


def test_the_better_hand_hits_even_if_it_is_the_targets():
    result = melee(cards="2s As 3d Ah 9c 7d 5c Jh", target_weapon="knife", stake=7)["result"]
    assert result["text"].endswith("loses 18 Blood and 7 Sweat. It adds 2 Injury.")
    assert (result["outcome"], result["damage"]) == ("lost", 0)


def test_a_tie_is_nothing():
    result = melee(cards="2s 3s 10h Jd Qc Ks Ah")["result"]
    assert (result["outcome"], result["damage"]) == ("tie", 0)


def test_sampled_odds_say_so_and_equals_win_equally_often():
    answer = melee()
    assert any("sampled" in note for note in answer["notes"])
    assert answer["odds"]["tiers"]["hit"] == pytest.approx(
        answer["odds"]["tiers"]["lost"], abs=0.05
    )


def test_few_unknown_cards_give_exact_odds():
    # A pair of aces loses to none of the 46 cards, and ties with the two other aces.
    answer = melee(hand=["As"], shared_cards=["Ah", "9c", "7d", "4c", "2h"])
    assert not any("sampled" in note for note in answer["notes"])
    assert answer["odds"]["tiers"] == pytest.approx({"hit": 44 / 46, "tie": 2 / 46, "lost": 0})


def test_melee_is_between_neighbours():
    assert not melee(distance=2)["allowed"]
