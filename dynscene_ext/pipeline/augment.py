"""Crosses the scenes and the residual actions of a run (DynScene, 3.3)."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import (
    Attempt,
    Episode,
    Manner,
    Reason,
    Request,
    Scene,
    Step,
    Verdict,
)
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.core.seeds import attempt_rng
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.language.parser import parse
from dynscene_ext.language.scenes import describe_scene
from dynscene_ext.pipeline.runner import fill
from dynscene_ext.pipeline.settings import MAX_ATTEMPTS, Quota
from dynscene_ext.tasks import TABLE_TASKS, build_world, get_task
from dynscene_ext.tasks.task import Crossed, Goals, Task
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.traits import is_as_described, sized
from dynscene_ext.world.world import world_of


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
    On a table, each scene keeps its own instruction and goal.
    """
    source = Run(run)
    if actions_per_scene < 1:
        raise InputError(f"The actions per scene must be at least 1, not {actions_per_scene}.")
    digest, integrity = hashlib.sha256(), Integrity(source)
    for episode in source.episodes():
        digest.update(episode.digest.encode())
        if episode.verdict.verified:
            integrity.is_intact(episode)
    own_goals = source.manifest["settings"].get("goals", "any")
    crossing = Crossing(
        source.folder.absolute(),
        digest.hexdigest()[:16],
        actions_per_scene,
        goals or own_goals,
        frozenset(integrity.skipped),
    )
    pools = _pools(crossing.run, crossing.digest)
    if len(crossing.damaged) == sum(len(pool.episodes) for pool in pools.values()):
        raise InputError(f"{run} holds no verified episode to augment; generate some first.")
    if crossing.goals != own_goals and not TABLE_TASKS.keys().isdisjoint(pools):
        raise InputError("On a table each scene keeps its own goal; leave --goals out.")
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
    stated: Request
    library: StoredLibrary


@lru_cache(maxsize=1)
def _pools(folder: Path, _digest: str) -> dict[str, _Pool]:
    run, by_task = Run(folder), dict[str, list[Episode]]()
    for episode in run.episodes():
        if episode.verdict.verified:
            by_task.setdefault(episode.task, []).append(episode)
    library, settings = StoredLibrary(run.assets), run.manifest["settings"]
    was_typed = settings.get("instruction") or settings.get("source") == "augmented"
    pools = {}
    for task, episodes in by_task.items():
        by_scene = dict[tuple[Scene, tuple[Step, ...]], list[Episode]]()
        for episode in episodes:
            by_scene.setdefault((episode.scene, episode.steps), []).append(episode)
        stated = _in_common(task, episodes) if was_typed else Request(task)
        pools[task] = _Pool(episodes, list(by_scene.values()), stated, library)
    return pools


def _in_common(task: str, episodes: list[Episode]) -> Request:
    """What an instruction fixed is the same in all its scenes, however a later parser reads it."""
    skill = get_task(task).skill
    goals = {episode.step.goal for episode in episodes}
    starts = {skill.initial(episode.scene, episode.step) for episode in episodes}
    goal, start = (values.pop() if len(values) == 1 else None for values in (goals, starts))
    return Request(task, goal, start)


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
        if (owner.scene, owner.steps) == (giver.scene, giver.steps):
            return replace(
                giver, index=index, source="augmented", verdict=Verdict(Reason.DUPLICATE)
            ), None
        if owner.task in TABLE_TASKS:
            return _cross_on_table(index, owner, giver, pool.library)
        task, library, manner = get_task(owner.task), pool.library, owner.step.manner
        crossed = task.crossed(world_of(owner, library), world_of(giver, library), giver.actions)
        initial, goal = self._within_goals(task, crossed, pool.stated)
        step, actions = replace(owner.step, goal=goal), crossed.actions
        world = task.skill.starting_at(build_world(crossed.scene, library, (step,)), initial)
        # Only typed words state a manner. They stay true, since all that they fixed is kept.
        text = owner.instruction
        if manner == Manner():
            text = describe_scene(world, attempt_rng(0, task.name, index))
        episode = partial(Episode, index, "augmented", text, world.scene, world.steps)
        # The second cup comes with the actions, and may not suit the typed adjectives.
        if manner != Manner() and not is_as_described(sized(world.assets), parse(text)):
            return episode(actions[:0], Verdict(Reason.NOT_AS_DESCRIBED)), None
        verdict, recording = try_actions(world, actions)
        return episode(actions, verdict), recording

    def _within_goals(self, task: Task, crossed: Crossed, stated: Request) -> tuple[float, float]:
        """The allowed start and goal that best keep the change of state, and then the start."""
        change, goals = crossed.goal - crossed.initial, task.allowed_goals(stated, self.goals)
        ranges = np.array([task.skill.initial_range(goal) for goal in goals])
        starts = np.round(goals - change).clip(*ranges.T)
        if stated.initial is not None:
            starts = np.full(len(goals), stated.initial)
        best = (10 * np.abs(goals - starts - change) + np.abs(starts - crossed.initial)).argmin()
        return float(starts[best]), float(goals[best])


def _cross_on_table(index: int, owner: Episode, giver: Episode, library: StoredLibrary) -> Attempt:
    """The scene's words name its things, so they stay. The giver lends its way of handling."""
    from dynscene_ext.generation.table.actions import try_crossed  # the floor needs no torch

    world, origin = world_of(owner, library), world_of(giver, library)
    actions, verdict, recording = try_crossed(world, owner.actions, origin, giver.actions)
    setting = owner.instruction, owner.scene, owner.steps
    return Episode(index, "augmented", *setting, actions, verdict), recording
