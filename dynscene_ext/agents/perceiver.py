"""PerAct's first half: a Perceiver reads the patches and the words, and values each patch."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from dynscene_ext.agents import grid
from dynscene_ext.agents.clouds import CHANNELS
from dynscene_ext.agents.layers import NEVER, Attention, max_of, mean_of, mlp
from dynscene_ext.agents.samples import STATE, Batch
from dynscene_ext.agents.settings import Size

_WAVES = (4.0, 8.0, 16.0, 32.0)
"""Radians a metre."""
_KEYPOINTS = 8
_FOCUS = (0.2, 0.0, 0.0)
"""From the gripper to where patches are kept first. Behind it is mostly the robot."""


class Percept(NamedTuple):
    """The first token is the gripper's, and the others are patches."""

    values: Tensor
    """Logits, (B, N): the pose is near a patch for a grasp, and then follows from the gripper."""
    centers: Tensor
    tokens: Tensor
    summary: Tensor


class Perceiver(nn.Module):
    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__()
        self.size, width, place = size, size.width, 3 + 6 * len(_WAVES)
        self.summary_width = 3 * width + 3 * _KEYPOINTS
        self.patches = mlp(place + CHANNELS - 3 + size.patch**3, width, width)
        self.gripper = mlp(place + STATE, width, width)
        self.words = mlp(text_width, 2 * width, width)
        self.gist = mlp(3 * width, 2 * width, 3 * width)
        self.latents = nn.Parameter(torch.randn(size.latents, width) * 0.5)
        self.norm, self.latent_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.encoder, self.decoder = Attention(width, size.heads), Attention(width, size.heads, 1)
        self.layers = nn.Sequential(*(Attention(width, size.heads) for _ in range(size.layers)))
        self.attend, self.beside = nn.Linear(width, _KEYPOINTS), nn.Linear(6 * _KEYPOINTS, width)
        self.value = mlp(width, width, 1)

    def forward(self, batch: Batch) -> Percept:
        patches, present = self._patches(batch)
        centers = torch.cat([batch.gripper[:, None], patches[..., :3]], 1)
        # How far to move depends on distances from the gripper, which a shifted grid would blur.
        origin = batch.gripper * batch.has_grasped[:, None] * centers.new_tensor([1, 1, 0])
        spots = centers - origin[:, None]
        angles = (spots[..., None] * spots.new_tensor(_WAVES)).flatten(2)
        places = torch.cat([4 * spots, angles.sin(), angles.cos()], -1)

        gripper = self.gripper(torch.cat([places[:, 0], batch.state], 1))
        patches = self.patches(torch.cat([places[:, 1:], patches[..., 3:]], -1))
        words = self.words(batch.words)
        told = mean_of(words, batch.has_word), max_of(words, batch.has_word), gripper
        gist, scale, offset = self.gist(torch.cat(told, 1))[:, None].chunk(3, -1)

        inputs = self.norm(torch.cat([gripper[:, None], patches, words], 1))
        latents = self.encoder(self.latents + gist, inputs, torch.cat([present, batch.has_word], 1))
        latents = self.latent_norm(self.layers(latents))
        tokens = self.decoder(inputs[:, : present.shape[1]], latents)

        # "Top left" is a place relative to other things, so each token learns where those are.
        keypoints = (
            self.attend(tokens).masked_fill(~present[..., None], NEVER).mT.softmax(-1) @ spots
        )
        apart = 8 * (spots[:, :, None] - keypoints[:, None]).flatten(2)
        tokens = (tokens + self.beside(torch.cat([apart, apart.abs()], -1))) * (1 + scale) + offset

        is_gripper = torch.arange(present.shape[1], device=present.device) == 0
        eligible = present & (is_gripper == batch.has_grasped[:, None])
        values = self.value(tokens)[..., 0].masked_fill(~eligible, NEVER)
        summary = latents.mean(1), max_of(tokens, present), gist[:, 0], 8 * keypoints.flatten(1)
        return Percept(values, centers, tokens, torch.cat(summary, 1))

    def _patches(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The occupied ones, (B, N - 1, channels), and which of the N tokens are not padding."""
        size, device = self.size, batch.state.device
        filled = np.zeros((len(batch.clouds), size.patches, CHANNELS + size.patch**3), np.float32)
        focuses = batch.gripper.cpu().numpy() + np.array(_FOCUS, np.float32)
        counts = [
            grid.patchify(cloud, focus, size.cells, size.patch, rows)
            for cloud, focus, rows in zip(batch.clouds, focuses, filled, strict=True)
        ]
        present = torch.arange(max(counts) + 1) <= torch.tensor(counts)[:, None]
        return torch.from_numpy(filled[:, : max(counts)]).to(device), present.to(device)
