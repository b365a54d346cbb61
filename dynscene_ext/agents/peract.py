"""PerAct on a sparse grid: a Perceiver picks a patch, and the voxels about it place the pose."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from dynscene_ext.agents import clouds, grid
from dynscene_ext.agents.clouds import CHANNELS
from dynscene_ext.agents.layers import NEVER, Network, mlp, of_phase
from dynscene_ext.agents.perceiver import Perceiver, Percept
from dynscene_ext.agents.samples import Batch
from dynscene_ext.agents.settings import Size
from dynscene_ext.core.observations import Image
from dynscene_ext.core.poses import Array

_BIN, _BINS = math.radians(5), 73
_PEAK = 5
"""Bins on either side of the likeliest, whose mean is the answer."""
_SHARPNESS = 4.0
"""Scales the logits, which would take many steps to grow sharp."""
_PATCH_SPREAD, _CENTER_SPREAD = 0.03, 0.012
_NEAR = 0.05
"""The close-up's unit of length."""


class PerAct(Network):
    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__()
        self.close_up, width = size.close_up, size.width
        self.perceiver = Perceiver(size, text_width)
        self.context = mlp(width + self.perceiver.summary_width, 2 * width, width)
        self.voxels, self.around = mlp(CHANNELS, width, width), mlp(2 * width, 2 * width, width)
        self.voters = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.vote = nn.Linear(width, 4)
        self.head = nn.Sequential(mlp(3 * width, 4 * width, 4 * width), nn.ReLU())
        self.shift, self.bins = nn.Linear(4 * width, 2 * 3), nn.Linear(4 * width, 2 * 3 * _BINS)

    def see(self, images: tuple[Image, ...], frame: Array) -> Array:
        return clouds.voxels(images, frame)

    def loss(self, batch: Batch, generator: torch.Generator) -> Tensor:
        percept, count, device = self.perceiver(batch), len(batch.state), batch.state.device
        nearness = -((percept.centers - batch.position[:, None]) / _PATCH_SPREAD).square().sum(-1)
        wanted = (nearness / 2).masked_fill(percept.values == NEVER, NEVER).softmax(1)
        chosen = torch.multinomial(wanted.cpu(), 1, generator=generator)[:, 0].to(device)
        # Prediction looks twice: from the patch, and then from its first answer.
        share = (2 * torch.rand(count, 1, generator=generator) - 0.5).clamp(0, 1).to(device)
        noise = _CENTER_SPREAD * torch.randn(count, 3, generator=generator).to(device)
        center = _pick(percept.centers, chosen).lerp(batch.position, share) + noise
        position, logits = self._place(batch, percept, chosen, center)

        soft = (-(_steps(logits) - batch.rotation[..., None] / _BIN).square() / 2).softmax(-1)
        turning = cross_entropy(logits.flatten(0, 1), soft.flatten(0, 1))
        missed = (position - batch.position).abs().sum(1).mean() / _NEAR
        return 2 * cross_entropy(percept.values, wanted) + 3 * missed + 2 * turning

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        percept = self.perceiver(batch)
        best = percept.values.argmax(1)
        first, _ = self._place(batch, percept, best, _pick(percept.centers, best))
        position, logits = self._place(batch, percept, best, first)
        steps = _steps(logits)
        peak = logits.masked_fill((steps - steps[logits.argmax(-1, True)]).abs() > _PEAK, NEVER)
        return position, (peak.softmax(-1) * steps).sum(-1) * _BIN

    def _place(
        self, batch: Batch, percept: Percept, chosen: Tensor, center: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The position, and the logits of each part of the rotation: (B, 3), (B, 3, bins)."""
        has_grasped = batch.has_grasped[:, None]
        center = torch.where(has_grasped, batch.gripper, center)
        filled = np.zeros((len(center), self.close_up, CHANNELS), np.float32)
        for cloud, middle, rows in zip(batch.clouds, center.cpu().numpy(), filled, strict=True):
            grid.close_up(cloud, middle, rows)
        filled[..., :3] /= _NEAR
        voxels = torch.from_numpy(filled).to(center.device)

        context = self.context(torch.cat([_pick(percept.tokens, chosen), percept.summary], 1))
        features = self.voxels(voxels)
        shape = features.max(1).values
        features = self.voters(features + self.around(torch.cat([context, shape], 1))[:, None])
        trust, offsets = self.vote(features).split((1, 3), -1)
        weights = trust.softmax(1).mT
        hidden = self.head(torch.cat([context, shape, (weights @ features)[:, 0]], 1))

        # The voxels vote for a grasp. A target is in free space, and so a move from the gripper.
        voted, shift = (
            (weights @ (voxels[..., :3] + offsets))[:, 0],
            of_phase(self.shift(hidden), batch),
        )
        position = center + _NEAR * torch.where(has_grasped, 4 * shift, voted + shift / 4)
        return position, _SHARPNESS * of_phase(self.bins(hidden), batch).unflatten(1, (3, _BINS))


def _pick(tokens: Tensor, chosen: Tensor) -> Tensor:
    return tokens[torch.arange(len(chosen)), chosen]


def _steps(logits: Tensor) -> Tensor:
    """Each bin's angle, in bins."""
    return torch.arange(_BINS, device=logits.device) - _BINS // 2
