"""The scenario reader: whatever JSON it is given, it answers or names the key at fault."""

import json
from functools import cache, reduce

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules import fields
from rules.errors import InputError
from rules.registry import systems
from rules.scenarios import KEYS, resolve
from rules.schema import Nested, fields_of

DEEP = reduce(lambda inner, _: [inner], range(2000), [])
ODD = [float("nan"), float("inf"), -1, 0.5, 10**400, 1e308, "", "\0", "\ud800", "²", [[]], [{}]]
JUNK = st.sampled_from(ODD) | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
FACES = st.lists(st.sampled_from([1, 5, 8, 10, "A", "K", "7h"]), max_size=6)
ACTIONS = [
    pytest.param(system, action, id=f"{system.key}-{action.key}")
    for system in systems().values()
    for action in system.actions
]
QUICKLY = settings(
    derandomize=True, deadline=None, max_examples=12, suppress_health_check=list(HealthCheck)
)


def valid(field):
    """Values that the field's declaration admits, leaning to the small."""
    match field:
        case fields.Whole() | fields.Number():
            return st.integers(max(int(field.low), -8), min(int(field.high), max(8, field.low)))
        case fields.Flag():
            return st.booleans()
        case fields.Choice():
            return st.sampled_from([option.value for option in field.options])
        case fields.Choices() if field.options:
            return st.lists(st.sampled_from([option.value for option in field.options]), max_size=2)
        case fields.Wholes():
            return st.just([max(field.low, 1) * n for n in range(1, field.count + 1)])
        case Nested():
            return some_of(fields_of(field.schema))
    return st.just(field.default)


def some_of(declared):
    return st.fixed_dictionaries(
        {field.key: valid(field) for field in declared if field.required},
        optional={field.key: valid(field) for field in declared if not field.required},
    )


@cache
def scenarios(system, action):
    figure = some_of([system.traits[key] for key in system.quick_traits])
    item = system.item_kind(action.item_kinds[0]).fields if action.item_kinds else ()
    return st.fixed_dictionaries(
        {
            "system": st.just(system.key),
            "action": st.just(action.key),
            "actor": figure,
            "target": figure,
            "item": some_of(item),
            "situation": some_of(action.fields),
            "house_rules": some_of(system.switches),
        },
        optional={"seed": st.integers(0, 99)},
    )


def assert_answered_or_blamed(scenario):
    try:
        answer = resolve(scenario)
    except InputError as error:
        answer = {"key": error.key}
    assert answer.get("key") or "odds" in answer or answer["reason"]
    assert json.loads(json.dumps(answer, allow_nan=False)) == answer


@pytest.mark.parametrize(("system", "action"), ACTIONS)
@QUICKLY
@given(data=st.data())
def test_any_value_anywhere_gives_an_answer_or_names_a_key(system, action, data):
    scenario = data.draw(scenarios(system, action))
    assert_answered_or_blamed(scenario)
    junk = data.draw(JUNK)
    for key in KEYS:
        assert_answered_or_blamed(scenario | {key: junk})
    special = ["wounds", "armor", "conditions", "rounds", "partner"]
    for part in ("actor", "item", "situation", "house_rules"):
        key = data.draw(st.sampled_from([*scenario[part], *special]))
        assert_answered_or_blamed(scenario | {part: scenario[part] | {key: junk}})
    scenario.pop("seed", None)
    assert_answered_or_blamed(scenario | {"dice": data.draw(FACES)})


@pytest.mark.parametrize("key", KEYS)
@pytest.mark.parametrize("value", [DEEP, [10**400], [{}]], ids=["deep", "huge", "unhashable"])
def test_a_monstrous_value_names_its_key(key, value):
    with pytest.raises(InputError) as raised:
        resolve({"system": "nwod", "action": "roll", key: value})
    assert raised.value.key == key


def test_an_unknown_key_suggests_the_known_one():
    with pytest.raises(InputError, match=r"actor\.strenght: .* did you mean strength"):
        resolve({"system": "nwod", "action": "unarmed", "actor": {"strenght": 3}})


def test_a_seed_gives_the_same_result_each_time():
    scenario = {"system": "nwod", "action": "roll", "situation": {"pool": 9}, "seed": 4}
    assert resolve(scenario) == resolve(scenario) != resolve(scenario | {"seed": 5})


def test_dice_are_played_in_the_order_given():
    scenario = {"system": "nwod", "action": "roll", "situation": {"pool": 2}, "dice": [10, 3, 8]}
    result = resolve(scenario)["result"]
    assert (result["successes"], result["rolls"][0]["faces"]) == (2, [10, 3, 8])
