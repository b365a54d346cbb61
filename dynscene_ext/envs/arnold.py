"""Moves between two poses as ARNOLD's evaluator does, with our IK and servos for its RMPflow."""

import logging
from collections.abc import Collection

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, SETTLE_STEPS, Plan, Recording
from dynscene_ext.core.records import PANDA, Manner, Reason, Verdict
from dynscene_ext.motion.planning import plan_motion
from dynscene_ext.motion.timing import Stroke, arm_at, joint_seconds, progress_along
from dynscene_ext.sim.mujoco_engine import MujocoSimulation
from dynscene_ext.sim.simulation import Engine
from dynscene_ext.tasks import TABLE_TASKS, task_of
from dynscene_ext.tasks.rule import judge
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.world import World

_LOG = logging.getLogger(__name__)
HORIZON = 2400
_GRASP = 2
"""The waypoint at which the fingers close."""
_GRIP_STEPS, _FINGER_SPEED = 50, 0.12
_JOINT_SHARE, _GRIPPER_SPEED = 0.7, 0.5
_SERVO_LAG = 12
"""An arm that does not slow down gets farthest this many steps after its target turns back."""


class _EvaluatorTiming:
    """The evaluator knows no acceleration limit, and closes the fingers faster than a real hand."""

    def move(self, robot: Robot, stroke: Stroke) -> tuple[Array, Array]:
        travel = np.linalg.norm(np.diff(stroke.path[:, :3], axis=0), axis=1)
        seconds = np.maximum(
            joint_seconds(robot, stroke.arm, _JOINT_SHARE), travel / _GRIPPER_SPEED
        )
        progress = progress_along(seconds, stroke.pace)
        length = progress[-1]
        # Smoothstep peaks at 1.5 times its mean speed; the root gives short moves more time.
        duration = length if stroke.pace else max(1.5 * length, 1.1 * np.sqrt(length))
        t = np.linspace(0, 1, int(RATE * duration) + 2)[1:]
        at = length * (t if stroke.pace else t * t * (3 - 2 * t))
        arrivals = np.searchsorted(at, progress[stroke.waypoints]).clip(max=len(at) - 1)
        arrivals[-1] += _SERVO_LAG if stroke.pace else 0
        return arm_at(stroke, progress, at), arrivals

    def grip(self, robot: Robot, start: float, end: float) -> Array:
        reach = np.arange(1, _GRIP_STEPS + 1) * _FINGER_SPEED / RATE
        return start + np.clip(end - start, -reach, reach)


def check_robot(name: str) -> None:
    """Raises InputError for any robot but the one that ARNOLD's evaluator drives."""
    if name != PANDA:
        raise InputError(f"ARNOLD's two-pose evaluator drives only a Panda, not {name}.")


def drivable(tasks: Collection[str]) -> tuple[str, ...]:
    """Those that two poses can do, with a warning for the rest. Raises InputError if none can."""
    kept = tuple(task for task in tasks if task not in TABLE_TASKS)
    if others := ", ".join(task for task in tasks if task in TABLE_TASKS):
        cause = f"ARNOLD's two-pose evaluator cannot do tasks on a table ({others})"
        if not kept:
            raise InputError(
                f"{cause}. They need joint targets: use `verify` without --from-labels, "
                "or `agent eval --control joints`."
            )
        _LOG.warning("%s; they are left out.", cause)
    return kept


def try_labels(
    world: World, grasp: Array, target: Array, engine: Engine = MujocoSimulation
) -> Verdict:
    """Judged by ARNOLD's rule alone, which does not look at collisions."""
    if not (recording := play_labels(world, grasp, target, engine)):
        return Verdict(Reason.UNREACHABLE)
    return judge(world, recording, arnold_only=True)


def play_labels(
    world: World, grasp: Array, target: Array, engine: Engine = MujocoSimulation
) -> Recording | None:
    """None if a pose is out of reach, or the way to it takes too long."""
    plan = _plan(world, grasp, task_of(world).after_grasp(world, grasp, target))
    return engine(world).play(plan) if plan and plan.arrivals[-1] <= HORIZON + _GRIP_STEPS else None


def until_settled(world: World) -> Recording:
    """Ends where a policy is asked for its grasp."""
    idle = np.tile(world.scene.start, (SETTLE_STEPS, 1)).astype(np.float32)
    return MujocoSimulation(world).play(Plan(idle, np.empty(0, int)))


def until_grasped(world: World, grasp: Array) -> Recording | None:
    """Ends where a policy is asked for its target. None if the grasp is out of reach."""
    staying = np.tile(grasp, (task_of(world).actions - _GRASP - 1, 1))
    if not (plan := _plan(world, grasp, staying)):
        return None
    arrivals = plan.arrivals[: _GRASP + 1]
    return MujocoSimulation(world).play(Plan(plan.targets[: arrivals[-1] + 1], arrivals))


def _plan(world: World, grasp: Array, afterwards: Array) -> Plan | None:
    scene, world = world.scene, world.with_step(manner=Manner())
    in_base = task_of(world).pre_grasp(poses.relative(scene.base, grasp)[:3])
    before = poses.pose(poses.transform(scene.base, in_base), grasp[3:])
    start = poses.compose(scene.base, world.robot.tool_pose(scene.start))
    halfway = poses.pose((start[:3] + before[:3]) / 2, poses.slerp(start[3:], before[3:], 0.5))
    waypoints = np.array([halfway, before, grasp, *afterwards])
    return plan_motion(world, waypoints, np.arange(len(waypoints)) < _GRASP, _EvaluatorTiming())
