"""Contests, teamwork and extended actions: scripted dice, and their odds against Icepool."""

from itertools import product

import icepool
import pytest

from rules import registry
from rules.actions import Attempt
from rules.asks import Choose, Reply
from rules.chain import Names
from rules.odds import exact_odds
from rules.play import play
from rules.rolls.extended import Extended, prospects
from rules.schema import read

POOL_GAMES, CLASSIC_GAMES = ("nwod", "chronicles"), ("storyteller", "v20")
TEN_AGAIN = icepool.d10.map(
    lambda face: 1 + icepool.Again if face == 10 else int(face >= 8), again_depth=9
)
CHANCE_DIE = icepool.d10.map(lambda face: -1 if face == 1 else int(face == 10))
"""That of Chronicles, which earns no more dice."""


def v20_pool(dice, difficulty=6):
    """Every way that the dice can fall. A botch, -1, is any 1 with no success."""

    def count(faces):
        successes, ones = sum(face >= difficulty for face in faces), faces.count(1)
        return -1 if ones and not successes else max(0, successes - ones)

    return icepool.Die([count(faces) for faces in product(range(1, 11), repeat=dice)])


def attempt_at(key, action, others=0, traits=None, **options):
    system = registry.system(key)
    figure, situation = system.figure(traits or {}), read(system.action(action).situation, options)
    rolled = tuple(system.rated(figure, each) for each in traits or ())
    return Attempt(figure, situation, system.house({}), targets=(figure,) * others, traits=rolled)


def chain_of(key, action, others=0, **options):
    return (
        registry.system(key)
        .action(action)
        .plan(attempt_at(key, action, others, **options))
        .parts[0]
    )


def played(chain, *results):
    """Each roll comes to the next of these results. A helper's "decline" stands for theirs."""
    left = list(results)

    def supply(question):
        if isinstance(question.ask, Choose):
            return Reply(result=left.pop(0) if left[0] == "decline" else "help")
        return Reply(result=str(left.pop(0)))

    done = play([chain], supply)
    assert not left
    return done


@pytest.mark.parametrize(
    ("games", "ours", "theirs", "ending"),
    [
        (POOL_GAMES, 3, 2, " and wins: 3 successes."),
        (POOL_GAMES, 2, 2, ", and neither wins."),
        (POOL_GAMES, 0, 1, " and loses."),
        (CLASSIC_GAMES, 3, 2, " and wins by 1 success."),
        (CLASSIC_GAMES, 1, 4, " and loses by 3 successes."),
        (CLASSIC_GAMES, 2, "botch", " and wins by 2 successes."),
        (CLASSIC_GAMES, "botch", 1, " and loses by 1 success: a botch!"),
    ],
)
def test_both_sides_of_a_contest_roll_and_only_classic_successes_cancel(
    games, ours, theirs, ending
):
    for key in games:
        chain = chain_of(key, "contest", 1, pool=4, opposed_pool=4)
        (outcome,) = played(chain, ours, theirs).outcomes
        assert chain.tell(outcome, Names("Ana", "Bo")) == f"Ana rolls the dice against Bo{ending}"


def test_a_contests_odds_are_icepools():
    odds = exact_odds(chain_of("nwod", "contest", 1, pool=3, opposed_pool=2))
    margin = 3 @ TEN_AGAIN - 2 @ TEN_AGAIN
    for key, comparison in {"won": ">", "tie": "==", "lost": "<"}.items():
        assert odds.of(key) == pytest.approx(float(margin.probability(comparison, 0)), abs=1e-8)


@pytest.mark.parametrize("key", POOL_GAMES + CLASSIC_GAMES)
def test_every_usual_resistance_is_a_pool_of_that_game(key):
    system = registry.system(key)
    resistances = system.rolls.resistances
    for rolled, resisting in resistances.by_traits.items():
        assert all(system.rated(system.nobody, each) for each in rolled + resisting)
    assert resistances.usual(["strength", "brawl"]) == ("strength", "brawl")


@pytest.mark.parametrize("key", POOL_GAMES)
def test_a_helpers_success_is_a_die_and_a_dramatic_failure_takes_four(key):
    def leaders_dice(pool, *helpers):
        chain = chain_of(key, "teamwork", len(helpers), pool=pool, helper_pool=pool)
        return played(chain, *helpers, 0).steps[-1].ask.sums[0].total

    assert leaders_dice(4, 2, "decline", 1) == 7
    assert leaders_dice(0, 1, "dramatic failure") == -3
    assert leaders_dice(100, 30) == 100


