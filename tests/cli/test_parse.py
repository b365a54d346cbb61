import json
import subprocess
import sys

import pytest

LINES = [
    "slowly pour half from the mug into the red cup",
    "20 cm is how high the bottle should be lifted",
]


def parse(typed):
    command = [sys.executable, "-m", "dynscene_ext.cli", "parse", "-", "--json"]
    return subprocess.run(command, input=typed, capture_output=True, check=False)


def test_json_shows_traits_and_manner_and_list_marks_change_nothing():
    marks = ["", "1. ", "12) ", "(3) ", "4\t", "- ", "  * ", "• ", "- [ ] ", "b) "]
    done = parse("\r\n".join(mark + line for mark in marks for line in LINES).encode("utf-8-sig"))
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0 and rows == rows[:2] * len(marks)
    assert rows[1]["goal"] == 20
    assert rows[0] == {
        "text": LINES[0],
        "task": "transfer_water",
        "goal": 50,
        "initial": None,
        "part": None,
        "traits": ["mug"],
        "receiver_traits": ["red"],
        "manner": {"speed": "slow", "hold": None},
    }


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(encoding):
    done = parse("open the drawer\n".encode(encoding))
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"UTF-16" in done.stderr
