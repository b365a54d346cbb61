"""Finds an imported arm's home, IK seeds and links that always touch, by trying it out."""

from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.motion import kinematics
from dynscene_ext.motion.planning import path_through
from dynscene_ext.sim.clashes import FLOOR, Clashes
from dynscene_ext.world import robots
from dynscene_ext.world.model import Camera
from dynscene_ext.world.robot import Robot

_TRIES, _SEEDS = 200, 8
_APART = 1.0
"""Radians by which some joint differs between two branches."""
_GRASPS = [(0.05, 90), (0.1, 60), (0.2, 60), (0.25, 25), (0.45, 10), (0.45, 60), (0.7, 0)]
"""Heights in metres at which the tasks hold the gripper, each with its dip in degrees."""
_BESIDE_HAND = 0.03
_ALWAYS = 0.9
"""Two links that meet in this share of all postures are made to."""
_HALF_TURN = poses.pose(quaternion=poses.about(poses.Z, np.pi))


def made_ready(robot: Robot, home: list[float] | None) -> Robot:
    """The robot with a home, unless one is given, IK seeds and cameras. Raises InputError."""
    low, high, _ = robot.limits[:, : robot.dof]
    postures = np.random.default_rng(0).uniform(
        low.clip(-np.pi), high.clip(max=np.pi), (_TRIES, robot.dof)
    )
    clashes = Clashes(robot)
    met = Counter(pair for posture in postures for pair in clashes.at(posture))
    always = sorted(
        pair for pair, count in met.items() if count > _ALWAYS * _TRIES and FLOOR not in pair
    )
    robot = replace(robot, ignored_pairs=(*robot.ignored_pairs, *always))
    # Either way round is a grasp. Take the one that serves more grasps.
    turned = replace(
        robot,
        tool=poses.as_tuple(poses.compose(robot.tool, _HALF_TURN)),
        gripper=replace(
            robot.gripper, jaws=robot.gripper.jaws[::-1], fixed_side=-robot.gripper.fixed_side
        ),
    )
    found = [(one, branches) for one in (robot, turned) if (branches := _branches(one, postures))]
    if not found:
        raise InputError("It cannot point its gripper forward and down without touching itself.")
    robot, branches = max(found, key=lambda pair: _usefulness(pair[0], pair[1][0]))
    start = branches[0] if home is None else _checked(robot, np.array(home))
    robot = replace(
        robot,
        home=(*poses.as_tuple(start), robot.gripper.open),
        ik_seeds=tuple(map(poses.as_tuple, branches[:_SEEDS])),
    )
    return replace(robot, cameras=tuple(_camera(robot, one) for one in robots.panda().cameras))


def _camera(robot: Robot, camera: Camera) -> Camera:
    """One of the Panda's, nearer for a small arm, and moved out until the arm leaves it a view."""
    model, pose = robots.panda(), np.array(camera.pose)
    if camera.body == model.hand:
        hand = next(link for link in robot.links if link.name == robot.hand)
        pose = poses.relative(model.tool, pose)
        side = np.sign(pose[0])
        bulge = (side * poses.transform(poses.invert(robot.tool), hand.corners)[:, 0]).max()
        pose[0] = side * max(abs(pose[0]), bulge + _BESIDE_HAND)
        pose = poses.compose(model.tool, pose)
    else:
        pose[:3] *= robots.size_of(robot)
        if camera.name == "base":
            turret = robot.links[1]
            pose[0] = max(
                pose[0], np.hypot(*poses.transform(turret.pose, turret.corners).T[:2]).max()
            )
    return robots.camera_on(robot, replace(camera, pose=poses.as_tuple(pose)))


def _branches(robot: Robot, postures: Array) -> list[Array]:
    """Distinct ways to hold the tool as the Panda does at home, the most useful first."""
    model, clashes = robots.panda(), Clashes(robot)
    tool = np.array(model.tool_pose(model.home))
    tool[:3] *= robots.size_of(robot)
    goals, (low, high, _) = poses.affine(np.tile(tool, (20, 1))), robot.limits[:, : robot.dof]
    found = []
    for posture in postures:
        if len(solved := kinematics.solve(robot, posture, goals)) == len(goals):
            wrapped = np.angle(np.exp(1j * solved[-1]))
            arm = np.where((low < wrapped) & (wrapped < high), wrapped, solved[-1]).round(4)
            if not clashes.at(arm):
                found.append(arm)
    distinct: list[Array] = []
    for arm in found:
        if all(np.abs(arm - other).max() > _APART for other in distinct):
            distinct.append(arm)
    return sorted(distinct, key=lambda arm: -_usefulness(robot, arm))


def _usefulness(robot: Robot, arm: Array) -> float:
    """How many usual grasps a straight move from `arm` leads to, touching nothing on the way.

    Of postures that tie, the one nearer to the middle of the joints' ranges is better.
    """
    clashes, start, count = Clashes(robot), robot.tool_pose(poses.as_tuple(arm)), 0
    for (height, dip), ahead, aside, roll in product(_GRASPS, (0.45, 0.7), (-0.25, 0.25), (0, 90)):
        dipped = poses.about(poses.Y, np.radians(90 + dip))
        turn = poses.multiply(dipped, poses.about(poses.Z, np.radians(roll)))
        grasp = poses.pose(np.multiply((ahead, aside, height), robots.size_of(robot)), turn)
        path = kinematics.follow(robot, arm, path_through(np.array([start, grasp])).poses)
        count += path is not None and not any(map(clashes.at, path[::-4]))
    low, high, _ = robot.limits[:, : robot.dof]
    return count - float((((2 * arm - low - high) / (high - low)) ** 2).mean())


def _checked(robot: Robot, home: Array) -> Array:
    if len(home) != robot.dof:
        raise InputError(f"Its home has {len(home)} numbers for {robot.dof} arm joints.")
    if kinematics.slack(robot, home) < 0:
        raise InputError("Its home is outside the joints' limits; give it in radians.")
    if touching := Clashes(robot).at(home):
        raise InputError(f"At its home, {' touches '.join(min(touching))}.")
    return home
