"""Trains the two models of a task on a table."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.generation.table import features
from dynscene_ext.generation.table.choices import View
from dynscene_ext.generation.table.refine import choice_of
from dynscene_ext.models.action_model import VectorModel
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.loop import fit
from dynscene_ext.models.scene_model import SceneModel
from dynscene_ext.models.weights import TableModels
from dynscene_ext.training.examples import usable
from dynscene_ext.training.fitting import BATCH, FINE_TUNING, fit_actions, some_rows
from dynscene_ext.training.settings import TrainSettings, usual_scene_steps
from dynscene_ext.world.world import world_of

_LOG = logging.getLogger(__name__)
_WIDTHS = (24, 32, 48)


def train_table(
    task: str, settings: TrainSettings, out: Path, before: TableModels | None
) -> TableModels:
    """`before` is fine-tuned, if it is given. Checkpoints go into `out`."""
    slots, views, choices = _examples(task, settings.runs)
    _LOG.info("%s: %d episodes, on %s", task, len(views), best_device())
    scene = _train_places(
        slots, settings, out / f"{task}_scenes.checkpoint", before.scene if before else None
    )
    torch.manual_seed(settings.seed)
    choice = (
        before.choice
        if before
        else VectorModel(choices.shape[1], views.shape[1], predicts=settings.predicts)
    )
    fit_actions(choice, views, choices, settings, out / f"{task}_actions.checkpoint", not before)
    return TableModels(scene, choice)


def _examples(task: str, runs: Sequence[Path]) -> tuple[dict[str, Array], Array, Array]:
    """Each episode's scene slots, action features and choice."""
    slots, views, choices = [], [], []
    for episode, library in usable(runs, False, task):
        view = View(world_of(episode, library))
        end = to_waypoints(episode.actions, view.action_frame)[episode.actions[:, 7] == 0][-1]
        slots.append(features.scene_slots(view, end))
        views.append(features.action_features(view))
        choices.append(choice_of(view, episode.actions).to_vector())
    stacked = {name: np.array([row[name] for row in slots], float) for name in slots[0]}
    return stacked, np.array(views), np.array(choices)


def _train_places(
    slots: dict[str, Array], settings: TrainSettings, checkpoint: Path, start: SceneModel | None
) -> SceneModel:
    torch.manual_seed(settings.seed)
    sizes, device = {name: values.shape[1] for name, values in slots.items()}, best_device()
    model = start or SceneModel(sizes, 1, _WIDTHS, settings.predicts)
    scenes = model.join(slots)
    (model.admit if start else model.calibrate)(scenes)
    model, scenes = model.to(device), scenes.to(device)
    is_given = [name not in features.DRAWN_SLOTS for name in sizes]
    pinned = torch.tensor(is_given, device=device).expand(BATCH, -1)
    no_text = scenes.new_zeros(BATCH, 0, 1), pinned[:, :0]

    def loss(generator: torch.Generator) -> Tensor:
        return model.loss(
            scenes[some_rows(len(scenes), BATCH, generator)], pinned, no_text, generator
        )

    steps = settings.scene_steps or usual_scene_steps(len(scenes))
    fit(model, loss, steps, 4e-3 * (FINE_TUNING if start else 1), settings.seed, checkpoint)
    return model
