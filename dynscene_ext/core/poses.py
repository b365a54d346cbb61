"""Rigid poses as arrays of seven numbers: x, y, z in metres, then a quaternion w, x, y, z.

Functions of poses and quaternions broadcast over leading axes.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

IDENTITY = (0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)
X, Y, Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)

# Products as bilinear forms: one matmul beats a dozen small array operations.
_BASIS_PRODUCTS = ((1, 2, 3, 4), (2, -1, 4, -3), (3, -4, -1, 2), (4, 3, -2, -1))
_PRODUCT = np.array(
    [np.sign(unit) * np.eye(4)[abs(unit) - 1] for row in _BASIS_PRODUCTS for unit in row]
)
_CONJUGATE = np.array([1.0, -1.0, -1.0, -1.0])


def _pairs(first: ArrayLike, second: ArrayLike) -> Array:
    outer = np.asarray(first, float)[..., :, None] * np.asarray(second, float)[..., None, :]
    return outer.reshape(*outer.shape[:-2], 16)


def multiply(first: ArrayLike, second: ArrayLike) -> Array:
    """The quaternion that rotates by `second`, then by `first`."""
    return _pairs(first, second) @ _PRODUCT


def conjugate(quaternion: ArrayLike) -> Array:
    return np.asarray(quaternion, float) * _CONJUGATE


_UNITS = np.eye(4)
_SANDWICH = multiply(
    multiply(_UNITS[:, None, None], _UNITS[None, None, 1:]), conjugate(_UNITS)[None, :, None]
)
_MATRIX = _SANDWICH[..., 1:].swapaxes(-1, -2).reshape(16, 9)


def matrix(quaternion: ArrayLike) -> Array:
    """The 3 x 3 rotation matrix of a unit quaternion, for column vectors."""
    flat = _pairs(quaternion, quaternion) @ _MATRIX
    return flat.reshape(*flat.shape[:-1], 3, 3)


def rotate(quaternion: ArrayLike, vector: ArrayLike) -> Array:
    return (matrix(quaternion) @ np.asarray(vector, float)[..., None])[..., 0]


def normalize(vector: ArrayLike) -> Array:
    vector = np.asarray(vector, float)
    return vector / np.sqrt((vector * vector).sum(-1, keepdims=True))


def about(axis: ArrayLike, angle: ArrayLike) -> Array:
    """The quaternion that turns by `angle` about the unit `axis`."""
    half = np.asarray(angle, float)[..., None] / 2
    return np.concatenate([np.cos(half), np.sin(half) * np.asarray(axis, float)], -1)


def angle_between(first: ArrayLike, second: ArrayLike) -> Array:
    """The smallest turn, in radians, from one orientation to the other."""
    turn = multiply(conjugate(first), second)
    return 2 * np.arctan2(np.linalg.norm(turn[..., 1:], axis=-1), np.abs(turn[..., 0]))


def axis_between(first: ArrayLike, second: ArrayLike) -> Array:
    """The unit axis of that smallest turn, in the first orientation's frame."""
    turn = multiply(conjugate(first), second)
    return normalize(np.copysign(1, turn[..., :1]) * turn[..., 1:] + 1e-20)


def turn_between(start: ArrayLike, end: ArrayLike) -> Array:
    """The smallest turn that takes one direction onto another."""
    start, end = normalize(start), normalize(end)
    halfway = start + end
    if np.abs(halfway).max() < 1e-9:  # opposite: half a turn about any square direction
        halfway = np.cross(start, np.eye(3)[np.abs(start).argmin()])
    halfway = normalize(halfway)
    return np.append(start @ halfway, np.cross(start, halfway))


def slerp(first: ArrayLike, second: ArrayLike, share: ArrayLike) -> Array:
    """The orientation that lies `share` of the shorter way from one to the other."""
    return multiply(first, about(axis_between(first, second), angle_between(first, second) * share))


def yaw(quaternion: ArrayLike) -> Array:
    """The heading of the rotated x axis."""
    rotation = matrix(quaternion)
    return np.arctan2(rotation[..., 1, 0], rotation[..., 0, 0])


def pose(position: ArrayLike = IDENTITY[:3], quaternion: ArrayLike = IDENTITY[3:]) -> Array:
    position, quaternion = np.asarray(position, float), np.asarray(quaternion, float)
    result = np.empty((*np.broadcast(position[..., 0], quaternion[..., 0]).shape, 7))
    result[..., :3], result[..., 3:] = position, quaternion
    return result


def on_floor(x: float, y: float, heading: float) -> Array:
    """An upright pose at floor height."""
    return pose((x, y, 0.0), about(Z, heading))


def grounded(pose: Array) -> Array:
    """A pose lowered to the floor."""
    return pose * (1, 1, 0, 1, 1, 1, 1)


def transform(frame: ArrayLike, points: ArrayLike) -> Array:
    """Points given in `frame`, in the frame's parent."""
    frame = np.asarray(frame, float)
    return frame[..., :3] + rotate(frame[..., 3:], points)


def compose(frame: ArrayLike, local: ArrayLike) -> Array:
    """A pose given in `frame`, in the frame's parent."""
    frame, local = np.asarray(frame, float), np.asarray(local, float)
    return pose(transform(frame, local[..., :3]), multiply(frame[..., 3:], local[..., 3:]))


def invert(frame: ArrayLike) -> Array:
    frame = np.asarray(frame, float)
    back = conjugate(frame[..., 3:])
    return pose(-rotate(back, frame[..., :3]), back)


def relative(frame: ArrayLike, other: ArrayLike) -> Array:
    """`other` as seen from `frame`; both are given in the same parent."""
    return compose(invert(frame), other)


def affine(frames: Array) -> Array:
    """Poses as 3 x 4 matrices: the rotation, then the position."""
    return np.concatenate([matrix(frames[..., 3:]), frames[..., :3, None]], -1)


def farthest_shift(points: Array, track: Array, start: ArrayLike) -> Array:
    """For each pose (T, 7) of a body, the farthest that one of its points is from its `start`."""
    start = np.asarray(start, float)
    turn = matrix(track[:, 3:]) - matrix(start[3:])
    # As (axis, point, step): numpy is slow along a short last axis.
    offsets = points @ np.ascontiguousarray(turn.transpose(1, 2, 0))
    offsets += (track[:, :3] - start[:3]).T[:, None]
    return np.sqrt((offsets * offsets).sum(0).max(0))


def as_tuple(values: ArrayLike) -> tuple[float, ...]:
    """Plain floats, as the frozen records hold them."""
    return tuple(np.asarray(values, float).tolist())
