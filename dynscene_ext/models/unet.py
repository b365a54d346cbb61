"""A one-dimensional U-Net over a scene's slots, attending to the tokens of an instruction."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from dynscene_ext.models.diffusion import AngleEmbedding
from dynscene_ext.models.stored_names import use_stored_names

_CONTEXT = 64
_HEADS = 2


class _Convolution(nn.Module):
    """Kernel 3 along the slots. On so short an axis, one matrix product beats `Conv1d`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.mix = nn.Linear(3 * width, width)

    def forward(self, x: Tensor) -> Tensor:
        return self.mix(torch.cat([x.roll(1, 1), x, x.roll(-1, 1)], -1))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.convolve = _Convolution(width)
        self.modulate = nn.Linear(_CONTEXT, 2 * width)
        self.project = nn.Linear(width, width)

    def forward(self, x: Tensor, level: Tensor) -> Tensor:
        scale, shift = self.modulate(level)[:, None].chunk(2, -1)
        return x + self.project(F.silu(self.convolve(self.norm(x)) * (1 + scale) + shift))


class _CrossAttention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, _CONTEXT))
        self.project = nn.Linear(_CONTEXT, width)

    def forward(self, x: Tensor, text: tuple[Tensor, Tensor, Tensor]) -> Tensor:
        attended = F.scaled_dot_product_attention(_heads(self.query(x)), *text)
        return x + self.project(attended.transpose(1, 2).flatten(2))


def _heads(x: Tensor) -> Tensor:
    return x.unflatten(-1, (_HEADS, -1)).transpose(1, 2)


class UNet(nn.Module):
    """Each slot is one position; two halvings bring every slot within reach of every other."""

    def __init__(self, slots: Sequence[int], text_width: int, widths: Sequence[int]) -> None:
        super().__init__()
        fine, middle, coarse = widths
        self.slots = list(slots)
        self.padding = -len(slots) % 4
        self.level = nn.Sequential(AngleEmbedding(_CONTEXT), nn.SiLU())
        self.words = nn.Sequential(nn.LayerNorm(text_width), nn.Linear(text_width, 2 * _CONTEXT))
        self.no_words = nn.Parameter(torch.zeros(1, 1, 2 * _CONTEXT))
        use_stored_names(self)
        self.project_in = nn.ModuleList(nn.Linear(size + 1, fine) for size in slots)
        self.halve = nn.ModuleList([nn.Linear(2 * fine, middle), nn.Linear(2 * middle, coarse)])
        self.widen = nn.ModuleList([nn.Linear(coarse, 2 * middle), nn.Linear(middle, 2 * fine)])
        self.down = nn.ModuleList(_Residual(width) for width in (fine, middle))
        self.bottom = nn.ModuleList(_Residual(coarse) for _ in range(2))
        self.up = nn.ModuleList(_Residual(width) for width in (middle, fine))
        self.attend = nn.ModuleList(_CrossAttention(width) for width in (middle, coarse))
        self.project_out = nn.ModuleList(nn.Linear(fine, size) for size in slots)

    def read(self, tokens: Tensor, present: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Keys, values and mask of tokens (N, L, width). One more is added, so L may be 0."""
        words = torch.cat([self.no_words.expand(len(tokens), -1, -1), self.words(tokens)], 1)
        keys, values = words.chunk(2, -1)
        return _heads(keys), _heads(values), F.pad(present, (1, 0), value=True)[:, None, None]

    def forward(
        self, x: Tensor, angle: Tensor, pinned: Tensor, text: tuple[Tensor, Tensor, Tensor]
    ) -> Tensor:
        """`pinned` (N, slots) marks the slots of `x` that hold known values in place of noise."""
        level = self.level(angle)
        marked = zip(
            self.project_in, x.split(self.slots, 1), pinned.float().split(1, 1), strict=True
        )
        h = torch.stack(
            [project_in(torch.cat([slot, pin], 1)) for project_in, slot, pin in marked], 1
        )
        h, skips = F.pad(h, (0, 0, 0, self.padding)), []
        for block, halve, attend in zip(self.down, self.halve, self.attend, strict=True):
            skips.append(block(h, level))
            h = attend(halve(skips[-1].reshape(len(h), h.shape[1] // 2, -1)), text)
        for block in self.bottom:
            h = block(h, level)
        for block, widen in zip(self.up, self.widen, strict=True):
            skip = skips.pop()
            h = block(skip + widen(h).reshape(skip.shape), level)
        return torch.cat(
            [project_out(s) for project_out, s in zip(self.project_out, h.unbind(1), strict=False)],
            1,
        )
