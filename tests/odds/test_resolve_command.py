"""manage.py resolve."""

import json
import os
import subprocess
import sys

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

POOLS = [{"system": "nwod", "action": "roll", "situation": {"pool": pool}} for pool in (1, 2)]
LINES = [json.dumps(scenario) for scenario in POOLS]
SUCCESS = pytest.approx([0.3, 0.51])


def answers(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(LINES).encode(),
        "\r".join(LINES).encode(),
        ("\r\n" + "\r\n \r\n".join(LINES) + "\r\n").encode("utf-8-sig"),
        "\r\n".join(LINES).encode("utf-16"),
        "\n".join(LINES).encode("utf-16-be"),
        b"\n".join(line.encode("utf-8-sig") for line in LINES),
        json.dumps(POOLS, indent=2).encode(),
    ],
    ids=["plain", "cr", "bom", "utf-16", "utf-16 unmarked", "joined files", "array"],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, capsys, saved):
    (tmp_path / "scenarios").write_bytes(saved)
    call_command("resolve", tmp_path / "scenarios")
    assert [answer["odds"]["success"] for answer in answers(capsys)] == SUCCESS


@pytest.mark.parametrize(("bad", "key"), [('{"sistem": 1}', "sistem"), ("[", "scenario")])
def test_a_bad_line_is_named_and_the_rest_are_answered(tmp_path, capsys, bad, key):
    (tmp_path / "scenarios").write_text("\n".join(["", bad, *LINES]))
    with pytest.raises(CommandError, match="1 of the scenarios"):
        call_command("resolve", tmp_path / "scenarios")
    mistake, *rest = answers(capsys)
    assert (mistake["line"], mistake["key"]) == (2, key)
    assert [answer["odds"]["success"] for answer in rest] == SUCCESS


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match="nowhere"):
        call_command("resolve", tmp_path / "nowhere")


def test_a_pipe_is_answered_line_by_line_with_no_database(tmp_path):
    environment = {"THROWDOWN_HOME": str(tmp_path), "DJANGO_SETTINGS_MODULE": "campaign.settings"}
    with subprocess.Popen(
        [sys.executable, settings.ROOT / "manage.py", "resolve", "-"],
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        print(LINES[0], file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["allowed"]
    assert process.returncode == 0
    assert not list(tmp_path.glob("*.sqlite*"))
