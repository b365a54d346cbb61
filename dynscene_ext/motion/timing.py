"""When the arm is where along its path, within the real robot's limits."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple, Protocol

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import Floats
from dynscene_ext.world.robot import Robot

_ACCELERATION_SHARE = 0.9
_TOOL_SHARE = 0.92
_RAMP = 0.15
"""The fewest seconds from rest to full speed, before blending."""
_BLEND = 0.15
"""Seconds over which the targets are averaged, which rounds the path's corners."""
_PACE_SHARE = 0.8
"""A paced stroke hurries, since slowing down gently adds time near its end."""
_SERVO_LAG = 4


class Stroke(NamedTuple):
    """A move from rest to rest, sampled about every centimetre."""

    arm: Array
    """Arm angles, the start first: (N, dof)."""
    path: Array
    """The tool poses that were asked for: (N, 7)."""
    waypoints: Array
    """The samples at which its waypoints fall."""
    pace: int
    """Steps that it takes at an even speed in ARNOLD's evaluator, or 0 if that does not matter."""


class Timing(Protocol):
    def move(self, robot: Robot, stroke: Stroke) -> tuple[Array, Array]:
        """Arm targets (T, dof) after the stroke's start, and the step at each of its waypoints."""

    def grip(self, robot: Robot, start: float, end: float) -> Array:
        """Targets (T,) that take the gripper's joint from one position to another."""


@dataclass(frozen=True)
class WithinLimits:
    """A trapezoid of speed along the path, slowed as a whole if a corner is too sharp for it."""

    joint_share: float
    """Of each joint's top speed."""
    tool_speed: Floats
    """The most that the tool moves and turns, in m/s and rad/s."""

    def move(self, robot: Robot, stroke: Stroke) -> tuple[Array, Array]:
        progress = progress_along(self._least_seconds(robot, stroke.arm), _PACE_SHARE * stroke.pace)
        ramp, stretch = 0 if stroke.pace else _ramp(robot, stroke.arm, progress), 1.0
        while True:
            at = _trapezoid(progress[-1], ramp, stretch)
            window = ceil(_BLEND * RATE * stretch)
            targets = _averaged(stroke.arm[0], arm_at(stroke, progress, at), window)
            excess = _acceleration_share(robot, stroke.arm[0], targets) / _ACCELERATION_SHARE
            if excess <= 1:
                break
            stretch *= 1.02 * sqrt(excess)
        arrivals = np.searchsorted(at, progress[stroke.waypoints]) + window // 2
        arrivals[-1] = len(targets) - 1 + (_SERVO_LAG if stroke.pace else 0)
        return targets, arrivals

    def grip(self, robot: Robot, start: float, end: float) -> Array:
        steps = ceil(abs(end - start) / robot.gripper.speed * RATE)
        return np.linspace(start, end, steps + 1)[1:]

    def _least_seconds(self, robot: Robot, arm: Array) -> Array:
        speeds = np.minimum(self.tool_speed, np.multiply(robot.tool_speed, _TOOL_SHARE))
        by_tool = robot.tool_travel(arm) / speeds[:, None]
        return np.maximum(joint_seconds(robot, arm, self.joint_share), by_tool.max(0))


TIMINGS = {"usual": WithinLimits(0.85, (0.6, 2.3)), "slow": WithinLimits(0.4, (0.2, 0.7))}
"""By `Manner.speed`."""
LADEN = {"usual": WithinLimits(0.7, (0.6, 1.6)), "slow": TIMINGS["slow"]}
"""Likewise with any thing in the jaws, which may be heavy, or held by its rim."""


def joint_seconds(robot: Robot, arm: Array, share: float) -> Array:
    """From each row of arm angles (N, dof) to the next, at this share of the joints' top speeds."""
    return (np.abs(np.diff(arm, axis=0)) / (share * robot.top_speeds[:-1])).max(1)


def progress_along(seconds: Array, pace: float) -> Array:
    """When each sample is passed at full speed, given the least `seconds` between them: (N,)."""
    return np.append(0, np.maximum(seconds, pace / RATE / len(seconds)).cumsum())


def arm_at(stroke: Stroke, progress: Array, at: Array) -> Array:
    return np.column_stack([np.interp(at, progress, joint) for joint in stroke.arm.T])


def _ramp(robot: Robot, arm: Array, progress: Array) -> float:
    """Seconds in which every joint can reach its highest speed on the stroke."""
    speeds = np.abs(np.diff(arm, axis=0)) / (np.diff(progress)[:, None] + 1e-12)
    return max(_RAMP, 1.05 * float((speeds / robot.acceleration).max()) / _ACCELERATION_SHARE)


def _trapezoid(length: float, ramp: float, stretch: float) -> Array:
    """Progress after each step. A short stroke never reaches full speed."""
    ramp = min(ramp, sqrt(length * ramp))
    duration = max(length, ramp) + ramp
    steps = int(duration * stretch * RATE) + 1
    middles = (np.arange(steps) + 0.5) * duration / steps
    speed = np.minimum(np.minimum(middles, duration - middles), ramp) if ramp else np.ones(steps)
    return length * speed.cumsum() / speed.sum()


def _averaged(start: Array, targets: Array, window: int) -> Array:
    """A moving average that runs on until it has reached the last target."""
    padded = np.zeros((len(targets) + 2 * window - 1, len(start)))
    padded[window:] = targets[-1] - start
    padded[window : window + len(targets)] = targets - start
    sums = padded.cumsum(0)
    return start + (sums[window:] - sums[:-window]) / window


def _acceleration_share(robot: Robot, start: Array, targets: Array) -> float:
    """The hardest acceleration from rest to rest, as a share of that joint's limit."""
    change = np.diff(np.vstack([start, start, targets, targets[-1]]), 2, axis=0)
    return float((np.abs(change) / robot.acceleration).max()) * RATE**2
