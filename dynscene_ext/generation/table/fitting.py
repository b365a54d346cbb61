"""Whether an object suits an arm, judged before a scene is laid out."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.geometry.grasps import grasps_of
from dynscene_ext.geometry.hands import PAD, hand_of
from dynscene_ext.geometry.rests import Rest, stable_poses
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.procedural.pieces import Rng
from dynscene_ext.world.robot import Robot

EASY_REACH = 0.57
"""Metres from its base at which a Panda works best."""
_GRAVITY = 9.81
_LOAD_SHARE = 0.4
"""Of the shoulder's torque, at full stretch."""
_MOSTLY_UPRIGHT, _RESTS_TRIED = 0.85, 5
_NEWTONS_A_KILOGRAM, _LEAST_GRIP, _SAFETY = 100, 6.0, 3
_SOME_GRASPS, _HANDY, _UPRIGHT_REACH, _SLANT = 12, 0.5, 0.13, np.radians(45)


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


def _any_upright(rests: tuple[Rest, ...]) -> bool:
    return any(rest.is_upright for rest in rests)
