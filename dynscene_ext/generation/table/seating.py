"""Whether one object can lie on or in another, where a hand can get at it."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from scipy.ndimage import maximum_filter

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.generation.table.fitting import usual_rest
from dynscene_ext.geometry.grasps import grasps_of
from dynscene_ext.geometry.hands import hand_of
from dynscene_ext.geometry.heights import height_map
from dynscene_ext.geometry.seats import Seats, down_in, seats
from dynscene_ext.geometry.solids import solid_of
from dynscene_ext.world import naming, relations
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of

HOVERS = {"in": (0.002, 0.01, 0.022, 0.034), "on": (0.002, 0.007)}
"""The heights above its seat at which a thing may be let go."""
_FIRM_SEAT, _LOOSE_SEAT, _PLAINLY, _SLIDE = 0.003, 0.015, 0.002, 0.008
_HEADINGS, _LEANS = np.radians([0, 90, 45, 135]), np.radians([15, -15, 28, -28, 40, -40])
_HIGHEST = 0.42
"""Metres above the table at which a Panda still works."""
_SOME_GRASPS, _STEEP, _FINGER_GAP = 8, np.radians(50), 0.004


def good_seats(asset: Asset, turn: Array, relation: str, bearer: Asset, pose: Array) -> Seats:
    """Those in which the relation would hold, and the thing would not topple."""
    found = seats(asset, turn, bearer, pose)
    own = relations.extent(asset, poses.pose(-poses.rotate(turn, solid_of(asset).center), turn))
    rises = found.centers[:, 2]
    there = own.shifted(found.centers[:, :2])._replace(low=own.low + rises, high=own.high + rises)
    bounds = relations.bounds_for(relation, bearer, pose)
    is_good = relations.shortfall(relation, there, bounds) < -_PLAINLY * (relation == "in")
    if relation == "on":
        is_good &= naming.sinking(asset, there, bearer, bounds) < 0
    may_settle = bearer.hollow and not (asset.stands and not asset.hollow)
    is_good &= found.wobbles < (_LOOSE_SEAT if may_settle and relation == "in" else _FIRM_SEAT)
    if naming.is_deep(bearer):  # from higher up it would slide down
        lowest = rises[is_good if relation == "in" else bounds.beyond(there.center) < 0]
        is_good &= rises < lowest.min(initial=np.inf) + _SLIDE
    return Seats(found.centers[is_good], found.wobbles[is_good])


def leanings(asset: Asset, turn: Array, relation: str) -> Iterator[Array]:
    """The orientation itself, and then a long thing's with one end dipped into the vessel."""
    yield turn
    if relation == "in" and not asset.stands:
        along = poses.rotate(turn, np.eye(3)[np.argmax(asset.size)])
        across = poses.normalize(np.cross(poses.Z, along) + 1e-9)
        yield from poses.multiply(poses.about(across, _LEANS), turn)


@lru_cache(maxsize=4096)
def seated(
    robot: Robot | None,
    bearer: Asset,
    relation: str,
    asset: Asset,
    rest: Floats,
    drop: float,
    is_snug: bool,
) -> Array | None:
    """A pose in the bearer's frame at which the robot could take the thing, or `drop` it to.

    `rest` is its orientation on a table. Unless a fit may be snug, it keeps that, and has a firm
    seat with some choice of seats and of grasps.
    """
    pose, down = usual_rest(bearer).pose, down_in(poses.pose(quaternion=rest))
    for level in poses.multiply(poses.about(poses.Z, _HEADINGS), rest):
        for turn in leanings(asset, level, relation) if is_snug else [level]:
            centers, wobbles = good_seats(asset, turn, relation, bearer, pose)
            if len(centers) < (1 if is_snug else 3) or (wobbles.min() > _FIRM_SEAT and not is_snug):
                continue
            costs = wobbles + centers[:, 2] + np.hypot(*centers[:, :2].T) / 10
            origin = centers[costs.argmin()] - poses.rotate(turn, solid_of(asset).center)
            there = poses.relative(pose, poses.pose(origin, turn))
            if robot is None:
                return there
            raised = there + np.eye(7)[2] * drop
            if _clear_grasps(robot, bearer, asset, down, raised) >= (
                1 if is_snug else _SOME_GRASPS
            ):
                return there
    return None


def _clear_grasps(robot: Robot, bearer: Asset, asset: Asset, down: Array, pose: Array) -> int:
    """How many leave the hand above a vessel's walls, and low enough for the arm."""
    grasps, hand = grasps_of(asset, down, robot), hand_of(robot)
    tools = poses.compose(pose, grasps.poses)
    is_clear = tools[:, 2] < _HIGHEST * size_of(robot)
    if bearer.hollow:
        palm = [
            (x, y, hand.palm)
            for x in (-hand.palm_x, hand.palm_x)
            for y in np.linspace(-1, 1, 15) * hand.palm_y
        ]
        finger = np.array([(0, side, z) for side in (-1, 1) for z in (hand.tip, hand.palm / 2)])
        outer = np.ones((len(grasps), 1, 3))
        outer[:, 0, 1] = grasps.widths / 2 + hand.finger
        local = np.concatenate([finger * outer, np.tile(palm, (len(grasps), 1, 1))], 1)
        points, grid = poses.transform(tools[:, None], local), height_map(bearer)
        walls = grid._replace(
            heights=maximum_filter(grid.heights, 2 * int(_FINGER_GAP / grid.cell + 0.7) + 1)
        )
        under = np.minimum(walls.at(points), np.where(np.isfinite(grid.at(points)), np.inf, 0))
        is_clear &= (points[..., 2] > under).all(1) & (grasps.dips < _STEEP)
    return int(is_clear.sum())
