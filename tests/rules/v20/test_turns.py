"""Initiative, and the place of extra actions. The figures are those of docs/v20.md."""

from random import Random

import pytest

from rules.fight.commands import EndTurn, TakeAction
from rules.fight.errors import ForbiddenError
from rules.fight.state import Combatant, FightState, FightStatus, TurnStatus
from rules.fight.step import step
from rules.fight.view.board import board_view
from rules.fight.view.seat import GM, Seat
from rules.v20 import V20
from tests.rules.trial import figure

FAST = {"kind": "vampire", "celerity": 2, "brawl": 2}
WOLF = {"kind": "garou", "rage": 2, "brawl": 2}


def test_initiative_is_a_die_and_the_rating_less_wounds():
    hurt = figure("v20", **FAST, dexterity=3, wits=4, wounds={"lethal": 4})
    initiative = V20.turns.initiative(hurt, None, V20.house({}))
    assert (initiative.bonus, initiative.tiebreak) == (7, 9)
    assert dict(initiative.roll.odds()) == dict.fromkeys(range(1, 11), 0.1)


def fight():
    people = {
        n: Combatant(n, name, V20.figure(traits), side=1 + n % 2, initiative=20 - n, player=n + 1)
        for n, (name, traits) in enumerate([("Fast", FAST), ("Wolf", WOLF), ("Slow", {})])
    }
    state = FightState(V20, V20.house({}), people, FightStatus.RUNNING, round=1, ordered=True)
    return state.having(people[0]._replace(turn=TurnStatus.UP))


def after(state, *commands):
    for command in commands:
        state, _ = step(state, command, Random(1))
    return state


def paying(who, power):
    return TakeAction(who, "use_power", options={"power": power})


def test_extra_actions_come_after_everyones_own_one_each_at_a_time():
    state = after(fight(), paying(0, "celerity"), paying(0, "celerity"), paying(1, "rage"))
    goes = []
    while state.round == 1:
        goes.append(state.up.name)
        state = after(state, TakeAction(state.up.id, "aim"), EndTurn())
    assert goes == ["Fast", "Wolf", "Slow", "Fast", "Wolf", "Fast"]


def test_an_extra_action_cannot_be_taken_early():
    state = after(fight(), paying(0, "celerity"), TakeAction(0, "aim"))
    with pytest.raises(ForbiddenError, match="after everyone's own"):
        after(state, TakeAction(0, "aim"))


def test_nor_can_one_that_is_paid_for_along_with_the_attack():
    punch = TakeAction(0, "unarmed", (1,), powers=("celerity",))
    assert after(fight(), punch).combatants[0].figure.in_force.extra_actions == 1
    with pytest.raises(ForbiddenError, match="after everyone's own"):
        after(fight(), TakeAction(0, "aim"), punch)


def test_whoever_has_acted_is_told_what_would_still_buy_an_action():
    def told(state):
        return [board_view(state, seat).on_offer for seat in (Seat(False, 1), Seat(False, 3), GM)]

    celerity = [("Fast", ["Celerity"])]
    assert told(fight()) == [[], [], []]
    state = after(fight(), TakeAction(0, "aim"))
    assert told(state) == [celerity, [], celerity]
    state = after(state, EndTurn())
    assert told(state) == [celerity, [], []]
    assert told(after(state, paying(0, "celerity"))) == [[], [], []]


@pytest.mark.parametrize(("action", "targets"), [("roll", ()), ("other", (1,))])
def test_a_roll_that_takes_no_action_need_not_wait_for_the_extra_go(action, targets):
    state = after(fight(), paying(0, "celerity"), TakeAction(0, "aim"))
    options = {"pool": 3} | ({"reflexive": True} if targets else {})
    state = after(state, TakeAction(0, action, targets, options=options), EndTurn(), EndTurn())
    assert after(state, EndTurn()).up.name == "Fast"
