"""Moves between two poses as ARNOLD's evaluator does, with our IK and servos for its RMPflow."""

from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import RATE, SETTLE_STEPS, Manner, Plan, Reason, Recording, Verdict
from dynscene_ext.generation.trial import record
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.motion.timing import Stroke, arm_at, joint_seconds, progress_along
from dynscene_ext.sim import mujoco_engine
from dynscene_ext.sim.engines import Engine
from dynscene_ext.tasks import get_task
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world import franka
from dynscene_ext.world.world import World

HORIZON = 2400
_GRASP = 2
"""The waypoint at which the fingers close."""
_GRIP_STEPS, _FINGER_SPEED = 50, 0.12
_JOINT_SHARE, _GRIPPER_SPEED = 0.7, 0.5
_SERVO_LAG = 12
"""An arm that does not slow down gets farthest this many steps after its target turns back."""


class _EvaluatorTiming:
    """The evaluator knows no acceleration limit, and closes the fingers faster than a real hand."""

    def move(self, stroke: Stroke) -> tuple[Array, Array]:
        travel = np.linalg.norm(np.diff(stroke.path[:, :3], axis=0), axis=1)
        seconds = np.maximum(joint_seconds(stroke.arm, _JOINT_SHARE), travel / _GRIPPER_SPEED)
        progress = progress_along(seconds, stroke.pace)
        length = progress[-1]
        # Smoothstep peaks at 1.5 times its mean speed; the root gives short moves more time.
        duration = length if stroke.pace else max(1.5 * length, 1.1 * np.sqrt(length))
        t = np.linspace(0, 1, int(RATE * duration) + 2)[1:]
        at = length * (t if stroke.pace else t * t * (3 - 2 * t))
        arrivals = np.searchsorted(at, progress[stroke.waypoints]).clip(max=len(at) - 1)
        arrivals[-1] += _SERVO_LAG if stroke.pace else 0
        return arm_at(stroke, progress, at), arrivals

    def grip(self, start: float, end: float) -> Array:
        reach = np.arange(1, _GRIP_STEPS + 1) * _FINGER_SPEED / RATE
        return start + np.clip(end - start, -reach, reach)


def try_labels(
    world: World, grasp: Array, target: Array, simulate: Engine = mujoco_engine.simulate
) -> Verdict:
    """Judged by ARNOLD's rule alone, which does not look at collisions."""
    plan = _plan(world, grasp, get_task(world.scene.task).after_grasp(world, grasp, target))
    if plan is None or plan.arrivals[-1] > HORIZON + _GRIP_STEPS:
        return Verdict(Reason.UNREACHABLE)
    return judge(world, record(world, plan, simulate), arnold_only=True)


def until_settled(world: World) -> Recording:
    """Ends where a policy is asked for its grasp."""
    idle = np.tile(world.scene.start, (SETTLE_STEPS, 1)).astype(np.float32)
    return record(world, Plan(idle, np.empty(0, int)))


def until_grasped(world: World, grasp: Array) -> Recording | None:
    """Ends where a policy is asked for its target. None if the grasp is out of reach."""
    staying = np.tile(grasp, (get_task(world.scene.task).steps - _GRASP - 1, 1))
    if not (plan := _plan(world, grasp, staying)):
        return None
    arrivals = plan.arrivals[: _GRASP + 1]
    return record(world, Plan(plan.targets[: arrivals[-1] + 1], arrivals))


def _plan(world: World, grasp: Array, afterwards: Array) -> Plan | None:
    scene = replace(world.scene, manner=Manner())
    in_base = get_task(scene.task).pre_grasp(poses.relative(scene.base, grasp)[:3])
    before = poses.pose(poses.transform(scene.base, in_base), grasp[3:])
    start = poses.compose(scene.base, franka.gripper_pose(scene.start[:7]))
    halfway = poses.pose((start[:3] + before[:3]) / 2, poses.slerp(start[3:], before[3:], 0.5))
    waypoints = np.array([halfway, before, grasp, *afterwards])
    return plan_motion(scene, waypoints, np.arange(len(waypoints)) < _GRASP, _EvaluatorTiming())
