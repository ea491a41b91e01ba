"""Shots, melee and other skills at the table, where all share the round's deal."""

from random import Random

import pytest

from rules.asks import Reply
from rules.fight.commands import Begin, Cancel, GiveAnswer, Move, TakeAction, TurnUp
from rules.fight.errors import ForbiddenError, UnknownCombatantError
from rules.fight.ground import Grid
from rules.fight.layout import Layout, Obstacle
from rules.fight.planning import prepare
from rules.fight.state import Combatant, FightState, FightStatus, Stack
from rules.fight.step import step
from rules.fight.view.odds import preview
from rules.fight.view.prompts import waiting_view
from rules.fight.view.seat import GM, Seat
from rules.foregone import FOREGONE
from rules.odds import exact_odds
from rules.simulation.autoplay import Go
from rules.simulation.description import answer, read_fight
from rules.simulation.richness import why_too_rich

ANA, BO = 1, 2
SEATS = {who: Seat(False, who) for who in (ANA, BO)}
GUN, SABRE, ROCK = 1, 2, 3
SHOOT = TakeAction(ANA, "shoot", (BO,), GUN)
BRAWL = TakeAction(ANA, "unarmed", (BO,))


def after(state, *commands, seat=GM):
    for command in commands:
        state = step(state, command, Random(1), seat).state
    return state


def cards(text):
    return Reply(tuple(text.split()))


def table(gap=1, bo="Kd", layout=Layout()):  # noqa: B008
    """Ana is an expert thrower, a high shot and a low brawler. Bo is low in everything."""
    starters = {each.name: each for each in FOREGONE.catalogue}
    things = (starters[name] for name in ("Heavy revolver", "Sabre", "Rock"))
    gear = (FOREGONE.item_kind(each.kind).gear(each.name, each.stats) for each in things)
    figure = FOREGONE.figure({"throwing": "expert", "shooting": "high"})
    ana = Combatant(ANA, "Ana", figure, 1, tuple(map(Stack, (GUN, SABRE, ROCK), gear)), player=ANA)
    other = Combatant(BO, "Bo", FOREGONE.figure({}), 2, place=complex(gap), player=BO)
    ground = Grid(40, 9, 1, True, layout)
    people = {ANA: ana, BO: other}
    state = FightState(FOREGONE, FOREGONE.house({}), people, FightStatus.PREPARED, ground=ground)
    return after(state, Begin({ANA: cards("As 2h 9h"), BO: cards(bo)}))


def says(state, who, pick):
    (run,) = state.waiting
    return after(
        state, GiveAnswer(run.id, len(run.played.steps), Reply(result=pick)), seat=SEATS[who]
    )


def wounds(state, who):
    return state.combatants[who].figure.wounds


def test_a_shot_counts_the_first_cards_that_shooting_allows_and_spends_a_round():
    state = after(table(5), SHOOT)
    with pytest.raises(ForbiddenError, match="bet is placed, and waits for the Flop"):
        after(state, SHOOT)
    state = after(state, TurnUp(cards("3 4 5")))  # 11 + 2 + 12 against 25: the 9 is left out.
    assert wounds(state, BO) == (8, 0, 0, 0)
    assert state.combatants[ANA].stack(GUN).gear.rounds == 5


def test_a_move_and_cover_on_the_map_each_move_the_row():
    state = table(5, layout=Layout(obstacles=(Obstacle(4, 0, grade=2),)))
    assert prepare(state, SHOOT, GM).plan.facts[0].value == 30
    assert prepare(after(state, Move(ANA, 1), seat=SEATS[ANA]), SHOOT, GM).plan.facts[0].value == 40


@pytest.mark.parametrize(("to_beat", "lost"), [(25, 3), (26, 0)])
def test_any_skill_is_a_bet_on_the_same_deal(to_beat, lost):
    options = {"skill": "mid", "to_beat": to_beat, "harm": "3T"}
    state = after(table(), TakeAction(ANA, "other", (BO,), options=options), TurnUp(cards("3 4 5")))
    assert wounds(state, BO) == (0, 0, lost, 0)


@pytest.mark.parametrize(
    "command", [BRAWL, TakeAction(ANA, "other", (BO,), options={"opposed_pool": 1})]
)
def test_a_players_odds_owe_nothing_to_the_targets_hand(command):
    shown = [preview(table(bo=hand), command, SEATS[ANA]) for hand in ("Ad", "3c")]
    assert exact_odds(shown[0].plan.parts[0]) == exact_odds(shown[1].plan.parts[0])
    assert shown[0].attempt.situation.target_cards == ()


def flopped():
    state = says(after(table(), BRAWL), BO, "fight")
    return after(state, TurnUp(cards("Kh 7c 4d")))


def test_a_matched_raise_is_paid_by_the_loser_alone():
    state = says(says(flopped(), ANA, "5"), BO, "match")
    state = says(says(after(state, TurnUp(cards("Jc"))), ANA, "stay"), BO, "stay")
    assert "A♠" not in str(waiting_view(state, state.waiting[0], SEATS[BO]))
    state = after(state, TurnUp(cards("Ad")))
    assert (wounds(state, ANA), wounds(state, BO)) == ((0, 0, 0, 0), (1, 5, 10, 1))


