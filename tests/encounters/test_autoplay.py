"""NPCs that play themselves. In `fight` the order is Ana, Brute, Bo."""

import pytest

from campaign.actions.playing import perform
from campaign.characters.creation import create_character
from campaign.characters.models import Character
from campaign.encounters import autoplay, roster
from campaign.encounters.models import Encounter, Gap, Side
from rules.asks import Reply
from rules.fight.commands import Pause, SetMap, StepIn, TakeAction
from rules.fight.ground import Grid
from rules.fight.layout import Door, Layout, Wall
from rules.fight.moving import OVERRULED
from rules.fight.turns import turn_order
from rules.movement import MOVED
from tests import steps
from tests.conftest import HTMX
from tests.encounters.conftest import answer, arm, look, place, tap_undo, up, url, who
from tests.reuse import sample_of


def play(client, encounter, **more):
    data = {"moment": steps.moment(encounter), **more}
    return client.post(url("play", encounter), data, headers=HTMX)


def lines_of(encounter, kind):
    return encounter.campaign.entries.filter(scene=encounter.pk, kind=kind, undone_by=None)


@pytest.fixture
def brute_is_up(gm_viewer, fight):
    """Ana is 4 squares from Brute, and Bo is far off."""
    place(fight, Brute=(0, 0), Ana=(4, 0), Bo=(15, 10))
    steps.leave(gm_viewer, fight, who(fight, "Bo").pk)
    steps.next_turn(gm_viewer, fight)
    Character.objects.update(standing_answer="defend")
    return fight


@pytest.fixture
def gang(gm_viewer, campaign, ana, brute):
    """Three thugs go before Ana, all in one square."""
    arrivals = [roster.Arrival(ana), roster.Arrival(brute, Side.FOES, copies=3)]
    encounter = roster.create_encounter(gm_viewer, "Alley", arrivals)
    rows = encounter.combatants.all()
    typed = {row.pk: Reply(result="1" if row.character == ana else "9") for row in rows}
    steps.begin(gm_viewer, encounter, typed)
    rows.update(x=0, y=0)
    Encounter.objects.update(real_dice=False)
    Character.objects.update(standing_answer="defend")
    return encounter


def test_a_gang_surrounds_its_enemy_rather_than_sharing_a_square(gm_client, gang, ana):
    place(gang, Ana=(3, 3))
    play(gm_client, gang, all="on")
    squares = {each.place for each in look(gang).present if each.id != ana.pk}
    assert len(squares) == 3
    assert all(1 <= abs(each - (3 + 3j)) < 1.5 for each in squares)
    assert OVERRULED not in str(list(lines_of(gang, "move").values_list("detail")))


def test_one_tap_moves_strikes_and_ends_the_turn_and_undo_takes_each_back(gm_client, brute_is_up):
    fight, before = brute_is_up, look(brute_is_up)
    assert play(gm_client, fight).status_code == 204
    newest = fight.campaign.entries.order_by("-id")[:3]
    assert [each.kind for each in newest] == ["turn", "action", "move"]
    assert (who(fight, "Brute").x, up(fight)) == (3, "Ana")
    for _ in range(3):
        tap_undo(gm_client, fight)
    assert look(fight).combatants == before.combatants


@pytest.mark.parametrize("has_map", [True, False])
def test_the_samples_foes_attack_within_the_limits(every_system, gm, gm_client, has_map):
    viewer, _ = sample_of(gm, every_system)
    cast = viewer.campaign.characters
    hero, foe = (cast.filter(is_npc=each).first() for each in (False, True))
    arrivals = [roster.Arrival(hero), roster.Arrival(foe, Side.FOES)]
    fight = roster.create_encounter(viewer, "Test", arrivals)
    Encounter.objects.filter(pk=fight.pk).update(has_map=has_map)
    place(fight, **{hero.name: (0, 0), foe.name: (2, 0)})
    steps.begin(viewer, fight)
    if turn_order(look(fight)).has_initiative:
        perform(viewer, fight.pk, StepIn(foe.pk))
    assert play(gm_client, fight).status_code == 204
    act = viewer.campaign.acts.filter(scene=fight, actor=foe).latest("id")
    assert viewer.campaign.system.action(act.inputs["action"]).targets
    assert not viewer.campaign.entries.filter(text__contains=OVERRULED).exists()


def test_a_distant_npc_runs_no_further_than_twice_their_speed(gm_client, brute_is_up):
    fight, state = brute_is_up, look(brute_is_up)
    place(fight, Ana=(15, 10))
    speed = state.system.turns.pace(state.up.figure)
    play(gm_client, fight)
    moved = lines_of(fight, "move").get()
    assert OVERRULED not in moved.text
    assert speed < moved.changes.get(key=MOVED).after <= 2 * speed


def test_with_no_map_an_npc_closes_a_typed_distance(gm_client, brute_is_up):
    fight = brute_is_up
    Encounter.objects.update(has_map=False)
    Gap.objects.create(one=who(fight, "Ana"), other=who(fight, "Brute"), distance=30)
    play(gm_client, fight)
    assert lines_of(fight, "action").count() == 1
    assert Gap.objects.get().distance == 1


def test_with_no_map_a_gunman_shoots_from_the_typed_distance(gm_client, brute_is_up, brute):
    fight = brute_is_up
    arm(brute, "Light pistol")
    Encounter.objects.update(has_map=False)
    Gap.objects.create(one=who(fight, "Ana"), other=who(fight, "Brute"), distance=30)
    play(gm_client, fight)
    assert fight.campaign.acts.get().inputs["action"] == "shoot"
    assert Gap.objects.get().distance == 30


def test_all_npcs_play_up_to_the_next_player(gm_client, gang):
    play(gm_client, gang, all="on")
    assert (lines_of(gang, "action").count(), up(gang)) == (3, "Ana")


