"""Throws at a square, fuses and holds in a fight. Ana is at the left of a long map."""

from random import Random

import pytest

from rules import registry
from rules.asks import Reply
from rules.fight import commands
from rules.fight.aiming import square_options
from rules.fight.available import available
from rules.fight.commands import TakeAction
from rules.fight.errors import ForbiddenError
from rules.fight.events import Burst
from rules.fight.ground import Grid
from rules.fight.layout import Layout, Obstacle, Wall
from rules.fight.state import Combatant, FightState, FightStatus, Stack, TurnStatus
from rules.fight.step import step
from rules.fight.view.blasts import blast_area, throw_odds
from rules.fight.view.board import board_view
from rules.fight.view.log import wording
from rules.fight.view.odds import preview
from rules.fight.view.seat import GM, PLAYERS
from tests.rules.fight.machine import ANA as ANAS_SEAT
from tests.rules.fight.machine import BO as BOS_SEAT

ANA, BO, BRUTE, LURKER = 1, 2, 3, 4
GRENADE, MOLOTOV, KNIFE = "Fragmentation grenade", "Molotov cocktail", "Knife"
DICE_GAMES = ("nwod", "chronicles", "storyteller")
WALL = Layout((Wall(7, 0, 7, 9),))


class Table:
    """A fight under way, in the order Ana, Bo, Brute, Lurker. Lurker is hidden."""

    def __init__(self, game="nwod", places=(0, 9, 8, 8 + 1j), layout=Layout(), has_map=True, **ana):  # noqa: B008
        system = registry.system(game)
        traits = {
            "strength": 4,
            "dexterity": 3,
            "athletics": 2,
            "brawl": 1,
            "stamina": 5,
            "size": 30,
        }
        traits = {key: n for key, n in traits.items() if key in system.traits}
        gear = [
            system.item_kind(each.kind).gear(each.name, each.stats)
            for each in system.catalogue
            if each.name in (GRENADE, MOLOTOV, KNIFE)
        ]
        people = [
            Combatant(
                who,
                name,
                system.figure(traits | (ana if who == ANA else {})),
                carried=tuple(Stack(10 * who + n, each, 2) for n, each in enumerate(gear)),
                place=complex(place),
                initiative=100 - 20 * who,
                turn=TurnStatus.UP if who == ANA else TurnStatus.WAITING,
                player=who if who <= BO else None,
                is_npc=who > BO,
                hidden=who == LURKER,
            )
            for who, name, place in zip(
                range(1, 5), ("Ana", "Bo", "Brute", "Lurker"), places, strict=True
            )
        ]
        self.state = FightState(
            system,
            system.house({}),
            {each.id: each for each in people},
            FightStatus.RUNNING,
            ground=Grid(30, 9, 1, has_map, layout),
            round=1,
            ordered=True,
        )
        self.events = []

    def __getitem__(self, who):
        return self.state.combatants[who]

    def do(self, command, seat=GM):
        self.state, events = step(self.state, command, Random(1), seat)
        self.events += events

    def stack(self, who, name):
        return [each for each in self[who].carried if each.gear.name == name][-1]

    def act(self, who, action, target=None, item=None, results=("1",), seat=GM, **options):
        """`results` answer its questions in turn. The rest are left to chance."""
        stack, targets = item and self.stack(who, item).id, (target,) if target else ()
        self.do(TakeAction(who, action, targets, stack, options, real_dice=True), seat)
        replies = iter(
            Reply(("1",)) if each == "fumble" else Reply(result=each) for each in results
        )
        while self.state.waiting:
            (run,) = self.state.waiting
            self.do(commands.GiveAnswer(run.id, len(run.played.steps), next(replies, None)))

    def throw(self, item, square, result="1", who=ANA, **options):
        self.act(who, "throw_at", None, item, [result], **square_options(square), **options)

    def end_turns(self, count):
        for _ in range(count):
            self.do(commands.EndTurn())

    def told(self, seat=PLAYERS):
        return repr([wording(each, seat) for each in self.events if seat.is_gm or not each.hidden])

    @property
    def reached(self):
        bursts = (news for each in self.events for news in each.news if isinstance(news, Burst))
        return {hit.who for burst in bursts for hit in burst.hits}

    def holds(self, seat=GM):
        return {row.name: row.hold for row in board_view(self.state, seat).rows if row.hold}


