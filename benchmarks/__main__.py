"""Times every feature, and prints Markdown. See README.md."""

import argparse
import os
import platform
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import targets
from benchmarks.bench import ROOT, Bench

PARTS = (
    "cli",
    "cli_large",
    "api",
    "stages",
    "environment",
    "workers",
    "long_run",
    "panel",
    "maniskill",
)
ON_REQUEST = ("suite",)
PANEL_PYTHON = ROOT / ".venv-panel" / "bin" / "python"
# Idle threads spin, which would be charged as CPU time.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    names = ", ".join(PARTS + ON_REQUEST)
    parser.add_argument("parts", nargs="*", help=f"any of {names}; by default all but the last")
    parser.add_argument("--peer-python", type=Path, help="has mani_skill installed")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the large inputs")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="by default new")
    options = parser.parse_args()
    if unknown := set(options.parts) - {*PARTS, *ON_REQUEST}:
        parser.error(f"there is no part {min(unknown)}; choose from {names}")
    if not options.scale > 0 or options.seed < 0:
        parser.error("--scale must be above 0, and --seed at least 0")
    if options.peer_python and not options.peer_python.is_file():
        parser.error(f"there is no interpreter at {options.peer_python}")
    return options


def main() -> None:
    options, started = read_options(), time.monotonic()
    peer = str(options.peer_python.absolute()) if options.peer_python else ""
    lacking = {
        "panel": not PANEL_PYTHON.exists() and "`make .venv-panel/installed`",
        "maniskill": not peer and "`--peer-python`",
    }
    print(f"Seed {options.seed}, scale {options.scale:g}, {os.cpu_count()} cores,", end=" ")
    print(f"load {os.getloadavg()[0]:.1f} at the start, Python {platform.python_version()}.")
    failed = []
    with TemporaryDirectory(prefix="dynscene-") as scratch:
        bench = Bench(scratch, options.seed, options.scale, peer)
        # Each part has a process of its own, since a child's peak memory starts from its parent's.
        for part in ("warm_up", *dict.fromkeys(options.parts or PARTS)):
            if need := lacking.get(part):
                print(f"\nLeft out `{part}`, which needs {need}.")
                continue
            sys.stdout.flush()
            python, before = PANEL_PYTHON if part == "panel" else sys.executable, time.monotonic()
            command = [python, "-m", f"benchmarks.{part}", bench.to_argument()]
            if subprocess.run(command, cwd=ROOT, env=os.environ | ONE_THREAD).returncode:
                failed.append(part)
            print(f"{part} took {time.monotonic() - before:.0f} s", file=sys.stderr)
        targets.show(bench.figures())
    print(f"\nThis took {(time.monotonic() - started) / 60:.1f} minutes.")
    if failed:
        sys.exit(f"These parts failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