def test_play_stops_for_a_players_defence_and_carries_on(gm_client, player_client, gang, ana):
    Character.objects.update(standing_answer="")
    first = up(gang)
    assert "waiting" in play(gm_client, gang, all="on").headers["HX-Trigger"]
    act = gang.campaign.acts.open().get()
    assert (act.awaited, up(gang)) == (ana, first)
    assert play(gm_client, gang, all="on").status_code == 422
    answer(player_client, act, result="defend")
    play(gm_client, gang, all="on")
    assert gang.campaign.acts.filter(actor__name=first).count() == 1
    assert gang.campaign.acts.open().get().actor.name == up(gang) != first


def test_a_double_tap_or_a_second_gm_plays_a_turn_once(gm_client, gang):
    seen = steps.moment(gang)
    play(gm_client, gang, moment=seen, token="one")
    play(gm_client, gang, moment=seen, token="one")
    assert play(gm_client, gang, moment=seen, token="two").status_code == 409
    assert lines_of(gang, "action").count() == 1


def test_a_hidden_npc_is_not_named_to_players(gm_client, player_client, brute_is_up):
    fight = brute_is_up
    fight.combatants.filter(character__name="Brute").update(hidden=True)
    last = fight.campaign.entries.latest("id").pk
    play(gm_client, fight)
    told = fight.campaign.entries.filter(pk__gt=last).values_list("public_text", "public_detail")
    assert len(told) == 3
    assert "Brute" not in str(list(told)) + player_client.get(url("table", fight)).text


def test_npcs_with_no_player_among_them_stop_after_so_many_turns(
    gm_viewer, gm_client, campaign, brute, monkeypatch
):
    monkeypatch.setattr(autoplay, "MAX_TURNS_IN_A_TAP", 3)
    rival = create_character(campaign, "Rival", is_npc=True)
    arrivals = [roster.Arrival(rival), roster.Arrival(brute, Side.FOES)]
    fight = roster.create_encounter(gm_viewer, "Feud", arrivals)
    steps.begin(gm_viewer, fight)
    assert "That was 3 turns" in play(gm_client, fight, all="on").headers["HX-Trigger"]
    assert lines_of(fight, "turn").count() == 1 + 3


def test_a_players_turn_and_a_paused_fight_are_not_played(gm_viewer, gm_client, fight):
    assert "Play their turn" not in gm_client.get(url("board", fight)).text
    assert play(gm_client, fight).status_code == 422
    steps.next_turn(gm_viewer, fight)
    assert "Play their turn" in gm_client.get(url("board", fight)).text
    perform(gm_viewer, fight.pk, Pause())
    assert play(gm_client, fight).status_code == 422


def test_suggest_fills_in_the_form_and_changes_nothing(gm_client, brute_is_up, brute, ana):
    fight, gun = brute_is_up, arm(brute, "Light pistol")
    lines = fight.campaign.entries.count()
    page = gm_client.get(url("suggest", fight), headers=HTMX, follow=True)
    command = page.context["form"].request.command
    assert (command.actor, command.action, command.stack) == (brute.pk, "shoot", gun.pk)
    assert command.targets == (ana.pk,)
    assert (fight.campaign.entries.count(), fight.campaign.acts.count()) == (lines, 0)


def test_suggest_says_where_they_would_move_first(gm_client, brute_is_up):
    page = gm_client.get(url("suggest", brute_is_up), follow=True)
    assert "Brute would first move to column 4, row 1." in page.text


def test_an_npc_opens_a_door_and_throws_a_grenade_through_it(
    gm_viewer, gm_client, brute_is_up, brute
):
    fight = brute_is_up
    layout = Layout((Wall(2, 1, 2, 11),), (Door(2, 0, 2, 1),))
    perform(gm_viewer, fight.pk, SetMap(Grid(layout=layout)))
    place(fight, Ana=(7, 0))
    arm(brute, "Fragmentation grenade")
    advice = gm_client.get(url("suggest", fight), follow=True).text
    assert "Brute would first move to column 2, row 1 and open a door." in advice
    play(gm_client, fight)
    state = look(fight)
    assert state.ground.layout.doors[0].is_open
    assert [each.stack.fuse.lit_by for each in state.lying] == [brute.pk]


def test_an_npc_grabs_someone_who_is_hard_to_hit_but_weak(gm_client, brute_is_up, ana, brute):
    for character, traits in (
        (brute, {"strength": 4, "brawl": 4}),
        (ana, {"strength": 1, "dexterity": 5, "wits": 5}),
    ):
        Character.objects.filter(pk=character.pk).update(traits=character.traits | traits)
    play(gm_client, brute_is_up)
    assert brute_is_up.campaign.acts.get().inputs["action"] == "grab"


def test_an_npc_stops_short_of_a_live_grenade(gm_viewer, gm_client, fight, ana):
    """Squares are 2 yards, and the grenade reaches 3. Both of his enemies stand on it."""
    place(fight, Brute=(0, 0), Ana=(4, 0), Bo=(15, 10))
    aim = {"column": 1, "row": 1, "modifier": 40}
    grenade = arm(ana, "Fragmentation grenade")
    perform(gm_viewer, fight.pk, TakeAction(ana.pk, "throw_at", (), grenade.pk, aim))
    place(fight, Brute=(4, 0), Ana=(0, 0), Bo=(0, 0))
    steps.next_turn(gm_viewer, fight)
    Character.objects.update(standing_answer="defend")
    play(gm_client, fight)
    brute = who(fight, "Brute")
    assert round(abs(complex(brute.x, brute.y))) == 2
    assert not any(OVERRULED in each.text for each in lines_of(fight, "move"))
