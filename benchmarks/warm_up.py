"""Makes the small run, and fills the caches of compiled kernels and of the text encoder."""

from benchmarks.bench import INSTRUCTION, Bench
from dynscene_ext import api


def main(bench: Bench) -> None:
    api.generate(tasks="all", count=1, seed=bench.seed, out=bench.small_run)
    api.generate(INSTRUCTION, count=1, out=bench.new_folder())
    poured = [one.id for one in api.read(bench.small_run).episodes() if one.scene.things[0].fill]
    api.export(bench.small_run, "arnold", bench.new_folder(), ids=poured)


if __name__ == "__main__":
    main(Bench.from_arguments())
