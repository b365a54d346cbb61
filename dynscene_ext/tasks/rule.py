"""The success rule, written once over a recording from any engine."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import RATE, SETTLE_STEPS, Manner, Reason, Recording, Verdict
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.grip import moved_by_itself
from dynscene_ext.tasks.limits import (
    SLOW,
    gripper_keeps_under,
    joints_in_limits,
    targets_are_valid,
    targets_in_range,
)
from dynscene_ext.tasks.task import HOLD, START_MARGIN
from dynscene_ext.world import clearance, franka
from dynscene_ext.world.model import Body
from dynscene_ext.world.world import World

MAX_OVERLAP = 0.001
MAX_SETTLING = 0.001
MAX_DISTURBANCE = 0.005


def hold_steps(manner: Manner) -> int:
    """The goal must hold for more than this manner's seconds, up to the end of the recording."""
    return int((manner.hold or HOLD) * RATE) + 1


def judge(world: World, recording: Recording, arnold_only: bool = False) -> Verdict:
    """The first check that the recording fails, if any, and the state that it ended in.

    `arnold_only` leaves out what ARNOLD's evaluator does not look at: stray contacts, the grip,
    the robot's speeds and accelerations, and the instruction's manner.
    """
    plan, scene = recording.plan, world.scene
    valid = targets_in_range(plan) if arnold_only else targets_are_valid(plan, scene.start)
    if not valid:
        return Verdict(Reason.BAD_TARGETS, recording.engine)
    if not _is_sane(recording):
        return Verdict(Reason.UNSTABLE, recording.engine)
    state = get_task(scene.task).state(world, recording)
    if arnold_only:
        reason = _goal_fault(world, recording, state, Manner())
    else:
        reason = (
            _conduct_fault(world, recording, state)
            or _goal_fault(world, recording, state, scene.manner)
            or _motion_fault(world, recording)
        )
    return Verdict(reason, recording.engine, float(state[-1]))


def _conduct_fault(world: World, recording: Recording, state: Array) -> Reason | None:
    task, contacts = get_task(world.scene.task), recording.contacts
    displacements = _displacements(world, recording)
    if max(recording.overlap, clearance.fixed_overlap(world)) > MAX_OVERLAP:
        return Reason.OVERLAP
    if any(moved[:SETTLE_STEPS].max() > MAX_SETTLING for moved in displacements.values()):
        return Reason.NOT_AT_REST
    if abs(state[SETTLE_STEPS - 1] - world.scene.goal) < START_MARGIN * task.tolerance - 1e-3:
        return Reason.STARTS_AT_GOAL
    if contacts.self_collision.any():
        return Reason.SELF_COLLISION
    if contacts.arm.any():
        return Reason.ARM_COLLISION
    if contacts.finger.any():
        return Reason.WRONG_PART
    del displacements[world.target]
    if any(moved.max() > MAX_DISTURBANCE for moved in displacements.values()):
        return Reason.DISTURBED
    return None


def _goal_fault(world: World, recording: Recording, state: Array, manner: Manner) -> Reason | None:
    task = get_task(world.scene.task)
    near = np.abs(state - world.scene.goal) < task.tolerance
    if not near[-1]:
        return Reason.GOAL_MISSED
    held = near & task.steady(world, recording)
    steps = hold_steps(manner)
    return Reason.NOT_HELD if held[-steps:].sum() < steps else None


def _is_sane(recording: Recording) -> bool:
    """An engine that blows up may restart or repeat its last state; both break the clock."""
    expected = np.arange(1, len(recording.plan.targets) + 1) / RATE
    return bool(
        recording.times.shape == expected.shape
        and np.abs(recording.times - expected).max() < 0.1 / RATE
        and np.isfinite(recording.joints).all()
        and np.isfinite(recording.poses).all()
    )


def _motion_fault(world: World, recording: Recording) -> Reason | None:
    if moved_by_itself(world, recording):
        return Reason.NOT_GRIPPED
    if not joints_in_limits(recording):
        return Reason.JOINT_LIMITS
    if world.scene.manner.speed == "slow" and not gripper_keeps_under(recording.plan, SLOW):
        return Reason.NOT_SLOW
    return None


def _displacements(world: World, recording: Recording) -> dict[Body, Array]:
    """For each body but the robot's, the farthest that any corner is from its start, (T,)."""
    result, start = {}, world.start
    for index in range(len(franka.joints()), len(world.jointed)):
        body = world.jointed[index]
        result[body] = np.abs(recording.joints[:, index] - start[index]) * body.lever
    for index, body in enumerate(world.free):
        result[body] = poses.farthest_shift(body.corners, recording.poses[:, index], body.pose)
    return result
