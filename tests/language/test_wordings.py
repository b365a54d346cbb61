"""Scores the parser on sets of free wording. `pytest -s` prints the scores and the misses."""

from collections import Counter
from pathlib import Path

import pytest

from dynscene_ext.core.errors import InputError
from dynscene_ext.language.labelled import read_labelled
from dynscene_ext.language.parser import parse

SETS = sorted((Path(__file__).parent / "wordings").rglob("*.txt"))
ON_A_TABLE = set((Path(__file__).parent / "on_a_table.txt").read_text().splitlines())


def outcome(text, wanted):
    try:
        goal = parse(text)
    except InputError as error:
        return ("refused" if wanted else "rightly refused"), error
    if wanted is None and goal.names and text in ON_A_TABLE:
        return "rightly read on a table", goal
    if wanted is None:
        return "wrongly accepted", goal
    label = wanted.task, pytest.approx(wanted.value, abs=0.05), wanted.part
    return ("right" if (goal.task, goal.value, goal.part) == label else "wrong"), goal


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_nothing_is_misread_and_little_is_refused(path):
    counts = Counter()
    for text, wanted in read_labelled(path):
        kind, detail = outcome(text, wanted)
        counts[kind] += 1
        if not kind.startswith("right"):
            print(f"{kind}: {text} => {detail}")
    print(path.stem, dict(counts))
    assert counts["wrong"] == counts["wrongly accepted"] == 0
    assert counts["right"] >= 0.93 * (counts["right"] + counts["refused"])
