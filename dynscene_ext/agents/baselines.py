"""BC-Lang: each camera's image goes through a CNN or a ViT, and the pose is regressed."""

from abc import abstractmethod
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from dynscene_ext.agents import clouds
from dynscene_ext.agents.clouds import CHANNELS, SIDE
from dynscene_ext.agents.layers import Attention, Network, mean_of, mlp, of_phase
from dynscene_ext.agents.samples import STATE, Batch
from dynscene_ext.agents.settings import Size
from dynscene_ext.core.observations import Image
from dynscene_ext.core.poses import Array
from dynscene_ext.world.robots import panda

_CAMERAS = len(panda().cameras)
_ACROSS = 8
"""Either encoder ends in this many regions along each side of an image."""
_UNIT = 0.2
"""Metres. Inputs and outputs are then about 1."""


class _BcLang(Network):
    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__()
        self.pixels, width = size.pixels, size.width
        self.words, self.state = mlp(text_width, 2 * width, width), mlp(STATE + 3, width, width)
        self.places = nn.Parameter(torch.randn(_CAMERAS * _ACROSS**2, width) * 0.1)
        self.summary, self.norm = Attention(width, size.heads), nn.LayerNorm(width)
        self.head = mlp(3 * width, 4 * width, 2 * 6)

    @abstractmethod
    def encode(self, images: Tensor, gist: Tensor) -> Tensor:
        """From (B * cameras, CHANNELS, H, W) to the regions of all cameras, (B, N, width)."""

    def see(self, images: tuple[Image, ...], frame: Array) -> Array:
        def shrunk(cloud: Array) -> Array:
            # Averaging would put points between a surface and what lies behind it.
            rows, columns = (
                ((np.arange(self.pixels) + 0.5) * side / self.pixels).astype(int)
                for side in cloud.shape[:2]
            )
            return cloud[rows][:, columns].clip(-SIDE, SIDE)

        return np.array([shrunk(clouds.points(image, frame)) for image in images])

    def loss(self, batch: Batch, generator: torch.Generator) -> Tensor:
        position, rotation = self.predict(batch)
        errors = 4 * (position - batch.position).abs() / _UNIT + (rotation - batch.rotation).abs()
        return errors.sum(1).mean()

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        images = torch.from_numpy(np.concatenate(batch.clouds)).to(batch.state.device)
        images[..., :3] /= _UNIT
        gist = mean_of(self.words(batch.words), batch.has_word)
        gist = gist + self.state(torch.cat([batch.state, batch.gripper / _UNIT], 1))
        regions = self.norm(self.encode(images.permute(0, 3, 1, 2), gist))
        seen = self.summary(gist[:, None], regions)[:, 0]
        outputs = of_phase(self.head(torch.cat([gist, seen, regions.mean(1)], 1)), batch)
        return batch.gripper + _UNIT * outputs[:, :3], outputs[:, 3:]

    def _as_tokens(self, maps: Tensor, gist: Tensor) -> Tensor:
        regions = maps.permute(0, 2, 3, 1).reshape(len(gist), len(self.places), -1)
        return regions + self.places + gist[:, None]


class BcLangCnn(_BcLang):
    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__(size, text_width)
        halvings = (size.pixels // _ACROSS).bit_length() - 1
        widths = [CHANNELS, *(size.width >> left for left in reversed(range(halvings)))]
        self.layers = nn.Sequential()
        for inputs, outputs in pairwise(widths):
            self.layers.extend([nn.Conv2d(inputs, outputs, 3, 2, 1), nn.ReLU()])
        self.blocks = nn.ModuleList(
            nn.Sequential(
                nn.GroupNorm(8, size.width), nn.Conv2d(size.width, size.width, 3, 1, 1), nn.ReLU()
            )
            for _ in range(size.layers // 2)
        )
        self.fuse = mlp(size.width, size.width, size.width)

    def encode(self, images: Tensor, gist: Tensor) -> Tensor:
        maps = self.layers(images)
        for block in self.blocks:
            maps = maps + block(maps)
        tokens = self._as_tokens(maps, gist)
        return tokens + self.fuse(tokens)


class BcLangVit(_BcLang):
    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__(size, text_width)
        patch = size.pixels // _ACROSS
        self.patches = nn.Conv2d(CHANNELS, size.width, patch, patch)
        self.layers = nn.Sequential(
            *(Attention(size.width, size.heads) for _ in range(size.layers))
        )

    def encode(self, images: Tensor, gist: Tensor) -> Tensor:
        tokens = self._as_tokens(self.patches(images), gist)
        return self.layers(tokens.reshape(len(images), _ACROSS**2, -1)).view_as(tokens)
