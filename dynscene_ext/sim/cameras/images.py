"""A material's image at halving sizes, so that a far thing does not sparkle."""

from functools import lru_cache
from io import BytesIO

import numpy as np
from numba import njit
from PIL import Image

from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.poses import Array

_F = np.float32
_SIDE = 512
"""Finer than a camera sees a thing on a table."""


@lru_cache(maxsize=128)
def pyramid(file: bytes) -> tuple[int, Array]:
    """The side of the first level, and all levels' sRGB bytes, each from its bottom row: (N, 3)."""
    try:
        image = Image.open(BytesIO(file), formats=("PNG", "JPEG")).convert("RGB")
    except OSError as error:
        raise DamagedFile(
            f"An asset's texture is damaged ({error}); add the asset again."
        ) from error
    side = min(1 << (max(image.size) - 1).bit_length(), _SIDE)
    levels = [image.resize((side, side), Image.Resampling.BOX)]
    while levels[-1].width > 1:
        levels.append(levels[-1].reduce(2))
    return side, np.vstack([np.asarray(level)[::-1].reshape(-1, 3) for level in levels])


@njit(cache=True, fastmath=True)
def sample(
    texels: Array, start: int, side: int, u: float, v: float, span: float
) -> tuple[np.float32, np.float32, np.float32]:
    """The sRGB, 0 to 1, of a pixel that covers `span` of the image's width. The image repeats."""
    while side > 1 and span * side > 1.5:
        start, side = start + side * side, side >> 1
    x, y = u * side - 0.5, v * side - 0.5
    column, row = int(np.floor(x)), int(np.floor(y))
    x, y, wrap = x - column, y - row, side - 1
    red = green = blue = 0.0
    for up in range(2):
        for right in range(2):
            weight = (x if right else 1 - x) * (y if up else 1 - y) / 255
            at = start + ((row + up) & wrap) * side + ((column + right) & wrap)
            red += weight * texels[at, 0]
            green += weight * texels[at, 1]
            blue += weight * texels[at, 2]
    return _F(red), _F(green), _F(blue)
