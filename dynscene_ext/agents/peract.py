"""PerAct on a sparse grid: a Perceiver picks a patch, and the voxels about it place the pose."""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from dynscene_ext.agents import clouds, grid
from dynscene_ext.agents.clouds import CHANNELS
from dynscene_ext.agents.layers import Attention, Network, max_of, mean_of, mlp, of_phase
from dynscene_ext.agents.samples import STATE, Batch
from dynscene_ext.agents.settings import Size
from dynscene_ext.core.observations import Image
from dynscene_ext.core.poses import Array

_BINS = 73
"""Steps of 5 degrees, from -180 to 180."""
_BIN = math.radians(5)
_WAVES = (4.0, 8.0, 16.0, 32.0)
"""Radians a metre."""
_KEYPOINTS = 8
_PATCH_SPREAD = 0.03
_NEAR = 0.05
"""The close-up's unit of length."""


class PerAct(Network):
    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__()
        self.size, width = size, size.width
        place = 3 + 6 * len(_WAVES)
        self.patches = mlp(place + CHANNELS - 3 + size.patch**3, width, width)
        self.gripper = mlp(place + STATE, width, width)
        self.words = mlp(text_width, 2 * width, width)
        self.gist = mlp(3 * width, 2 * width, 3 * width)
        self.attend, self.beside = nn.Linear(width, _KEYPOINTS), nn.Linear(6 * _KEYPOINTS, width)
        self.norm, self.latent_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.latents = nn.Parameter(torch.randn(size.latents, width) * 0.5)
        self.encoder, self.decoder = Attention(width, size.heads), Attention(width, size.heads, 1)
        self.layers = nn.Sequential(*(Attention(width, size.heads) for _ in range(size.layers)))
        self.value = mlp(width, width, 1)
        self.context = mlp(4 * width + 3 * _KEYPOINTS, 2 * width, width)

        self.voxels = mlp(CHANNELS, width, width)
        self.around = mlp(2 * width, 2 * width, width)
        self.votes = nn.Sequential(nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.vote = nn.Linear(width, 4)
        self.head = nn.Sequential(mlp(3 * width, 4 * width, 4 * width), nn.ReLU())
        self.shift, self.bins = nn.Linear(4 * width, 2 * 3), nn.Linear(4 * width, 2 * 3 * _BINS)

    def see(self, images: tuple[Image, ...], frame: Array) -> Array:
        return clouds.voxels(images, frame)

    def loss(self, batch: Batch, generator: torch.Generator) -> Tensor:
        values, centers, tokens, summary = self._perceive(batch)
        distances = (centers - batch.position[:, None]).square().sum(-1)
        wanted = (-distances / (2 * _PATCH_SPREAD**2)).masked_fill(values <= -1e8, -1e9).softmax(1)
        chosen = torch.multinomial(wanted.cpu(), 1, generator=generator)[:, 0].to(wanted.device)
        rows = torch.arange(len(chosen))
        # Prediction looks twice: from the patch, and then from its first answer.
        share, noise = (
            torch.rand(len(rows), 1, generator=generator),
            torch.randn(len(rows), 3, generator=generator),
        )
        center = centers[rows, chosen].lerp(
            batch.position, (2 * share.to(wanted.device) - 0.5).clamp(0, 1)
        )
        center = center + 0.012 * noise.to(wanted.device) * ~batch.has_grasped[:, None]
        position, logits = self._place(batch, center, tokens[rows, chosen], summary)

        steps = torch.arange(_BINS, device=logits.device) - _BINS // 2
        soft = (-(steps - batch.rotation[..., None] / _BIN).square() / 2).softmax(-1)
        turning = cross_entropy(logits.flatten(0, 1), soft.flatten(0, 1))
        missed = (position - batch.position).abs().sum(1).mean() / _NEAR
        return 2 * cross_entropy(values, wanted) + 3 * missed + turning

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        values, centers, tokens, summary = self._perceive(batch)
        rows, best = torch.arange(len(values)), values.argmax(1)
        position = centers[rows, best]
        for _ in range(2):
            position, logits = self._place(batch, position, tokens[rows, best], summary)
        steps = torch.arange(_BINS, device=logits.device) - _BINS // 2
        peak = logits.masked_fill((steps - steps[logits.argmax(-1, True)]).abs() > 5, -math.inf)
        return position, (peak.softmax(-1) * steps).sum(-1) * _BIN

    def _perceive(self, batch: Batch) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Each token's value, position and features, and a summary. The first is the gripper's."""
        size, device = self.size, batch.state.device
        filled = np.zeros((len(batch.clouds), size.patches, CHANNELS + size.patch**3), np.float32)
        counts = [
            grid.patchify(cloud, gripper, size.cells, size.patch, rows)
            for cloud, gripper, rows in zip(
                batch.clouds,
                batch.gripper.cpu().numpy() + np.float32([0.2, 0, 0]),
                filled,
                strict=True,
            )
        ]
        patches = torch.from_numpy(filled[:, : max(counts)]).to(device)
        centers = torch.cat([batch.gripper[:, None], patches[..., :3]], 1)
        numbers = torch.arange(centers.shape[1], device=device)
        present = numbers <= torch.tensor(counts, device=device)[:, None]
        spots = (
            centers
            - (batch.gripper * batch.has_grasped[:, None] * centers.new_tensor([1, 1, 0]))[:, None]
        )
        angles = (spots[..., None] * centers.new_tensor(_WAVES)).flatten(2)
        places = torch.cat([4 * spots, angles.sin(), angles.cos()], -1)

        gripper = self.gripper(torch.cat([places[:, 0], batch.state], 1))
        tokens = self.patches(torch.cat([places[:, 1:], patches[..., 3:]], -1))
        words = self.words(batch.words)
        gist = torch.cat(
            [mean_of(words, batch.has_word), max_of(words, batch.has_word), gripper], 1
        )
        gist, scale, offset = self.gist(gist)[:, None].chunk(3, -1)
        tokens = torch.cat([gripper[:, None], tokens], 1)

        inputs = self.norm(torch.cat([tokens, words], 1))
        latents = self.latents + gist
        latents = self.encoder(latents, inputs, torch.cat([present, batch.has_word], 1))
        latents = self.latent_norm(self.layers(latents))
        tokens = self.decoder(inputs[:, : len(numbers)], latents)
        keypoints = (
            self.attend(tokens).masked_fill(~present[..., None], -1e9).mT.softmax(-1) @ spots
        )
        apart = 8 * (spots[:, :, None] - keypoints[:, None]).flatten(2)
        tokens = (tokens + self.beside(torch.cat([apart, apart.abs()], -1))) * (1 + scale) + offset

        eligible = present & ((numbers == 0) == batch.has_grasped[:, None])
        values = self.value(tokens)[..., 0].masked_fill(~eligible, -1e9)
        return (
            values,
            centers,
            tokens,
            torch.cat(
                [latents.mean(1), max_of(tokens, present), gist[:, 0], 8 * keypoints.flatten(1)], 1
            ),
        )

    def _place(
        self, batch: Batch, center: Tensor, token: Tensor, summary: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The position, and the logits of each part of the rotation: (B, 3), (B, 3, bins)."""
        center = torch.where(batch.has_grasped[:, None], batch.gripper, center)
        filled = np.zeros((len(center), self.size.close_up, CHANNELS), np.float32)
        for cloud, middle, rows in zip(batch.clouds, center.cpu().numpy(), filled, strict=True):
            grid.close_up(cloud, middle, rows)
        filled[..., :3] /= _NEAR
        voxels = torch.from_numpy(filled).to(center.device)

        context, features = self.context(torch.cat([token, summary], 1)), self.voxels(voxels)
        shape = features.max(1).values
        features = self.votes(features + self.around(torch.cat([context, shape], 1))[:, None])
        trust, offsets = self.vote(features).split((1, 3), -1)
        weights = trust.softmax(1).mT
        voted = (weights @ (voxels[..., :3] + offsets))[:, 0] * ~batch.has_grasped[:, None]
        hidden = self.head(torch.cat([context, shape, (weights @ features)[:, 0]], 1))
        reach = torch.where(batch.has_grasped[:, None], 4.0, 0.25)
        position = center + _NEAR * (voted + reach * of_phase(self.shift(hidden), batch))
        return position, of_phase(self.bins(hidden), batch).unflatten(1, (3, _BINS))
