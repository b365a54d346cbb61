"""What the agents' networks are made of."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from dynscene_ext.agents.samples import Batch
from dynscene_ext.core.observations import Image
from dynscene_ext.core.poses import Array

NEVER = -1e9
"""A logit that is finite, and still never wins."""


class Network(nn.Module, ABC):
    @abstractmethod
    def see(self, images: tuple[Image, ...], frame: Array) -> Array:
        """The points that it needs of an observation, as seen from the pose `frame`."""

    @abstractmethod
    def loss(self, batch: Batch, generator: torch.Generator) -> Tensor: ...

    @abstractmethod
    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Positions and rotations, in the terms of `Batch`."""


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def mean_of(tokens: Tensor, present: Tensor) -> Tensor:
    return (tokens * present[..., None]).sum(1) / present.sum(1, keepdim=True)


def max_of(tokens: Tensor, present: Tensor) -> Tensor:
    return tokens.masked_fill(~present[..., None], NEVER).max(1).values


def of_phase(both: Tensor, batch: Batch) -> Tensor:
    """The half of a layer's outputs that belongs to each sample's phase."""
    grasping, manipulating = both.chunk(2, -1)
    return torch.where(batch.has_grasped[:, None], manipulating, grasping)


class Attention(nn.Module):
    """A transformer block, in which tokens read a context, or each other."""

    def __init__(self, width: int, heads: int, expansion: int = 2) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key_value = nn.Linear(width, width), nn.Linear(width, 2 * width)
        self.mix, self.feed = nn.Linear(width, width), mlp(width, expansion * width, width)
        self.norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(
        self, tokens: Tensor, context: Tensor | None = None, present: Tensor | None = None
    ) -> Tensor:
        normed = self.norm(tokens)
        parts = (
            self.query(normed),
            *self.key_value(normed if context is None else context).chunk(2, -1),
        )
        query, key, value = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        mask = None if present is None else present[:, None, None]
        read = scaled_dot_product_attention(query, key, value, mask)
        tokens = tokens + self.mix(read.transpose(1, 2).flatten(2))
        return tokens + self.feed(self.feed_norm(tokens))
