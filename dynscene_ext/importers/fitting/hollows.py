"""Whether things can go in or on an object, as seen from above."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.spatial import ConvexHull

from dynscene_ext.core.poses import Array
from dynscene_ext.geometry.heights import HeightMap
from dynscene_ext.importers.fitting.source import scattered
from dynscene_ext.world.model import Cavity, Hollow, Mesh

_SHARE = 0.4
"""How much of the object the opening must cover: a spoon is no vessel."""
_NARROWEST, _SHALLOWEST = 0.025, 0.005
_OFF_CONE = 0.15
_ROUND = 1.08
"""How far a round opening may reach, as a share of the radius that its area gives."""
_SIDES, _CELLS = 16, 80


class Inside(NamedTuple):
    hollow: Hollow
    axis: Array | None
    """Its (x, y), if the opening is round."""
    cavity: Cavity | None


def inside_of(top: HeightMap) -> Inside | None:
    """Where water would stand on a thing that stands on z = 0."""
    is_covered = np.isfinite(top.heights)
    # Closing mends the cracks between hulls, and a rim that is thinner than a cell.
    ground = np.where(is_covered, top.heights, 0)
    heights = ndimage.grey_closing(ground, 3, mode="constant")
    level = _flooded(ndimage.grey_dilation(heights, 3, mode="constant"))
    pools, number = ndimage.label(
        (level > ndimage.grey_dilation(heights, 3) + 1e-4) & (heights > 0)
    )
    if not number:
        return None
    deepest = pools == 1 + np.argmax(
        ndimage.sum_labels(level - heights, pools, 1 + np.arange(number))
    )
    rim = float(level[deepest].max())
    pool = ndimage.binary_dilation(deepest, np.ones((3, 3))) & (heights < rim) & (heights > 0)
    floor = float(np.quantile(heights[pool], 0.15))
    points = top.points[pool]
    is_deep = rim - floor > max(_SHALLOWEST, 0.4 * rim)
    if (
        not is_deep
        or pool.sum() < _SHARE * is_covered.sum()
        or np.ptp(points, axis=0).min() < _NARROWEST
    ):
        return None
    ways = np.exp(2j * np.pi * (np.arange(_SIDES) + 0.5) / _SIDES)
    ring = points[np.unique((points @ [ways.real, ways.imag]).argmax(0))]
    outline = tuple(map(tuple, ring[ConvexHull(ring).vertices].tolist()))
    reach = np.linalg.norm(points - points.mean(0), axis=1)
    radius = top.cell * np.sqrt(len(points) / np.pi)
    is_round = (reach > _ROUND * radius + top.cell / 2).mean() < 0.01
    is_for_water = is_round and rim - floor > max(0.02, 0.3 * radius)
    cavity = _cavity(heights[pool], floor, rim, top.cell) if is_for_water else None
    return Inside(Hollow(floor, rim, outline), points.mean(0) if is_round else None, cavity)


def seen_from_above(mesh: Mesh) -> HeightMap:
    """Of a surface that stands on z = 0, before it has colliders."""
    low, high = mesh.vertices.min(0)[:2], mesh.vertices.max(0)[:2]
    cell = float((high - low).max()) / _CELLS
    top = HeightMap(low - 2 * cell, cell, np.full(((high - low) / cell).astype(int) + 6, -np.inf))
    points = np.vstack([mesh.vertices, scattered(mesh, 30 * _CELLS**2)[0]])
    cells = ((points[:, :2] - top.corner) / cell + 0.5).astype(int)
    np.maximum.at(top.heights, tuple(cells.T), points[:, 2])
    return top


def _flooded(heights: Array) -> Array:
    """The level at which water over each cell would run off the edge of the map."""
    level = np.pad(np.full_like(heights, np.inf), 1)
    ground, cross = np.pad(heights, 1), ndimage.generate_binary_structure(2, 1)
    while (
        (lower := np.maximum(ndimage.grey_erosion(level, footprint=cross), ground)) < level
    ).any():
        level = lower
    return level[1:-1, 1:-1]


def _cavity(heights: Array, floor: float, rim: float, cell: float) -> Cavity | None:
    shares = np.linspace(0.15, 0.95, 17)
    under = (heights < floor + shares[:, None] * (rim - floor)).sum(1)
    radii = cell * np.sqrt(under / np.pi)
    flare, foot = np.polyfit(shares, radii, 1)
    if foot <= 0 or np.abs(foot + flare * shares - radii).max() > _OFF_CONE * radii.max():
        return None
    return Cavity(floor, rim, float(foot), float(foot + flare))
