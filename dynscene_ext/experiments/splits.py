"""ARNOLD's five splits on our objects and rooms, and a policy's scores on them.

As in ARNOLD, a scene is in a split only if a demonstration solves it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from dynscene_ext.agents.scoring import Score, Trial, score
from dynscene_ext.core.errors import InputError, check_seed
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.core.seeds import derived_seed
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.reports.clips import save_clip
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.training.demos import Demonstrations, Pool
from dynscene_ext.world.integrity import Integrity

SEEN = Pool("arnold-train", always_at_home=True)
SPLITS = {
    "test": SEEN,
    "novel_object": replace(SEEN, objects="novel"),
    "novel_scene": replace(SEEN, rooms="novel"),
    "novel_state": replace(SEEN, goals="novel"),
    "any_state": replace(SEEN, goals="any"),
}
_WORTH_A_PROCESS = 50

Scores = dict[str, dict[str, Score]]
"""By split, then by task."""


def split_names(text: str) -> tuple[str, ...]:
    """The splits in a comma-separated list, or every split for "all"."""
    names = ["_".join(name.lower().replace("-", " ").split()) for name in text.split(",")]
    for name in (names := [name for name in names if name] or [text]):
        if name not in (*SPLITS, "all"):
            raise InputError(f"There is no split {name!r}; choose from {', '.join(SPLITS)}.")
    return tuple(SPLITS if "all" in names else dict.fromkeys(names))


def make_split(split: str, tasks: tuple[str, ...], seed: int, quota: Quota, out: Path) -> Run:
    check_seed(seed)
    fill(Demonstrations(derived_seed(seed, split), SPLITS[split]), tasks, quota, out)
    return Run(out)


def score_splits(
    trial: Trial,
    splits: Sequence[str],
    tasks: tuple[str, ...],
    seed: int,
    quota: Quota,
    on_episode: Callable[[Episode], None] | None = None,
    clips: Path | None = None,
) -> Scores:
    with TemporaryDirectory() as scratch:
        runs = {name: make_split(name, tasks, seed, quota, Path(scratch, name)) for name in splits}
        return score_runs(trial, runs, tasks, quota, on_episode, clips)


def score_runs(
    trial: Trial,
    runs: dict[str, Run],
    tasks: tuple[str, ...],
    quota: Quota,
    on_episode: Callable[[Episode], None] | None = None,
    clips: Path | None = None,
) -> Scores:
    """On the scenes of each run's first verified episodes, up to `quota.count` of each task.

    With `clips`, a clip of each try goes into a folder under it that is named after its run.
    """
    chosen = {name: _first_verified(run, tasks, quota.count) for name, run in runs.items()}
    worthwhile = sum(map(len, chosen.values())) // _WORTH_A_PROCESS
    with process_pool(quota.workers or min(usable_cores(), worthwhile)) as pool:
        scores = {}
        for name, run in runs.items():
            watcher = partial(save_clip, Path(clips, run.folder.resolve().name)) if clips else None
            scores[name] = score(trial, run, chosen[name], pool, on_episode, watcher)
        return scores


def _first_verified(run: Run, tasks: tuple[str, ...], count: int) -> list[Episode]:
    by_task: dict[str, list[Episode]] = {task: [] for task in tasks}
    for episode in Integrity(run).verified():
        kept = by_task.get(episode.task)
        if kept is not None and len(kept) < count:
            kept.append(episode)
    if not (episodes := list(chain.from_iterable(by_task.values()))):
        raise InputError(f"{run.folder} holds no verified episode of {', '.join(tasks)}.")
    return episodes
