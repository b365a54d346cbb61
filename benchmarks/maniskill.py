"""Verified pick-ups and stacks per CPU-second: DynScene and ManiSkill, in turns."""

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


class Contest(NamedTuple):
    title: str
    ours: dict[str, str]
    theirs: str


CONTESTS = {
    "peer": Contest("Pick-ups", {"tasks": "pickup_object", "goals": "any"}, "PickCube-v1"),
    "stack": Contest(
        "Stacking", {"instruction": "put the red block on the green block"}, "StackCube-v1"
    ),
}


def run_dynscene(bench: Bench, contest: Contest, seed: int, attempts: int) -> Tally:
    options = {"count": attempts, "attempts": attempts, "seed": seed, **contest.ours}
    out = bench.new_folder()
    usage, summary = run_here(lambda: api.generate(out=out, **options))
    return Tally(summary.attempted.total(), summary.verified.total(), usage.cpu)


def run_maniskill(
    bench: Bench, peer: subprocess.Popen[str], contest: Contest, seed: int, attempts: int
) -> tuple[Tally, str]:
    """The tally, and ManiSkill's version."""
    assert peer.stdin and peer.stdout
    request = {
        "task": contest.theirs,
        "seed": seed,
        "attempts": attempts,
        "out": str(bench.new_folder()),
    }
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


def compete(bench: Bench, peer: subprocess.Popen[str], contest: Contest) -> float:
    attempts, ours, theirs = bench.sized(BATCH), [], []
    _, version = run_maniskill(bench, peer, contest, bench.seed, _WARM_UP_ATTEMPTS)
    run_dynscene(bench, contest, bench.seed, BATCH)
    sides = "DynScene, verified", "Per CPU-second", "ManiSkill, verified", "Per CPU-second"
    heading(f"{contest.title} beside ManiSkill {version}", "Round", *sides, "Ratio")
    for turn in range(1, _ROUNDS + 1):
        # ManiSkill takes a seed for each episode, so the rounds' seeds lie far apart.
        seed = bench.seed + turn * max(attempts, BATCH)
        ours.append(run_dynscene(bench, contest, seed, attempts))
        theirs.append(run_maniskill(bench, peer, contest, seed, attempts)[0])
        show(turn, ours[-1], theirs[-1])
    totals = (Tally(*map(sum, zip(*side, strict=True))) for side in (ours, theirs))
    return show("**All**", *totals)


def main(bench: Bench) -> None:
    # -P keeps this folder's modules from hiding the peer's own.
    command = [bench.peer_python, "-P", str(Path(__file__).with_name("maniskill_side.py"))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as peer:
        for name, contest in CONTESTS.items():
            bench.record(name, compete(bench, peer, contest))


if __name__ == "__main__":
    main(Bench.from_arguments())
