"""Dynamite in the card game. Ana is at the left of a long map, and Bo is her friend."""

from random import Random

import pytest

from rules import registry
from rules.asks import Reply
from rules.fight import commands
from rules.fight.aiming import square_options
from rules.fight.available import available
from rules.fight.commands import TakeAction
from rules.fight.ground import Grid
from rules.fight.layout import Layout, Wall
from rules.fight.state import Combatant, FightState, FightStatus, Stack
from rules.fight.step import step
from rules.fight.view.blasts import throw_odds
from rules.fight.view.log import wording
from rules.fight.view.odds import preview
from rules.fight.view.seat import GM
from rules.fight.weighing import allowed
from rules.scenarios import resolve
from rules.simulation.autoplay import Go

GAME = registry.system("foregone")
ANA, BO, BRUTE, THUG = 1, 2, 3, 4
STICK = 10
FIGURES = next(each.stats for each in GAME.catalogue if each.name == "Dynamite")
HIGH, LOW = "K Q J", "2 3 4"


class Table:
    """Ana is dealt a 2. At low skill, her break for a stick at 6 to 10 squares is 17."""

    def __init__(self, places=(0, 10, 8, 12), walls=(), has_map=True, **figures):
        stick = Stack(STICK, GAME.item_kind("object").gear("Dynamite", FIGURES | figures), 1)
        people = {
            who: Combatant(
                who,
                name,
                GAME.figure({}),
                side=int(who > BO),
                place=complex(place),
                carried=(stick,) if who == ANA else (),
            )
            for who, name, place in zip(
                range(1, 5), ("Ana", "Bo", "Brute", "Thug"), places, strict=True
            )
        }
        ground = Grid(30, 9, 1, has_map, Layout(walls))
        self.state = FightState(GAME, GAME.house({}), people, FightStatus.PREPARED, ground=ground)
        self.events = []
        hands = dict(zip(people, ("2", "5", "5", "5"), strict=True))
        self.do(commands.Begin(typed={who: Reply((card,)) for who, card in hands.items()}))

    def do(self, command):
        self.state, events = step(self.state, command, Random(1))
        self.events += events

    def turn_up(self, cards):
        self.do(commands.TurnUp(Reply(tuple(cards.split()))))

    def throw(self, square, flop):
        self.do(TakeAction(ANA, "throw_at", (), STICK, square_options(square)))
        self.turn_up(flop)

    def finish_the_round(self):
        self.turn_up("9")
        self.turn_up("9")
        self.do(commands.EndTurn())

    @property
    def blood_lost(self):
        return [each.figure.wounds[0] for each in self.state.combatants.values()]

    @property
    def told(self):
        return repr([wording(each, GM) for each in self.events])


@pytest.mark.parametrize(
    ("distance", "item", "house", "blood"),
    [
        (0, {}, {}, 24),
        (1.5, {}, {}, 18),
        (3, {}, {}, 6),
        (4, {"damage": 99}, {}, 0),
        (2, {"damage": 30}, {"blast_blood": 1}, 18),
        (2, {}, {"blast_blood": 10, "blast_falloff": 1}, 8),
        (3, {}, {"blast_falloff": 10}, 0),
    ],
)
def test_a_blast_takes_less_blood_for_each_square(distance, item, house, blood):
    scenario = {"system": "foregone", "action": "blast", "item": FIGURES | item, "seed": 1}
    answer = resolve(scenario | {"situation": {"distance": distance}, "house_rules": house})
    assert (answer["result"]["damage"], answer["odds"]["success"]) == (blood, bool(blood))


def test_a_stick_is_only_thrown_at_a_spot():
    table = Table()
    uses = available(table.state, table.state.combatants[ANA]).uses
    assert [each.action.key for each in uses if each.stack] == ["throw_at"]


@pytest.mark.parametrize(("flop", "lands"), [(HIGH, 8), ("2 3 6", 7), (LOW, 6)])
def test_it_falls_short_by_the_relocating_table(flop, lands):
    """Margins of +15, -4 and -6: 5 lengths of half a foot are a square, and 10 are two."""
    table = Table()
    table.throw(8, flop)
    assert [each.place for each in table.state.lying] == [lands]


def test_it_bursts_as_the_next_round_begins_on_friends_too():
    table = Table()
    table.throw(8, HIGH)
    assert table.blood_lost == [0, 0, 0, 0]
    table.finish_the_round()
    assert (table.blood_lost, table.state.lying) == ([0, 12, 24, 0], ())
    assert "The dynamite explodes. Brute takes 24 Blood. Bo takes 12 Blood." in table.told


def test_blood_has_its_capital_however_it_is_lost():
    table = Table()
    table.do(commands.ChangeWounds(ANA, {"blood": 3}))
    assert "Ana takes 3 Blood." in table.told
    assert GAME.health.describe(table.state.combatants[ANA].figure) == "3 Blood"


def test_with_no_fuse_it_bursts_with_the_bet_and_a_wall_shields():
    table = Table(walls=(Wall(9, 0, 9, 9),), fuse=False)
    table.throw(8, HIGH)
    assert table.blood_lost == [0, 0, 24, 0]


def test_with_no_map_it_is_thrown_at_someones_feet():
    table = Table(has_map=False)
    table.do(TakeAction(ANA, "throw_at", (BRUTE,), STICK, {"distance": 8}))
    table.turn_up(HIGH)
    table.finish_the_round()
    assert table.blood_lost == [0, 0, 24, 0]
    assert "at Brute's feet, and it lands on target" in table.told


def test_someone_who_has_moved_cannot_throw_it():
    table = Table()
    table.do(commands.Move(ANA, 1))
    seen = preview(table.state, TakeAction(ANA, "throw_at", (), STICK, square_options(8)), GM)
    assert seen.plan.refusals == ("Someone who has moved this round cannot throw.",)


def test_the_map_gives_the_chance_to_be_caught():
    """Bo is in reach unless it falls two squares short."""
    odds = throw_odds(Table().state, TakeAction(ANA, "throw_at", (), STICK), 8, GM)
    caught = {each.who: each.chance for each in odds.caught}
    assert set(odds.squares) == {6, 7, 8}
    assert caught == pytest.approx({BRUTE: 1, BO: 1 - odds.squares[6]})


def test_an_npc_holds_a_doubtful_throw_and_then_throws_it_at_enemies():
    table = Table(places=(0, 1, 10, 10 + 1j))
    assert Go(table.state, ANA).next_command(table.state) is None
    table.turn_up(HIGH)
    command = Go(table.state, ANA).next_command(table.state)
    assert (command.action, command.options) == ("throw_at", square_options(10))
    assert allowed(table.state, command)


def test_an_npc_throws_back_a_stick_that_burns_at_their_feet():
    table = Table(places=(0, 1, 8, 20))
    table.throw(8, HIGH)
    go = Go(table.state, BRUTE)
    while command := go.next_command(table.state):
        table.do(command)
    table.finish_the_round()
    assert table.blood_lost == [24, 18, 0, 0]
