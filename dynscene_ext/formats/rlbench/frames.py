"""Which steps become frames. The format stores no keypoints: PerAct infers them from the frames.

It takes each frame in which the gripper has changed or the arm rests. Our arm rests while the
fingers move and during the hold, but rolls through the stops of its plan. So resting steps are
dropped, and the stops are written as rests.
"""

from itertools import pairwise

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, SETTLE_STEPS, Recording
from dynscene_ext.tasks import task_of
from dynscene_ext.tasks.table import GRASP
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import World

_RESTING = 0.1  # rad/s, on every joint
_LEAST_BETWEEN = 4  # PerAct ignores a rest for this many frames after another
_OPEN_SHARE = 0.02  # in clutter, the jaws open only as far as they need to


def gripper_open(recording: Recording) -> Array:
    """As commanded, so that a grip on a wide object counts as closed: bool (T,)."""
    return recording.plan.targets[:, 7] > _OPEN_SHARE * panda().gripper.open


def keypoints(world: World, recording: Recording) -> Array:
    """The steps at which the plan stops, or has finished opening or closing the gripper."""
    arrivals = recording.plan.arrivals
    is_open = gripper_open(recording)[[0, *arrivals]]
    changes = np.flatnonzero(is_open[1:] != is_open[:-1])
    return arrivals[np.union1d(changes, task_of(world).stops)]


def is_routed(world: World, recording: Recording, steps: Array) -> Array:
    """Whether each step is on a way that was planned round obstacles: the reach, and the carry."""
    actions = np.searchsorted(recording.plan.arrivals, steps)
    return np.isin(actions, (GRASP - 1, GRASP + 2) if world.support else ())


def choose(world: World, recording: Recording, fps: int) -> tuple[Array, Array]:
    """The step of each frame, and the arm's joint velocities in it: (N,) and (N, 7)."""
    arm, is_open = recording.joints[:, :7].astype(float), gripper_open(recording)
    velocities = np.diff(arm, axis=0, prepend=arm[:1]) * RATE
    moving = np.abs(velocities).max(1) > _RESTING
    rests = [SETTLE_STEPS - 1, *keypoints(world, recording)]
    velocities[rests] = 0
    steps = rests[:1]
    for start, end in pairwise(rests):
        stroke = np.arange(start + 1, end)
        stroke = stroke[moving[stroke] & (is_open[stroke] == is_open[start])]
        between = stroke[stroke % (RATE // fps) == 0]
        if len(between) < _LEAST_BETWEEN:
            between = stroke[:: max(1, len(stroke) // _LEAST_BETWEEN)]
        steps += [*between, end]
    return np.array(steps), velocities[steps]
