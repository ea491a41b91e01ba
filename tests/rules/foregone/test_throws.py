"""The break, the results and paired throws, with the cards scripted."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from rules.actions import Attempt
from rules.asks import Choose, Reply
from rules.effects import AddMark, Damage, Lands, Role
from rules.errors import InputError
from rules.foregone import FOREGONE
from rules.odds import exact_odds
from rules.play import by_chance, by_replay, by_script, play
from rules.scenarios import read_scenario, resolve
from rules.schema import read
from rules.turns import ACTED

ITEMS = {line.name: line.stats for line in FOREGONE.catalogue}
DECK = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11] * 4


def scenario(item="Rock", level="low", action="throw", house=None, **situation):
    return {
        "system": "foregone",
        "action": action,
        "actor": {"throwing": level},
        "item": ITEMS[item] if isinstance(item, str) else item,
        "situation": situation,
        "house_rules": house or {},
    }


def planned(*args, **kwargs):
    given = read_scenario(scenario(*args, **kwargs))
    return given.action.plan(given.attempt)


def at_margin(margin, item="Rock", **situation):
    """The outcome of four fives, with a modifier that makes the margin what is asked."""
    to_beat = resolve(scenario(item, **situation))["break"]
    plan = planned(item, modifier=margin + to_beat - 20, **situation)
    return play(plan.parts, by_script(iter("5555"))).outcomes[0]


def landing(outcome):
    return next(effect for effect in outcome.effects if isinstance(effect, Lands))


@pytest.mark.parametrize(
    ("action", "tiers"),
    [
        ("throw", {-5: "short_10", -4: "short_5", -2: "short_5", -1: "basic", 1: "basic"}),
        ("throw", {2: "standard", 9: "standard", 10: "enhanced"}),
        ("relocate", {-5: "short_10", -4: "short_5", -2: "short_5", -1: "short_2"}),
        ("relocate", {0: "short_1", 2: "short_1", 3: "on_target"}),
    ],
)
def test_each_margin_has_its_tier(action, tiers):
    assert {margin: at_margin(margin, action=action).key for margin in tiers} == tiers


def test_an_enhanced_hit_deals_its_damage_and_a_level_of_injury():
    hurts = [(e.kind, e.points) for e in at_margin(10).effects if isinstance(e, Damage)]
    assert hurts == [("blood", 5), ("tears", 11), ("injury", 1)]


def test_injury_is_not_counted_as_points_of_damage():
    answer = resolve(scenario(known_cards=["A"]))
    assert answer["odds"]["damage"] == pytest.approx([0] * 16 + [1])


@pytest.mark.parametrize(
    ("item", "margin", "action", "squares"),
    [
        ("Rock", -5, "throw", 2),
        ("Sack of flour", -2, "throw", 5),
        ({"shape": "uniform", "size": "tiny"}, -2, "throw", 1),
        ({"shape": "uniform", "size": "tiny"}, -2, "relocate", 0),
        ({"shape": "uniform", "size": "small", "length": 1.5}, 0, "relocate", 1),
        ("Strongbox", -5, "throw", 10),
    ],
)
def test_a_miss_falls_short_by_the_objects_length(item, margin, action, squares):
    assert landing(at_margin(margin, item, action=action, distance=10)).short_by == squares


def test_a_near_miss_hurts_a_bystander_more_than_a_wild_one():
    far, near = (landing(at_margin(margin, "Knife", distance=10)).damage for margin in (-5, -2))
    assert far == (Damage(Role.BYSTANDER, "blood", 4),)
    assert near == (Damage(Role.BYSTANDER, "blood", 8),)


def test_a_miss_never_hurts_the_thrower():
    assert landing(at_margin(-5, "Saddle", distance=3)) == Lands(3)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (scenario("Rock", "expert", distance=3), 7),
        (scenario("Rock", distance=3.1), 10),
        (scenario({"shape": "irregular", "size": "extra_large"}, "high", distance=5), 60),
        (scenario("Rock", house={"breaks": ["5:1=11"]}, distance=4), 11),
        (scenario("Knife", house={"breaks": ["40:2=80"]}, distance=40), 80),
        (scenario("Knife", house={"modifier_low": 1}, distance=5), 10),
        (scenario("Sack of flour", partner={"throwing": "high"}, distance=5), 17 + 9),
    ],
)
def test_the_break_is_read_from_the_table(given, expected):
    assert resolve(given)["break"] == expected


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (scenario(distance=41), "out of range"),
        (scenario(house={"breaks": ["1:1=none"]}), "out of range"),
        (scenario({"shape": "uniform", "size": "huge"}), "two throwers"),
        (scenario("Melon", partner={}), "at least large"),
        (scenario("Saddle", partner={}, mismatched=True), "similar size"),
        (scenario("Saddle", partner={"wounds": {"tears": 20}}), "partner who is unconscious"),
        (scenario("Saddle", space=2), "3 ft of room"),
        (scenario() | {"actor": {"wounds": {"blood": 90}}}, "dead"),
    ],
)
def test_a_forbidden_throw_says_why(given, reason):
    answer = resolve(given)
    assert not answer["allowed"]
    assert reason in answer["reason"]


def test_a_thrower_takes_no_other_action():
    given = read_scenario(scenario())
    busy = replace(given.attempt, actor=given.attempt.actor.marked(ACTED, 1))
    assert "no other action" in given.action.plan(busy).refusals[0]
    assert AddMark(Role.ACTOR, ACTED) in at_margin(0).effects


@pytest.mark.parametrize(
    ("given", "key"),
    [
        (scenario(known_cards=["A"] * 5, phase="river"), "situation.known_cards"),
        (scenario(known_cards=list("23456")), "situation.known_cards"),
        (scenario(known_cards=["joker"]), "situation.known_cards"),
        (scenario(partner_cards=["2"]), "situation.partner_cards"),
        (scenario(house={"breaks": ["4:1=9"]}), "house_rules.breaks"),
        (scenario({"shape": "uniform"}), "item.size"),
        (scenario({**ITEMS["Rock"], "basic": "2X"}), "item.basic"),
    ],
)
def test_a_mistake_names_its_key(given, key):
    with pytest.raises(InputError) as raised:
        resolve(given)
    assert raised.value.key == key


def test_in_a_pair_the_worse_margin_decides():
    # Low with mid is +10 each. A sack counts as medium: difficulties 3 and 2, at 5 squares.
    left = [*DECK]
    for seen in (4, 2, 3, 6):
        left.remove(seen)
    wins = Counter()
    for turn in range(len(left)):
        for partners in combinations(left[:turn] + left[turn + 1 :], 2):
            shared = 2 + 3 + 6 + left[turn]
            wins[min(4 + shared - 27, sum(partners) + shared - 22) >= -1] += 1
    pair = {"partner": {"throwing": "mid"}, "known_cards": list("4236"), "phase": "turn"}
    answer = resolve(scenario("Sack of flour", distance=5, **pair))
    assert answer["odds"]["success"] == pytest.approx(wins[True] / wins.total(), abs=1e-12)


def test_card_values_and_a_bust_can_be_switched():
    cards = {"cards": ["A", "K", "2", "3"]}
    low_aces = resolve(scenario(house={"ace": 1, "hand_mid": 3}, distance=10) | cards)["result"]
    assert (low_aces["outcome"], low_aces["house_rules"]) == ("basic", ["ace"])
    assert resolve(scenario(house={"bust_over": 21}) | cards)["result"]["outcome"] == "short_10"


@pytest.mark.parametrize(
    "given",
    [
        {"item": "Knife", "level": "mid", "distance": 15},
        {"item": "Knife", "level": "mid", "distance": 15, "phase": "deal"},
        {"item": "Saddle", "level": "high", "distance": 3, "partner": {"throwing": "low"}},
    ],
)
def test_seeded_play_agrees_with_the_odds(given):
    (chain,), rng, plays = planned(**given).parts, Random(3), 400
    seen = Counter(play([chain], by_chance(rng)).outcomes[0] for _ in range(plays))
    odds = exact_odds(chain).outcomes
    assert set(seen) <= set(odds)
    for outcome, chance in odds.items():
        spread = (chance * (1 - chance) / plays) ** 0.5
        assert seen[outcome] / plays == pytest.approx(chance, abs=4 * spread + 1 / plays)


def test_a_deal_offers_each_bet_at_the_odds_of_the_cards_now_visible():
    replies = [Reply(("9",)), Reply(result="hold"), Reply(("K", "5", "4"))]
    ask = play(planned("Knife", distance=15, phase="deal").parts, by_replay(replies)).waiting.ask
    assert isinstance(ask, Choose)
    # 28 showing against 35 needs a 6 or more: 34 of the 48 cards left.
    assert ask.picks[0] == ("bet", "Bet on the Turn", pytest.approx(34 / 48))
    assert ask.picks[1].chance > ask.picks[0].chance


def test_a_bet_ends_the_deal_with_its_phase():
    replies = [Reply(("9",)), Reply(result="bet"), Reply(result="25")]
    played = play(planned("Knife", distance=15, phase="deal").parts, by_replay(replies))
    assert played.outcomes[0].key == "basic"
    assert played.steps[-1].answer.words == "total 25, margin −1"


def test_holding_to_the_end_does_nothing_and_keeps_the_object():
    hold = Reply(result="hold")
    replies = [Reply(("9",)), hold, Reply(("K", "5", "4")), hold, Reply(("2",)), hold]
    plan = planned(phase="deal")
    (outcome,) = play(plan.parts, by_replay(replies)).outcomes
    assert (outcome.key, outcome.effects, plan.costs) == ("held", (), ())


def test_at_the_table_a_bet_waits_for_the_phases_shared_cards():
    turns, house, action = FOREGONE.turns, FOREGONE.house({}), FOREGONE.action("throw")
    low, mid = FOREGONE.figure({}), FOREGONE.figure({"throwing": "mid"})
    assert (turns.hand_size(low, house), turns.hand_size(mid, house)) == (1, 2)
    flop = turns.read_cards("2h, 3 qs", 3, house)
    situation = read(action.situation, turns.bet("turn", ["A♠"], flop, ["4♦", "4♣"]))
    saddle = FOREGONE.item_kind("object").gear("Saddle", ITEMS["Saddle"])
    plan = action.plan(Attempt(low, situation, house, saddle, (low,), mid))
    ask = play(plan.parts, by_replay([])).waiting.ask
    assert (ask.communal, ask.count) == (True, 1)
    # Breaks of 30 and 27, against totals of 35 and 32.
    assert play(plan.parts, by_replay([Reply(("9♥",))])).outcomes[0].key == "standard"
    assert len(turns.shuffled(house, Random(0), flop)) == 49


def test_chains_with_the_same_odds_are_equal():
    one, other = (planned(distance=d, known_cards=[card]).parts for d, card in ((4, "K"), (5, "Q")))
    assert {one} == {other}
    assert one != planned(distance=5, known_cards=["9"]).parts


def test_something_else_is_an_opposed_draw_that_deals_harm():
    grapple = {"system": "foregone", "action": "other"}
    grapple["situation"] = {"pool": 1, "opposed_pool": 1, "harm": "3 sweat"}
    higher = sum(a > b for a in DECK for b in DECK) / (52 * 51)
    assert resolve(grapple)["odds"]["damage"] == pytest.approx([1 - higher, 0, 0, higher])


def test_a_plain_draw_reaches_its_break_on_a_tie():
    given = {"system": "foregone", "action": "roll", "situation": {"to_beat": 10}}
    assert resolve(given)["odds"]["success"] == pytest.approx(20 / 52)
