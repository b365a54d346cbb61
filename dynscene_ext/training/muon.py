"""The Muon optimiser in single precision: torch's own works in bfloat16, which is slow on a CPU."""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.9
_DECAY = 0.05
_UPDATE_SIZE = 0.2
"""The root mean square of an update at a rate of 1, about that of Adam's."""


class Muon(torch.optim.Optimizer):
    """Momentum whose singular values are evened out, so that rare words are learned as well."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__(model.parameters(), {"lr": 0.0})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weights in group["params"]:
            momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            update = weights.grad.lerp(momentum, _MOMENTUM)
            update = nn.functional.normalize(update.flatten(), dim=0).view_as(update)
            if update.ndim == 2:
                update = (
                    _orthogonal(update.T).T if len(update) > len(update.T) else _orthogonal(update)
                )
            weights.mul_(1 - group["lr"] * _DECAY)
            weights.sub_(update, alpha=group["lr"] * _UPDATE_SIZE * max(update.shape) ** 0.5)


def _orthogonal(wide: Tensor) -> Tensor:
    """Newton-Schulz steps, which bring singular values of at most 1 close to 1."""
    for _ in range(4):
        gram = wide @ wide.T
        wide = wide.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), wide, beta=3.4445)
    return wide
