"""The occupied part of a voxel grid, as patches and as a close-up."""

import numpy as np
from numba import njit

from dynscene_ext.agents.clouds import CHANNELS, SIDE
from dynscene_ext.core.poses import Array


@njit(cache=True)
def patchify(cloud: Array, focus: Array, cells: int, patch: int, out: Array) -> int:
    """Fill the zeros of `out` with the occupied patches nearest to `focus`, and count them.

    A row is the patch's mean point, then how full each of its cells is.
    """
    across, scale = cells // patch, cells / SIDE
    owner, inner = np.full(len(cloud), -1), np.zeros(len(cloud), np.int64)
    distances = np.full(across**3, np.inf)
    for row in range(len(cloud)):
        point = cloud[row]
        x, y, z = point[0] * scale + cells / 2, point[1] * scale + cells / 2, point[2] * scale
        if 0 <= x < cells and 0 <= y < cells and 0 <= z < cells:
            i, j, k = int(x / patch), int(y / patch), int(z / patch)
            owner[row] = (i * across + j) * across + k
            inner[row] = ((int(x) - i * patch) * patch + int(y) - j * patch) * patch
            inner[row] += int(z) - k * patch
            distances[owner[row]] = _squared_distance(point, focus)
    occupied = np.flatnonzero(distances < np.inf)
    kept = occupied[np.argsort(distances[occupied])[: len(out)]]
    slots, counts = np.full(across**3 + 1, -1), np.zeros(len(kept), np.float32)
    slots[kept] = np.arange(len(kept))
    share = (cells / 120) ** 2  # a flat surface then about fills its cells
    for row in range(len(cloud)):
        point = cloud[row]
        slot = slots[owner[row]]
        if slot >= 0:
            counts[slot] += 1
            out[slot, CHANNELS + inner[row]] += share
            for channel in range(CHANNELS):
                out[slot, channel] += point[channel]
    for slot, count in enumerate(counts):
        for channel in range(CHANNELS):
            out[slot, channel] /= count
    return len(kept)


@njit(cache=True)
def close_up(cloud: Array, center: Array, out: Array) -> None:
    """Fill `out` with voxels about `center` and relative to it: all the near, and fewer farther."""
    if not len(cloud):
        return
    keys = np.empty(len(cloud), np.float32)
    for row in range(len(cloud)):
        point = cloud[row]
        keys[row] = _squared_distance(point, center) * (0.05 + row * 0.6180339887 % 1)
    limit = np.partition(keys, min(len(out), len(cloud)) - 1)[min(len(out), len(cloud)) - 1]
    chosen = np.flatnonzero(keys <= limit)
    for slot in range(len(out)):
        for channel in range(CHANNELS):
            origin = center[channel] if channel < 3 else 0.0
            out[slot, channel] = cloud[chosen[slot % len(chosen)], channel] - origin


@njit(cache=True)
def _squared_distance(first: Array, second: Array) -> float:
    return (first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2 + (first[2] - second[2]) ** 2
