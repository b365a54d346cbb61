"""The ways in which an object lies still on a level surface."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.geometry.solids import Solid, solid_of
from dynscene_ext.world.assets import Asset

_NUDGE = np.radians(6)
_ALIKE = np.cos(np.radians(20))
_FIRM = 0.8
"""A rest that is any firmer is no likelier for it."""
SUNK = 5e-5
"""At a gap of exactly zero, rounding lets one end touch first, and the thing rocks."""


class Rest(NamedTuple):
    pose: Array
    """Of the body, on the plane z = 0, with its centre of mass over the origin."""
    down: Array
    """The direction of gravity in the body's frame."""
    firmness: float
    """About the tangent of the tilt that topples it."""
    chance: float
    """Roughly how often it ends up so when it is dropped."""

    @property
    def is_upright(self) -> bool:
        return bool(-self.down[2] > _ALIKE)


def stable_poses(asset: Asset) -> tuple[Rest, ...]:
    """At least one; the likeliest first."""
    return _rests(solid_of(asset))


@lru_cache(maxsize=1024)
def _rests(solid: Solid) -> tuple[Rest, ...]:
    downs, offsets = solid.wrap.equations[:, :3], solid.wrap.equations[:, 3]
    heights = -(downs @ solid.center + offsets)
    # It rests on a facet if its centre's foot is inside the hull's other planes.
    feet = solid.center + heights[:, None] * downs
    bearing = np.flatnonzero((feet @ downs.T + offsets).max(1) < 1e-7)
    facets: list[int] = []
    for facet in bearing[heights[bearing].argsort(kind="stable")].tolist():
        if not facets or (downs[facets] @ downs[facet]).max() < _ALIKE:
            facets.append(facet)
    downs, heights = downs[facets], heights[facets]
    turns = np.array([poses.turn_between(down, (0, 0, -1)) for down in downs])
    ring = np.exp(2j * np.pi * np.arange(12) / 12) * np.sin(_NUDGE)
    nudged = np.column_stack([ring.real, ring.imag, np.full(12, -np.cos(_NUDGE))])
    raised = (nudged @ poses.matrix(turns) @ (solid.vertices - solid.center).T).max(2).min(1)
    firmness = (raised / heights - np.cos(_NUDGE)) / np.sin(_NUDGE)
    is_kept = (raised > heights) | (firmness == firmness.max())
    # A cylinder's many sides together are no likelier than one side of a box.
    crowding = (np.abs(heights - heights[:, None]) < 0.03 * heights) @ is_kept
    weights = is_kept * firmness.clip(1e-3, _FIRM) ** 2 / heights**3 / crowding.clip(1) ** 0.5
    origins = -poses.rotate(turns, solid.center) + np.outer(heights - SUNK, poses.Z)
    placed, chances = poses.pose(origins, turns), weights / weights.sum()
    order = np.argsort(-chances, kind="stable")[: is_kept.sum()]
    return tuple(Rest(placed[i], downs[i], float(firmness[i]), float(chances[i])) for i in order)
