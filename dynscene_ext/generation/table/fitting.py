"""Whether objects suit an arm and each other, judged before a scene is laid out."""

from functools import lru_cache

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.geometry.grasps import grasps_of
from dynscene_ext.geometry.hands import PAD, hand_of
from dynscene_ext.geometry.heights import height_map
from dynscene_ext.geometry.rests import Rest, stable_poses
from dynscene_ext.geometry.seats import Seats, seats
from dynscene_ext.geometry.solids import solid_of
from dynscene_ext.world import naming, relations
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.procedural.pieces import Rng
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of

HOVERS = {"in": (0.002, 0.01, 0.022, 0.034), "on": (0.002, 0.007)}
"""The heights above its seat at which a thing may be let go."""
_GRAVITY = 9.81
_LOAD_SHARE = 0.4
"""Of the shoulder's torque, at full stretch."""
_MOSTLY_UPRIGHT, _RESTS_TRIED = 0.85, 5
_FIRM_SEAT, _LOOSE_SEAT = 0.003, 0.015
_NEWTONS_A_KILOGRAM, _LEAST_GRIP, _SAFETY = 100, 6.0, 3
_SOME_GRASPS, _HANDY, _UPRIGHT_REACH, _SLANT = 12, 0.5, 0.13, np.radians(45)
_PLAINLY = 0.002
_PALM_ABOVE = 0.01
"""The top of what it holds, at the least."""
_HIGHEST = 0.42
"""Metres above the table at which a Panda still works."""


def mass_of(asset: Asset) -> float:
    inertia = asset.bodies[0].inertia
    assert inertia
    return inertia.mass


def payload(robot: Robot) -> float:
    drive = robot.joints[1].drive
    assert drive
    return min(_LOAD_SHARE * drive.effort / robot.reach, robot.most_grip) / _GRAVITY


def grip_for(asset: Asset, robot: Robot) -> float:
    """Newtons: enough to bear it, also by its rim, and no more, which would fling a light thing."""
    lever = max(asset.size[:2]) / 2 if asset.hollow else 0.0
    twisting = _SAFETY * _GRAVITY * lever / (2 * robot.gripper.pad_radius)
    needed = mass_of(asset) * max(_NEWTONS_A_KILOGRAM, twisting)
    return round(min(max(needed, _LEAST_GRIP), robot.most_grip), 1)


def usual_rest(asset: Asset) -> Rest:
    """As it was modelled, if it rests so."""
    rests = stable_poses(asset)
    return min(rests, key=lambda rest: rest.down[2]) if _any_upright(rests) else rests[0]


def some_rests(asset: Asset, rng: Rng) -> list[Rest]:
    """In random order, the likely ones mostly first. An open vessel only stands."""
    rests = stable_poses(asset)
    if asset.hollow:
        return [usual_rest(asset)]
    keys = np.array([rest.chance for rest in rests]) / rng.exponential(size=len(rests))
    drawn = [rests[number] for number in np.argsort(-keys)[:_RESTS_TRIED]]
    return [usual_rest(asset), *drawn] if asset.stands and rng.random() < _MOSTLY_UPRIGHT else drawn


def lying_rests(asset: Asset, rng: Rng) -> list[Rest]:
    """On its side, for a thing that can be stood up."""
    rests = stable_poses(asset)
    lying = [rest for rest in rests if abs(rest.down[2]) < 0.35]
    if not (asset.stands and _any_upright(rests)):
        return []
    return [lying[number] for number in rng.permutation(len(lying))[:_RESTS_TRIED]]


def can_lift(robot: Robot, asset: Asset, rest: Rest, is_snug: bool) -> bool:
    """Unless a fit may be snug, there must be some choice of grasps, in which it does not droop."""
    levers = grasps_of(asset, rest.down, robot).levers
    is_level = mass_of(asset) * _GRAVITY * levers < PAD * robot.most_grip
    return bool(len(levers) if is_snug else is_level.sum() >= _SOME_GRASPS)


def is_handy(robot: Robot, asset: Asset) -> bool:
    """Whether it is of a size that the arm has room to work with."""
    return max(asset.size) < _HANDY * robot.reach


