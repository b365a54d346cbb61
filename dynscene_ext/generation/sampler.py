"""Attempts drawn from the two diffusion models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import PANDA, Attempt, Episode, Verdict
from dynscene_ext.core.run import Summary
from dynscene_ext.core.seeds import BATCH, noise
from dynscene_ext.generation.retargeting import retargeted
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder, task_models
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


@dataclass(frozen=True)
class Sampler:
    """A source of attempts for `runner.fill`. Attempt i has scene i // `actions_per_scene`."""

    scenes: Scenes

    def settings(self) -> dict[str, Any]:
        names = ("instruction", "seed", "goals", "start", "split", "actions_per_scene")
        chosen = {name: getattr(self.scenes.options, name) for name in names}
        hashes = {"model": self.scenes.weights.digest, "assets": self.scenes.library.digest}
        return {"source": "generated", **chosen, "robot": self.scenes.robot.name, **hashes}

    def check_ability(self, task: str) -> None:
        """Raise InputError if another arm than the Panda fails all of the first attempts."""
        robot, failed = self.scenes.robot, Summary()
        if robot.name == PANDA:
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
        worlds = [one.world for one in drawn]
        sampled = draw_actions(self.scenes.weights, worlds, rngs, indices[0] % BATCH)
        for index, (world, text, fault), actions in zip(indices, drawn, sampled, strict=True):
            verdict, recording = (Verdict(fault), None) if fault else try_actions(world, actions)
            kept = actions[:0] if fault else actions
            episode = Episode(index, "generated", text, world.scene, world.steps, kept, verdict)
            yield episode, recording