@pytest.mark.parametrize(
    ("square", "result", "modifier", "lands"),
    [(8, "1", 0, 8), (8, "0", 0, 6), (1, "0", 0, 0), (8, "fumble", -9, 0)],
)
def test_a_failure_falls_a_quarter_short_and_a_fumble_at_their_feet(
    square, result, modifier, lands
):
    table = Table()
    table.throw(KNIFE, square, result, modifier=modifier)
    assert [each.place for each in table.state.lying] == [lands]


def test_a_wall_stops_a_throw_and_shelters_from_its_blast():
    table = Table(places=(0, 5, 7, 20), layout=WALL)
    table.throw(MOLOTOV, 8)
    assert table.reached == {BO}
    assert "A wall stops it." in table.told()


def test_a_throw_at_a_named_thing_says_so():
    table = Table(has_map=False)
    table.act(ANA, "throw_at", None, KNIFE, thing="the {lamp}", distance=4)
    assert "Ana throws the knife at the {lamp}, and it flies true." in table.told()


def test_foregone_throws_at_a_square_by_its_own_table():
    table = Table("foregone")
    table.do(commands.Begin())
    command = TakeAction(ANA, "relocate", stack=table.stack(ANA, KNIFE).id)
    squares = throw_odds(table.state, command, 6 + 0j, GM).squares
    # Half a foot long: ten lengths are 2 squares, five are 1, and two round to none.
    assert set(squares) <= {4, 5, 6}
    assert sum(squares.values()) == pytest.approx(1)


@pytest.mark.parametrize("game", DICE_GAMES)
def test_a_molotov_is_used_up_and_reaches_friends_and_the_hidden_without_naming_them(game):
    table = Table(game)
    table.throw(MOLOTOV, 8)
    assert table.reached == {BO, BRUTE, LURKER}
    assert (table.stack(ANA, MOLOTOV).quantity, table.state.lying) == (1, ())
    assert "Lurker" in table.told(GM)
    assert "Lurker" not in table.told()
    assert "unseen" not in table.told()


def test_a_fuse_bursts_at_the_start_of_the_throwers_next_turn():
    table = Table()
    table.throw(GRENADE, 8)
    table.end_turns(3)
    assert [each.fuse for each in board_view(table.state, BOS_SEAT).ground] == [
        "Bursts on Ana's next turn"
    ]
    assert not table.reached
    table.end_turns(1)
    assert (table.reached, table.state.lying) == ({BO, BRUTE, LURKER}, ())
    assert "deafened" in table[BO].figure.conditions


def test_a_fuse_outlasts_a_thrower_who_has_left():
    table = Table()
    table.throw(GRENADE, 8)
    table.do(commands.Leave(ANA))
    table.end_turns(3)
    assert BO in table.reached


@pytest.mark.parametrize(("throws", "reached"), [(True, {ANA}), (False, {BO, BRUTE, LURKER})])
def test_it_can_be_picked_up_and_thrown_back_in_one_turn_or_bursts_in_the_hand(throws, reached):
    table = Table()
    table.throw(GRENADE, 8)
    table.end_turns(1)
    table.do(commands.PickUp(BO, table.state.lying[0].stack.id), BOS_SEAT)
    if throws:
        table.throw(GRENADE, 0, who=BO)
    table.end_turns(3)
    assert table.reached == reached
    assert table.stack(BO, GRENADE).quantity == 2


def test_what_still_burns_when_the_fight_ends_hurts_nobody():
    table = Table()
    table.throw(GRENADE, 8)
    table.do(commands.End())
    assert (table.reached, [type(each).__name__ for each in table.events[-1].things]) == (
        set(),
        ["UsedUp"],
    )


@pytest.mark.parametrize(
    ("result", "distance", "reached"), [("1", 8, {BRUTE}), ("0", 8, {BRUTE}), ("0", 12, set())]
)
def test_with_no_map_it_reaches_the_target_and_the_gm_is_offered_the_rest(
    result, distance, reached
):
    table = Table(has_map=False)
    table.act(ANA, "throw_at", BRUTE, MOLOTOV, [result], distance=distance)
    assert table.reached == reached
    assert [len(wording(table.events[-1], s).detail["blasts"]) for s in (GM, PLAYERS)] == [1, 0]
    table.do(commands.CatchInBlast(BO, table.stack(ANA, MOLOTOV).gear, 2))
    assert "burning" in table[BO].figure.conditions


