"""What a demonstrator does, and the moves that they share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Scene
from dynscene_ext.world.world import World

Rng = np.random.Generator


DEMONSTRATORS: dict[str, Demonstrator] = {}


class Demonstrator(ABC):
    """A subclass names what it demonstrates: `class Wipe(Demonstrator, tasks=["wipe_table"])`."""

    def __init_subclass__(cls, tasks: Sequence[str] = ()) -> None:
        DEMONSTRATORS.update(dict.fromkeys(tasks, cls()))

    def arrange(self, scene: Scene, rng: Rng) -> Scene:
        """Place any further objects beside the first, which is at the origin."""
        return scene

    @abstractmethod
    def stance(self, world: World, rng: Rng) -> Array:
        """A pose for the robot's base, with the first object upright at the origin."""

    @abstractmethod
    def waypoints(self, world: World, start: Array, rng: Rng) -> Array:
        """The K gripper poses in the target's frame, where the gripper begins at `start`."""


def degrees(rng: Rng, low: float, high: float) -> float:
    return float(np.radians(rng.uniform(low, high)))


def aim(heading: float, pitch: float, roll: float = 0.0) -> Array:
    """A gripper that points along +x with level fingers, then rolled, dipped and turned."""
    dipped = poses.about(poses.Y, np.pi / 2 + pitch)
    rolled = poses.multiply(dipped, poses.about(poses.Z, roll))
    return poses.multiply(poses.about(poses.Z, heading), rolled)


def shifted(pose: Array, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Array:
    return poses.pose(pose[:3] + np.array([x, y, z]), pose[3:])


def on_the_way(start: Array, end: Array, rng: Rng) -> Array:
    """A pose beside the straight line between two."""
    share = rng.uniform(0.5, 0.7)
    swerve = 0.16 * np.linalg.norm(end[:3] - start[:3]) * rng.uniform(-1, 1, 3)
    position = start[:3] + share * (end[:3] - start[:3]) + swerve
    return poses.pose(position, poses.slerp(start[3:], end[3:], share))


def grasp_at(turn: Array, shallow: float = 0.003) -> Array:
    """A gripper at the target's origin, held back along its approach to put the pads there."""
    return poses.pose(poses.rotate(turn, (0, 0, -shallow)), turn)


def turned(pose: Array, axis: ArrayLike, angle: float) -> Array:
    """A pose turned in place about an axis of the target's frame."""
    return poses.pose(pose[:3], poses.multiply(poses.about(axis, angle), pose[3:]))
