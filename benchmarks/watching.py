"""Follows `dynscene generate` from outside while it runs."""

import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.bench import PROGRAM, UNSEEN, Bench

_POLL = 0.05


class Moment(NamedTuple):
    """Totals since the start."""

    verified: int
    seconds: float
    cpu: float
    megabytes: list[float]
    """Resident now: the main process, then each worker."""


def watch(bench: Bench, options: Sequence[object]) -> tuple[list[Moment], float]:
    """Each moment at which more episodes were stored, and the whole process's seconds."""
    run, moments, read, verified = bench.new_folder(), [], 0, 0
    arguments = ["generate", *options, *UNSEEN, "--seed", bench.seed, "--out", run]
    started = time.monotonic()
    process = psutil.Popen([*PROGRAM, *map(str, arguments)], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        time.sleep(_POLL)
        if lines := _whole_lines(run / "episodes.jsonl", read):
            read, verified = read + len(lines), verified + lines.count(b'"reason": null')
            with suppress(psutil.NoSuchProcess):
                workers = [one for one in process.children() if "spawn_main" in str(one.cmdline())]
                family, seconds = [process, *workers], time.monotonic() - started
                cpu = sum(sum(one.cpu_times()[:4]) for one in family)
                resident = [one.memory_info().rss / 1e6 for one in family]
                moments.append(Moment(verified, seconds, cpu, resident))
    if process.returncode:
        raise SystemExit(f"dynscene {' '.join(map(str, arguments))} failed.")
    return moments, time.monotonic() - started


def first_with(moments: list[Moment], verified: float) -> Moment:
    return next(moment for moment in moments if moment.verified >= verified)


def _whole_lines(path: Path, start: int) -> bytes:
    if not path.exists():
        return b""
    with path.open("rb") as file:
        file.seek(start)
        return b"".join(file.read().rpartition(b"\n")[:2])
