"""Each kind of agent's network."""

from collections.abc import Callable

import torch
from torch import Tensor

from dynscene_ext.agents.baselines import BcLangCnn, BcLangVit
from dynscene_ext.agents.layers import Network
from dynscene_ext.agents.peract import PerAct
from dynscene_ext.agents.samples import Batch
from dynscene_ext.agents.settings import Kind, Size
from dynscene_ext.core.observations import Image
from dynscene_ext.core.poses import Array


class PhaseSpecific(Network):
    """PerAct-PSA: one PerAct grasps, and another manipulates."""

    def __init__(self, size: Size, text_width: int) -> None:
        super().__init__()
        self.grasping, self.manipulating = PerAct(size, text_width), PerAct(size, text_width)

    def see(self, images: tuple[Image, ...], frame: Array) -> Array:
        return self.grasping.see(images, frame)

    def loss(self, batch: Batch, generator: torch.Generator) -> Tensor:
        parts = self._split(batch)
        losses = [
            net.loss(batch.only(rows), generator) * rows.float().mean() for net, rows in parts
        ]
        return torch.stack(losses).sum()

    def predict(self, batch: Batch) -> tuple[Tensor, Tensor]:
        position, rotation = torch.empty_like(batch.position), torch.empty_like(batch.rotation)
        for network, rows in self._split(batch):
            position[rows], rotation[rows] = network.predict(batch.only(rows))
        return position, rotation

    def _split(self, batch: Batch) -> list[tuple[PerAct, Tensor]]:
        parts = (self.grasping, ~batch.has_grasped), (self.manipulating, batch.has_grasped)
        return [(network, rows) for network, rows in parts if rows.any()]


NETWORKS: dict[Kind, Callable[[Size, int], Network]] = {
    "peract": PerAct,
    "peract-psa": PhaseSpecific,
    "bc-lang-cnn": BcLangCnn,
    "bc-lang-vit": BcLangVit,
}
