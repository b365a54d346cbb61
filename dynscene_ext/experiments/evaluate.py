"""Measures the paper's tables for a model. Each task's result is kept, so a rerun resumes."""

import json
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.records import Episode, Request
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.core.stores import Store, versions
from dynscene_ext.envs.labels import check_labels
from dynscene_ext.experiments import ablations, diversity, tables
from dynscene_ext.experiments.ablations import Example
from dynscene_ext.generation.sampler import Sampler
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.language.describe import describe
from dynscene_ext.models.text import load_encoder
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder
from dynscene_ext.pipeline.augment import augment
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import GenerateSettings
from dynscene_ext.runtime.folders import writing
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.tasks import TABLE_TASKS, get_task
from dynscene_ext.training.examples import verified
from dynscene_ext.training.settings import TrainSettings
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import world_of

_LOG = logging.getLogger(__name__)
EVALUATIONS = Store("evaluation", version=1, made_by="dynscene evaluate --out")
MAX_ATTEMPTS = 2000
"""Diversity compares every pair of episodes."""
_CROSSED = 10
_SUBSETS = 20


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings:
    demos: Path
    """The run that the model was trained on."""
    tasks: tuple[str, ...]
    attempts: int = 100
    seed: int = 0
    model: Path | None = None
    baseline: Path | None = None
    """A model trained with `--predicts noise`, for the row with the paper's sampler."""
    workers: int | None = None

    def generation(self, task: str, **changes: Any) -> GenerateSettings:
        quota = {"count": self.attempts, "attempts": self.attempts, "workers": 1}
        own = {"tasks": (task,), "seed": self.seed, "goals": "any", "model": self.model}
        return GenerateSettings(**{**quota, **own, **changes})


def evaluate(settings: EvaluateSettings, out: Path) -> dict[str, dict[str, Any]]:
    """Results by task. Also writes `tables.md` and `steps.png` in `out`."""
    if not 2 * _CROSSED <= settings.attempts <= MAX_ATTEMPTS:
        raise InputError(f"The attempts must be from {2 * _CROSSED} to {MAX_ATTEMPTS:,}.")
    if on_table := [task for task in settings.tasks if task in TABLE_TASKS]:
        raise InputError(
            f"The paper's tables measure only ARNOLD's tasks; leave out {', '.join(on_table)}."
        )
    settings.generation(settings.tasks[0])
    shown = Summary.of(Integrity(Run(settings.demos)).verified()).verified
    if few := [task for task in settings.tasks if shown[task] < 2 * _CROSSED]:
        raise InputError(f"{settings.demos} has too few episodes of {', '.join(few)} to compare.")
    recipe = {
        "attempts": settings.attempts,
        "seed": settings.seed,
        "demos": Run(settings.demos).manifest["settings"],
        "model": ModelFolder(settings.model).digest,
    }
    with writing(EVALUATIONS, out, recipe, versions("mujoco-core", "torch")):
        with process_pool(min(settings.workers or usable_cores(), len(settings.tasks))) as pool:
            found = (pool.map if pool else map)(partial(_task, settings, out), settings.tasks)
            results = dict(zip(settings.tasks, found, strict=True))
        tables.write(results, out)
    return results


def _task(settings: EvaluateSettings, out: Path, task: str) -> dict[str, Any]:
    path = out / f"{task}.json"
    result = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    with TemporaryDirectory() as scratch, one_thread():
        result = result or _measure(settings, task, Path(scratch))
        if settings.baseline and result.get("baseline") != ModelFolder(settings.baseline).digest:
            asked = settings.generation(task, model=settings.baseline)
            run, result["paper_sampler_seconds"] = _generate(Scenes, asked, Path(scratch, "paper"))
            result["yield"]["paper_sampler"] = _yield(run)
            result["baseline"] = ModelFolder(settings.baseline).digest
    with atomic(path) as scratch_file:
        scratch_file.write_text(json.dumps(result), encoding="utf-8")
    _LOG.info("%s: measured", task)
    return result


