"""The same run of all tasks with one worker and with two."""

from benchmarks.bench import Bench, heading, number, row
from benchmarks.watching import first_with, watch

_STARTING = 64
"""By this many episodes, each of two workers has loaded its models and made a batch."""


def main(bench: Bench) -> None:
    count, rates = bench.sized(96, least=12), []
    columns = "Whole process, seconds", "Episodes a second after start-up", "Largest process, MB"
    heading(f"Workers: all tasks, {count} episodes each", "Workers", *columns)
    for workers in (1, 2):
        moments, whole = watch(bench, ["--task", "all", "-n", count, "--workers", workers])
        first, last = first_with(moments, _STARTING), moments[-1]
        rates.append((last.verified - first.verified) / (last.seconds - first.seconds))
        peak = max(max(moment.megabytes) for moment in moments)
        row([workers, number(whole), number(rates[-1]), number(peak)])
    bench.record("workers", rates[1] / rates[0])
    bench.record("memory", peak)


if __name__ == "__main__":
    main(Bench.from_arguments())
