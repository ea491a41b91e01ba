import io
import json
import sys

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import InputError
from rules.simulation.description import answer

SWORD = {"strength": 3, "weaponry": 2, "action": "melee", "item": {"damage": 1}}
FISTS = {"strength": 2, "brawl": 3, "action": "unarmed"}
DUEL = {"system": "nwod", "fights": 500, "seed": 1, "distance": 1, "sides": [[SWORD], [FISTS]]}


@pytest.fixture
def simulate(tmp_path):
    def simulate(content, name=None):
        path = tmp_path / "fight.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        output = io.StringIO()
        call_command("simulate", name or path, stdout=output)
        return json.loads(output.getvalue())

    return simulate


def test_the_answer_has_the_public_keys(simulate):
    found = simulate(DUEL)
    assert found["fights"] == 500
    assert found["seconds"] > 0
    assert found["wins"][0] > found["wins"][1] > 0
    assert sum(found["wins"]) + found["draws"] == pytest.approx(1)


def test_standard_input_and_files_from_windows_read_the_same(simulate, monkeypatch):
    text = json.dumps(DUEL, indent=2).replace("\n", "\r\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-8-sig"))))
    wins = simulate(DUEL)["wins"]
    assert simulate(b"", "-")["wins"] == simulate(text.encode("utf-16"))["wins"] == wins


def test_house_rules_apply(simulate):
    fighter = {"strength": 3, "melee": 2, "action": "melee"}
    duel = DUEL | {"system": "storyteller", "sides": [[fighter], [fighter]]}
    unrolled = simulate(duel | {"house_rules": {"damage_unrolled": True}})
    assert unrolled["turns"] < simulate(duel)["turns"] - 1


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"fihgts": 1}, "fihgts: is not a known key; did you mean fights"),
        ({"fights": 0}, "fights: must be"),
        ({"distance": float("nan")}, "distance: must be"),
        ({"sides": [[SWORD]]}, "sides: must be at least two"),
        ({"sides": [[SWORD], []]}, "sides[1]: must be"),
        ({"sides": [[SWORD] * 21] * 2}, "sides: can hold 40"),
        ({"sides": [[SWORD], [FISTS | {"strength": 99}]]}, "sides[1][0].strength: must be"),
        ({"sides": [[SWORD], [FISTS | {"action": "roll"}]]}, "sides[1][0].action: must be"),
        ({"sides": [[SWORD], [FISTS | {"action": "shoot"}]]}, "sides[1][0].item.ranges: is req"),
        ({"tactics": [{}, {"target": "me"}]}, "tactics[1].target: must be"),
        ({"house_rules": {"x": 1}}, "house_rules.x"),
    ],
)
def test_a_mistake_names_its_key(simulate, change, named):
    with pytest.raises(CommandError) as error:
        simulate(DUEL | change)
    assert str(error.value).startswith(named)


@pytest.mark.parametrize(
    "content", [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000, b" " * 1_000_001], ids=len
)
def test_what_is_not_a_description_is_refused(simulate, content):
    with pytest.raises(CommandError, match=r"JSON|bytes at most"):
        simulate(content)


def test_a_missing_file_is_named(simulate):
    with pytest.raises(CommandError, match="Cannot read nowhere"):
        simulate(b"", "nowhere")


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(st.sampled_from([*DUEL, "tactics"]), st.sampled_from([*SWORD, "wounds", "name"]), VALUES)
def test_any_value_is_answered_or_refused_by_name(key, fighters_key, value):
    for change in ({key: value}, {"sides": [[SWORD | {fighters_key: value}], [FISTS]]}):
        try:
            outcome = answer(DUEL | {"fights": 2} | change)["fights"]
        except InputError as error:
            outcome = error.key
        assert outcome
