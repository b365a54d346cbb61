"""The colour that a person would call a surface. Scans are dark, so hue decides, not distance."""

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import Link
from dynscene_ext.world.model import Material

_PLAINLY = 0.7
"""The share of the surface that one colour must cover."""


def color_words(link: Link) -> tuple[str, ...]:
    colors, areas = map(
        np.concatenate, zip(*(piece.colors() for piece in link.pieces), strict=True)
    )
    areas_with_a_color = areas * (colors != Material().color).any(1)  # what a bare mesh is given
    covered = {name: areas_with_a_color[is_so].sum() for name, is_so in _named(colors).items()}
    return tuple(name for name, area in covered.items() if area > _PLAINLY * areas.sum())


def _named(colors: Array) -> dict[str, Array]:
    """Which of the sRGB colours go by each name. Pink, beige and the like go by none."""
    red, green, blue = colors.T
    value, chroma = colors.max(1), np.ptp(colors, axis=1)
    hue = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
    saturation = chroma / value.clip(1e-6)
    is_colored, is_neutral = (saturation > 0.3) & (chroma > 0.1), chroma < 0.09

    def between(low: float, high: float) -> Array:
        return is_colored & ((hue - low) % 360 < high - low)

    is_strong, is_bright = saturation > 0.55, value > 0.55
    return {
        "red": between(-12, 12) & is_strong,
        "orange": between(12, 38) & is_strong & is_bright,
        "brown": between(12, 38) & ~is_bright,
        "yellow": between(38, 66) & is_strong & (value > 0.4),
        "green": between(72, 170),
        "blue": between(190, 250),
        "purple": between(255, 310),
        "white": is_neutral & (value > 0.75),
        "grey": is_neutral & (value > 0.32) & (value < 0.68),
        "black": is_neutral & (value < 0.25),
    }
