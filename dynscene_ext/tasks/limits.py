"""What a real robot can be told to do, and what it then did."""

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Plan, Recording
from dynscene_ext.core.records import Floats
from dynscene_ext.world.robot import Robot

SLOW = (0.25, 0.8)
"""A tool that moves slowly keeps under these, in m/s and rad/s."""

_ROUNDING = 1e-6  # of a float32 target
_STOP_SLACK = {"hinge": 0.002, "slide": 0.001}  # engines model a joint's stop as a stiff spring


def targets_in_range(robot: Robot, plan: Plan) -> bool:
    """Finite, and within the joints' ranges."""
    low, high, _ = robot.limits[:, : robot.dof + 1]
    return bool(((plan.targets >= low - _ROUNDING) & (plan.targets <= high + _ROUNDING)).all())


def targets_are_valid(robot: Robot, plan: Plan, start: Floats) -> bool:
    """Whether the robot, at rest at `start`, would accept the targets and be at rest after them."""
    if not targets_in_range(robot, plan):
        return False
    # As (joint, step): numpy is slow along a short last axis.
    targets = np.column_stack([start, start, plan.targets.T, plan.targets[-1]])
    change = np.diff(targets)
    speed = (np.abs(change).max(1) - _ROUNDING) * RATE
    acceleration = (np.abs(np.diff(change[:-1])).max(1) - _ROUNDING) * RATE**2
    return bool(
        (speed <= robot.top_speeds).all()
        and (acceleration <= robot.acceleration).all()
        and tool_keeps_under(robot, plan.targets, robot.tool_speed)
    )


def tool_keeps_under(robot: Robot, targets: Array, speeds: Floats) -> bool:
    """Whether the commanded tool never moves or turns faster than `speeds`: m/s and rad/s."""
    arm = targets[:, :-1]
    moving = arm[np.append(True, np.diff(arm, axis=0).any(1))]
    return bool((robot.tool_travel(moving).max(1, initial=0) * RATE <= speeds).all())


def joints_in_limits(robot: Robot, recording: Recording) -> bool:
    """Whether the simulated joints kept within their ranges and speeds."""
    low, high, speed = robot.limits
    joints = recording.joints[:, : len(speed)]
    slack = np.array([_STOP_SLACK[joint.kind] for joint in robot.joints])
    in_range = (joints >= low - slack) & (joints <= high + slack)
    return bool(in_range.all() and (np.abs(np.diff(joints, axis=0)) * RATE <= speed).all())
