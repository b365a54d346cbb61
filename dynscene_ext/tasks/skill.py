"""What every skill defines: its action frame, its contacts, and what must hold at its end."""

from abc import ABC, abstractmethod
from typing import Literal

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Scene, Step
from dynscene_ext.world.world import World

START_MARGIN = 1.5
"""A step starts at least this many tolerances from its goal, so that an idle robot fails."""

HOLD = 2
"""Seconds for which ARNOLD's goals hold at the end."""

Unit = Literal["cm", "percent", "degrees"]
_SYMBOLS: dict[Unit, str] = {"cm": " cm", "percent": "%", "degrees": "°"}


class Skill(ABC):
    """States, goals and the tolerance are in `unit`. A world stands for its current step."""

    name: str
    unit: Unit
    tolerance: float
    hold: float = HOLD
    """Seconds for which the goal must hold at the end, unless the instruction says."""
    lets_go = False
    """Whether it ends with the target released."""

    @abstractmethod
    def state(self, world: World, recording: Recording) -> Array:
        """The quantity that the goal is a value of, after each physics step: (T,)."""

    @abstractmethod
    def steady(self, world: World, recording: Recording) -> Array:
        """Whether the condition beside the state holds after each physics step: bool (T,)."""

    def initial(self, scene: Scene, step: Step) -> float:
        """The state that the scene starts in."""
        return 0.0

    def initial_range(self, goal: float) -> tuple[float, float]:
        """The states that a scene with this goal may start in."""
        return 0.0, 0.0

    def starting_at(self, world: World, initial: float) -> World:
        """The world with its target in another initial state."""
        return world

    def action_frame(self, world: World) -> Array:
        """The world pose of the residual actions' frame: at the part, z up, x pointing into it.

        A round thing has no front, nor has one on a table, so there x points away from the robot.
        """
        body = world.target_pose()
        origin = poses.transform(body, world.part.anchor)
        if not (world.handled.round or world.support):
            return poses.pose(origin, body[3:])
        x, y = origin[:2] - world.scene.base[:2]
        return poses.pose(origin, poses.about(poses.Z, np.arctan2(y, x)))

    def may_touch(self, world: World) -> set[str]:
        """The bodies that the target may meet, beside the robot's jaws and what it rested on."""
        return set()

    def may_move(self, world: World) -> dict[str, float]:
        """By body, how many metres others than the target may shift, if more than is usual."""
        return {}

    def may_fall(self, world: World) -> bool:
        """Whether the target is let go in a container."""
        return False

    def start_margin(self, world: World) -> float:
        """The least by which the state must start from its goal."""
        return START_MARGIN * self.tolerance

    def amount(self, value: float) -> str:
        """Such as "20 cm"."""
        return f"{value:.4g}{_SYMBOLS[self.unit]}"


def changes_less_than(values: Array, limit: float) -> Array:
    """Whether each step changed `values` by less than `limit`."""
    return np.abs(np.diff(values, prepend=values[0])) < limit
