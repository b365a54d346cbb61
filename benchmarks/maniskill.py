"""Verified pick-ups per CPU-second: DynScene and ManiSkill, in turns."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.bench import Bench, heading, number, row, run_here
from dynscene_ext import api
from dynscene_ext.core.seeds import BATCH

_ROUNDS = 4
_WARM_UP_ATTEMPTS = 8


class Tally(NamedTuple):
    attempted: int
    verified: int
    cpu_seconds: float

    @property
    def rate(self) -> float:
        return self.verified / self.cpu_seconds

    def cells(self) -> list[str]:
        return [f"{self.verified} of {self.attempted}", number(self.rate)]


def run_dynscene(bench: Bench, seed: int, attempts: int) -> Tally:
    options = {"count": attempts, "attempts": attempts, "seed": seed, "goals": "any"}
    out = bench.new_folder()
    usage, summary = run_here(lambda: api.generate(tasks="pickup_object", out=out, **options))
    return Tally(summary.attempted.total(), summary.verified.total(), usage.cpu)


def run_maniskill(
    bench: Bench, peer: subprocess.Popen[str], seed: int, attempts: int
) -> tuple[Tally, str]:
    """The tally, and ManiSkill's version."""
    assert peer.stdin and peer.stdout
    request = {"seed": seed, "attempts": attempts, "out": str(bench.new_folder())}
    print(json.dumps(request), file=peer.stdin, flush=True)
    if not (reply := peer.stdout.readline()):
        sys.exit("ManiSkill stopped with the error above; benchmarks/README.md shows its set-up.")
    result = json.loads(reply)
    if not result["verified"]:
        sys.exit("ManiSkill verified nothing, so there is no ratio.")
    return Tally(attempts, result["verified"], result["cpu_seconds"]), result["version"]


def show(label: object, ours: Tally, theirs: Tally) -> float:
    row([label, *ours.cells(), *theirs.cells(), number(ours.rate / theirs.rate)])
    return ours.rate / theirs.rate


def main(bench: Bench) -> None:
    # -P keeps this folder's modules from hiding the peer's own.
    command = [bench.peer_python, "-P", str(Path(__file__).with_name("maniskill_side.py"))]
    attempts, ours, theirs = bench.sized(BATCH), [], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as peer:
        _, version = run_maniskill(bench, peer, bench.seed, _WARM_UP_ATTEMPTS)
        run_dynscene(bench, bench.seed, BATCH)
        sides = "DynScene, verified", "Per CPU-second", "ManiSkill, verified", "Per CPU-second"
        heading(f"Pick-ups beside ManiSkill {version}", "Round", *sides, "Ratio")
        for turn in range(1, _ROUNDS + 1):
            # ManiSkill takes a seed for each episode, so the rounds' seeds lie far apart.
            seed = bench.seed + turn * max(attempts, BATCH)
            ours.append(run_dynscene(bench, seed, attempts))
            theirs.append(run_maniskill(bench, peer, seed, attempts)[0])
            show(turn, ours[-1], theirs[-1])
    totals = (Tally(*map(sum, zip(*side, strict=True))) for side in (ours, theirs))
    bench.record("peer", show("**All**", *totals))


if __name__ == "__main__":
    main(Bench.from_arguments())