def test_a_hidden_thrower_stays_unnamed_while_the_victims_learn_what_they_took():
    table = Table(places=(0, 20, 21, 8))
    table.throw(MOLOTOV, 0, who=LURKER)
    assert "Something explodes. Ana takes" in table.told()
    assert not {"Lurker", "molotov"} & set(table.told().split())


@pytest.mark.parametrize("has_map", [True, False])
def test_a_hidden_throwers_grenade_can_be_picked_up_by_whoever_it_lands_by(has_map):
    table = Table(places=(0, 20, 21, 8), has_map=has_map)
    table.act(LURKER, "throw_at", ANA, GRENADE, distance=8)
    (thing,) = board_view(table.state, ANAS_SEAT).ground
    assert (thing.name, thing.fuse) == (GRENADE, "Bursts soon")
    table.do(commands.PickUp(ANA, table.state.lying[0].stack.id), ANAS_SEAT)
    assert f"Ana picks up {GRENADE}" in table.told()
    table.end_turns(7)
    assert "Ana takes" in table.told()
    assert "Lurker" not in table.told()


def test_a_hidden_throwers_grenade_is_unseen_if_it_lands_by_nobody_whom_players_see():
    table = Table(places=(0, 20, 21, 8))
    table.throw(GRENADE, 10, who=LURKER)
    assert [len(board_view(table.state, seat).ground) for seat in (GM, PLAYERS)] == [1, 0]


def test_the_odds_of_a_throw_name_each_square_and_only_those_whom_the_seat_sees():
    table = Table()
    command = TakeAction(ANA, "throw_at", stack=table.stack(ANA, MOLOTOV).id)
    squares, caught, _ = throw_odds(table.state, command, 8 + 0j, ANAS_SEAT)
    assert squares == pytest.approx({8: 1 - 0.7**5, 6: 0.7**5})
    assert [(each.who, each.chance, each.mean_damage) for each in caught] == [
        (BRUTE, pytest.approx(1), None),
        (BO, pytest.approx(1 - 0.7**5), None),
    ]
    for_the_gm = {each.who: each for each in throw_odds(table.state, command, 8 + 0j, GM).caught}
    assert for_the_gm[LURKER].mean_damage == pytest.approx(2 + 2 / 3)


def test_an_obstacle_conceals_from_a_blast_and_a_wall_bounds_its_area():
    table = Table(
        places=(0, 20, 10, 21), layout=Layout(WALL.walls, (), (Obstacle(9, 0, 1, 1, 2, None),))
    )
    table.state = table.state.having(table[ANA]._replace(place=8 + 3j))
    command = TakeAction(ANA, "throw_at", stack=table.stack(ANA, MOLOTOV).id)
    (brute,) = (c for c in throw_odds(table.state, command, 8 + 0j, GM).caught if c.who == BRUTE)
    assert brute.mean_damage == pytest.approx(brute.chance * 2 / 3)
    area = blast_area(table.state, table.stack(ANA, MOLOTOV).gear, 7 + 0j)
    assert set(area) == {7, 8, 9, 7 + 1j, 8 + 1j, 9 + 1j, 7 + 2j, 8 + 2j}


def grappling(game="nwod", **ana):
    """Ana holds Bo, and it is his turn."""
    table = Table(game, places=(0, 1, 1j, 1 + 1j), **ana)
    table.act(ANA, "grab", BO)
    table.end_turns(1)
    return table


@pytest.mark.parametrize("game", DICE_GAMES)
def test_someone_in_a_hold_cannot_move_or_attack_anyone_else(game):
    table = grappling(game)
    assert table.holds() == {"Ana": "Holds Bo", "Bo": "Held by Ana"}
    forbidden = (commands.Move(BO, 2), TakeAction(BO, "unarmed", (BRUTE,)))
    for command in (*forbidden, TakeAction(BO, "throw_at", stack=table.stack(BO, KNIFE).id)):
        with pytest.raises(ForbiddenError, match="in a hold"):
            table.do(command, BOS_SEAT)
    keys = [
        {use.action.key for use in available(table.state, table[w]).uses} for w in (ANA, BO, BRUTE)
    ]
    assert [each & {"grab", "grapple", "let_go"} for each in keys] == [
        {"grapple", "let_go"},
        {"grapple"},
        {"grab"},
    ]


