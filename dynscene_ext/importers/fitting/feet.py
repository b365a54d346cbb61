"""What a thing stands on."""

import numpy as np
from scipy.spatial import ConvexHull

from dynscene_ext.core.poses import Array


def foot_share(points: Array, within: float) -> float:
    """How much of its outline from above is spanned by what is `within` of its lowest point."""
    return _area(points[points[:, 2] < points[:, 2].min() + within]) / _area(points)


def settled_down(points: Array, center: Array) -> Array:
    """Gravity in its own frame, once it has tipped from -z onto a facet that bears `center`."""
    planes = ConvexHull(points).equations
    normals, heights = planes[:, :3], -(planes[:, :3] @ center + planes[:, 3])
    down = np.array([0.0, 0.0, -1.0])
    for _ in normals:  # each facet that it tips onto is nearer to the centre than the last
        below = normals[(normals @ down / heights.clip(1e-9)).argmax()]
        if below @ down > 1 - 1e-12:
            break
        down = below
    return down


def sole(points: Array, within: float, corners: int = 12) -> Array:
    """The outline of what is `within` of z = 0, laid on that plane."""
    low = points[points[:, 2] < within] * (1, 1, 0)
    ways = np.exp(2j * np.pi * (np.arange(corners) + 0.5) / corners)
    return low[np.unique((low[:, :2] @ [ways.real, ways.imag]).argmax(0))]


def _area(points: Array) -> float:
    flat = points[:, :2] - points[:, :2].mean(0)
    is_line = len(flat) < 3 or np.linalg.svd(flat, compute_uv=False)[1] < 1e-8
    return 0.0 if is_line else float(ConvexHull(flat).volume)
