"""The Python interface, in a process that has loaded everything."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.bench import (
    INSTRUCTION,
    USAGE_COLUMNS,
    Bench,
    heading,
    megabytes_in,
    number,
    row,
    run_here,
)
from dynscene_ext import api
from dynscene_ext.pipeline.export import FORMATS
from dynscene_ext.pipeline.generate import warm_up
from dynscene_ext.rdmm import forms, generator, ontology, settings

_SLOW_FORMATS = ("lerobot", "rlbench")


def show(label: str, call: Callable[[], int], out: Path | None = None) -> float:
    """`call` returns how many items it made. Returns those per CPU-second."""
    usage, count = run_here(call)
    row([label, *usage.cells(count), number(megabytes_in(out) / count) if out and count else ""])
    return count / usage.cpu


def generate(out: Path, instruction: str | None = None, **options: object) -> int:
    return api.generate(instruction, out=out, **options).verified.total()


def export(run: Path, format: str, out: Path, ids: list[str]) -> int:
    return api.export(run, format, out, ids=ids).exported


def train_agent(folder: Path, out: Path, steps: int) -> int:
    api.train_agent(folder, out=out, steps=steps)
    return steps


def score(agent: Path, count: int, seed: int) -> int:
    scores = api.score(api.Agent(agent), "all", "novel_object", count=count, seed=seed)
    return sum(one.scenes for one in scores["novel_object"].values())


def load_all(run: Path) -> int:
    dataset = api.EpisodeDataset(run)
    return len(dataset.collate([dataset[index] for index in range(len(dataset))])["id"])


def command_pairs(count: int, seed: int) -> int:
    asked = settings.CommandSettings(count, seed)
    pairs = generator.generate(asked, forms.load_templates(), ontology.load_ontology()).train
    return len({pair.instruction for pair in pairs})


def main(bench: Bench) -> None:
    warm_up()
    heading("The Python API, warm", "Call", *USAGE_COLUMNS, "MB an item")
    one, run = bench.new_folder(), bench.new_folder()
    show("`generate`, an instruction", partial(generate, one, INSTRUCTION, count=1))
    unseen = {"split": "novel", "goals": "any", "seed": bench.seed}
    many = partial(generate, run, tasks="all", count=bench.sized(5), **unseen)
    show("`generate`, all tasks", many, run)
    show("`read`", lambda: len(list(api.read(run).episodes())))
    show("`EpisodeDataset`", partial(load_all, run))
    episodes = [episode for episode in api.read(run).episodes() if episode.verdict.verified]
    one_of_each = {episode.task: episode.id for episode in episodes}
    for format in FORMATS:
        api.export(one, format, bench.new_folder())
        ids = list(one_of_each.values()) if format in _SLOW_FORMATS else [e.id for e in episodes]
        out = bench.new_folder()
        rate = show(f"`export`, {format}", partial(export, run, format, out, ids), out)
        if format == "arnold":
            bench.record("arnold", rate)
    seen, exported = bench.new_folder(), bench.new_folder()  # agents learn from no novel episode
    api.generate(tasks="all", count=bench.sized(5), seed=bench.seed, out=seen)
    api.export(seen, "arnold", exported)
    steps, agent = bench.sized(50), bench.new_folder()
    show("`train_agent`, steps", partial(train_agent, exported, agent, steps))
    show("`score`, scenes", partial(score, agent, bench.sized(2), bench.seed))
    show("Distinct command pairs", partial(command_pairs, bench.sized(100_000), bench.seed))


if __name__ == "__main__":
    main(Bench.from_arguments())
