"""ARNOLD's world: Y up, centimetres. The robot's links and cameras keep their own axes."""

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array

CM = 100.0
_Y_UP = poses.pose(quaternion=poses.about(poses.X, -np.pi / 2))


def to_arnold(pose: ArrayLike) -> tuple[Array, Array]:
    """A pose in our world as ARNOLD's position and quaternion."""
    turned = poses.compose(_Y_UP, pose)
    return turned[..., :3] * CM, poses.normalize(turned[..., 3:])


def rotation_from_arnold(quaternion: ArrayLike) -> Array:
    return poses.multiply(poses.conjugate(_Y_UP[3:]), quaternion)


def object_to_arnold(pose: ArrayLike) -> tuple[Array, Array]:
    """The same for an object, whose own upright axis is +Y in ARNOLD."""
    return to_arnold(poses.compose(pose, poses.invert(_Y_UP)))


def row_matrix(position: Array, quaternion: Array) -> Array:
    """The 4 x 4 transform for row vectors: its translation is the last row."""
    matrix = np.eye(4)
    matrix[:3, :3], matrix[3, :3] = poses.matrix(quaternion).T, position
    return matrix


def from_row_matrix(matrix: Array) -> Array:
    """ARNOLD's transform for row vectors as ours for columns: 4 x 4, in metres."""
    result, back = np.eye(4), poses.matrix(_Y_UP[3:]).T
    result[:3, :3], result[:3, 3] = back @ matrix[:3, :3].T, back @ matrix[3, :3] / CM
    return result
