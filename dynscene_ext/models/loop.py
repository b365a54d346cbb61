"""The one training loop, with checkpoints that resume to the same weights."""

import logging
import math
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.files import atomic

_LOG = logging.getLogger(__name__)
_WARM_UP = 0.03


def fit(
    model: nn.Module,
    loss: Callable[[torch.Generator], Tensor],
    steps: int,
    rate: float,
    seed: int,
    checkpoint: Path,
    optimizer: torch.optim.Optimizer | None = None,
    checkpoints: int = 10,
) -> None:
    """Minimise `loss`, which draws its batch with the generator that it is given."""
    optimizer = optimizer or torch.optim.AdamW(model.parameters(), betas=(0.9, 0.99), fused=True)
    done = _restore(model, optimizer, checkpoint) if checkpoint.exists() else 0
    recent, started, generator = [], time.monotonic(), torch.Generator()
    for step in range(done + 1, steps + 1):
        share = step / (steps + 1)
        optimizer.param_groups[0]["lr"] = rate * min(share / _WARM_UP, 1 - share)
        generator.manual_seed(int(np.random.SeedSequence([seed, step]).generate_state(1)[0]))
        value = loss(generator)
        if not value.isfinite():
            raise DynSceneError(f"Training diverged at step {step}; try another seed.")
        optimizer.zero_grad()
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimizer.step()
        recent.append(value.item())
        if step % math.ceil(steps / checkpoints) == 0 or step == steps:
            _save(model, optimizer, step, checkpoint)
            left = (time.monotonic() - started) / (step - done) * (steps - step)
            text = "%s: step %d of %d, loss %.4f, %.0f s left"
            _LOG.info(text, checkpoint.stem, step, steps, np.mean(recent), left)
            recent.clear()


def _save(model: nn.Module, optimizer: torch.optim.Optimizer, step: int, path: Path) -> None:
    tensors = {f"model/{name}": value for name, value in model.state_dict().items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"{number}/{name}": value for name, value in state.items()}
    with atomic(path) as scratch:
        save_file(tensors | {"loop/step": torch.tensor(step)}, scratch)


def _restore(model: nn.Module, optimizer: torch.optim.Optimizer, path: Path) -> int:
    groups: dict[str, dict[str, Tensor]] = {}
    for key, value in load_file(path).items():
        group, _, name = key.partition("/")
        groups.setdefault(group, {})[name] = value
    model.load_state_dict(groups.pop("model"))
    step = int(groups.pop("loop")["step"])
    state = {int(number): tensors for number, tensors in groups.items()}
    for tensors in state.values():
        if "mean" in tensors:  # an agent's checkpoint of version 1, with LAMB's two moments
            moments = {"exp_avg": tensors.pop("mean"), "exp_avg_sq": tensors.pop("square")}
            tensors |= moments | {"step": torch.tensor(float(step))}
    optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return step
