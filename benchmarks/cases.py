"""A table of commands, each timed as a whole process."""

import json
import math
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.bench import USAGE_COLUMNS, Bench, Usage, heading, row, run_program

_ON_ONE_WORKER = "--workers 1 --json"
_TAKES_WORKERS = (
    "generate",
    "augment",
    "verify",
    "export",
    "demos",
    "train",
    "evaluate",
    "agent eval",
)
_COUNTED = ("verified", "exported")


class Case(NamedTuple):
    command: str
    """`{out}` is a new folder, `{seed}` the seed, and any other name a path that cases share."""
    items: int | None = None
    """By default, the episodes that the command says that it verified or exported."""
    repeats: int = 1
    """The row gives the median."""
    target: str | None = None
    """The entry of `targets.TARGETS` that its seconds are for."""
    stdin: str = ""


class _Names(dict[str, object]):
    def __missing__(self, name: str) -> Path:
        return Path(str(self["shared"]), name)


def measure(bench: Bench, title: str, cases: Sequence[Case], **paths: Path) -> None:
    """A command that fails gets a row that says so, and fails the part after the others ran."""
    heading(title, "`dynscene`", *USAGE_COLUMNS)
    names = _Names(paths, shared=bench.new_folder(), seed=bench.seed, small=bench.small_run)
    has_failed = False
    for case in cases:
        shown = f"`{case.command.format_map(_Shown())}`"
        try:
            runs = [_run(case, _Names(names, out=bench.new_folder())) for _ in range(case.repeats)]
        except subprocess.CalledProcessError as error:
            print(error, error.stderr, file=sys.stderr)
            row([shown, "failed", *[""] * (len(USAGE_COLUMNS) - 1)])
            has_failed = True
            continue
        usage = Usage(*map(median, zip(*(usage for usage, _ in runs), strict=True)))
        row([shown, *usage.cells(runs[0][1])])
        if case.target:
            bench.record(case.target, usage.wall)
    sys.exit(has_failed)


class _Shown(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return name.upper()


def _run(case: Case, names: _Names) -> tuple[Usage, int | None]:
    command = case.command
    if command.startswith(_TAKES_WORKERS):
        command += f" {_ON_ONE_WORKER}"
    usage, printed = run_program([w.format_map(names) for w in shlex.split(command)], case.stdin)
    if case.items or not command.endswith(_ON_ONE_WORKER):
        return usage, case.items
    result = json.loads(printed)
    return usage, next((result[key] for key in _COUNTED if key in result), None)


def write_bottle(path: Path, sides: int, rings: int) -> Path:
    """An OBJ file of about 2 * sides * rings triangles, in metres, with z up."""
    profile = [(0.0, 0.0)]
    for ring in range(rings):
        share = ring / (rings - 1)
        profile.append((0.032 - 0.019 * min(max((share - 0.6) / 0.2, 0), 1), 0.22 * share))
    profile.append((0.0, 0.22))
    with path.open("w") as file:
        for radius, height in profile:
            for angle in (math.tau * side / sides for side in range(sides)):
                print("v", radius * math.cos(angle), radius * math.sin(angle), height, file=file)
        for first in range(1, len(profile) * sides - sides, sides):
            for side in range(sides):
                a, b = first + side, first + (side + 1) % sides
                print("f", a, b, b + sides, a + sides, file=file)
    return path
