"""Action diffusion (DynScene, 3.3): K residual steps, given a scene's features."""

from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.models import diffusion
from dynscene_ext.models.stored_names import use_stored_names

STEPS = 10
_LEAST_SPREAD = 2e-4
_RIDGE = 1e-4


class VectorModel(nn.Module):
    """Diffuses what a linear fit to the scene leaves unexplained, whitened.

    Residuals of several centimetres must add up to a grasp within two millimetres. Whitening gives
    that narrow direction the same weight as the wide ones.
    """

    scene_mean: Tensor
    scene_spread: Tensor
    trend: Tensor
    whiten: Tensor
    unwhiten: Tensor
    varies: Tensor

    def __init__(
        self,
        size: int,
        features: int,
        width: int = 128,
        depth: int = 3,
        predicts: str = "velocity",
    ) -> None:
        super().__init__()
        self.config: dict[str, Any] = {
            "size": size,
            "features": features,
            "width": width,
            "depth": depth,
            "predicts": predicts,
        }
        self.process = diffusion.PROCESSES[predicts]
        self.size = size
        self.level = diffusion.AngleEmbedding(width)
        self.read = nn.Sequential(nn.Linear(features, width), nn.SiLU(), nn.Linear(width, width))
        use_stored_names(self)
        self.project_in = nn.Linear(self.size, width)
        self.blocks = nn.ModuleList(_Block(width) for _ in range(depth))
        self.project_out = nn.Linear(width, self.size)
        self.bypass = nn.Linear(width, self.size)
        for parameter in (*self.project_out.parameters(), *self.bypass.parameters()):
            nn.init.zeros_(parameter)
        self.register_buffer("scene_mean", torch.zeros(features))
        self.register_buffer("scene_spread", torch.ones(features))
        self.register_buffer("trend", torch.zeros(features + 1, self.size))
        self.register_buffer("whiten", torch.eye(self.size))
        self.register_buffer("unwhiten", torch.eye(self.size))
        self.register_buffer("varies", torch.ones(self.size))

    def calibrate(self, scenes: Tensor, actions: Tensor) -> None:
        """Fit the normalisation to scenes (N, features) and their actions."""
        self.scene_mean.copy_(scenes.mean(0))
        # What never varied, such as the arm's size, must not be blown up when it does.
        spread = scenes.std(0, correction=0)
        self.scene_spread.copy_(torch.where(spread < 1e-6, 1, spread.clamp(min=1e-3)))
        x, y = self._standard(scenes).double(), self._flat(actions).double()
        ridge = _RIDGE * len(x) * torch.diag(F.pad(torch.ones(x.shape[1] - 1), (0, 1)))
        trend = torch.linalg.solve(x.T @ x + ridge, x.T @ y)
        variances, axes = torch.linalg.eigh((y - x @ trend).T.cov(correction=0))
        spreads = variances.clamp(min=_LEAST_SPREAD**2).sqrt()
        self.varies.copy_(spreads > _LEAST_SPREAD)
        self.trend.copy_(trend)
        self.whiten.copy_(axes / spreads)
        self.unwhiten.copy_((axes * spreads * self.varies).T)

    def loss(self, scenes: Tensor, actions: Tensor, generator: torch.Generator) -> Tensor:
        standard = self._standard(scenes)
        clean = (self._flat(actions) - standard @ self.trend) @ self.whiten
        error = self.process.squared_error(self._denoiser(standard), clean, generator)
        return error.mean(0) @ self.varies / self.varies.sum().clamp(min=1)

    @torch.inference_mode()
    def sample(self, noise: Array, scenes: Array) -> Array:
        """Vectors (N, size) from `noise` of that shape."""
        start, given = (torch.from_numpy(array).to(self.trend) for array in (noise, scenes))
        standard = self._standard(given)
        drawn = self.process.sample(self._denoiser(standard), start, STEPS)
        return (drawn @ self.unwhiten + standard @ self.trend).cpu().double().numpy()

    @torch.inference_mode()
    def linear_fit(self, scenes: Array) -> Array:
        """What is left of the model without diffusion: (N, size)."""
        standard = self._standard(torch.from_numpy(scenes).to(self.trend))
        return (standard @ self.trend).cpu().double().numpy()

    def _standard(self, scenes: Tensor) -> Tensor:
        return F.pad((scenes - self.scene_mean) / self.scene_spread, (0, 1), value=1.0)

    def _flat(self, actions: Tensor) -> Tensor:
        return actions

    def _denoiser(self, standard: Tensor) -> diffusion.Denoiser:
        scene = self.read(standard[:, :-1])

        def denoise(x: Tensor, angle: Tensor) -> Tensor:
            context = F.silu(scene + self.level(angle))
            h = self.project_in(x * self.varies) + scene
            for block in self.blocks:
                h = block(h, context)
            # Where the scene all but fixes the action, the velocity is x / tan(angle).
            return self.project_out(h) + x * self.bypass(context) / (angle[:, None] + 0.05)

        return denoise


class ActionModel(VectorModel):
    """Draws K residual steps, (N, K, 8)."""

    hemisphere: Tensor

    def __init__(self, steps: int, features: int, **options: Any) -> None:
        super().__init__(8 * steps, features, **options)
        self.config = {"steps": steps} | {k: v for k, v in self.config.items() if k != "size"}
        self.register_buffer("hemisphere", torch.zeros(steps, 4))

    def calibrate(self, scenes: Tensor, actions: Tensor) -> None:
        turns = actions[..., 3:7]
        axes = torch.linalg.eigh(torch.einsum("nki,nkj->kij", turns, turns)).eigenvectors
        self.hemisphere.copy_(axes[..., -1])
        super().calibrate(scenes, actions)

    def sample(self, noise: Array, scenes: Array) -> Array:
        """With unit quaternions and gripper bits."""
        actions = super().sample(noise, scenes).reshape(len(noise), -1, 8)
        turns, is_open = poses.normalize(actions[..., 3:7]), actions[..., 7:] > 0.5
        return np.concatenate([actions[..., :3], turns, is_open], -1)

    def _flat(self, actions: Tensor) -> Tensor:
        """A rotation has two quaternions; take the one nearer to its step's usual rotation."""
        move, turn, gripper = actions.split([3, 4, 1], -1)
        turn = torch.where((turn * self.hemisphere).sum(-1, keepdim=True) < 0, -turn, turn)
        return torch.cat([move, turn, gripper], -1).flatten(1)


class _Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.expand = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.SiLU())
        self.gate = nn.Linear(width, width)
        self.project = nn.Linear(width, width)

    def forward(self, x: Tensor, context: Tensor) -> Tensor:
        return x + self.project(self.expand(x) * (1 + self.gate(context)))
