"""The gymnasium environment's steps, while it replays exported actions."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pyarrow.parquet as pq

from benchmarks.bench import Bench, heading, number, row, run_here
from dynscene_ext import api
from dynscene_ext.formats.imaging import dense_imaging

ID = "dynscene_ext.envs:DynScene-v0"


def exported_actions(run: Path, out: Path) -> dict[str, dict[str, Any]]:
    """By task, then by episode id."""
    api.export(run, "lerobot", out, imaging=dense_imaging("wrist", 16))
    rows = pq.read_table(next(out.glob("meta/episodes/*/*.parquet"))).to_pylist()
    actions = defaultdict[str, dict[str, Any]](dict)
    for listed, path in zip(rows, sorted(out.glob("data/*/*.parquet")), strict=True):
        column = pq.read_table(path, columns=["action"])["action"].to_pylist()
        actions[listed["dynscene/task"]][listed["dynscene/id"]] = np.float32(column)
    return actions


def replay(env: gymnasium.Env, run: Path, episodes: dict[str, Any]) -> tuple[int, int]:
    """The steps taken, and the episodes that succeeded."""
    steps = successes = 0
    for name, actions in episodes.items():
        env.reset(options={"run": run, "episode": name})
        frame, has_ended = 0, False
        while not has_ended:
            *_, terminated, truncated, info = env.step(actions[min(frame, len(actions) - 1)])
            frame, has_ended = frame + 1, terminated or truncated
        steps, successes = steps + frame, successes + info["is_success"]
    return steps, successes


def main(bench: Bench) -> None:
    run = bench.new_folder()
    api.generate(tasks="all", count=bench.sized(25), goals="any", seed=bench.seed, out=run)
    actions = exported_actions(run, bench.new_folder())
    blind, seeing = gymnasium.make(ID, cameras=None), gymnasium.make(ID)
    heading("The environment", "Task", "Replays that succeed", "Steps per CPU-s", "With images")
    rigid = np.zeros(2)
    for task, episodes in actions.items():
        replay(seeing, run, first := dict(list(episodes.items())[:1]))
        replay(blind, run, episodes)  # reads the assets
        usage, (steps, successes) = run_here(partial(replay, blind, run, episodes))
        drawing, (frames, _) = run_here(partial(replay, seeing, run, first))
        rates = number(steps / usage.cpu), number(frames / drawing.cpu)
        row([f"`{task}`", f"{successes} of {len(episodes)}", *rates])
        rigid += (0, 0) if "water" in task else (steps, usage.cpu)
    bench.record("environment", rigid[0] / rigid[1])


if __name__ == "__main__":
    main(Bench.from_arguments())
