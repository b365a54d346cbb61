"""What one of ARNOLD's files tells, checked and in our units."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats, Request
from dynscene_ext.formats.arnold import axes, unpickling
from dynscene_ext.formats.arnold.names import TASK_FORMATS
from dynscene_ext.formats.arnold.unpickling import numbers
from dynscene_ext.tasks import Task, get_task
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import REACH

_MAX_CHARACTERS = 1000
_MAX_LEAN = np.radians(5)
_AT_HOME = 0.01
_FRAME_SLACK = 0.02
"""How far frame 0 may be from where its joint angles put the gripper."""


@dataclass(frozen=True, eq=False)
class Thing:
    """An object, as the file refers to it."""

    usd_path: str
    scale: Array
    position: Array
    up: Array
    """Which way is up in the asset's own axes, when the object stands."""


@dataclass(frozen=True, eq=False)
class Demonstration:
    """The floor is at the height of the robot's base, also where ARNOLD has raised the robot."""

    task: Task
    instruction: str
    initial: float
    goal: float
    reached: float
    base: Floats
    start: Floats
    frames: Array
    """The gripper's pose at each keyframe: (4, 7), or (6, 7) with water."""
    things: tuple[Thing, ...]
    """The robot handles the first."""

    @property
    def digest(self) -> str:
        told = self.task.name, self.instruction, self.initial, self.goal, self.base
        return hashlib.sha256(repr(told).encode() + self.frames.round(9).tobytes()).hexdigest()[:16]


def read(path: Path) -> Demonstration:
    """Raises InputError with a clause that says what is wrong with the file."""
    with reasons_for_refusal():
        return _demonstration(*unpickling.load(path))


@contextmanager
def reasons_for_refusal() -> Iterator[None]:
    """Turn whatever an odd layout raises into such a clause."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"it lacks {error}") from error
    except (TypeError, ValueError, IndexError, AttributeError) as error:
        raise InputError(f"it is not laid out as an episode ({error})") from error


def _demonstration(frames: list[Any], info: Any) -> Demonstration:
    objects, task = info["objects_parameters"], read_task(frames, info)
    if len(objects) != len(task.kinds):
        raise InputError(f"it has {len(objects)} objects, not {len(task.kinds)}")
    instruction = read_instruction(frames)
    base, gripper = read_robot(frames)
    lowered = poses.pose((0, 0, -base[2]))
    things = tuple(
        Thing(
            item["usd_path"].replace("\\", "/"),
            numbers(item["scale"], 3, "an object's scale"),
            poses.transform(lowered, _position(item["object_position"], "an object's position")),
            _up(item),
        )
        for item in sorted(objects, key=lambda item: item["fluid_properties"] is None)
    )
    return Demonstration(
        task,
        instruction,
        *_states(task, objects, frames),
        poses.as_tuple(poses.compose(lowered, base)),
        _start(frames[0], poses.relative(base, gripper[0])),
        poses.compose(lowered, gripper),
        things,
    )


def read_task(frames: list[Any], info: Any) -> Task:
    task = get_task(info["objects_parameters"][-1]["args"]["task_type"])
    if len(frames) != len(task.keyframes) + 1:
        raise InputError(f"it has {len(frames)} frames, not {len(task.keyframes) + 1}")
    return task


def read_instruction(frames: list[Any]) -> str:
    instruction = frames[0]["instruction"]
    if not (isinstance(instruction, str) and 0 < len(instruction.strip()) <= _MAX_CHARACTERS):
        raise InputError(f"its instruction is not a text of 1 to {_MAX_CHARACTERS} characters")
    return instruction


def read_robot(frames: list[Any]) -> tuple[Array, Array]:
    """The base's pose, and the gripper's at each frame."""
    base = _pose(frames[0]["robot_base"], "the robot's base")
    if poses.rotate(base[3:], poses.Z)[2] < np.cos(_MAX_LEAN):
        raise InputError("its robot is not upright")
    gripper = np.array(
        [
            _pose(frame["position_rotation_world"], f"frame {number}")
            for number, frame in enumerate(frames)
        ]
    )
    if np.linalg.norm(gripper[:, :3] - base[:3], axis=1).max() > REACH:
        raise InputError("a frame is out of the robot's reach")
    return base, gripper


def _up(item: Any) -> Array:
    """Bottles and cups stand on their +Y, and may lie in the scene. Furniture stands there."""
    if item["object_type"] in ("Bottle", "Cup"):
        return np.array(poses.Y)
    turn = numbers(item["orientation_quat"], 4, "an object's quaternion")
    return poses.rotate(poses.conjugate(turn), poses.Y)


def _position(value: Any, what: str) -> Array:
    return poses.rotate(
        axes.rotation_from_arnold(poses.IDENTITY[3:]), numbers(value, 3, what) / axes.CM
    )


def _pose(pair: Any, what: str) -> Array:
    if pair is None:
        raise InputError(f"{what} has no pose")
    quaternion = numbers(pair[1], 4, f"the quaternion of {what}")
    if abs((length := np.linalg.norm(quaternion)) - 1) > 0.01:
        raise InputError(f"{what} has a quaternion of length {length:.3g}")
    turn = axes.rotation_from_arnold(quaternion / length)
    return poses.pose(_position(pair[0], f"the position of {what}"), turn)


def _states(task: Task, objects: list[Any], frames: list[Any]) -> tuple[float, float, float]:
    """The initial state, the goal and the final state."""
    form = TASK_FORMATS[task.name]
    timelines = (item["object_timeline_management"] for item in objects)
    timeline: Any = next(filter(None, timelines), {})

    def state(key: str) -> float:
        return round((_number(timeline, key) - form.offset) / form.scale, 4) + 0.0

    goal = state("target_state")
    task.check(Request(task.name, goal))
    low, high = task.skill.initial_range(goal)
    # A joint that starts at -1 is left shut.
    initial = max(state("init_state"), 0.0) if form.initial is None else low
    if not low <= initial <= high:
        raise InputError(
            f"it starts at {task.skill.amount(initial)} for a goal of {task.skill.amount(goal)}"
        )
    # The sign of `diff` depends on which way a joint's limits run; a ratio of two does not.
    first, last = (_number(frames[index], "diff") for index in (0, -1))
    if not first:
        raise InputError("it starts at its goal")
    reached = goal + (initial - goal) * last / first
    if abs(reached - goal) >= task.skill.tolerance:
        raise InputError(
            f"it ends at {task.skill.amount(reached)} for a goal of {task.skill.amount(goal)}"
        )
    return initial, goal, reached


def _number(record: Any, key: str) -> float:
    return float(numbers([record[key]], 1, f"its {key}")[0])


def _start(frame: Any, gripper: Array) -> Floats:
    """`gripper` is in the base frame."""
    robot = panda()
    start = np.array(robot.home)
    if frame.get("joint_positions") is not None:
        joints = numbers(frame["joint_positions"], 9, "joint_positions")
        start = np.append(joints[:7], np.clip(joints[7:].mean() / axes.CM, 0, robot.gripper.open))
    expected = robot.tool_pose(poses.as_tuple(start))
    if np.linalg.norm(gripper[:3] - expected[:3]) > _FRAME_SLACK:
        raise InputError("frame 0 is not where the arm's joints put the gripper")
    return robot.home if np.abs(start - robot.home).max() < _AT_HOME else poses.as_tuple(start)
