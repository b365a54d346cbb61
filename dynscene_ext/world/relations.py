"""Where one thing is from another, as the robot's base sees it. Names and the rule share this."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.world import meshes
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Shape

_SIDES = 16
_HEADINGS = 2 * np.pi * np.arange(_SIDES) / _SIDES
DIRECTIONS = np.column_stack([np.cos(_HEADINGS), np.sin(_HEADINGS)])
TOWARD = {"behind": 0, "left": 4, "front": 8, "right": 12}
"""The one of `DIRECTIONS` that each relation means. In front is nearer to the robot."""
_OPPOSITE = np.roll(np.arange(_SIDES), _SIDES // 2)
_AXES = np.vstack([np.column_stack([DIRECTIONS, np.zeros(_SIDES)]), [(0, 0, -1), (0, 0, 1)]])
BESIDE, ASIDE = 0.1, 0.15
"""The widest gap, in metres, of "beside", and of "left of" and the like."""
_OVERHANG, _SUNK = 0.4, 0.3
"""What is in a vessel sticks out over the rim by at most this share of its width, and reaches
below the rim by at least this share of its height, or of the vessel's depth."""
_LEVEL, _ARGUABLY = 0.005, 0.05


class Extent(NamedTuple):
    """A thing's outline from above, and its heights. Leading axes are poses."""

    reach: Array
    """How far it goes along each of `DIRECTIONS`: (..., 16)."""
    low: Array
    high: Array
    center: Array
    """Of mass: (..., 2)."""

    @property
    def widths(self) -> Array:
        """From side to side along each of `DIRECTIONS`."""
        return self.reach + self.reach[..., _OPPOSITE]

    def shifted(self, by: Array) -> "Extent":
        """By offsets (..., 2)."""
        return Extent(self.reach + by @ DIRECTIONS.T, self.low, self.high, self.center + by)

    def gap(self, other: "Extent") -> Array:
        """Between the outlines; negative where they overlap."""
        return -(self.reach[..., _OPPOSITE] + other.reach).min(-1)

    def beyond(self, points: Array) -> Array:
        """How far points (..., 2) are outside the outline; negative inside."""
        return (points @ DIRECTIONS.T - self.reach).max(-1)


def extent(asset: Asset, pose: Array) -> Extent:
    """Of its first body, at poses (..., 7) in the base frame."""
    return _extent(asset, outermost(asset.bodies[0].colliders), pose)


def opening(asset: Asset, pose: Array) -> Extent:
    """The outline of an open vessel's rim, and the heights of its floor and its rim."""
    assert asset.hollow
    rim = np.array([(x, y, asset.hollow.rim) for x, y in asset.hollow.outline])
    bounds = _extent(asset, rim, pose)
    return bounds._replace(low=bounds.low - (asset.hollow.rim - asset.hollow.floor))


def bounds_for(relation: str, asset: Asset, pose: Array) -> Extent:
    """What of a thing `shortfall` measures from."""
    return (opening if relation == "in" and asset.hollow else extent)(asset, pose)


def shortfall(relation: str, thing: Extent, other: Extent) -> Array:
    """About how many metres `thing` is from being plainly in `relation`; negative once it is."""
    if relation == "in":
        # `other` is an opening, from its vessel's floor up to its rim.
        sticks_out = (thing.reach - other.reach - _OVERHANG * thing.widths).max(-1)
        least = _SUNK * np.minimum(thing.high - thing.low, other.high - other.low)
        too_high = thing.low - other.high + least
        return np.maximum(np.maximum(other.beyond(thing.center), sticks_out), too_high)
    if relation == "on":
        off = np.maximum(thing.low - other.high - _LEVEL, other.low + _LEVEL / 5 - thing.low)
        return np.maximum(other.beyond(thing.center), off)
    off_level = np.abs(thing.low - other.low) - _LEVEL
    # Two things at one level never hold by more than that slack, so it only counts against.
    off_level = np.where(off_level > 0, off_level, -np.inf)
    if relation == "beside":
        return np.maximum(thing.gap(other) - BESIDE, off_level)
    way = TOWARD[relation]
    apart = -thing.reach[..., _OPPOSITE[way]] - other.reach[..., way]
    ahead, aside = np.moveaxis((thing.center - other.center) @ DIRECTIONS[[way, way - 4]].T, -1, 0)
    off_line = np.abs(aside) - ahead / 2
    return np.maximum(np.maximum(-apart, apart - ASIDE), np.maximum(off_line, off_level))


def is_arguably(relation: str, thing: Extent, other: Extent) -> Array:
    """Whether anyone could say that it holds, however loosely."""
    if relation in TOWARD:
        return (thing.center - other.center) @ DIRECTIONS[TOWARD[relation]] > 0
    return shortfall(relation, thing, other) < (_ARGUABLY if relation == "beside" else _LEVEL / 5)


@lru_cache(maxsize=2048)
def outermost(colliders: tuple[Shape, ...]) -> Array:
    """The vertices that stick out farthest in some direction: (N, 3)."""
    vertices = np.vstack([meshes.triangulate(shape).vertices for shape in colliders])
    rises = np.radians([-75, -45, -15, 0, 15, 45, 75])[:, None, None]
    around = (np.cos(rises) * _AXES[:_SIDES] + np.sin(rises) * _AXES[-1]).reshape(-1, 3)
    return vertices[np.unique((np.vstack([around, _AXES]) @ vertices.T).argmax(1))]


def _extent(asset: Asset, points: Array, pose: Array) -> Extent:
    turn, body = poses.matrix(pose[..., 3:]), asset.bodies[0]
    axes = _AXES @ turn
    # As (point, pose and axis): numpy is slow along a short last axis.
    reach = (points @ axes.reshape(-1, 3).T).max(0).reshape(axes.shape[:-1])
    reach += pose[..., :3] @ _AXES.T
    middle = body.inertia.frame[:3] if body.inertia else body.bounds.mean(0)
    center = pose[..., :2] + (turn @ middle)[..., :2]
    return Extent(reach[..., :_SIDES], -reach[..., -2], reach[..., -1], center)
