import json
import subprocess
import sys
import time

import pytest

from dynscene_ext.core.run import Run

PROGRAM = [sys.executable, "-m", "dynscene_ext.cli"]


def dynscene(*arguments, stdin=None):
    command = [*PROGRAM, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", input=stdin, timeout=300)


def test_an_instruction_becomes_exported_episodes(tmp_path):
    run = tmp_path / "run"
    made = dynscene("generate", "open the top drawer halfway", "-n", 2, "--out", run, "--json")
    assert made.returncode == 0, made.stderr
    assert "open drawer, top, to 50%" in made.stderr
    summary = json.loads(made.stdout)
    assert summary.keys() == {"attempted", "verified", "rejected", "tasks"}
    assert summary["tasks"]["open_drawer"]["verified"] == 2
    assert json.loads(dynscene("inspect", run, "--json").stdout) == summary

    listed = dynscene("inspect", run, "--episodes", "--json").stdout.splitlines()
    last = json.loads(listed[-1])
    keys = "id task instruction goal reached verified reason source digest robot steps things"
    assert " ".join(last) == keys
    assert (last["goal"], last["verified"], last["source"]) == (50, True, "generated")
    assert abs(last["reached"] - 50) < 10

    for format, pattern in {"usd": "*.usdc", "arnold": "open_drawer/train/*.npz"}.items():
        assert (
            dynscene("export", run, "--format", format, "--out", tmp_path / format).returncode == 0
        )
        assert len(list((tmp_path / format).glob(pattern))) == 2
    assert dynscene("picture", run, "-n", 1).returncode == 0
    assert (run / "picture.png").stat().st_size > 50_000


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        ([""], "try"),
        (["make coffee"], "try"),
        (["lift the bottle 3 metres"], "10 cm to 40 cm"),
        ([], "either"),
        (["open the drawer", "--task", "all"], "either"),
        (["--task", "juggle"], "pickup_object"),
        (["--task", "all", "-n", "0"], "from 1"),
        (["--task", "all", "--seed", "-1"], "from 0"),
        (["--task", "all", "--model", "nowhere"], "dynscene train"),
    ],
)
def test_bad_input_gets_one_sentence_and_writes_nothing(tmp_path, arguments, remedy):
    result = dynscene("generate", *arguments, "--out", tmp_path / "run")
    assert (result.returncode, result.stdout) == (2, "")
    assert len(result.stderr.splitlines()) == 1
    assert remedy in result.stderr
    assert not list(tmp_path.iterdir())


def test_falling_short_exits_with_one_and_still_prints_json(tmp_path):
    arguments = ("--task", " Pickup_Object,", "-n", 3, "--attempts", 2, "--out", tmp_path, "--json")
    result = dynscene("demos", *arguments)
    assert (result.returncode, json.loads(result.stdout)["attempted"]) == (1, 2)


def test_parse_reads_lines_as_editors_save_them():
    result = dynscene("parse", "-", "--json", stdin="\ufeffClose the drawer 25%\r\n\r\nmake coffee")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (
        first
        | {
            "text": "Close the drawer 25%",
            "task": "close_drawer",
            "goal": 75,
            "initial": None,
            "part": None,
        }
        == first
    )
    assert (second.keys(), result.returncode) == ({"text", "error"}, 2)


def test_a_killed_run_resumes_to_the_same_episodes(tmp_path):
    arguments = ["demos", "--task", "pickup_object", "-n", "80", "--out"]
    index = tmp_path / "killed" / "episodes.jsonl"
    with subprocess.Popen([*PROGRAM, *arguments, tmp_path / "killed"]) as process:
        while process.poll() is None and not (index.exists() and index.stat().st_size):
            time.sleep(0.02)
        process.kill()
    assert len(list(Run(tmp_path / "killed").episodes())) < 80
    for name in ("killed", "whole"):
        assert dynscene(*arguments, tmp_path / name).returncode == 0
    assert index.read_bytes() == (tmp_path / "whole" / "episodes.jsonl").read_bytes()


def test_help_loads_nothing_heavy():
    check = "import sys, dynscene_ext.cli.app; print({'torch', 'numpy'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"
