"""Images as points. A point is its position, its colour and its surface's normal."""

import numpy as np
from numba import njit

from dynscene_ext.core import poses
from dynscene_ext.core.observations import Image
from dynscene_ext.core.poses import Array

CHANNELS = 9
SIDE = 1.26
"""Of ARNOLD's grid, which stands on the floor, centred on the origin."""
_VOXEL = SIDE / 120
_KEPT = 140
"""Voxels along a side. Those beyond the grid fill it again when it is shifted."""
_FARTHEST = 10.0
_FLOOR = 0.004


def points(image: Image, frame: Array) -> Array:
    """A point for each pixel, as seen from the pose `frame`: (H, W, CHANNELS)."""
    turn = poses.matrix(frame[3:]).T @ image.to_world[:3, :3]
    eye = poses.transform(poses.invert(frame), image.to_world[:3, 3])
    depth = np.fmin(image.depth, np.float32(_FARTHEST))
    return _unproject(depth, np.array(image.rgb), float(image.focal), turn, eye)


def voxels(images: tuple[Image, ...], frame: Array) -> Array:
    """The mean point of each occupied voxel above the floor: (N, CHANNELS)."""
    return _merge(np.concatenate([points(one, frame).reshape(-1, CHANNELS) for one in images]))


def moved(cloud: Array, motion: Array) -> Array:
    turn, shift = poses.matrix(motion[3:]).astype(np.float32), motion[:3].astype(np.float32)
    return _move(cloud.reshape(-1, CHANNELS), turn, shift).reshape(cloud.shape)


@njit(cache=True)
def _move(cloud: Array, turn: Array, shift: Array) -> Array:
    """A matrix product would wake numpy's threads, which then take the cores from torch's."""
    result = cloud.copy()
    for row in range(len(cloud)):
        for axis in range(3):
            x, y, z = turn[axis, 0], turn[axis, 1], turn[axis, 2]
            result[row, axis] = (
                x * cloud[row, 0] + y * cloud[row, 1] + z * cloud[row, 2] + shift[axis]
            )
            result[row, 6 + axis] = x * cloud[row, 6] + y * cloud[row, 7] + z * cloud[row, 8]
    return result


@njit(cache=True)
def _unproject(depth: Array, rgb: Array, focal: float, turn: Array, eye: Array) -> Array:
    height, width = depth.shape
    cloud = np.zeros((height, width, CHANNELS), np.float32)
    for row in range(height):
        for column in range(width):
            x, y = (column - width / 2) / focal, (height / 2 - row) / focal
            for axis in range(3):
                ray = turn[axis, 0] * x + turn[axis, 1] * y - turn[axis, 2]
                cloud[row, column, axis] = eye[axis] + depth[row, column] * ray
                cloud[row, column, 3 + axis] = rgb[row, column, axis] / 127.5 - 1
    across, down = np.empty(3), np.empty(3)
    for row in range(1, height - 1):
        for column in range(1, width - 1):
            # The neighbour that is nearer in depth is the likelier to be on the same surface.
            here = depth[row, column]
            right = abs(depth[row, column + 1] - here) < abs(depth[row, column - 1] - here)
            below = abs(depth[row + 1, column] - here) < abs(depth[row - 1, column] - here)
            u, v = column + right, row + below
            for axis in range(3):
                across[axis] = cloud[row, u, axis] - cloud[row, u - 1, axis]
                down[axis] = cloud[v, column, axis] - cloud[v - 1, column, axis]
            x = down[1] * across[2] - down[2] * across[1]
            y = down[2] * across[0] - down[0] * across[2]
            z = down[0] * across[1] - down[1] * across[0]
            length = np.sqrt(x * x + y * y + z * z) + 1e-20
            for axis, value in enumerate((x, y, z)):
                cloud[row, column, 6 + axis] = value / length
    return cloud


@njit(cache=True)
def _merge(cloud: Array) -> Array:
    slots = {-1: 0}  # numba takes its types from this entry
    sums, counts = np.zeros_like(cloud), np.zeros((len(cloud), 1), np.float32)
    for point in cloud:
        x, y, z = point[0] / _VOXEL + _KEPT / 2, point[1] / _VOXEL + _KEPT / 2, point[2] / _VOXEL
        if 0 <= x < _KEPT and 0 <= y < _KEPT and _FLOOR / _VOXEL < z < _KEPT:
            slot = slots.setdefault((int(x) * _KEPT + int(y)) * _KEPT + int(z), len(slots) - 1)
            counts[slot, 0] += 1
            for channel in range(CHANNELS):
                sums[slot, channel] += point[channel]
    return sums[: len(slots) - 1] / counts[: len(slots) - 1]
