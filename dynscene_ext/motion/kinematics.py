"""Inverse kinematics of the tool frame, in the robot's base frame."""

from collections.abc import Iterator

import numpy as np
from numba import njit

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.world.robot import Robot

LIMIT_MARGIN = 0.02
"""Radians kept free before each joint's stop, for the servos' overshoot."""
_ITERATIONS = 30
_TOLERANCE = 1e-4
_DAMPING = 1e-5
_SWING_GAIN = 0.2
_SWING_STEP = 0.01
_NEAR_STOP = 0.5
_ROOMY = 0.12
_LONGEST_STEP = 0.5
_SETTLING = 20
_TURN_WEIGHT = 0.02
"""Metres that a radian is worth, to an arm with too few joints to meet every orientation."""
_MOST_SHIFT, _MOST_TURN = 0.002, 0.6
"""How far such an arm may then miss a pose, in metres and radians."""


def follow(robot: Robot, start: Array, path: Array, free: int = 0) -> Array | None:
    """Arm angles (N, dof) along closely spaced tool poses (N, 7), or None if one is out of reach.

    Each pose is solved from the one before, so the arm never jumps between branches. A pose may
    need another branch than the start's, such as a wrist that is rolled over. So the first `free`
    poses may give way to a straight move in joint space. An arm with under six joints meets the
    positions, and comes as near to the orientations as it can.
    """
    best, best_slack = None, 0.0
    for arm in _branches(robot, np.array(start, float), poses.affine(path), free):
        if len(arm) == len(path) and _is_continuous(arm[free:]):
            if (room := slack(robot, arm[free:])) > best_slack:
                best, best_slack = arm, room
            if best_slack > _ROOMY:
                break
    return best


def slack(robot: Robot, arm: Array) -> float:
    """The closest that arm angles (N, dof) come to a joint's stop, in radians."""
    low, high, _ = robot.limits[:, : robot.dof]
    return float(np.minimum(arm - low, high - arm).min())


def solve(robot: Robot, seed: Array, goals: Array) -> Array:
    """Arm angles for `poses.affine` goals, each found from the last, up to the first that fails."""
    low, high, _ = robot.limits[:, : robot.dof]
    bounds = np.array([low + LIMIT_MARGIN, high - LIMIT_MARGIN])
    return _follow(robot.chain, bounds, np.array(robot.posture_weights, float), seed, goals)


def tool_poses(robot: Robot, arm: Array) -> Array:
    """Where arm angles (N, dof) put the tool: (N, 7)."""
    from scipy.spatial.transform import Rotation  # only an arm with few joints needs this

    frames = np.empty((len(arm), *robot.chain.shape))
    for angles, row in zip(arm, frames, strict=True):
        forward(robot.chain, angles, row)
    turns = Rotation.from_matrix(frames[:, -1, :, :3], assume_valid=True)
    return poses.pose(frames[:, -1, :, 3], turns.as_quat(scalar_first=True))


def _branches(robot: Robot, start: Array, goals: Array, free: int) -> Iterator[Array]:
    """The path from the start, then from each of the robot's seeds."""
    yield solve(robot, start, goals)
    # Repeating the first pose lets the elbow settle before the path begins.
    settling = np.concatenate([goals[[free] * _SETTLING], goals[free:]]) if free else goals
    for seed in robot.ik_seeds if free else ():
        if len(arm := solve(robot, np.array(seed, float), settling)[_SETTLING:]):
            yield np.vstack([np.linspace(start, arm[0], free + 2)[1:-1], arm])


def _is_continuous(arm: Array) -> bool:
    return bool(np.abs(np.diff(arm, axis=0)).max(initial=0) <= _LONGEST_STEP)


@njit(cache=True)
def forward(chain: Array, arm: Array, frames: Array) -> None:
    """Fill `frames` (dof + 1, 3, 4) with each joint's frame and the tool's."""
    for link in range(len(chain)):
        for row in range(3):
            for column in range(4):
                if link == 0:
                    frames[0, row, column] = chain[0, row, column]
                    continue
                value = frames[link - 1, row, 3] if column == 3 else 0.0
                for k in range(3):
                    value += frames[link - 1, row, k] * chain[link, k, column]
                frames[link, row, column] = value
            if link < len(arm):
                x, y = frames[link, row, 0], frames[link, row, 1]
                cos, sin = np.cos(arm[link]), np.sin(arm[link])
                frames[link, row, 0], frames[link, row, 1] = cos * x + sin * y, cos * y - sin * x


