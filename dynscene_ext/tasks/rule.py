"""The success rule, written once over a recording from any engine."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import RATE, SETTLE_STEPS, Plan, Reason, Recording, Verdict
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.task import START_MARGIN
from dynscene_ext.world import clearance, franka
from dynscene_ext.world.model import Body
from dynscene_ext.world.world import World

HOLD_STEPS = 2 * RATE + 1
"""The goal must hold for more than two seconds, up to the end of the recording."""
MAX_OVERLAP = 0.001
MAX_SETTLING = 0.001
MAX_DISTURBANCE = 0.005
_LIMIT_SLACK = np.array([0.002] * 7 + [0.001] * 2)  # engines model a joint's stop as a stiff spring


def targets_are_valid(plan: Plan) -> bool:
    """Finite, within the joints' ranges, and changing no faster than the joints may move."""
    low, high, speed = franka.limits()[:, :8]
    in_range = (plan.targets >= low - 1e-6) & (plan.targets <= high + 1e-6)
    return bool(in_range.all() and (np.abs(np.diff(plan.targets, axis=0)) * RATE <= speed).all())


def judge(world: World, recording: Recording, arnold_only: bool = False) -> Verdict:
    """The first check that the recording fails, if any, and the state that it ended in.

    `arnold_only` leaves out what ARNOLD's evaluator does not look at, such as stray contacts.
    """
    if not targets_are_valid(recording.plan):
        return Verdict(Reason.BAD_TARGETS, recording.engine)
    if not _is_sane(recording):
        return Verdict(Reason.UNSTABLE, recording.engine)
    state = get_task(world.scene.task).state(world, recording)
    reason = _goal_fault(world, recording, state)
    if not arnold_only:
        reason = _conduct_fault(world, recording, state) or reason or _limit_fault(recording)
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


def _goal_fault(world: World, recording: Recording, state: Array) -> Reason | None:
    task = get_task(world.scene.task)
    near = np.abs(state - world.scene.goal) < task.tolerance
    if not near[-1]:
        return Reason.GOAL_MISSED
    held = near & task.steady(world, recording)
    return Reason.NOT_HELD if held[-HOLD_STEPS:].sum() < HOLD_STEPS else None


def _is_sane(recording: Recording) -> bool:
    """An engine that blows up may restart or repeat its last state; both break the clock."""
    expected = np.arange(1, len(recording.plan.targets) + 1) / RATE
    return bool(
        recording.times.shape == expected.shape
        and np.abs(recording.times - expected).max() < 0.1 / RATE
        and np.isfinite(recording.joints).all()
        and np.isfinite(recording.poses).all()
    )


def _limit_fault(recording: Recording) -> Reason | None:
    low, high, speed = franka.limits()
    joints = recording.joints[:, : len(speed)]
    in_range = (joints >= low - _LIMIT_SLACK) & (joints <= high + _LIMIT_SLACK)
    in_time = np.abs(np.diff(joints, axis=0)) * RATE <= speed
    return None if in_range.all() and in_time.all() else Reason.JOINT_LIMITS


def _displacements(world: World, recording: Recording) -> dict[Body, Array]:
    """For each body but the robot's, the farthest that any corner is from its start, (T,)."""
    result = {}
    travel = np.abs(recording.joints - world.start)
    for index in range(len(franka.joints()), len(world.jointed)):
        body, joint = world.jointed[index], world.joints[index]
        lever = np.abs(body.bounds[:, :2]).max() if joint.kind == "hinge" else 1.0
        result[body] = travel[:, index] * lever
    for index, body in enumerate(world.free):
        track = recording.poses[:, index]
        turn = poses.matrix(track[:, 3:]) - poses.matrix(body.pose[3:])
        # As (axis, corner, step): numpy is slow along a short last axis.
        offsets = body.corners @ np.ascontiguousarray(turn.transpose(1, 2, 0))
        offsets += (track[:, :3] - body.pose[:3]).T[:, None]
        result[body] = np.sqrt((offsets * offsets).sum(0).max(0))
    return result
