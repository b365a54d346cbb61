"""Rate and memory over one long run of pick-ups on two workers."""

from itertools import pairwise

from benchmarks.bench import Bench, heading, number, row
from benchmarks.watching import Moment, first_with, watch

_ROWS = 5
_SPARE = 100
"""Episodes beyond the last row, so that the workers are still there for it."""


def main(bench: Bench) -> None:
    step = bench.sized(400, least=_SPARE)
    options = ["--task", "pickup_object", "-n", _ROWS * step + _SPARE, "--workers", 2]
    moments, _ = watch(bench, options)
    marks = [first_with(moments, step * (1 + place)) for place in range(_ROWS)]
    columns = "Verified", "Per second", "Per CPU-second", "Main process, MB", "Larger worker, MB"
    heading("A long run; each row is since the one before, the first with start-up", *columns)
    for before, now in pairwise([Moment(0, 0, 0, []), *marks]):
        made, (own, *workers) = now.verified - before.verified, now.megabytes
        rates = made / (now.seconds - before.seconds), made / (now.cpu - before.cpu)
        row(map(number, (now.verified, *rates, own, max(workers))))
    sizes = zip(marks[0].megabytes, marks[-1].megabytes, strict=True)
    bench.record("growth", max(100 * (last / first - 1) for first, last in sizes))


if __name__ == "__main__":
    main(Bench.from_arguments())
