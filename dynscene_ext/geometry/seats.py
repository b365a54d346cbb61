"""Where one object can be set down on or in another, found on the other's height map."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.geometry.heights import height_map
from dynscene_ext.geometry.solids import Solid, solid_of
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.relations import DIRECTIONS

_POINTS, _GRID = 220, 11
_MARGIN = 0.008
"""How far to each side of its centre of mass a thing must be borne."""
_ERROR = 0.004
"""By how much the gripper may miss a seat."""


class Seats(NamedTuple):
    """A row for each place that was tried, in the frame that the poses were given in."""

    centers: Array
    """Of mass, when it first touches: (N, 3)."""
    wobbles: Array
    """How far its worst side would still sink, or it would be lifted by a miss. May be infinite."""


def seats(asset: Asset, turn: Array, bearer: Asset, pose: Array) -> Seats:
    """For `asset` in the orientation `turn`, over a grid on `bearer`, which is at `pose`."""
    down = poses.as_tuple(down_in(pose).round(2) + 0.0)
    level = poses.turn_between(down, (0, 0, -1))
    frame = poses.compose(pose, poses.pose(quaternion=poses.conjugate(level)))
    heights = height_map(bearer, down)
    points = (
        _probes(solid_of(asset))
        @ poses.matrix(poses.relative(frame, poses.pose(quaternion=turn))[3:]).T
    )
    half = heights.cell * (np.array(heights.heights.shape) - 4) / 2
    steps = np.linspace(-0.8, 0.8, _GRID)
    middle = heights.corner + heights.cell * (np.array(heights.heights.shape) - 1) / 2
    spots = middle + half * np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    cells = (spots - heights.corner) / heights.cell + 0.5
    z, wobbles = _lower(heights.heights, heights.cell, cells, points, DIRECTIONS[::2].copy())
    is_borne = np.isfinite(wobbles)
    return Seats(poses.transform(frame, np.column_stack([spots, z])[is_borne]), wobbles[is_borne])


def down_in(pose: Array) -> Array:
    """The direction of gravity in the frame of a body at `pose`."""
    return -poses.matrix(pose[3:])[2]


@lru_cache(maxsize=512)
def _probes(solid: Solid) -> Array:
    corners = solid.vertices[:: len(solid.vertices) // _POINTS + 1]
    return np.vstack([corners, solid.surface[0][:_POINTS]]) - solid.center


@njit(cache=True)
def _lower(heights: Array, cell: float, spots: Array, points: Array, ways: Array) -> Any:
    """`spots` are in cells, and `points` in metres from the centre of mass."""
    along = np.empty((len(ways), len(points)))
    for way in range(len(ways)):
        along[way] = points[:, 0] * ways[way, 0] + points[:, 1] * ways[way, 1]
        along[way] -= min(_MARGIN, 0.5 * along[way].max())
    z, wobbles, needs = np.empty(len(spots)), np.zeros(len(spots)), np.empty(len(points))
    last_x, last_y, miss = heights.shape[0] - 1, heights.shape[1] - 1, _ERROR / cell
    for spot in range(len(spots)):
        missed = -np.inf
        for shift_x, shift_y in (
            (miss, miss),
            (-miss, miss),
            (miss, -miss),
            (-miss, -miss),
            (0.0, 0.0),
        ):
            for i in range(len(points)):
                x = min(max(int(spots[spot, 0] + shift_x + points[i, 0] / cell), 0), last_x)
                y = min(max(int(spots[spot, 1] + shift_y + points[i, 1] / cell), 0), last_y)
                needs[i] = heights[x, y] - points[i, 2]
                missed = max(missed, needs[i])
        z[spot] = needs.max()
        for way in range(len(ways)):
            borne = on_level = -np.inf
            for i in range(len(points)):
                if along[way, i] > 0:
                    borne, on_level = max(borne, needs[i]), max(on_level, -points[i, 2])
            # A round foot is no fault of the seat.
            sink = z[spot] - borne + on_level + points[:, 2].min() if borne > -np.inf else np.inf
            wobbles[spot] = max(wobbles[spot], sink, missed - z[spot] - _ERROR)
    return z, wobbles
