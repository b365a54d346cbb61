"""Attempts drawn from the two diffusion models."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Attempt, Episode, Verdict
from dynscene_ext.core.seeds import BATCH, noise
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.models.threads import one_thread
from dynscene_ext.models.weights import ModelFolder, task_models
from dynscene_ext.tasks.features import action_features
from dynscene_ext.world.world import World


def draw_actions(
    weights: ModelFolder,
    worlds: Sequence[World],
    rngs: Sequence[np.random.Generator],
    first_row: int = 0,
) -> Array:
    """Actions (N, K, 8) for up to `BATCH` worlds of one task, sampled in a batch of that size."""
    model = task_models(weights, worlds[0].scene.task).action
    rows = slice(first_row, first_row + len(worlds))
    start, scenes = np.zeros((BATCH, model.size)), np.zeros((BATCH, len(model.scene_mean)))
    start[rows], scenes[rows] = noise(rngs, model.size), [action_features(w) for w in worlds]
    with one_thread():
        return model.sample(start, scenes)[rows]


@dataclass(frozen=True)
class Sampler:
    """A source of attempts for `runner.fill`. Attempt i has scene i // `actions_per_scene`."""

    scenes: Scenes

    def settings(self) -> dict[str, Any]:
        names = ("instruction", "seed", "goals", "start", "split", "actions_per_scene")
        chosen = {name: getattr(self.scenes.options, name) for name in names}
        hashes = {"model": self.scenes.weights.digest, "assets": self.scenes.library.digest}
        return {"source": "generated", **chosen, **hashes}

    def attempts(self, task: str, indices: range) -> Iterator[Attempt]:
        each = self.scenes.options.actions_per_scene
        scenes = self.scenes.draw(task, range(indices[0] // each, indices[-1] // each + 1))
        drawn = [scenes[index // each] for index in indices]
        rngs = [self.scenes.rng(f"{task} actions", index) for index in indices]
        sampled = draw_actions(
            self.scenes.weights, [d.world for d in drawn], rngs, indices[0] % BATCH
        )
        for index, (world, text, fault), actions in zip(indices, drawn, sampled, strict=True):
            verdict, recording = (Verdict(fault), None) if fault else try_actions(world, actions)
            steps = actions[:0] if fault else actions
            yield Episode(index, "generated", text, world.scene, steps, verdict), recording
