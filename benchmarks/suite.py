"""The time of `make test`."""

import subprocess
import sys
import time

from benchmarks.bench import Bench

if __name__ == "__main__":
    started = time.monotonic()
    subprocess.run(["make", "test"], stdout=sys.stderr, check=True)
    Bench.from_arguments().record("suite", (time.monotonic() - started) / 60)