@njit(cache=True)
def _linearize(frames: Array, goal: Array, jacobian: Array, error: Array) -> None:
    weight = 1.0 if jacobian.shape[1] >= 6 else _TURN_WEIGHT
    for row in range(3):
        i, j = (row + 1) % 3, (row + 2) % 3
        error[row] = goal[row, 3] - frames[-1, row, 3]
        error[3 + row] = 0.0
        for axis in range(3):
            turn = frames[-1, i, axis] * goal[j, axis] - frames[-1, j, axis] * goal[i, axis]
            error[3 + row] += weight * turn / 2
        for joint in range(jacobian.shape[1]):
            lever_i = frames[-1, i, 3] - frames[joint, i, 3]
            lever_j = frames[-1, j, 3] - frames[joint, j, 3]
            jacobian[row, joint] = frames[joint, i, 2] * lever_j - frames[joint, j, 2] * lever_i
            jacobian[3 + row, joint] = weight * frames[joint, row, 2]


@njit(cache=True)
def _least_squares(jacobian: Array, freedom: Array, error: Array, work: Array) -> Array:
    """The damped joint step that gives `error`, moving each joint in proportion to its freedom."""
    for row in range(6):
        for column in range(6):
            work[row, column] = _DAMPING if row == column else 0.0
            for joint in range(jacobian.shape[1]):
                work[row, column] += jacobian[row, joint] * freedom[joint] * jacobian[column, joint]
        work[row, 6] = error[row]
    # Gauss-Jordan needs no pivoting here, and numba's own solver would need SciPy.
    for pivot in range(6):
        for row in range(6):
            if row != pivot:
                factor = work[row, pivot] / work[pivot, pivot]
                for column in range(pivot, 7):
                    work[row, column] -= factor * work[pivot, column]
    step = np.zeros(len(freedom))
    for joint in range(jacobian.shape[1]):
        for row in range(6):
            step[joint] += freedom[joint] * jacobian[row, joint] * work[row, 6] / work[row, row]
    return step


@njit(cache=True)
def _swing(arm: Array, bounds: Array, weights: Array, jacobian: Array, work: Array) -> Array:
    """A small move that leaves the tool in place: off the joints' stops, and toward zero."""
    near_low = np.maximum(1 - (arm - bounds[0]) / _NEAR_STOP, 0.0)
    near_high = np.maximum(1 - (bounds[1] - arm) / _NEAR_STOP, 0.0)
    away = _SWING_GAIN * (6 * (near_low**2 - near_high**2) - weights * arm)
    swing = away - _least_squares(jacobian, np.ones(len(arm)), (jacobian * away).sum(1), work)
    return swing * min(1.0, _SWING_STEP / (np.abs(swing).max() + 1e-12))


@njit(cache=True)
def _newton_step(arm: Array, bounds: Array, jacobian: Array, error: Array, work: Array) -> Array:
    """Toward the goal, with less of each joint the nearer it is to the stop that it heads for."""
    step = _least_squares(jacobian, np.ones(len(arm)), error, work)
    room = np.where(step > 0, bounds[1] - arm, arm - bounds[0])
    step = _least_squares(jacobian, np.minimum(room / 0.3, 1.0) ** 2, error, work)
    return step * min(1.0, 0.2 / (np.abs(step).max() + 1e-12))


@njit(cache=True)
def _follow(chain: Array, bounds: Array, weights: Array, arm: Array, goals: Array) -> Array:
    dof = len(arm)
    solved, frames = np.empty((len(goals), dof)), np.empty_like(chain)
    jacobian, work, error = np.empty((6, dof)), np.empty((6, 7)), np.empty(6)
    for index, goal in enumerate(goals):
        if dof > 6:
            forward(chain, arm, frames)
            _linearize(frames, goal, jacobian, error)
            arm = arm + _swing(arm, bounds, weights, jacobian, work)
        step = np.ones(dof)
        for iteration in range(_ITERATIONS + 1):
            arm = np.minimum(np.maximum(arm, bounds[0]), bounds[1])
            forward(chain, arm, frames)
            _linearize(frames, goal, jacobian, error)
            # The error also vanishes half a turn away, which the matrices' product tells apart.
            is_facing = (frames[-1] * goal)[:, :3].sum() > 1 + 2 * np.cos(_MOST_TURN)
            if dof < 6:
                is_there = np.abs(step).max() < 10 * _TOLERANCE or iteration == _ITERATIONS
                is_there &= np.abs(error[:3]).max() < _MOST_SHIFT
            else:
                is_there = np.abs(error).max() < _TOLERANCE
            if is_there and is_facing:
                break
            if iteration == _ITERATIONS:
                return solved[:index]
            step = _newton_step(arm, bounds, jacobian, error, work)
            arm = arm + step
        solved[index] = arm
    return solved
