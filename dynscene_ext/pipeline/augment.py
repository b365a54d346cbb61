"""Crosses the scenes and the residual actions of a run (DynScene, 3.3)."""

import hashlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Attempt, Episode, Goal, Manner, Reason, Scene, Verdict
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.language.parser import parse
from dynscene_ext.language.scenes import describe_scene
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import MAX_ATTEMPTS, Quota
from dynscene_ext.tasks import build_world, get_task
from dynscene_ext.tasks.task import Goals
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.traits import is_as_described, sized


def augment(
    run: Path,
    out: Path,
    actions_per_scene: int = 10,
    goals: Goals | None = None,
    workers: int | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    scheduler: str | None = None,
) -> Summary:
    """Try each verified scene of `run` with the actions of `actions_per_scene` of its episodes.

    `goals` defaults to the run's own setting; a goal that its instruction stated is kept.
    """
    source = Run(run)
    if actions_per_scene < 1:
        raise InputError(f"The actions per scene must be at least 1, not {actions_per_scene}.")
    digest, integrity = hashlib.sha256(), Integrity(source)
    for episode in source.episodes():
        digest.update(episode.digest.encode())
        if episode.verdict.verified:
            integrity.is_intact(episode)
    crossing = Crossing(
        source.folder.absolute(),
        digest.hexdigest()[:16],
        actions_per_scene,
        goals or source.manifest["settings"].get("goals", "any"),
        frozenset(integrity.skipped),
    )
    pools = _pools(crossing.run, crossing.digest)
    if len(crossing.damaged) == sum(len(pool.episodes) for pool in pools.values()):
        raise InputError(f"{run} holds no verified episode to augment; generate some first.")
    most = max(
        len(pool.scenes) * min(actions_per_scene, len(pool.episodes)) for pool in pools.values()
    )
    if most > MAX_ATTEMPTS:
        raise InputError(f"That is over {MAX_ATTEMPTS:,} pairs a task; lower --actions-per-scene.")
    patience = min(Quota.patience * actions_per_scene, most)
    quota = Quota(
        count=most, attempts=most, workers=workers, scheduler=scheduler, patience=patience
    )
    summary = fill(
        crossing, tuple(pools), quota, Path(out), on_episode, StoredLibrary(source.assets)
    )
    summary.damaged |= integrity.skipped
    return summary


@dataclass(frozen=True)
class _Pool:
    """One task's verified episodes."""

    episodes: list[Episode]
    scenes: list[list[Episode]]
    """The episodes that share each scene."""
    stated: Goal
    library: StoredLibrary


@lru_cache(maxsize=1)
def _pools(folder: Path, _digest: str) -> dict[str, _Pool]:
    run, by_task = Run(folder), dict[str, list[Episode]]()
    for episode in run.episodes():
        if episode.verdict.verified:
            by_task.setdefault(episode.scene.task, []).append(episode)
    library, settings = StoredLibrary(run.assets), run.manifest["settings"]
    was_typed = settings.get("instruction") or settings.get("source") == "augmented"
    pools = {}
    for task, episodes in by_task.items():
        by_scene = dict[Scene, list[Episode]]()
        for episode in episodes:
            by_scene.setdefault(episode.scene, []).append(episode)
        stated = _in_common(task, by_scene) if was_typed else Goal(task)
        pools[task] = _Pool(episodes, list(by_scene.values()), stated, library)
    return pools


def _in_common(task: str, scenes: Collection[Scene]) -> Goal:
    """What an instruction fixed is the same in all its scenes, however a later parser reads it."""
    goals, starts = {scene.goal for scene in scenes}, {scene.initial for scene in scenes}
    goal, start = (values.pop() if len(values) == 1 else None for values in (goals, starts))
    return Goal(task, goal, start)


@dataclass(frozen=True)
class Crossing:
    """A source of attempts for `runner.fill`. Scenes meet actions in square blocks."""

    run: Path
    digest: str
    actions_per_scene: int
    goals: Goals
    damaged: frozenset[str] = frozenset()
    """Ids in `run`. Their pairs are passed over, and all others keep their indices."""

    def settings(self) -> dict[str, Any]:
        chosen = {"actions_per_scene": self.actions_per_scene, "goals": self.goals}
        return {"source": "augmented", "run": self.digest, **chosen}

    def attempts(self, task: str, indices: range) -> Iterator[Attempt | None]:
        pool = _pools(self.run, self.digest)[task]
        each = min(self.actions_per_scene, len(pool.episodes))
        for index in range(indices.start, min(indices.stop, each * len(pool.scenes))):
            number, turn = divmod(index, each)
            giver = pool.episodes[(number - number % each + turn) % len(pool.episodes)]
            owner = next((e for e in pool.scenes[number] if e.id not in self.damaged), None)
            is_intact = giver.id not in self.damaged
            yield self._cross(index, owner, giver, pool) if owner and is_intact else None

    def _cross(self, index: int, owner: Episode, giver: Episode, pool: _Pool) -> Attempt:
        if owner.scene == giver.scene:
            return replace(
                giver, index=index, source="augmented", verdict=Verdict(Reason.DUPLICATE)
            ), None
        task, library = get_task(owner.scene.task), pool.library
        onto, origin = build_world(owner.scene, library), build_world(giver.scene, library)
        scene, actions = task.crossed(onto, origin, giver.actions)
        scene = self._within_goals(scene, pool.stated)
        # Only typed words state a manner. They stay true, since all that they fixed is kept.
        text = owner.instruction
        if scene.manner == Manner():
            text = describe_scene(scene, attempt_rng(0, task.name, index), library)
        world = build_world(scene, library)
        # The second cup comes with the actions, and may not suit the typed adjectives.
        if scene.manner != Manner() and not is_as_described(sized(world.objects), parse(text)):
            rejected = Verdict(Reason.NOT_AS_DESCRIBED)
            return Episode(index, "augmented", text, scene, actions[:0], rejected), None
        verdict, recording = try_actions(world, actions)
        return Episode(index, "augmented", text, scene, actions, verdict), recording

    def _within_goals(self, scene: Scene, stated: Goal) -> Scene:
        """The allowed goal and start that best keep the change of state, and then the start."""
        task, change = get_task(scene.task), scene.goal - scene.initial
        goals = task.allowed_goals(stated, self.goals)
        starts = np.round(goals - change).clip(*np.array([task.initial_range(g) for g in goals]).T)
        if stated.initial is not None:
            starts = np.full(len(goals), stated.initial)
        best = (10 * np.abs(goals - starts - change) + np.abs(starts - scene.initial)).argmin()
        return replace(scene, goal=float(goals[best]), initial=float(starts[best]) + 0.0)
