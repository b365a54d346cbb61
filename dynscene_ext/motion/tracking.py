"""Turns a policy's joint targets, one each frame, into 120 Hz targets that the robot accepts."""

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE
from dynscene_ext.core.records import Floats
from dynscene_ext.motion.kinematics import LIMIT_MARGIN, forward
from dynscene_ext.world.robot import Robot

_SHARE = 0.97
"""Of each limit. Planned motion keeps under this, and so is followed as it is."""
_TRIES, _BACK_OFF = 30, 0.1
_UNLIMITED = 1e6


class Tracker:
    """Follows straight lines between the actions, with the corners rounded over one frame.

    An action that asks too much is followed as fast as the robot's limits allow.
    """

    def __init__(self, robot: Robot, start: Floats, stride: int) -> None:
        low, high, _ = robot.limits[:, : robot.dof]
        ends = sorted((robot.gripper.closed, robot.gripper.open))
        self._limits = np.array(
            [
                [*(low + LIMIT_MARGIN), ends[0]],
                [*(high - LIMIT_MARGIN), ends[1]],
                [*(_SHARE * robot.top_speeds[:-1]), robot.gripper.speed],
                [*np.multiply(_SHARE, robot.acceleration), _UNLIMITED],
            ]
        )
        self._chain, self._tool_speed = robot.chain, np.multiply(_SHARE, robot.tool_speed)
        self._stride = stride
        self._state = np.array([start, start, start, np.zeros(len(start))], float)

    @property
    def is_moving(self) -> bool:
        return bool(np.abs(self._state[3]).max() > 1e-6)

    @property
    def last_action(self) -> Array:
        return self._state[2].copy()

    def follow(self, action: Array) -> Array:
        """The targets (stride, dof + 1) for one frame, given a finite `action` (dof + 1,)."""
        return _follow(
            self._state, action, self._limits, self._chain, self._tool_speed, self._stride
        )


@njit(cache=True)
def _follow(
    state: Array, action: Array, limits: Array, chain: Array, tool_speed: Array, stride: int
) -> Array:
    target, corner, before, velocity = state[0], state[1], state[2], state[3]
    low, high, speed, acceleration = limits[0], limits[1], limits[2], limits[3]
    seconds, action = stride / RATE, _clip(action, low, high)
    lag = before - corner
    catching_up = np.sign(lag) * _stoppable(np.abs(lag), acceleration, seconds)
    catching_up = np.where(np.abs(lag) < acceleration * seconds**2, lag / seconds, catching_up)
    wanted = _clip((action - before) / seconds + catching_up, -speed, speed)
    most = _stoppable(high - corner, acceleration, seconds)
    wanted = _clip(wanted, -_stoppable(corner - low, acceleration, seconds), most)
    change = acceleration * seconds
    wanted = _clip(wanted, velocity - change, velocity + change)
    # Braking along the way that the arm is going is always allowed, and slows the tool.
    braking = wanted.copy()
    braking[:-1] = velocity[:-1] * (1 - 1 / max((np.abs(velocity) / change)[:-1].max(), 1.0))
    for _ in range(_TRIES):
        if _tool_share(chain, corner[:-1], wanted[:-1], tool_speed, seconds) <= 1:
            break
        wanted += _BACK_OFF * (braking - wanted)
    rows = np.empty((stride, len(action)))
    for step in range(stride):
        target += (velocity + (wanted - velocity) * (step + 1) / stride) / RATE
        rows[step] = target
    corner += wanted * seconds
    before[:], velocity[:] = action, wanted
    return rows


@njit(cache=True)
def _clip(values: Array, low: Array, high: Array) -> Array:
    return np.minimum(np.maximum(values, low), high)


@njit(cache=True)
def _stoppable(distance: Array, acceleration: Array, seconds: float) -> Array:
    """The speed that can be kept for one frame, and then braked within `distance`."""
    change, room = acceleration * seconds, np.maximum(distance, 0.0)
    return 2 * acceleration * room / (np.sqrt(change**2 + 2 * acceleration * room) + change)


@njit(cache=True)
def _tool_share(chain: Array, arm: Array, velocity: Array, limits: Array, seconds: float) -> float:
    """The tool's highest speed over the frame, moving or turning, as a share of its limit."""
    frames, share = np.empty_like(chain), 0.0
    for ahead in (-0.5, 0.5, 1.5):  # the rounded targets keep this speed from here to there
        forward(chain, arm + ahead * seconds * velocity, frames)
        moving, turning = np.zeros(3), np.zeros(3)
        for joint in range(len(arm)):
            spin = frames[joint, :, 2] * velocity[joint]
            moving += np.cross(spin, frames[-1, :, 3] - frames[joint, :, 3])
            turning += spin
        speeds = np.sqrt((moving**2).sum()), np.sqrt((turning**2).sum())
        share = max(share, speeds[0] / limits[0], speeds[1] / limits[1])
    return share
