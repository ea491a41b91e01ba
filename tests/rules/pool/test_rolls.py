"""What the two editions share: dice, the turn and the actions that are not attacks."""

import pytest

from rules.effects import SetRounds
from rules.health import Standing
from rules.pool.dice import ChanceDie, Pool
from rules.registry import system
from tests.rules.trial import Trial, figure

pytestmark = pytest.mark.parametrize("game", ["nwod", "chronicles"])
GUNS = {"nwod": {"ranges": [20, 40, 80]}, "chronicles": {"max_band": "long"}}
REELING = {"wounds": {"bashing": 7}}


def shot(game, gun=(), **more):
    """Ten dice, at a distance where the target has no Defense."""
    item = GUNS[game] | dict(gun)
    return Trial(game, "shoot", item=item, distance=10, **{"actor": {"firearms": 8}} | more)


@pytest.mark.parametrize(
    ("options", "faces", "successes"),
    [
        ({"pool": 3}, "7 8 9", 2),
        ({"pool": 2}, "10 9 10 3", 3),
        ({"pool": 2, "again": 9}, "9 8 9 7", 3),
        ({"pool": 1, "again": 8}, "8 8 1", 2),
        ({"pool": 1, "again": None}, "10", 1),
        ({"pool": 2, "rote": True}, "3 8 10 2", 2),
        ({"pool": 1, "rote": True}, "10 2", 1),
        ({"pool": 0, "again": 8}, "9", 0),
        ({"pool": 0, "rote": True}, "5 1", 0),
        ({"pool": 2}, "1 1", 0),
    ],
)
def test_faces_are_counted(game, options, faces, successes):
    outcome = Trial(game, "roll", **options).play(faces).outcome
    assert (outcome.successes, outcome.fumble) == (successes, False)


def test_a_1_on_a_chance_die_fails_dramatically_even_with_rote(game):
    assert Trial(game, "roll", pool=-2, rote=True).play("1").outcome.fumble


def test_only_the_first_edition_explodes_a_chance_die(game):
    faces, successes = {"nwod": ("10 10 1", 2), "chronicles": ("10", 1)}[game]
    assert Trial(game, "roll").play(faces).outcome.successes == successes
    assert Trial(game, "roll", again=None).play("10").outcome.successes == 1


def test_five_successes_are_exceptional(game):
    words = [Trial(game, "roll", pool=5).play(n).played.steps[0].answer.words for n in (4, 5)]
    assert ["exceptional" in each for each in words] == [False, True]


@pytest.mark.parametrize(("skill", "dice"), [("occult", 2), ("stealth", 4), ("empathy", 4)])
def test_an_untrained_skill_costs_dice(game, skill, dice):
    assert Trial(game, "roll", actor={"wits": 5}, traits=["wits", skill]).dice == Pool(dice)


def test_a_specialty_and_willpower_add_dice(game):
    trial = Trial(game, "roll", pool=1, specialty=True, willpower=True).play(0)
    assert (trial.dice, trial.actor.willpower_spent) == (Pool(5), 1)


def test_willpower_is_once_a_turn_only_in_the_first_edition(game):
    spent = Trial(game, "roll", willpower=True).play(0).actor
    again = Trial(game, "roll", actor={"marks": spent.marks}, willpower=True)
    assert bool(again.reason) == (game == "nwod")
    assert (
        "no Willpower" in Trial(game, "roll", actor={"willpower_spent": 4}, willpower=True).reason
    )


def test_wounds_spare_perception_and_the_roll_to_stay_conscious(game):
    assert Trial(game, "roll", actor=REELING, traits=["wits", "resolve"]).dice == Pool(1)
    assert Trial(game, "roll", actor=REELING, traits=["wits", "composure"]).dice == Pool(4)
    assert Trial(game, "stay_conscious", actor=REELING).dice == Pool(2)


def test_a_full_track_owes_a_stamina_roll_each_turn(game):
    rules = system(game)
    assert rules.turns.upkeep(figure(game, **REELING)) == "stay_conscious"
    awake = Trial(game, "stay_conscious", actor=REELING).play(1).actor
    assert rules.turns.upkeep(awake) is None
    assert rules.turns.upkeep(rules.turns.new_turn(awake)) == "stay_conscious"
    out = Trial(game, "stay_conscious", actor=REELING).play(0).actor
    assert rules.health.status(out).standing is Standing.OUT


def test_derived_traits(game):
    armor = {"defense_penalty": 1, "speed_penalty": 2}
    someone = figure(game, dexterity=4, wits=3, athletics=2, stamina=3, resolve=1, armor=armor)
    assert {trait.key: trait.value for trait in system(game).derived(someone)} == {
        "health": 8,
        "willpower": 3,
        "defense": {"nwod": 2, "chronicles": 4}[game],
        "initiative": 6,
        "speed": 9,
    }


def test_initiative_is_a_die_plus_dexterity_and_composure_less_wounds(game):
    someone = figure(game, dexterity=4, wounds={"lethal": 6})
    assert system(game).turns.initiative(someone, None, system(game).house({})).score(7) == 11


