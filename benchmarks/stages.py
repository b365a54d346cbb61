"""Where the time of a generated episode goes."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from benchmarks.bench import Bench, heading, number, row, run_here
from dynscene_ext import api
from dynscene_ext.core.seeds import BATCH

STAGES = {
    "Sampling": ("generation.scenes.Scenes._sample", "generation.sampler.draw_actions"),
    "Refining the scene": ("generation.scenes.Scenes._refine",),
    "IK and timing": ("generation.trial.plan_actions",),
    "Model building": ("sim.mujoco_engine.build_model",),
    "Physics": ("sim.mujoco_engine.MujocoSimulation._advance",),
    "Liquid": ("sim.liquid.Liquid.follow",),
    "Judging": ("generation.trial.judge",),
    "Storing": ("pipeline.runner._Job._store",),
}
"""The functions of each, under the names by which they are called. None calls another."""


def timed(call: Callable[..., Any], seconds: dict[str, float], stage: str) -> Callable[..., Any]:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        started = time.process_time()
        result = call(*args, **kwargs)
        seconds[stage] += time.process_time() - started
        return result

    return wrapper


def main(bench: Bench) -> None:
    def generate(attempts: int, seed: int) -> api.Summary:
        options = {"count": attempts, "attempts": attempts, "split": "novel", "goals": "any"}
        return api.generate(tasks="all", seed=seed, out=bench.new_folder(), **options)

    generate(1, bench.seed + 1)
    seconds = defaultdict[str, float](float)
    with ExitStack() as stack:
        for stage, names in STAGES.items():
            for name in (f"dynscene_ext.{name}" for name in names):
                stack.enter_context(patch(name, timed(resolve_name(name), seconds, stage)))
        usage, summary = run_here(lambda: generate(bench.sized(2 * BATCH), bench.seed))
    if idle := STAGES.keys() - seconds.keys():
        raise SystemExit(f"Nothing called the functions of {', '.join(idle)}; update STAGES.")
    attempted, verified = summary.attempted.total(), summary.verified.total()
    title = f"An attempt's time: all tasks, {verified} of {attempted} verified"
    heading(title, "Stage", "CPU-ms", "Share")
    rest = {"Other": usage.cpu - sum(seconds.values()), "**All**": usage.cpu}
    for stage, spent in ({stage: seconds[stage] for stage in STAGES} | rest).items():
        row([stage, number(1000 * spent / attempted), f"{spent / usage.cpu:.0%}"])
    bench.record("mixed", verified / usage.cpu)
    bench.record("outside", 100 * (1 - (seconds["Physics"] + seconds["Liquid"]) / usage.cpu))


if __name__ == "__main__":
    main(Bench.from_arguments())
