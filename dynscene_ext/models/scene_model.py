"""Scene diffusion (DynScene, 3.2). A scene is a set of named slots, each a short vector."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from dynscene_ext.core.poses import Array
from dynscene_ext.models import diffusion
from dynscene_ext.models.unet import UNet

STEPS = 16
_LEAST_SPREAD = 1e-3
_EMPHASIS = {"base": 4.0, "size_0": 2.0}
"""The base decides what is in reach, and the size whether the instruction's adjectives are true."""

Slots = Mapping[str, Array]
"""Slot values for a batch of scenes: (N, size) each."""


class SceneModel(nn.Module):
    mean: Tensor
    spread: Tensor
    bounds: Tensor
    sizes: Tensor

    def __init__(
        self,
        slots: Mapping[str, int],
        text_width: int,
        widths: Sequence[int] = (48, 72, 112),
        predicts: str = "velocity",
    ) -> None:
        super().__init__()
        self.config = {
            "slots": dict(slots),
            "text_width": text_width,
            "widths": list(widths),
            "predicts": predicts,
        }
        self.process = diffusion.PROCESSES[predicts]
        self.slots, self.text_width, self.size = dict(slots), text_width, sum(slots.values())
        self.network = UNet(list(slots.values()), text_width, widths)
        self.register_buffer("mean", torch.zeros(self.size))
        self.register_buffer("spread", torch.ones(self.size))
        self.register_buffer("bounds", torch.zeros(2, self.size))
        self.register_buffer("sizes", torch.tensor(list(slots.values())), persistent=False)

    def join(self, slots: Slots) -> Tensor:
        return torch.from_numpy(np.hstack([slots[name] for name in self.slots])).float()

    def calibrate(self, scenes: Tensor) -> None:
        self.mean.copy_(scenes.mean(0))
        self.spread.copy_(scenes.std(0, correction=0).clamp(min=_LEAST_SPREAD))
        self.bounds.copy_(torch.stack(scenes.aminmax(dim=0)))

    def admit(self, scenes: Tensor) -> None:
        """Widen the bounds that samples are clipped to, so that they hold these scenes too."""
        self.bounds.copy_(torch.stack(torch.cat([self.bounds, scenes]).aminmax(dim=0)))

    def loss(
        self,
        scenes: Tensor,
        pinned: Tensor,
        text: tuple[Tensor, Tensor],
        generator: torch.Generator,
        known: Tensor | bool = True,
    ) -> Tensor:
        """Slots are weighed as wholes, so that the long shape code does not drown the rest.

        Only those count that are `known` and not `pinned`; both are (N, slots).
        """
        clean = (scenes - self.mean) / self.spread
        error = self.process.squared_error(self._denoiser(clean, pinned, text), clean, generator)
        emphasis = error.new_tensor([_EMPHASIS.get(name, 1.0) for name in self.slots])
        weights = (~pinned & known) * emphasis / self.sizes
        return (error * weights.repeat_interleave(self.sizes, 1)).sum(1).mean()

    @torch.inference_mode()
    def sample(self, noise: Array, known: Slots, text: tuple[Tensor, Tensor] | None) -> Slots:
        """Scenes from `noise` (N, size) that agree with the `known` slots, for one text or none."""
        count, device = len(noise), self.mean.device
        blank = {name: np.zeros((count, size)) for name, size in self.slots.items()}
        clean = (self.join({**blank, **known}).to(device) - self.mean) / self.spread
        pinned = torch.tensor([name in known for name in self.slots], device=device)
        tokens, present = text or (torch.zeros(1, 0, self.text_width), torch.zeros(1, 0).bool())
        words = tokens.to(device).expand(count, -1, -1), present.to(device).expand(count, -1)
        denoiser = self._denoiser(clean, pinned.expand(count, -1), words)
        drawn = self.process.sample(denoiser, torch.from_numpy(noise).to(clean), STEPS)
        scenes = (drawn * self.spread + self.mean).clamp(self.bounds[0], self.bounds[1])
        values = scenes.cpu().double().split(list(self.slots.values()), 1)
        return {**{name: v.numpy() for name, v in zip(self.slots, values, strict=True)}, **known}

    def _denoiser(
        self, clean: Tensor, pinned: Tensor, text: tuple[Tensor, Tensor]
    ) -> diffusion.Denoiser:
        fixed = pinned.repeat_interleave(self.sizes, 1, output_size=self.size)
        words = self.network.read(*text)
        return lambda x, angle: self.network(torch.where(fixed, clean, x), angle, pinned, words)
