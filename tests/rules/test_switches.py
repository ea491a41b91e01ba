"""A result names the house rules that it depended on, and no others."""

import pytest

from rules.registry import system
from tests.rules.trial import Trial

CATCH = {"action": "throw", "item": {"sharp": True}, "response": "catch"}
RIFLE = {"action": "shoot", "actor": {"firearms": 10}, "item": {"max_band": "extreme"}}
PISTOL = {"action": "shoot", "actor": {"firearms": 3}, "item": {"range": 20, "damage": 1}}
PUNCH = {"action": "unarmed", "actor": {"brawl": 5}}
CATCHING = {
    # The setting, an action with its replies where it matters, and one where it does not.
    "fumbled_pass_hurts": (
        False,
        ({"action": "pass", "catch_modifier": -9}, 1, "dramatic"),
        ({"action": "pass", "catch_modifier": -9}, 1, 0),
    ),
    "sharp_catch_cuts": (False, (CATCH, 1, 2), (CATCH, 1, 5)),
    "exceptional_catch_is_safe": (False, (CATCH, 1, 5), (CATCH, 1, 2)),
}
CASES = {
    "nwod": CATCHING,
    "chronicles": CATCHING
    | {
        "band_limits": ([10, 30, 100, 300], (PUNCH | {"distance": 8}, 1), (PUNCH, 1)),
        "deep_extreme_concealment": (
            True,
            (RIFLE | {"distance": 400, "concealment": 1}, 1),
            (RIFLE | {"distance": 400}, 1),
        ),
        "gun_defense_adds": (True, (RIFLE, 1), (RIFLE | {"distance": 9}, 1)),
        "catching": (True, (CATCH, 1, 2), (CATCH | {"response": "defend"}, 1)),
    },
    "storyteller": {
        "botch_needs_no_success": (
            True,
            ({"action": "roll", "pool": 3}, "1 1 8"),
            ({"action": "roll", "pool": 3}, "1 1 2"),
        ),
        "aiming_builds_up": (True, (PISTOL | {"aim": 1}, 0), (PISTOL | {"aim": 2}, 0)),
        "dodge_difficulties": (
            [2, 4, 6, 7, 9],
            (PISTOL | {"response": "dodge"}, 1, 1),
            (PISTOL | {"response": "dodge", "nearest_cover": "dive"}, 1, 1),
        ),
        "damage_counts_before_defence": (
            True,
            (PISTOL | {"response": "dodge"}, 3, 1, 0),
            (PISTOL | {"response": "dodge"}, 3, 0, 0),
        ),
        "damage_unrolled": (True, (PUNCH, 1, 0), (PUNCH, 0)),
        "locations_by_total": (
            True,
            (PUNCH | {"location": "leg", "target": {"wounds": {"normal": 3}}}, 1, 1, 0),
            (PUNCH | {"location": "leg"}, 1, 1, 0),
        ),
    },
}


@pytest.mark.parametrize(
    ("key", "switch"), [(key, switch.key) for key in CASES for switch in system(key).switches]
)
def test_a_switch_is_named_only_when_it_changed_the_result(key, switch):
    setting, *cases = CASES[key][switch]
    house = {"catching": True} if key == "chronicles" and switch in CATCHING else {}
    named = [
        switch in Trial(key, **keys, house=house | {switch: setting}).play(*replies).mattered
        for keys, *replies in cases
    ]
    assert named == [True, False]
