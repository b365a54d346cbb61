"""Measures a soup of triangles (N, 3, 3) slab by slab. It need not be closed or connected."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array


def outline(triangles: Array, axis: int, low: float, high: float) -> Array:
    """What each triangle has between two planes, as a polygon: (M, 6, 3), corners repeated.

    It cuts such polygons again, too.
    """
    along = triangles[..., axis]
    start = triangles[(along.max(1) >= low) & (along.min(1) <= high)]
    end = np.roll(start, -1, 1)
    ends = []
    for near, far in ((start, end), (end, start)):
        here, run = near[..., axis], (far - near)[..., axis]
        share = np.divide(here.clip(low, high) - here, run, out=np.zeros_like(run), where=run != 0)
        ends.append(near + share.clip(0, 1)[..., None] * (far - near))
    corners = np.stack(ends, 2).reshape(len(start), 2 * start.shape[1], 3)
    inside = (corners[..., axis] >= low - 1e-9) & (corners[..., axis] <= high + 1e-9)
    latest = np.maximum.accumulate(np.where(inside, np.arange(inside.shape[1]), -1), 1)
    order = np.where(latest < 0, latest[:, -1:], latest)
    return np.take_along_axis(corners, order[..., None], 1)


def clumps(corners: Array, gap: float = 0.003) -> list[Array]:
    """The bounds (2, 3) of each group of polygons that a plane through a `gap` sets apart."""
    found, waiting = [], [(corners.min(1), corners.max(1))] if len(corners) else []
    while waiting:
        low, high = waiting.pop()
        for axis in range(3):
            order = low[:, axis].argsort()
            apart = low[order[1:], axis] > np.maximum.accumulate(high[order[:-1], axis]) + gap
            if apart.any():
                waiting += [(low[g], high[g]) for g in np.split(order, np.flatnonzero(apart) + 1)]
                break
        else:
            found.append(np.array([low.min(0), high.max(0)]))
    return found


def heights_over(triangles: Array, point: Array) -> Array:
    """Where the upright line through `point` (x, y) meets the surface."""
    flat = triangles[..., :2] - point
    after = np.roll(flat, -1, 1)
    weights = np.roll(flat[..., 0] * after[..., 1] - flat[..., 1] * after[..., 0], -1, 1)
    total = weights.sum(1)
    hit = (weights * total[:, None] >= 0).all(1) & (np.abs(total) > 1e-14)
    return (weights[hit] * triangles[hit, :, 2]).sum(1) / total[hit]


def normals(triangles: Array) -> Array:
    """Each as long as its triangle is large."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) / 2


def squaring_turn(triangles: Array) -> float:
    """The heading, within 45 degrees of zero, that most of the upright faces are square to."""
    x, y, _ = normals(triangles).T
    headings = (np.arctan2(y, x) + np.pi / 4) % (np.pi / 2) - np.pi / 4
    bins, areas = np.round(np.degrees(headings) + 45).astype(int), np.hypot(x, y)
    common = bins == np.bincount(bins, areas).argmax()
    return float(headings[common][areas[common].argmax()])


def about_z(angle: float) -> Array:
    return poses.matrix(poses.about(poses.Z, angle))


def cm(metres: float) -> str:
    return f"{100 * metres:.4g} cm" if metres < 0.01 else f"{100 * metres:,.1f} cm"
