"""What the training of the floor's and the table's models shares."""

from pathlib import Path

import torch
from torch import Tensor

from dynscene_ext.core.poses import Array
from dynscene_ext.models.action_model import VectorModel
from dynscene_ext.models.devices import best_device
from dynscene_ext.models.loop import fit
from dynscene_ext.training.settings import TrainSettings

BATCH = 128
FINE_TUNING = 0.1
"""The share of the learning rate that is used on trained weights."""


def some_rows(count: int, batch: int, generator: torch.Generator) -> Tensor:
    return torch.randint(count, (batch,), generator=generator)


def fit_actions(
    model: VectorModel,
    features: Array,
    drawn: Array,
    settings: TrainSettings,
    checkpoint: Path,
    is_new: bool,
) -> None:
    scenes, actions = (torch.from_numpy(x).float() for x in (features, drawn))
    if is_new:
        model.calibrate(scenes, actions)
    model.to(best_device())
    scenes, actions = scenes.to(best_device()), actions.to(best_device())

    def loss(generator: torch.Generator) -> Tensor:
        rows = some_rows(len(scenes), BATCH, generator)
        return model.loss(scenes[rows], actions[rows], generator)

    rate = 2e-3 * (1 if is_new else FINE_TUNING)
    fit(model, loss, settings.action_steps, rate, settings.seed, checkpoint)
