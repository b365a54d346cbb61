"""How varied a set of episodes is. `docs/papers.md` defines each measure."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.tasks import skill_of
from dynscene_ext.world.world import World

CELL = 2.0
"""The side of a cell of spatial coverage, in centimetres."""


def gripper_path(world: World, actions: Array) -> Array:
    """The gripper's start and its K positions, in centimetres in the base frame."""
    frame = poses.relative(world.scene.base, skill_of(world).action_frame(world))
    start = world.robot.tool_pose(world.scene.start)
    return 100 * np.vstack([start, to_waypoints(actions, frame)])[:, :3]


def measures(paths: Array) -> dict[str, float]:
    """Of two or more paths (N, K + 1, 3)."""
    return {
        "frechet": _mean_alignment(paths, np.maximum),
        "dtw": _mean_alignment(paths, np.add),
        "coverage": float(coverage(paths)),
    }


def _mean_alignment(paths: Array, accumulate: np.ufunc) -> float:
    """The best monotone matching of two paths' points, for all pairs at once.

    Its cost is the largest gap for the Fréchet distance, and the sum of gaps for DTW.
    """
    first, second = (paths[side] for side in np.triu_indices(len(paths), 1))
    length = paths.shape[1]
    cost = np.full((length + 1, length + 1, len(first)), np.inf)
    cost[0, 0] = 0
    for i, j in np.ndindex(length, length):
        before = np.minimum.reduce([cost[i, j], cost[i, j + 1], cost[i + 1, j]])
        cost[i + 1, j + 1] = accumulate(before, np.linalg.norm(first[:, i] - second[:, j], axis=1))
    return float(cost[-1, -1].mean())


def coverage(paths: Array) -> int:
    """The number of cells that straight lines between the paths' points pass through."""
    lines = [np.linspace(a, b, 100).reshape(-1, 3) for a, b in pairwise(paths.swapaxes(0, 1))]
    return len(np.unique(np.floor(np.vstack(lines) / CELL).astype(int), axis=0))


def nearest_copies(paths: Array, others: Array) -> Array:
    """For each path, the largest gap at any step to the one of `others` that is most like it."""
    return np.array([np.linalg.norm(others - path, axis=-1).max(1).min() for path in paths])


def entropy(items: Iterable[Hashable], choices: int) -> float:
    """Shannon entropy, where 1 is an even spread over all `choices`."""
    counts = np.array(list(Counter(items).values()))
    shares = counts / counts.sum()
    return float(-(shares * np.log(shares)).sum() / np.log(choices))
