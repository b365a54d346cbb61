import json
import subprocess
import sys

import pytest

from dynscene_ext.cli import parse as command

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
        "steps": [
            {
                "skill": "pour",
                "target": "the mug",
                "relation": "in",
                "destination": "the red cup",
                "goal": 50,
            }
        ],
    }


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(encoding):
    done = parse("open the drawer\n".encode(encoding))
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"UTF-16" in done.stderr


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("Lift the tall red bottle 20 cm", ("pick", "the tall red bottle", None, None, 20)),
        ("turn a bottle upside down", ("reorient", "a bottle", None, None, 180)),
        (
            "open the top drawer of the wide dresser halfway",
            ("open", "the top drawer of the wide dresser", None, None, 50),
        ),
        ("close the cabinet's left door", ("close", "the cabinet's left door", None, None, 0)),
        ("pour half of the mug into the red cup", ("pour", "the mug", "in", "the red cup", 50)),
        ("pour out half of the water", ("pour", "water", None, None, 50)),
        (
            "Pick up the bigger bowl next to the plate and put it left of a tray",
            ("place", "the bigger bowl next to the plate", "left", "a tray", None),
        ),
        ("take the apple out of the bowl", ("place", "the apple", "on", None, None)),
        ("lift the flux capacitor 20 cm", ("pick", "the flux capacitor", None, None, 20)),
        ("stand the can up", ("reorient", "the can", None, None, 0)),
        ("empty the mug into the blue bowl", ("pour", "the mug", "in", "the blue bowl", 100)),
    ],
)
def test_steps_hold_the_texts_own_noun_phrases(text, step, capsys):
    command.parse(text, as_json=True)
    keys = ("skill", "target", "relation", "destination", "goal")
    assert json.loads(capsys.readouterr().out)["steps"] == [dict(zip(keys, step, strict=True))]


def test_the_table_option_reads_a_bottle_as_on_a_table(capsys):
    command.parse("lift the red bottle 20 cm", table=True)
    assert capsys.readouterr().out == "pick up the red bottle, by 20 cm\n"
