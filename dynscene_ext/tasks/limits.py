"""What a real Panda can be told to do, and what it then did."""

import numpy as np

from dynscene_ext.core.records import RATE, Floats, Plan, Recording
from dynscene_ext.world import franka

SLOW = (0.25, 0.8)
"""A gripper that moves slowly keeps under these, in m/s and rad/s."""
_ROUNDING = 1e-6  # of a float32 target
_STOP_SLACK = np.array([0.002] * 7 + [0.001] * 2)  # engines model a joint's stop as a stiff spring


def targets_in_range(plan: Plan) -> bool:
    """Finite, and within the joints' ranges."""
    low, high, _ = franka.limits()[:, :8]
    return bool(((plan.targets >= low - _ROUNDING) & (plan.targets <= high + _ROUNDING)).all())


def targets_are_valid(plan: Plan, start: Floats) -> bool:
    """Whether a Panda at rest at `start` would accept the targets, and be at rest after them."""
    if not targets_in_range(plan):
        return False
    # As (joint, step): numpy is slow along a short last axis.
    targets = np.column_stack([start, start, plan.targets.T, plan.targets[-1]])
    change = np.diff(targets)
    speed = (np.abs(change).max(1) - _ROUNDING) * RATE
    acceleration = (np.abs(np.diff(change[:7])).max(1) - _ROUNDING) * RATE**2
    return bool(
        (speed <= (*franka.limits()[2, :7], franka.FINGER_SPEED)).all()
        and (acceleration <= franka.ACCELERATION).all()
        and gripper_keeps_under(plan, franka.GRIPPER_SPEED)
    )


def gripper_keeps_under(plan: Plan, speeds: Floats) -> bool:
    """Whether the commanded gripper never moves or turns faster than `speeds`: m/s and rad/s."""
    arm = plan.targets[:, :7]
    moving = arm[np.append(True, np.diff(arm, axis=0).any(1))]
    return bool((franka.gripper_travel(moving).max(1, initial=0) * RATE <= speeds).all())


def joints_in_limits(recording: Recording) -> bool:
    """Whether the simulated joints kept within their ranges and speeds."""
    low, high, speed = franka.limits()
    joints = recording.joints[:, : len(speed)]
    in_range = (joints >= low - _STOP_SLACK) & (joints <= high + _STOP_SLACK)
    return bool(in_range.all() and (np.abs(np.diff(joints, axis=0)) * RATE <= speed).all())