def facing(robot: Robot, asset: Asset, rest: Rest, rise: float, rng: Rng) -> float | None:
    """For an arm with five joints, the heading of a slanted grasp that must lie in its plane.

    None if any heading will do: pointing straight down, it can turn its hand, but not get high.
    """
    if robot.dof > 5:
        return None
    grasps = grasps_of(asset, rest.down, robot)
    tools = poses.compose(rest.pose, grasps.poses)
    is_firm = grasps.levers < grasps.levers.min() + 0.015
    if (is_firm & (grasps.dips < 0.05) & (tools[:, 2] + rise < _UPRIGHT_REACH * robot.reach)).any():
        return None
    _, across, ahead = poses.matrix(tools[:, 3:]).transpose(2, 0, 1)
    misfit = np.abs(grasps.dips - _SLANT) + 4 * np.abs(across[:, 2]) + grasps.slants + ~is_firm
    x, y, _ = ahead[(misfit + rng.uniform(0, 0.2, len(misfit))).argmin()]
    return float(np.arctan2(y, x))


def can_stand_up(robot: Robot, asset: Asset, rest: Rest, is_snug: bool) -> bool:
    """Whether some grasp would leave the hand clear of the table, once the thing stands."""
    if not can_lift(robot, asset, rest, is_snug):
        return False
    hand, tools = hand_of(robot), grasps_of(asset, rest.down, robot).poses
    across, along, ahead = poses.matrix(tools[:, 3:])[:, 2].T
    palm = (
        tools[:, 2] + hand.palm * ahead - hand.palm_y * np.abs(along) - hand.palm_x * np.abs(across)
    )
    return bool(((ahead < -0.25) & (palm > 0.02)).sum() >= (1 if is_snug else _SOME_GRASPS / 2))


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
    return Seats(found.centers[is_good], found.wobbles[is_good])


@lru_cache(maxsize=4096)
def can_bear(
    robot: Robot | None,
    bearer: Asset,
    relation: str,
    asset: Asset,
    turn: tuple[float, ...],
    drop: float,
    is_snug: bool,
) -> bool:
    """Whether the thing, turned so, has a seat where a robot can get at it, or `drop` it into.

    Unless a fit may be snug, it must have a firm seat and some choice of seats.
    """
    if relation == "in" and not bearer.hollow:
        return False
    pose, own = usual_rest(bearer).pose, relations.extent(asset, poses.pose(quaternion=turn))
    above = own.high - poses.rotate(turn, solid_of(asset).center)[2]
    for heading in np.radians([0, 90, 45, 135]):
        turned = poses.multiply(poses.about(poses.Z, heading), turn)
        centers, wobbles = good_seats(asset, turned, relation, bearer, pose)
        if len(centers) and (is_snug or (len(centers) > 2 and wobbles.min() < _FIRM_SEAT)):
            top = centers[:, 2].min() + above
            is_low = robot is None or top < _HIGHEST * size_of(robot)
            return bool(is_low and (robot is None or _has_access(robot, bearer, own, top + drop)))
    return False


def _has_access(robot: Robot, bearer: Asset, own: relations.Extent, top: float) -> bool:
    if not bearer.hollow:
        return True
    hand, sunk = hand_of(robot), bearer.hollow.rim - top
    fits_fingers = _room(bearer, top) > _widths(own).min() + 2 * hand.finger + 0.03
    fits_hand = _room(bearer, top + _PALM_ABOVE) > 2 * hand.palm_y + 0.02
    return bool(
        sunk < -0.025 or (fits_fingers and sunk < _PALM_ABOVE) or (fits_fingers and fits_hand)
    )


def _room(vessel: Asset, level: float) -> float:
    """The least width of the inside at a height."""
    assert vessel.hollow
    grid, rim = height_map(vessel), relations.opening(vessel, np.array(poses.IDENTITY))
    is_inside = (grid.heights < min(level, vessel.hollow.rim)) & (rim.beyond(grid.points) < 0)
    return float(np.ptp(grid.points[is_inside], axis=0).min()) if is_inside.any() else 0.0


def _widths(extent: relations.Extent) -> Array:
    return extent.reach.reshape(2, -1).sum(0)


def _any_upright(rests: tuple[Rest, ...]) -> bool:
    return any(rest.is_upright for rest in rests)