def test_whoever_withdraws_from_a_raise_loses_the_stake_before_it():
    state = says(says(says(flopped(), ANA, "stay"), BO, "7"), ANA, "withdraw")
    assert (wounds(state, ANA), wounds(state, BO), state.waiting) == ((0, 1, 0, 0), (0,) * 4, ())


def test_someone_who_will_not_fight_steps_back_and_loses_nothing():
    state = says(after(table(), BRAWL), BO, "withdraw")
    assert (wounds(state, BO), state.waiting) == ((0,) * 4, ())
    assert state.combatants[BO].place.real == 2


def test_the_gm_plays_the_hand_of_an_npc():
    state = table()
    state = after(state.having(state.combatants[BO]._replace(player=None, is_npc=True)), BRAWL)
    assert waiting_view(state, state.waiting[0], GM).prompt.who == "Bo"


def test_reach_deals_more_cards_from_the_same_deck():
    state = after(table(), TakeAction(BO, "unarmed", (ANA,)))
    assert len(state.combatants[ANA].hand) == 3  # One for Melee and two for the sabre.
    ana = state.combatants[ANA]
    state = table().having(ana._replace(figure=FOREGONE.figure({"melee": "expert"})))
    state = after(state, TakeAction(ANA, "melee", (BO,), SABRE))
    assert len({*state.combatants[ANA].hand, *state.combatants[BO].hand}) == 6
    assert state.waiting[0].attempt.situation.hand == state.combatants[ANA].hand


def test_dealing_again_calls_off_a_melee():
    assert after(says(after(table(), BRAWL), BO, "fight"), Begin()).waiting == ()


def duel(one, other, **more):
    return {"system": "foregone", "sides": [[one], [other]], **more}


def test_the_simulator_plays_shots_by_its_tables_and_cover_through_step():
    sure = {"action": "shoot", "shooting": "expert", "item": {"table": "buckshot"}}
    idle = {"action": "shoot", "blood": 48, "item": {"table": "pocket_pistol"}}
    # Eight cards come to at least 20, which is an Enhanced 24 Blood against a break of 10.
    harmless = {"gun_light": [0, 0, 0]}
    found = answer(duel(sure, idle, fights=50, house_rules=harmless))
    assert (found["wins"], found["turns"]) == ([1, 0], 2)
    assert why_too_rich(read_fight(duel(sure, idle))) is None
    assert "cover" in why_too_rich(read_fight(duel(sure, idle | {"concealment": 1})))


def test_the_simulator_plays_reloading_and_melee():
    gunman = {"action": "shoot", "item": {"table": "pocket_pistol", "clip": 1}}
    swordsman = {"action": "melee", "item": {"reach": 2, "basic": "99B"}, "blood": 999}
    assert answer(duel(gunman, swordsman, fights=5))["wins"] == [0, 1]


def test_the_target_is_told_the_stake_before_they_agree_to_fight():
    state = after(table(), TakeAction(ANA, "unarmed", (BO,), options={"stake": 7}))
    prompt = waiting_view(state, state.waiting[0], SEATS[BO]).prompt
    assert prompt.ask["label"] == "A melee for 7 Sweat (Maximum)"


def test_someone_who_is_down_neither_withdraws_nor_raises():
    state = table()
    bo = state.combatants[BO]
    state = state.having(bo._replace(figure=bo.figure._replace(wounds=(0, 0, 20, 0))))
    state = says(after(state, BRAWL, TurnUp(cards("Kh 7c 4d"))), ANA, "stay")
    state = says(after(state, TurnUp(cards("3c"))), ANA, "stay")
    assert wounds(after(state, TurnUp(cards("Jd"))), BO) == (0, 1, 22, 0)


def test_a_player_cannot_cancel_a_melee_once_they_have_seen_the_flop():
    state = says(after(table(), BRAWL, seat=SEATS[ANA]), BO, "fight")
    cancel = Cancel(state.waiting[0].id)
    assert not after(state, cancel, seat=SEATS[ANA]).waiting
    state = after(state, TurnUp(cards("Kh 7c 4d")))
    with pytest.raises(UnknownCombatantError):
        after(state, cancel, seat=SEATS[ANA])
    assert not after(state, cancel).waiting


@pytest.mark.parametrize(("gap", "bets_after"), [(3, 0), (20, 2)])
def test_an_npc_holds_a_doubtful_bet_until_the_river(gap, bets_after):
    state = table(gap)
    state = state.having(state.combatants[ANA]._replace(is_npc=True, player=None))
    for shared in ("2c 3c 4c", "5c")[:bets_after]:
        assert Go(state, ANA).next_command(state) is None
        state = after(state, TurnUp(cards(shared)))
    assert Go(state, ANA).next_command(state).targets == (BO,)


def test_a_player_sees_an_npcs_calls_and_the_showdown():
    state = table()
    state = state.having(state.combatants[BO]._replace(is_npc=True, player=None))
    state = after(state._replace(confirm_results=True), BRAWL)
    for move in ("fight", "Kh 7c 4d", "2", "match", "3c", "stay", "stay", "Jd"):
        (run,) = state.waiting
        answer = GiveAnswer(run.id, len(run.played.steps), Reply(result=move))
        state = after(state, TurnUp(cards(move)) if run.question.ask.communal else answer)
    told = [each["words"] for each in waiting_view(state, state.waiting[0], SEATS[ANA]).steps]
    assert "Match 2 Sweat" in told
    assert told[-1] == "a high card against a pair"
