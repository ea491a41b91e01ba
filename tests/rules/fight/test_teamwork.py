"""Helpers are asked at once, by a waiting action, and a hidden NPC stays hidden."""

import json
from random import Random

import pytest

from rules import registry
from rules.asks import Reply
from rules.fight.commands import AnswerAsHelper, ChangeWounds, GiveAnswer, TakeAction
from rules.fight.errors import OutOfDateError
from rules.fight.snapshots import dump_inputs, dump_replies, load_run
from rules.fight.state import Combatant, FightState
from rules.fight.step import step
from rules.fight.view.log import wording
from rules.fight.view.odds import preview
from rules.fight.view.prompts import waiting_view
from rules.fight.view.seat import GM, PLAYERS, Seat
from rules.odds import exact_odds
from rules.rolls.extended import Extended

ANA, BO, CY, BRUTE, SPY = range(1, 6)
DICE_GAMES = ("nwod", "chronicles", "storyteller", "v20")


def seat(who):
    return Seat(False, who)


def table(key="nwod", secret_wits=4):
    system = registry.system(key)
    plain, secret = system.figure({"wits": 3}), system.figure({"wits": secret_wits})
    people = [
        *(Combatant(n, name, plain, player=n) for n, name in enumerate(("Ana", "Bo", "Cy"), 1)),
        Combatant(BRUTE, "Brute", secret, is_npc=True),
        Combatant(SPY, "Zanzibar", secret, is_npc=True, hidden=True),
    ]
    return FightState(system, system.house({}), {each.id: each for each in people})


def wits(state, who):
    return (state.system.rated(state.combatants[who].figure, "wits"),)


def teamwork(state, leader, *helpers, **more):
    helping = tuple(wits(state, each) for each in helpers)
    return TakeAction(
        leader, "teamwork", helpers, traits=wits(state, leader), helping=helping, **more
    )


def do(state, command, by):
    return step(state, command, Random(1), by)


def prompt(state, by):
    return waiting_view(state, state.waiting[0], by).prompt


def answer(state, by, pick="help", **more):
    return do(
        state, AnswerAsHelper(state.waiting[0].id, prompt(state, by).helper, pick, **more), by
    )


def asking(*helpers, key="nwod"):
    state = table(key)
    return do(state, teamwork(state, ANA, *helpers), seat(ANA)).state


@pytest.mark.parametrize("key", DICE_GAMES)
def test_helpers_are_asked_at_once_and_answer_in_any_order(key):
    state = asking(BO, CY, key=key)
    assert [prompt(state, seat(each)).who for each in (BO, CY)] == ["Bo", "Cy"]
    assert prompt(state, seat(ANA)) is None
    state = answer(state, seat(CY)).state
    assert prompt(state, seat(CY)) is None
    assert waiting_view(state, state.waiting[0], seat(ANA)).waiting_for == "Bo"
    state, (event,) = answer(state, seat(BO), "decline")
    text, detail = wording(event, PLAYERS)
    assert text.startswith("Ana, helped by Cy, rolls Wits and ")
    assert [each["by"] for each in detail["steps"] if "asked" in each] == ["Cy", "Ana"]
    assert not state.waiting


def test_the_gm_is_asked_for_an_npc_and_can_answer_for_a_player():
    state = asking(BO, BRUTE)
    assert (prompt(state, GM).who, prompt(state, GM).for_another) == ("Brute", False)
    state = answer(state, GM).state
    assert (prompt(state, GM).who, prompt(state, GM).for_another) == ("Bo", True)
    assert "helped by Bo and Brute" in wording(answer(state, GM).events[0], GM).text


def test_a_player_answers_once_and_only_for_their_own():
    state = answer(asking(BO, CY), seat(CY)).state
    for helper, by in ((0, CY), (0, ANA), (1, CY), (2, BO)):
        with pytest.raises(OutOfDateError):
            do(state, AnswerAsHelper(state.waiting[0].id, helper, "decline"), seat(by))


def test_one_helpers_real_dice_are_nobody_elses_and_outlast_being_stored():
    state = answer(asking(BO, CY), seat(CY), real_dice=True).state
    run = state.waiting[0]
    stored = json.loads(
        json.dumps([dump_inputs(state.system, run), dump_replies(run.played.replies)])
    )
    state = state._replace(waiting=(load_run(state.system, run.id, run.who, *stored),))
    state = answer(state, seat(BO)).state
    asked = prompt(state, seat(CY))
    assert asked.is_dice
    assert prompt(state, seat(BO)) is None
    _, (event,) = do(state, GiveAnswer(run.id, asked.step, Reply(result="2")), seat(CY))
    assert wording(event, GM).detail["steps"][1]["words"] == "2 successes"


def test_a_helper_who_falls_is_passed_over():
    state = answer(asking(BO, CY), seat(CY)).state
    state, events = do(state, ChangeWounds(BO, {"aggravated": 20}), GM)
    assert not state.waiting
    assert wording(events[-1], GM).text.startswith("Ana, helped by Cy, rolls")


@pytest.mark.parametrize("key", DICE_GAMES)
def test_a_players_odds_owe_nothing_to_a_secret_helper_or_opponent(key):
    def seen(secret_wits):
        state = table(key, secret_wits)
        pools = {"traits": wits(state, ANA), "opposing": wits(state, BRUTE)}
        commands = teamwork(state, ANA, BRUTE, BO), TakeAction(ANA, "contest", (BRUTE,), **pools)
        return [exact_odds(preview(state, each, seat(ANA)).plan.parts[0]) for each in commands]

    assert seen(1) == seen(5)


@pytest.mark.parametrize("key", DICE_GAMES)
def test_players_read_neither_the_name_nor_the_pool_of_a_hidden_npc(key):
    state = table(key, secret_wits=7)
    long_job = Extended(50, name="Zanzibar's plot", interval="a night")
    for command in (
        TakeAction(SPY, "contest", (ANA,), traits=wits(state, SPY), opposing=wits(state, ANA)),
        TakeAction(ANA, "contest", (SPY,), traits=wits(state, ANA), opposing=wits(state, SPY)),
        teamwork(state, ANA, SPY),
        teamwork(state, SPY, BO, extended=long_job),
        TakeAction(SPY, "roll", traits=wits(state, SPY), extended=long_job),
    ):
        after, events = do(state, command, GM)
        read = [waiting_view(after, run, seat(BO)) for run in after.waiting]
        if after.waiting:
            events = answer(after, seat(BO)).events
        told = wording(events[0], PLAYERS)
        assert "Zanzibar" in wording(events[0], GM).text
        assert "Zanzibar" not in str([read, told])
        assert "of 7" not in str(told)
        assert {each["by"] for each in told.detail["steps"]} <= {"Ana", "Bo"}