@pytest.mark.parametrize(
    ("options", "dice"),
    [
        ({"aim": 3}, 13),
        ({"actor": {"firearms": 8, "marks": {"aim": 2}}}, 12),
        ({"off_hand": True}, 8),
        ({"prone": True}, 8),
        ({"target": {"conditions": ["prone"]}}, 8),
        ({"concealment": 3}, 7),
        ({"gun": {"strength": 5}}, 9),
        *(
            ({"called_shot": spot}, dice)
            for spot, dice in {
                "torso": 9,
                "arm": 8,
                "leg": 8,
                "head": 7,
                "hand": 6,
                "eye": 5,
            }.items()
        ),
    ],
)
def test_modifiers_to_a_shot(game, options, dice):
    assert shot(game, **options).dice == Pool(dice)


def test_aiming_lasts_to_three_dice_and_is_used_up(game):
    aimed = Trial(game, "aim", actor={"marks": {"aim": 3}}).play().actor
    assert system(game).turns.new_turn(aimed).marks == {"aim": 3}
    assert shot(game, actor={"marks": {"aim": 3}}).play(0).actor.marks == {"acted": 1}


@pytest.mark.parametrize(
    ("burst", "targets", "dice", "left"),
    [("short", 1, 11, 27), ("medium", 1, 12, 20), ("medium", 3, 9, 20), ("long", 5, 8, 10)],
)
def test_bursts(game, burst, targets, dice, left):
    trial = shot(game, {"automatic": True, "clip": 30}, burst=burst, targets=targets)
    assert (trial.reason, trial.dice) == ("", Pool(dice))
    assert SetRounds(left) in trial.plan.costs
    assert len(trial.play(*[1] * targets).played.outcomes) == targets


@pytest.mark.parametrize(
    ("gun", "options", "why"),
    [
        ({}, {"burst": "short"}, "automatic"),
        ({"automatic": True}, {"burst": "medium", "targets": 4}, "at most 3"),
        ({"automatic": True, "clip": 30, "rounds": 9}, {"burst": "medium"}, "needs 10"),
        ({"clip": 6, "rounds": 0}, {}, "has 0"),
        ({}, {"actor": {"marks": {"acted": 1}}}, "already used"),
        ({}, {"actor": {"wounds": {"lethal": 7}}}, "dying"),
    ],
)
def test_a_shot_is_refused(game, gun, options, why):
    assert why in shot(game, gun, **options).reason


def test_reloading_fills_clip_and_chamber(game):
    gun = GUNS[game] | {"clip": 7, "chamber": True}
    assert Trial(game, "reload", item=gun | {"rounds": 2}).play().outcome.effects == (SetRounds(8),)
    assert Trial(game, "reload", item=gun).reason


def blow(game, **more):
    """Ten dice against Defense 2."""
    return Trial(game, "melee", actor={"weaponry": 8}, **more)


def test_defense_wears_down_and_willpower_comes_last(game):
    assert blow(game).play(0).target.marks == {"attacks_faced": 1}
    assert blow(game, target={"marks": {"attacks_faced": 1}}).dice == Pool(9)
    assert blow(game, earlier_attacks=5, target_willpower=True).dice == Pool(8)


@pytest.mark.parametrize(
    "helpless",
    [
        {"awareness": "unaware"},
        {"target": {"marks": {"surprised": 1}}},
        {"target": {"marks": {"exposed": 1}}},
        {"target": {"conditions": ["immobilized"]}},
        {"target": {"conditions": ["unconscious"]}},
        {"target": {"wounds": {"lethal": 7}}},
    ],
)
def test_the_helpless_have_no_defense_dodge_or_willpower(game, helpless):
    trial = blow(game, response="dodge", target_willpower=True, **helpless).play(1)
    assert (trial.dice, trial.target.willpower_spent) == (Pool(10), 0)


def test_an_all_out_attack_on_a_prone_target(game):
    trial = blow(game, all_out=True, prone=True).play(0)
    assert (trial.dice, trial.actor.mark("exposed")) == (Pool(12), 1)


def test_a_dodge_takes_the_action_and_lasts_the_turn(game):
    assert blow(game, ask=True).picks == ["defend", "dodge", "defend_willpower", "dodge_willpower"]
    assert blow(game, ask=True).play("dodge", 0).target.mark("acted") == 1
    assert "dodge" not in blow(game, ask=True, target={"marks": {"acted": 1}}).picks
    dodging = Trial(game, "dodge").play().actor.marks
    assert blow(game, ask=True, target={"marks": dodging}).picks == ["dodge", "dodge_willpower"]


def test_something_else_is_opposed_and_leaves_its_mark(game):
    options = {"pool": 5, "opposing": ["strength"], "damage_type": "bashing", "condition": "Prone"}
    won = Trial(game, "other", **options).play(3, 1).target
    assert (won.wounds, won.conditions) == ((2, 0, 0), {"prone"})
    assert not Trial(game, "other", **options).play(2, 2).outcome.success


def test_willpower_is_kept_when_a_rule_forces_a_chance_die(game):
    distance = {"nwod": 81, "chronicles": 301}[game]
    trial = Trial(game, "shoot", item=GUNS[game], distance=distance, willpower=True, modifier=9)
    assert isinstance(trial.dice, ChanceDie)
    assert trial.play(0).actor.willpower_spent == 0
