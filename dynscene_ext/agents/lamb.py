"""LAMB (You et al., 2020), the optimiser that PerAct is trained with."""

from collections.abc import Iterable

import torch
from torch import Tensor

_BETAS = 0.9, 0.99
_LARGEST_NORM = 10.0
"""Steps that went on growing with their matrix would let it run away."""


class Lamb(torch.optim.Optimizer):
    """Adam's step, scaled for each matrix to the share `lr` of that matrix's norm.

    A vector takes a tenth of Adam's own step, since a bias at zero has no norm to go by.
    """

    def __init__(self, parameters: Iterable[Tensor]) -> None:
        super().__init__(parameters, {"lr": 0.0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weights in group["params"]:
            if (gradient := weights.grad) is None:
                continue
            if not (state := self.state[weights]):
                state.update(mean=torch.zeros_like(weights), square=torch.zeros_like(weights))
            state["mean"].lerp_(gradient, 1 - _BETAS[0])
            state["square"].lerp_(gradient.square(), 1 - _BETAS[1])
            update = state["mean"] / state["square"].sqrt().add_(1e-8)
            if weights.ndim > 1:
                update *= weights.norm().clamp(max=_LARGEST_NORM) / update.norm().clamp(min=1e-12)
            weights.sub_(update, alpha=group["lr"] * (1 if weights.ndim > 1 else 0.1))
