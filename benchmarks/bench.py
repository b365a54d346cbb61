"""What the parts share. It imports only the standard library, so as to add nothing to a peak."""

import json
import os
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).parents[1]
PROGRAM = (sys.executable, "-m", "dynscene_ext.cli")
UNSEEN = ("--split", "novel", "--goals", "any")
"""Objects and rooms that no model was trained on, and every goal."""
INSTRUCTION = "open the top drawer halfway"
LISTED = 10_000

Result = TypeVar("Result")


@dataclass(frozen=True)
class Bench:
    """One run of the benchmarks. A part gets it as its only argument."""

    scratch: str
    seed: int
    scale: float
    peer_python: str

    @classmethod
    def from_arguments(cls) -> "Bench":
        return cls(*json.loads(sys.argv[1]))

    def to_argument(self) -> str:
        return json.dumps(astuple(self))

    @property
    def small_run(self) -> Path:
        """One verified episode of each task."""
        return Path(self.scratch, "small")

    def sized(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self.scale))

    def new_folder(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def record(self, target: str, figure: float) -> None:
        """Keep a figure for `targets`."""
        Path(self.scratch, f"{target}.figure").write_text(str(figure))

    def figures(self) -> dict[str, float]:
        return {path.stem: float(path.read_text()) for path in Path(self.scratch).glob("*.figure")}


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def cells(self, count: int | None = None) -> list[str]:
        """For `USAGE_COLUMNS`."""
        rate = (f"{count:,}", number(count / self.cpu)) if count else ("", "")
        return [number(self.wall), number(self.cpu), *rate, f"{self.megabytes:.0f}"]


USAGE_COLUMNS = ("Seconds", "CPU-s", "Items", "Items per CPU-s", "Peak MB")


def run_program(arguments: Sequence[object], stdin: str = "") -> tuple[Usage, str]:
    """The whole process of `dynscene`, and what it printed.

    Status 1 with a JSON result only means that some episode was rejected.
    """
    command = [*PROGRAM, *map(str, arguments)]
    with TemporaryFile("w+") as given, TemporaryFile("w+") as out, TemporaryFile("w+") as errors:
        given.write(stdin)
        given.seek(0)
        started = time.perf_counter()
        child = subprocess.Popen(command, stdin=given, stdout=out, stderr=errors)
        _, status, used = os.wait4(child.pid, 0)
        wall, child.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        printed = out.read()
        if child.returncode and not (child.returncode == 1 and printed.startswith("{")):
            raise subprocess.CalledProcessError(child.returncode, command, printed, errors.read())
    return Usage(wall, used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6), printed


def run_here[Result](call: Callable[[], Result]) -> tuple[Usage, Result]:
    """The peak is that of this process during the call."""
    Path("/proc/self/clear_refs").write_text("5")
    wall, cpu = time.perf_counter(), time.process_time()
    result = call()
    return Usage(time.perf_counter() - wall, time.process_time() - cpu, peak_of("self")), result


def peak_of(process: object) -> float:
    """The most resident megabytes that a running process has had."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def lengthen(folder: Path) -> None:
    """Repeat a run's attempts, each in a scene of its own. The repeats share linked recordings."""
    index = folder / "episodes.jsonl"
    lines = [json.loads(line) for line in index.read_text().splitlines()]
    with index.open("a") as file:
        for place in range(len(lines), LISTED):
            line = lines[place % len(lines)]
            x, *rest = line["scene"]["base"]
            scene, task = (
                line["scene"] | {"base": [x + place * 1e-9, *rest]},
                line["steps"][0]["task"],
            )
            print(json.dumps(line | {"index": place, "scene": scene}), file=file)
            if line["verdict"]["engine"]:
                recording = folder / "recordings" / f"{task}_{line['index']:06d}.npz"
                shared = _without_digest(recording)
                recording.with_stem(f"{task}_{place:06d}").hardlink_to(shared)


@cache
def _without_digest(recording: Path) -> Path:
    """A copy that passes for the recording of any scene."""
    copy = recording.with_stem(f"shared_{recording.stem}")
    with zipfile.ZipFile(recording) as arrays, zipfile.ZipFile(copy, "w") as kept:
        for name in set(arrays.namelist()) - {"digest.npy"}:
            kept.writestr(name, arrays.read(name))
    return copy


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def heading(title: str, *columns: str) -> None:
    """Begin a table. Its rows are printed as they are measured."""
    print(f"\n## {title}\n")
    row(columns)
    print("|---" * len(columns) + "|")


def row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
