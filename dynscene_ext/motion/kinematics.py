"""Inverse kinematics of the gripper frame, in the robot's base frame."""

import numpy as np
from numba import njit

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.world import franka

LIMIT_MARGIN = 0.02
"""Radians kept free before each joint's stop, for the servos' overshoot."""
_ITERATIONS = 30
_TOLERANCE = 1e-4
_DAMPING = 1e-5
_SWING_GAIN = 0.2
_SWING_STEP = 0.01
_NEAR_STOP = 0.5
_ROOMY = 0.12
_UPRIGHT_ELBOW = np.array([0.2, 0, 1, 0, 0, 0, 0])
"""How strongly each joint is drawn toward zero."""
_POSTURES = np.array([(0, 2.3), (0, -2.3), (1, 1.5), (-1, -1.5), (-1, 1.5), (1, -1.5), (0, 0)])
"""Where joints 3 and 5 may start from: the elbow out to either side, the wrist rolled over."""
_COUNTERTURN = np.array([(-1, 0, 1, 0, 0, 0, 0), (0, 0, 0, 0, 1, 0, -1)])
_LONGEST_STEP = 0.5
_SETTLING = 20


def follow(start: Array, path: Array, free: int = 0) -> Array | None:
    """Arm angles (N, 7) along closely spaced gripper poses (N, 7), or None if one is out of reach.

    Each pose is solved from the one before, so the arm never jumps between branches. A level
    gripper near the base needs the wrist rolled over, which no such path from home leads to. So
    the first `free` poses may give way to a straight move in joint space that rolls it.
    """
    low, high, _ = franka.limits()[:, :7]
    bounds, goals = np.array([low + LIMIT_MARGIN, high - LIMIT_MARGIN]), poses.affine(path)
    start, best, best_slack = np.array(start, float), None, 0.0
    for posture in (None, *_POSTURES) if free else (None,):
        if posture is not None:
            seed = start + (posture - start[[2, 4]]) @ _COUNTERTURN
            # Repeating the first pose lets the elbow settle before the path begins.
            settling = np.concatenate([goals[[free] * _SETTLING], goals[free:]])
            arm = _follow(franka.chain(), bounds, seed, settling)[_SETTLING:]
            if len(arm):
                arm = np.vstack([np.linspace(start, arm[0], free + 2)[1:-1], arm])
        else:
            arm = _follow(franka.chain(), bounds, start, goals)
        if (
            len(arm) < len(path)
            or np.abs(np.diff(arm[free:], axis=0)).max(initial=0) > _LONGEST_STEP
        ):
            continue
        if slack(arm[free:]) > best_slack:
            best, best_slack = arm, slack(arm[free:])
            if best_slack > _ROOMY:
                break
    return best


def slack(arm: Array) -> float:
    """The closest that arm angles (N, 7) come to a joint's stop."""
    low, high, _ = franka.limits()[:, :7]
    return float(np.minimum(arm - low, high - arm).min())


@njit(cache=True)
def _forward(chain: Array, arm: Array, frames: Array) -> None:
    """Fill `frames` (8, 3, 4) with each joint's frame and the gripper's."""
    for link in range(8):
        for row in range(3):
            for column in range(4):
                if link == 0:
                    frames[0, row, column] = chain[0, row, column]
                    continue
                value = frames[link - 1, row, 3] if column == 3 else 0.0
                for k in range(3):
                    value += frames[link - 1, row, k] * chain[link, k, column]
                frames[link, row, column] = value
            if link < 7:
                x, y = frames[link, row, 0], frames[link, row, 1]
                cos, sin = np.cos(arm[link]), np.sin(arm[link])
                frames[link, row, 0], frames[link, row, 1] = cos * x + sin * y, cos * y - sin * x


@njit(cache=True)
def _linearize(frames: Array, goal: Array, jacobian: Array, error: Array) -> None:
    for row in range(3):
        i, j = (row + 1) % 3, (row + 2) % 3
        error[row] = goal[row, 3] - frames[7, row, 3]
        error[3 + row] = 0.0
        for axis in range(3):
            turn = frames[7, i, axis] * goal[j, axis] - frames[7, j, axis] * goal[i, axis]
            error[3 + row] += turn / 2
        for joint in range(7):
            lever_i = frames[7, i, 3] - frames[joint, i, 3]
            lever_j = frames[7, j, 3] - frames[joint, j, 3]
            jacobian[row, joint] = frames[joint, i, 2] * lever_j - frames[joint, j, 2] * lever_i
            jacobian[3 + row, joint] = frames[joint, row, 2]


@njit(cache=True)
def _least_squares(jacobian: Array, freedom: Array, error: Array, work: Array) -> Array:
    """The damped joint step that gives `error`, moving each joint in proportion to its freedom."""
    for row in range(6):
        for column in range(6):
            work[row, column] = _DAMPING if row == column else 0.0
            for joint in range(7):
                work[row, column] += jacobian[row, joint] * freedom[joint] * jacobian[column, joint]
        work[row, 6] = error[row]
    # Gauss-Jordan needs no pivoting here, and numba's own solver would need SciPy.
    for pivot in range(6):
        for row in range(6):
            if row != pivot:
                factor = work[row, pivot] / work[pivot, pivot]
                for column in range(pivot, 7):
                    work[row, column] -= factor * work[pivot, column]
    step = np.zeros(7)
    for joint in range(7):
        for row in range(6):
            step[joint] += freedom[joint] * jacobian[row, joint] * work[row, 6] / work[row, row]
    return step


@njit(cache=True)
def _follow(chain: Array, bounds: Array, arm: Array, goals: Array) -> Array:
    solved = np.empty((len(goals), 7))
    frames, jacobian, work = np.empty((8, 3, 4)), np.empty((6, 7)), np.empty((6, 7))
    error, free = np.empty(6), np.ones(7)
    for index in range(len(goals)):
        # The one spare degree of freedom keeps the elbow up, and the joints off their stops.
        _forward(chain, arm, frames)
        _linearize(frames, goals[index], jacobian, error)
        near_low = np.maximum(1 - (arm - bounds[0]) / _NEAR_STOP, 0.0)
        near_high = np.maximum(1 - (bounds[1] - arm) / _NEAR_STOP, 0.0)
        away = _SWING_GAIN * (6 * (near_low**2 - near_high**2) - _UPRIGHT_ELBOW * arm)
        swing = away - _least_squares(jacobian, free, (jacobian * away).sum(1), work)
        arm = arm + swing * min(1.0, _SWING_STEP / (np.abs(swing).max() + 1e-12))
        for iteration in range(_ITERATIONS + 1):
            arm = np.minimum(np.maximum(arm, bounds[0]), bounds[1])
            _forward(chain, arm, frames)
            _linearize(frames, goals[index], jacobian, error)
            # The error also vanishes half a turn away, where the matrices' product is negative.
            if np.abs(error).max() < _TOLERANCE and (frames[7] * goals[index])[:, :3].sum() > 0:
                break
            if iteration == _ITERATIONS:
                return solved[:index]
            step = _least_squares(jacobian, free, error, work)
            room = np.where(step > 0, bounds[1] - arm, arm - bounds[0])
            step = _least_squares(jacobian, np.minimum(room / 0.3, 1.0) ** 2, error, work)
            arm = arm + step * min(1.0, 0.2 / (np.abs(step).max() + 1e-12))
        solved[index] = arm
    return solved