def test_nobody_in_a_hold_can_dodge_or_be_grabbed_by_a_third():
    table = grappling()
    for command in (TakeAction(BO, "dodge"), TakeAction(BRUTE, "grab", (BO,))):
        with pytest.raises(ForbiddenError, match="in a hold"):
            table.do(command)


@pytest.mark.parametrize(
    "ending",
    [
        TakeAction(ANA, "let_go"),
        commands.Leave(BO),
        commands.Move(BO, 9),
        commands.ChangeWounds(ANA, {"lethal": 40}),
        commands.End(),
    ],
)
def test_a_hold_ends_in_the_event_that_parts_the_two(ending):
    table = grappling()
    table.do(ending)
    assert table.events[-1].before.combatants[ANA].holds == BO
    assert table[ANA].holds is None


def test_someone_pinned_can_only_break_free():
    table = grappling()
    table.act(BO, "grapple", move="pin")
    table.end_turns(3)
    assert table.holds() == {"Ana": "Pinned by Bo", "Bo": "Pins Ana"}
    for key, targets, options in [("unarmed", (BO,), {}), ("grapple", (), {"move": "damage"})]:
        with pytest.raises(ForbiddenError, match="only try to break free"):
            table.do(TakeAction(ANA, key, targets, options=options), ANAS_SEAT)
    table.act(ANA, "grapple", move="break_free")
    assert (table.holds(), table[ANA].pinned) == ({}, False)


def test_a_weapon_that_is_taken_from_them_falls_at_their_feet():
    table = grappling()
    table.act(BO, "grapple", move="disarm")
    assert [(each.stack.gear.name, each.place) for each in table.state.lying] == [(KNIFE, 0)]


def test_in_chronicles_one_roll_a_turn_is_the_action_of_both_and_either_may_win():
    table = grappling("chronicles")
    with pytest.raises(ForbiddenError, match="once a turn"):
        table.act(BO, "grapple")
    table.end_turns(3)
    table.act(ANA, "grapple", results=["1", "5", "damage", "break_free"], move="pin")
    assert "who hurts Ana for 5 bashing and breaks free of Ana" in table.told()
    assert (table.holds(), table[BO].figure.mark("acted")) == ({}, 1)


def test_the_bite_and_feeding_need_a_hold():
    table = grappling("storyteller", kind="vampire")
    table.state = table.state.having(
        table[ANA]._replace(figure=table[ANA].figure._replace(marks={}))
    )

    def allowed(target):
        bite, feed = (
            TakeAction(ANA, "unarmed", (target,), granted="Bite"),
            TakeAction(ANA, "feed", (target,)),
        )
        return [not preview(table.state, each, GM).plan.refusals for each in (bite, feed)]

    assert (allowed(BO), allowed(BRUTE)) == ([True, True], [False, False])


def test_someone_held_by_a_hidden_npc_can_break_free_without_learning_who():
    table = Table(places=(0, 9, 8, 1))
    table.act(LURKER, "grab", ANA, results=["defend", "1"], response="ask")
    assert table.holds(ANAS_SEAT) == {"Ana": "Held by someone unseen"}
    table.state = table.state.having(
        table[ANA]._replace(figure=table[ANA].figure._replace(marks={}))
    )
    assert preview(table.state, TakeAction(ANA, "grapple"), ANAS_SEAT).unopposed
    table.act(ANA, "grapple", seat=ANAS_SEAT)
    assert table.holds() == {}
    assert "Lurker" not in table.told()


@pytest.mark.parametrize("game", ["storyteller", "v20"])
def test_the_ring_where_a_classic_blast_has_no_dice_left_is_not_caught(game):
    """A grenade has 12 dice and a radius of 12: one die at 11 yards, and none at 12."""
    table = Table(game, places=(0, 14, 15, 29))
    grenade = table.stack(ANA, GRENADE)
    area = blast_area(table.state, grenade.gear, 3)
    assert (14 in area, 15 in area) == (True, False)
    odds = throw_odds(table.state, TakeAction(ANA, "throw_at", (), grenade.id), 3, GM)
    assert {each.who for each in odds.caught} == {ANA, BO}
