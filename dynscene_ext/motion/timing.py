"""When the arm is where along its path, within a real Panda's limits."""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple, Protocol

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import RATE, Floats
from dynscene_ext.world import franka

_ACCELERATION_SHARE = 0.9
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
    """Arm angles, the start first: (N, 7)."""
    path: Array
    """The gripper poses that were asked for: (N, 7)."""
    waypoints: Array
    """The samples at which its waypoints fall."""
    pace: int
    """Steps that it takes at an even speed in ARNOLD's evaluator, or 0 if that does not matter."""


class Timing(Protocol):
    def move(self, stroke: Stroke) -> tuple[Array, Array]:
        """Arm targets (T, 7) after the stroke's start, and the step at each of its waypoints."""

    def grip(self, start: float, end: float) -> Array:
        """Finger targets (T,) from one opening to another, in metres."""


@dataclass(frozen=True)
class WithinLimits:
    """A trapezoid of speed along the path, slowed as a whole if a corner is too sharp for it."""

    joint_share: float
    """Of each joint's top speed."""
    gripper_speed: Floats
    """The most that the gripper moves and turns, in m/s and rad/s."""

    def move(self, stroke: Stroke) -> tuple[Array, Array]:
        progress = progress_along(self._least_seconds(stroke.arm), _PACE_SHARE * stroke.pace)
        ramp, stretch = 0 if stroke.pace else _ramp(stroke.arm, progress), 1.0
        while True:
            at = _trapezoid(progress[-1], ramp, stretch)
            window = ceil(_BLEND * RATE * stretch)
            targets = _averaged(stroke.arm[0], arm_at(stroke, progress, at), window)
            excess = _acceleration_share(stroke.arm[0], targets) / _ACCELERATION_SHARE
            if excess <= 1:
                break
            stretch *= 1.02 * sqrt(excess)
        arrivals = np.searchsorted(at, progress[stroke.waypoints]) + window // 2
        arrivals[-1] = len(targets) - 1 + (_SERVO_LAG if stroke.pace else 0)
        return targets, arrivals

    def grip(self, start: float, end: float) -> Array:
        steps = ceil(abs(end - start) / franka.FINGER_SPEED * RATE)
        return np.linspace(start, end, steps + 1)[1:]

    def _least_seconds(self, arm: Array) -> Array:
        by_gripper = franka.gripper_travel(arm) / np.reshape(self.gripper_speed, (2, 1))
        return np.maximum(joint_seconds(arm, self.joint_share), by_gripper.max(0))


TIMINGS = {"usual": WithinLimits(0.85, (0.6, 2.3)), "slow": WithinLimits(0.4, (0.2, 0.7))}
"""By `Manner.speed`."""


def joint_seconds(arm: Array, share: float) -> Array:
    """From each row of arm angles (N, 7) to the next, at this share of the joints' top speeds."""
    return (np.abs(np.diff(arm, axis=0)) / (share * franka.limits()[2, :7])).max(1)


def progress_along(seconds: Array, pace: float) -> Array:
    """When each sample is passed at full speed, given the least `seconds` between them: (N,)."""
    return np.append(0, np.maximum(seconds, pace / RATE / len(seconds)).cumsum())


def arm_at(stroke: Stroke, progress: Array, at: Array) -> Array:
    return np.column_stack([np.interp(at, progress, joint) for joint in stroke.arm.T])


def _ramp(arm: Array, progress: Array) -> float:
    """Seconds in which every joint can reach its highest speed on the stroke."""
    speeds = np.abs(np.diff(arm, axis=0)) / (np.diff(progress)[:, None] + 1e-12)
    return max(_RAMP, 1.05 * float((speeds / franka.ACCELERATION).max()) / _ACCELERATION_SHARE)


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
    padded = np.zeros((len(targets) + 2 * window - 1, 7))
    padded[window:] = targets[-1] - start
    padded[window : window + len(targets)] = targets - start
    sums = padded.cumsum(0)
    return start + (sums[window:] - sums[:-window]) / window


def _acceleration_share(start: Array, targets: Array) -> float:
    """The hardest acceleration from rest to rest, as a share of that joint's limit."""
    change = np.diff(np.vstack([start, start, targets, targets[-1]]), 2, axis=0)
    return float((np.abs(change) / franka.ACCELERATION).max()) * RATE**2
