"""Simulated melee in The Foregone Trail: closing in, raising, and fists."""

from random import Random

import pytest

from rules.fight import policy
from rules.fight.commands import GiveAnswer, Move, TakeAction, TurnUp
from rules.fight.ground import Grid
from rules.fight.layout import Layout
from rules.fight.policy import Orders
from rules.fight.tactics import Tactics
from rules.foregone import FOREGONE
from rules.simulation.arming import armed
from rules.simulation.fight import Carried, Fight, Fighter, Side
from rules.simulation.match import Match
from rules.simulation.richness import why_too_rich
from rules.simulation.story import story
from rules.simulation.variations import with_tactics
from tests.rules.foregone.test_one_deal import ANA, BO, BRAWL, after, cards, says, table


def fighter(name, *things, spot=None):
    starters = (each for each in FOREGONE.catalogue if each.name in things)
    gear = (FOREGONE.item_kind(each.kind).gear(each.name, each.stats) for each in starters)
    return Fighter(name, FOREGONE.figure({}), carried=tuple(map(Carried, gear)), spot=spot)


def fight(one, other, distance=1, grid=None, **tactics):
    sides = tuple(Side(each.name, (each,), Tactics(**tactics)) for each in (one, other))
    return armed(Fight(FOREGONE, FOREGONE.house({}), sides, distance, grid))


def played(fight):
    match = Match(*fight.start(), Random(1), Random(2))
    return match, list(match.play())


def test_those_with_nothing_else_use_their_fists_and_then_so_can_a_thrower():
    brawl = fight(fighter("Ana", "Hat"), fighter("Bo", "Melon"), 5)
    arms = [[arm.action for arm in each.arms] for each in brawl.fighters]
    assert arms == [["unarmed"], ["throw", "unarmed"]]


def test_a_fight_of_throwers_stays_at_range_and_on_the_tables():
    assert why_too_rich(fight(fighter("Ana", "Knife"), fighter("Bo", "Rock"))) is None


def test_throwers_who_run_out_draw_unless_they_would_brawl():
    at_range = fight(fighter("Ana", "Melon"), fighter("Bo", "Melon"), 5, stake=7)
    brawling = with_tactics(at_range, 0, Tactics(brawl=True, stake=7))
    assert [len(played(each)[0].sides_standing()) for each in (at_range, brawling)] == [2, 1]


@pytest.mark.parametrize(("distance", "blood"), [(5, 12), (500, 0)])
def test_dynamite_is_thrown_and_bursts_though_nobody_has_anything_else(distance, blood):
    """It falls at most two squares short. From too far, one round shows that nobody will throw."""
    start, orders = fight(fighter("Ana", "Dynamite"), fighter("Bo"), distance).start()
    unarmed = {who: each._replace(arms=()) for who, each in orders.items()}
    match = Match(start, unarmed, Random(1), Random(2))
    list(match.play())
    assert match.taken[1] >= blood
    assert match.turns == (2 if blood else 1)


@pytest.mark.parametrize("grid", [None, Grid(12, 3, 1, True, Layout())], ids=["open", "map"])
def test_they_close_in_within_the_limits_and_fight_to_the_end(grid):
    pair = fighter("Ana", "Sabre", spot=0j), fighter("Bo", "Sabre", spot=9 + 0j)
    match, exchanges = played(fight(*pair, None if grid else 9, grid, raises="always"))
    moves = [(c, events[0]) for c, events in exchanges if isinstance(c, Move)]
    steps = [abs(c.to - event.before.combatants[c.who].place) for c, event in moves]
    assert steps[:3] == pytest.approx([2, 2, 2])
    assert not any("overruled" in str(event.news) for _, event in moves)
    assert len(match.sides_standing()) == 1


@pytest.mark.parametrize(
    ("tactics", "picks"),
    [
        ({"raises": "never"}, {"stay"}),
        ({"raises": "always"}, {"fight", "2", "5", "match"}),
        ({"raises": "always", "stake": 5}, {"fight", "7", "match"}),
    ],
)
def test_tactics_set_the_stake_and_the_raises(tactics, picks):
    _, exchanges = played(fight(fighter("Ana", "Sabre"), fighter("Bo", "Sabre"), **tactics))
    assert {c.reply.result for c, _ in exchanges if isinstance(c, GiveAnswer)} == picks
    stakes = {c.options["stake"] for c, _ in exchanges if isinstance(c, TakeAction)}
    assert stakes == {tactics.get("stake", 1)}


@pytest.mark.parametrize(
    ("flop", "picks"),
    [
        ("Ad 7c 4d", ["2", "withdraw"]),
        ("Kh 7c 4d", ["stay", "2", "withdraw"]),
        ("Ad Kh 4d", ["2", "match"]),
        ("7h 7c 4d", ["stay", "stay"]),
    ],
)
def test_a_good_hand_is_one_that_improves_on_the_shared_cards(flop, picks):
    """Ana's Melee counts her ace, and Bo holds a king."""
    state = after(says(after(table(), BRAWL), BO, "fight"), TurnUp(cards(flop)))
    said = []
    while answer := policy.next_answer(state, dict.fromkeys((ANA, BO), Orders(Tactics(), ()))):
        said.append(answer.reply.result)
        state = after(state, answer)
    assert said == picks


def test_a_sample_fist_fight_is_told_to_its_end():
    blows = story(fight(fighter("Ana"), fighter("Bo"), stake=7), 1)
    assert any("wins the melee" in each.text for each in blows)
    assert blows[-1].text.startswith("The fight goes to")
