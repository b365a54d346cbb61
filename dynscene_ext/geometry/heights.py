"""An object seen from above: how high its colliders reach over each point."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.geometry.solids import Solid, solid_of
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.naming import is_deep
from dynscene_ext.world.relations import extent

_CELL, _MOST_CELLS = 0.003, 96
_NARROWEST, _LEVEL, _MOSTLY = 0.022, 0.005, 0.6


class HeightMap(NamedTuple):
    corner: Array
    """The middle of cell [0, 0], as (x, y)."""
    cell: float
    heights: Array
    """Indexed [x, y]; minus infinity beside the object, and so all round the edge."""

    def at(self, points: Array) -> Array:
        """The height over each of `points`, (..., 2 or 3)."""
        cells = ((points[..., :2] - self.corner) / self.cell + 0.5).astype(np.intp)
        last_x, last_y = np.subtract(self.heights.shape, 1)
        return self.heights[cells[..., 0].clip(0, last_x), cells[..., 1].clip(0, last_y)]

    @property
    def points(self) -> Array:
        """The middle of each cell: (X, Y, 2)."""
        return self.corner + self.cell * np.indices(self.heights.shape).transpose(1, 2, 0)


def height_map(asset: Asset, down: Floats = (0.0, 0.0, -1.0)) -> HeightMap:
    """In the body's frame, turned by the least that makes `down` point down."""
    return _map(solid_of(asset), down)


@lru_cache(maxsize=256)
def _map(solid: Solid, down: Floats) -> HeightMap:
    turn = poses.matrix(poses.turn_between(down, (0, 0, -1)))
    vertices = solid.vertices @ turn.T
    low, high = vertices.min(0), vertices.max(0)
    cell = max(_CELL, float((high - low)[:2].max()) / _MOST_CELLS)
    counts = ((high - low)[:2] / cell).astype(int) + 4
    grid = HeightMap((low + high)[:2] / 2 - cell * (counts - 1) / 2, cell, np.empty(counts))
    origins = np.column_stack([grid.points.reshape(-1, 2), np.full(counts.prod(), high[2] + 1)])
    distances, _ = solid.cast(origins @ turn, -turn[2])
    return grid._replace(heights=(high[2] + 1 - distances[:, 0]).reshape(counts))


@lru_cache(maxsize=256)
def has_top(asset: Asset) -> bool:
    """Whether, as it stands, most of its top is level. A plate has, and a mug not."""
    if asset.hollow:
        return not is_deep(asset)
    grid, outline = height_map(asset), extent(asset, np.array(poses.IDENTITY))
    is_level = grid.heights > outline.high - _LEVEL
    is_wide = outline.widths.min() > _NARROWEST
    return bool(is_wide and is_level.sum() > _MOSTLY * (outline.beyond(grid.points) < 0).sum())
