"""What a robot is told to do, and what an engine then saw."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array

RATE = 120
"""Physics and control steps per second, as in ARNOLD."""
SETTLE_STEPS = 12
"""Every plan begins with this many idle steps, in which the scene must stay at rest."""

_STILL = 1e-4  # metres, or a share of a quaternion's length
_BLOWN_UP = 1e3  # a pose beyond this comes from an unstable simulation


@dataclass(frozen=True, eq=False)
class Plan:
    """Joint targets at `RATE`: the arm's angles, then the gripper's joint. float32 (T, dof + 1)."""

    targets: Array
    arrivals: Array
    """For each of the K actions, the step at which it is complete, gripper included."""
    splits: tuple[int, ...] = ()
    """The row at which each of an episode's `steps` but the first begins."""

    @property
    def spans(self) -> list[slice]:
        """The rows of each of the episode's `steps`."""
        return [slice(*ends) for ends in pairwise([0, *self.splits, len(self.targets)])]

    def then(self, other: "Plan") -> "Plan":
        """This plan, followed by the next step's."""
        rows = len(self.targets)
        return Plan(
            np.vstack([self.targets, other.targets]),
            np.append(self.arrivals, rows + other.arrivals),
            (*self.splits, *(rows + split for split in (0, *other.splits))),
        )


@dataclass(frozen=True, eq=False)
class Contacts:
    """A row for each pair of bodies in each step in which they touched."""

    bodies: tuple[str, ...]
    steps: Array
    """Rising: (N,)."""
    pairs: Array
    """Indices into `bodies`: (N, 2)."""
    forces: Array
    """The normal force between the two, in newtons: float32 (N,)."""

    @classmethod
    def of_points(
        cls, bodies: Sequence[str], steps: ArrayLike, pairs: ArrayLike, forces: ArrayLike
    ) -> Self:
        """From a row for each contact point, with its bodies in either order."""
        first, second = np.asarray(pairs, np.int64).reshape(-1, 2).T
        count = len(bodies)
        pair = np.minimum(first, second) * count + np.maximum(first, second)
        keys, rows = np.unique(np.asarray(steps, np.int64) * count**2 + pair, return_inverse=True)
        when, pair = np.divmod(keys, count**2)
        return cls(
            tuple(bodies),
            when.astype(np.int32),
            np.column_stack(np.divmod(pair, count)).astype(np.min_scalar_type(count)),
            np.bincount(rows, np.asarray(forces, float)).astype(np.float32),
        )

    def between(self, some: Container[str], others: Container[str]) -> Array:
        """Which rows have a body of `some` on one of `others`: bool (N,)."""
        first, second = self.pairs.T
        own, other = (np.array([n in names for n in self.bodies], bool) for names in (some, others))
        return (own[first] & other[second]) | (own[second] & other[first])

    def touched_by(self, some: Container[str], span: slice) -> set[str]:
        """The bodies that any of `some` touched in the steps of `span`."""
        rows = slice(*np.searchsorted(self.steps, [span.start, span.stop]))
        first, second = self.pairs[rows].T
        own = np.array([name in some for name in self.bodies], bool)
        touched = np.bincount(np.append(second[own[first]], first[own[second]]))
        return {self.bodies[index] for index in np.flatnonzero(touched)}


@dataclass(frozen=True, eq=False)
class Water:
    """A particle liquid over a recording."""

    shares: Array
    """Percent of the particles inside each of `World.cups`: float32 (T, cups)."""
    steps: Array
    """The steps at which `particles` were kept, rising, with the first and the last: (N,)."""
    particles: Array
    """World positions: float32 (N, P, 3)."""
    radius: float
    """Half the distance between particles at rest."""
    cups: Array
    """Their poses, (T, cups, 7)."""

    def at(self, step: int) -> Array:
        """World positions, (P, 3): the nearest kept ones, with each cup's moved along with it.

        Blending two kept frames would take poured particles through the cup's wall.
        """
        step %= len(self.shares)
        frame = np.abs(self.steps - step).argmin()
        kept, points = self.steps[frame], self.particles[frame].copy()
        for cup, share in enumerate(self.shares[kept].tolist()):
            count, ends = round(share * len(points) / 100), self.cups[[kept, step], cup]
            if count and np.abs(ends).max() < _BLOWN_UP and np.ptp(ends, axis=0).max() > _STILL:
                then, now = poses.matrix(ends[:, 3:])
                local = (self.particles[frame] - ends[0, :3]) @ then
                held = self._held(local, count)
                points[held] = local[held] @ now.T + ends[1, :3]
        return points

    def _held(self, local: Array, count: int) -> Array:
        """Which particles, given in a cup's frame, are the `count` in it or just leaving it.

        A recording lacks the cup's shape, so they are those nearest to the wet part of its axis.
        """
        across, z = local[:, 0] ** 2 + local[:, 1] ** 2, local[:, 2]
        top = np.sqrt(np.sort(across + z**2)[count - 1])
        distances = np.sqrt(across + (z - z.clip(0, top)) ** 2)
        return distances <= np.sort(distances)[count - 1] + 2 * self.radius


@dataclass(frozen=True, eq=False)
class Recording:
    """What an engine saw after each step of a plan. Columns follow the order of the world."""

    engine: str
    plan: Plan
    times: Array
    """Simulated seconds, (T,)."""
    joints: Array
    """Position of each of `World.jointed`, the robot's first: float32 (T, J)."""
    poses: Array
    """Pose of each of `World.free`: float32 (T, F, 7)."""
    contacts: Contacts
    overlap: float
    """The deepest penetration before the first step, in metres."""
    water: Water | None = None

    def touching(
        self, some: Container[str], others: Container[str], least_force: float = 0.0
    ) -> Array:
        """Whether the two groups of bodies met in each step, with that many newtons: bool (T,)."""
        rows, count = self.contacts.between(some, others), len(self.times)
        steps = self.contacts.steps[rows]
        if not least_force:
            return np.bincount(steps, minlength=count) > 0
        return np.bincount(steps, self.contacts.forces[rows], count) >= least_force
