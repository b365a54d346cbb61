"""Attempts drawn from the two diffusion models."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import PANDA, Attempt, Episode, Reason
from dynscene_ext.core.run import Summary
from dynscene_ext.core.seeds import BATCH, noise
from dynscene_ext.generation.retargeting import retargeted
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.generation.trial import Outcome, try_actions
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder, task_models
from dynscene_ext.tasks import TABLE_TASKS
from dynscene_ext.tasks.features import action_features
from dynscene_ext.world.world import World

_PROBES = 8 * BATCH


def draw_actions(
    weights: ModelFolder,
    worlds: Sequence[World],
    rngs: Sequence[np.random.Generator],
    first_row: int = 0,
) -> Array:
    """Actions (N, K, 8) for up to `BATCH` worlds of one task, sampled in a batch of that size."""
    model = task_models(weights, worlds[0].step.task).action
    rows = slice(first_row, first_row + len(worlds))
    start, scenes = np.zeros((BATCH, model.size)), np.zeros((BATCH, len(model.scene_mean)))
    start[rows], scenes[rows] = noise(rngs, model.size), [action_features(w) for w in worlds]
    with one_thread():
        drawn = model.sample(start, scenes)[rows]
    return np.array([retargeted(world, one) for world, one in zip(worlds, drawn, strict=True)])


def outcomes(
    weights: ModelFolder,
    worlds: Sequence[World],
    faults: Sequence[Reason | None],
    rngs: Sequence[np.random.Generator],
    first_row: int = 0,
) -> Iterator[Outcome]:
    """Draws actions for a batch of worlds, and tries them in each that has no fault."""
    tries: list[Callable[[], Outcome]]
    if worlds[0].support:
        from dynscene_ext.generation.table.actions import draw_choices, try_choice
        from dynscene_ext.generation.table.choices import View

        views = [View(world) for world in worlds]
        choices = draw_choices(weights, views, rngs, first_row)
        tries = [partial(try_choice, *pair) for pair in zip(views, choices, strict=True)]
    else:
        sampled = draw_actions(weights, worlds, rngs, first_row)
        tries = [partial(_as_drawn, *pair) for pair in zip(worlds, sampled, strict=True)]
    for fault, attempt in zip(faults, tries, strict=True):
        yield Outcome.rejected(fault) if fault else attempt()


def _as_drawn(world: World, actions: Array) -> Outcome:
    return Outcome(actions, *try_actions(world, actions))


@dataclass(frozen=True)
class Sampler:
    """A source of attempts for `runner.fill`. Attempt i has scene i // `actions_per_scene`."""

    scenes: Scenes
    uses_table: bool = False

    def settings(self) -> dict[str, Any]:
        names = ("instruction", "seed", "goals", "start", "split", "actions_per_scene")
        chosen = {name: getattr(self.scenes.options, name) for name in names}
        hashes = {"model": self.scenes.weights.digest, "assets": self.scenes.library.digest}
        if self.uses_table:
            chosen["clutter"] = self.scenes.options.clutter
            hashes["table_model"] = self.scenes.weights.table_digest
        return {"source": "generated", **chosen, "robot": self.scenes.robot.name, **hashes}

    def check_ability(self, task: str) -> None:
        """Raise InputError if another arm than the Panda fails all of the first attempts."""
        robot, failed = self.scenes.robot, Summary()
        if robot.name == PANDA or task in TABLE_TASKS:  # there, objects are picked to suit it
            return
        for first in range(0, _PROBES, BATCH):
            for episode, _ in self.attempts(task, range(first, first + BATCH)):
                if not episode.verdict.reason:
                    return
                failed.add(episode)
        asked = self.scenes.options.instruction or task
        why = failed.commonest_reasons(task)
        joints = f", and {robot.dof} joints cannot turn a gripper every way" * (robot.dof < 6)
        raise InputError(
            f"The robot {robot.name} cannot do {asked!r}: all {_PROBES} attempts failed ({why}). "
            f"It reaches {robot.reach:.2f} m from a shoulder {robot.shoulder[2]:.2f} m above the "
            f"floor{joints}. Ask for a lower part, a smaller move or another task."
        )

    def attempts(self, task: str, indices: range) -> Iterator[Attempt]:
        each = self.scenes.options.actions_per_scene
        scenes = self.scenes.draw(task, range(indices[0] // each, indices[-1] // each + 1))
        drawn = [scenes[index // each] for index in indices]
        rngs = [self.scenes.rng(f"{task} actions", index) for index in indices]
        worlds, texts, faults = zip(*drawn, strict=True)
        tried = outcomes(self.scenes.weights, worlds, faults, rngs, indices[0] % BATCH)
        for index, world, text, (actions, verdict, recording) in zip(
            indices, worlds, texts, tried, strict=True
        ):
            episode = Episode(index, "generated", text, world.scene, world.steps, actions, verdict)
            yield episode, recording
