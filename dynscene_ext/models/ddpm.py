"""The paper's own setting, kept as a baseline: noise prediction and 1,000 ancestral steps."""

import zlib
from collections.abc import Callable

import torch
from torch import Tensor

_BETAS = torch.linspace(1e-4, 0.02, 1000)
_SIGNAL = (1 - _BETAS).cumprod(0)
_ANGLES = _SIGNAL.sqrt().acos()


def squared_error(
    denoiser: Callable[[Tensor, Tensor], Tensor], clean: Tensor, generator: torch.Generator
) -> Tensor:
    step = torch.randint(len(_BETAS), (len(clean), 1), generator=generator)
    angle = _ANGLES[step].to(clean.device)
    noise = torch.randn(clean.shape, generator=generator).to(clean.device)
    return (denoiser(angle.cos() * clean + angle.sin() * noise, angle[:, 0]) - noise) ** 2


def sample(denoiser: Callable[[Tensor, Tensor], Tensor], noise: Tensor, _steps: int) -> Tensor:
    """Each row's later noise is seeded by its first, so a sample still depends on that alone."""
    rows = [torch.Generator().manual_seed(zlib.crc32(row.tobytes())) for row in noise.cpu().numpy()]
    later = torch.stack([torch.randn(len(_BETAS), noise.shape[1], generator=g) for g in rows], 1)
    x, later, angles = noise, later.to(noise.device), _ANGLES.to(noise.device)
    for step in reversed(range(len(_BETAS))):
        beta, angle = _BETAS[step], angles[step]
        x = (x - beta / angle.sin() * denoiser(x, angle.expand(len(x)))) / (1 - beta).sqrt()
        if step:
            x = x + (beta * (1 - _SIGNAL[step - 1]) / (1 - _SIGNAL[step])).sqrt() * later[step]
    return x