def _measure(settings: EvaluateSettings, task: str, scratch: Path) -> dict[str, Any]:
    asked = settings.generation(task)
    run, seconds = _generate(Scenes, asked, scratch / "main")
    attempts = list(run.episodes())
    made = _verified(run)
    demos = [
        (world_of(episode, library), episode)
        for episode, library in verified([settings.demos])
        if episode.task == task
    ]
    if len(made) < 2:
        raise InputError(f"The model verifies under two episodes of {task}: nothing to measure.")
    at_home = [demo for demo in demos if demo[1].scene.start == panda().home]
    worlds = [world_of(episode) for episode in attempts if episode.scene.room]
    few, _ = _generate(Scenes, replace(asked, count=_CROSSED), scratch / "few")
    crossed = augment(few.folder, scratch / "crossed", _CROSSED, workers=1)
    training = TrainSettings(runs=(settings.demos,), seed=settings.seed)
    in_world = ablations.with_world_frame_residuals(worlds, demos, training, scratch / "world")
    variants = {
        "novel": (Scenes, replace(asked, split="novel")),
        "no_quantization": (ablations.Unquantized, asked),
        "no_layout_sampling": (ablations.AnyRoom, asked),
    }
    labels = [check_labels(world, run.recording(episode)).verified for world, episode in made]
    return {
        "yield": {
            "ours": _yield(run),
            **{name: _yield(_generate(*how, scratch / name)[0]) for name, how in variants.items()},
            "world_frame": in_world / len(attempts),
            "unrelated": ablations.with_unrelated_demonstrations(worlds, at_home) / len(attempts),
            "crossed": crossed.verified.total() / crossed.attempted.total(),
        },
        "rejected": dict(Summary.of(attempts).rejected),
        "seconds": seconds,
        "quarters": _quarters(task, attempts),
        "labels": float(np.mean(labels)),
        "goal_error": float(
            np.median([abs((e.verdict.reached or 0) - e.step.goal) for _, e in made])
        ),
        "text_goal_error": _goal_error_from_text(settings, task),
        **_variety(task, made, at_home, settings.seed),
    }


def _generate(kind: type[Scenes], asked: GenerateSettings, out: Path) -> tuple[Run, float]:
    """The run, and the CPU-seconds that an attempt took once everything was loaded."""
    sampler = Sampler(kind(asked, None, ModelFolder(asked.model)))
    list(sampler.attempts(asked.tasks[0], range(1)))
    started = time.process_time()
    summary = fill(sampler, asked.tasks, asked, out)
    return Run(out), (time.process_time() - started) / summary.attempted.total()


def _verified(run: Run) -> list[Example]:
    return [(world_of(e), e) for e in run.episodes() if e.verdict.verified]


def _yield(run: Run) -> float:
    return float(np.mean([episode.verdict.verified for episode in run.episodes()]))


def _quarters(task: str, attempts: Sequence[Episode]) -> list[float | None]:
    edges = np.linspace(*get_task(task).goal_range, 5)[1:-1]
    quarter = np.digitize([episode.step.goal for episode in attempts], edges)
    passed = np.array([episode.verdict.verified for episode in attempts])
    return [float(passed[quarter == q].mean()) if q in quarter else None for q in range(4)]


def _goal_error_from_text(settings: EvaluateSettings, task: str) -> float:
    """The median error of the goal that the scene model draws from the words, with none pinned."""
    weights, rng = ModelFolder(settings.model), np.random.default_rng(settings.seed)
    goals = rng.choice(get_task(task).allowed_goals(Request(task), "any"), settings.attempts)
    texts = [describe(Request(task, float(goal)), rng) for goal in goals]
    model, words = weights.task(task).scene, load_encoder(weights.text_encoder).tokens(texts)
    drawn = model.sample(rng.standard_normal((len(goals), model.size)), {}, words)["goal"]
    return float(np.median(np.abs(drawn[:, 0] - goals)))


def _variety(task: str, made: list[Example], demos: list[Example], seed: int) -> dict[str, Any]:
    ours, theirs = (
        np.array([diversity.gripper_path(world, episode.actions) for world, episode in examples])
        for examples in (made, demos)
    )
    count, rng = min(len(ours), len(theirs)), np.random.default_rng(seed)
    subsets = [diversity.measures(rng.permutation(theirs)[:count]) for _ in range(_SUBSETS)]
    objects, rooms = len(LIBRARY.assets(get_task(task).kinds[0])), len(LIBRARY.room_names())

    def spread(examples: list[Example], paths: np.ndarray) -> dict[str, Any]:
        scenes = [episode.scene for _, episode in islice(examples, count)]
        steps = np.diff(paths, axis=1)
        return {
            "room_entropy": diversity.entropy((scene.room for scene in scenes), rooms),
            "object_entropy": diversity.entropy((s.things[0].asset for s in scenes), objects),
            "step_mean": steps.mean(0).tolist(),
            "step_spread": steps.std(0).tolist(),
        }

    typical = {name: float(np.mean([subset[name] for subset in subsets])) for name in subsets[0]}
    return {
        "generated": diversity.measures(ours[:count]) | spread(made, ours),
        "training": typical | spread(demos, theirs),
        "nearest_copy": float(diversity.nearest_copies(ours, theirs).min()),
    }