@pytest.mark.parametrize("key", CLASSIC_GAMES)
def test_classic_helpers_successes_add_up(key):
    def outcome(*results):
        return played(chain_of(key, "teamwork", 2, pool=4, helper_pool=4), *results).outcomes[0]

    assert outcome(2, 1, 3).successes == 6
    assert outcome(2, "botch", "botch").successes == 2
    assert outcome(0, "decline", "botch").fumble


def test_teamworks_odds_are_icepools():
    def leader(dice):
        return dice @ TEN_AGAIN if dice > 0 else CHANCE_DIE

    help = CHANCE_DIE.map({-1: -4})
    cases = [
        (chain_of("chronicles", "teamwork", 2, pool=0, helper_pool=0), (help + help).map(leader)),
        (
            chain_of("nwod", "teamwork", 1, pool=1, helper_pool=1),
            TEN_AGAIN.map(lambda more: leader(1 + more)),
        ),
        (chain_of("v20", "teamwork", 2, pool=2, helper_pool=2), 3 @ v20_pool(2).clip(0)),
    ]
    for chain, model in cases:
        expected = [float(model.clip(0).probability(count)) for count in range(3)]
        assert exact_odds(chain).successes[:3] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("key", POOL_GAMES + CLASSIC_GAMES)
def test_only_the_pool_games_limit_an_extended_action(key):
    traits = {"strength": 3, "athletics": 2}
    attempt = attempt_at(key, "roll", traits=traits, specialty=True, pool=2, willpower=True)
    assert registry.system(key).rolls.extended.limit(attempt) == (6 if key in POOL_GAMES else None)


def test_a_classic_botch_loses_all_and_a_dramatic_failure_only_a_roll():
    for key, kept in (("v20", 0), ("storyteller", 0), ("nwod", 4), ("chronicles", 4)):
        after = Extended(9, successes=4).after(-1, registry.system(key).rolls.extended)
        assert (after.successes, after.rolls) == (kept, 1)


def chances(key, extended, first, later):
    odds = (exact_odds(chain_of(key, "roll", **options)) for options in (first, later))
    return prospects(extended, registry.system(key).rolls.extended, *odds)


def test_the_chance_of_finishing_in_the_rolls_left_is_that_of_all_their_dice_at_once():
    extended = Extended(goal=10, limit=5, successes=3, rolls=1)
    ((rolls, chance),), *_ = chances("nwod", extended, {"pool": 3, "willpower": True}, {"pool": 3})
    dice = 6 + 3 * 3
    assert (rolls, chance) == (4, pytest.approx(float((dice @ TEN_AGAIN).probability(">=", 7))))


def test_with_no_limit_the_chances_count_each_botch_as_a_fresh_start():
    def add(total, rolled):
        return total if total >= 6 else 0 if rolled < 0 else total + rolled

    pool = {"pool": 3, "difficulty": 7}
    within, unbotched, _ = chances("v20", Extended(goal=6, successes=2), pool, pool)
    roll, total, model = v20_pool(3, 7), icepool.Die([2]), {}
    for rolls in range(1, 20):
        total = icepool.map(add, total, roll)
        model[rolls] = float(total.probability(">=", 6))
    telling = [min(n for n in model if model[n] >= least) for least in (0.5, 0.9)]
    assert within == tuple((n, pytest.approx(model[n])) for n in telling)

    def until_a_botch(total):
        return total if not 0 <= total < 6 else roll.map(lambda n: -1 if n < 0 else total + n)

    ends = icepool.Die([2]).map(until_a_botch, repeat="inf")
    assert unbotched == pytest.approx(float(ends.probability(">=", 6)))


def test_a_hopeless_action_says_how_hopeless():
    pool = {"pool": 1, "difficulty": 10}
    ((rolls, chance),), unbotched, _ = chances("v20", Extended(goal=20), pool, pool)
    # Each 10 is as likely as each 1, and nothing else counts.
    assert unbotched == pytest.approx(0.5**20)
    assert rolls == 200
    assert 0 < chance < 21 * unbotched
