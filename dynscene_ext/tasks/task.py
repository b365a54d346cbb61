"""What every task defines."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Goal, Recording, Scene
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Part
from dynscene_ext.world.world import World

START_MARGIN = 1.5
"""A scene starts at least this many tolerances from its goal, so that an idle robot fails."""
HOLD, LONGEST_HOLD = 2, 60
"""Seconds for which a goal holds at the end: ARNOLD's, and the most that may be asked for."""

Unit = Literal["cm", "percent", "degrees"]
Goals = Literal["arnold-train", "any"]
SYMBOLS: dict[Unit, str] = {"cm": " cm", "percent": "%", "degrees": "°"}


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    """States, goals and the tolerance are in `unit`."""

    name: str
    unit: Unit
    goal_range: tuple[float, float]
    tolerance: float
    train_goals: tuple[float, ...]
    """The goals of ARNOLD's training split."""
    novel_goal: float
    """The goal of its novel state split, or one between the others where that is unknown."""
    kinds: tuple[str, ...]
    """The kind of each object in a scene; the robot handles the first."""
    parts: tuple[str, ...] = ()
    """The parts that an instruction may name."""
    unnamed_part: str = ""
    """The part that is handled where instructions name none."""
    fill_range: tuple[float, float] = (0.0, 0.0)
    """How full of water the first object may be."""
    steps: int
    """K, the number of residual actions."""
    keyframes: tuple[int, ...]
    """The actions that end at ARNOLD's frames 1 and up: pre-grasp (1), grasp (2), and on."""

    @abstractmethod
    def initial_range(self, goal: float) -> tuple[float, float]:
        """The states that a scene with this goal may start in."""

    @abstractmethod
    def state(self, world: World, recording: Recording) -> Array:
        """The task's state after each step, (T,)."""

    @abstractmethod
    def steady(self, world: World, recording: Recording) -> Array:
        """Whether ARNOLD's other condition, beside the state, holds after each step, (T,)."""

    def prepare(self, world: World) -> World:
        """Put the objects in the scene's initial state."""
        return world

    def target_frame(self, world: World) -> Array:
        """The frame of the residual actions: at the part, z up, and x pointing into it.

        A round object has no front, so there x points away from the robot.
        """
        body = world.target_pose()
        origin = poses.transform(body, world.part.anchor)
        if not world.objects[0].round:
            return poses.pose(origin, body[3:])
        x, y = origin[:2] - world.scene.base[:2]
        return poses.pose(origin, poses.about(poses.Z, np.arctan2(y, x)))

    def stance_frame(self, world: World) -> Array:
        """The frame on the floor in which the scene model places the base and a second object.

        They then stay within reach, whichever object is picked and however it is snapped.
        """
        return np.array(world.scene.objects[0].pose)

    @property
    def stops(self) -> tuple[int, ...]:
        """The actions after which the arm rests."""
        return self.keyframes

    def paces(self, waypoints: Array) -> dict[int, int]:
        """Actions that run at an even speed, and for how many steps, given base-frame waypoints."""
        return {}

    def pre_grasp(self, grasp: Array) -> Array:
        """Where ARNOLD's evaluator goes before a grasp. Both are positions in the base frame."""
        return grasp - (0.05, 0, 0)

    def after_grasp(self, world: World, grasp: Array, target: Array) -> Array:
        """The K - 3 poses through which ARNOLD's evaluator then goes, given its two labels."""
        return target[None]

    def crossed(self, onto: World, origin: World, actions: Array) -> tuple[Scene, Array]:
        """The scene `onto` with the start and goal that actions made for `origin` imply in it.

        This reads the two scenes and never an outcome. The goal need not be whole or in range.
        """
        return replace(onto.scene, initial=origin.scene.initial, goal=origin.scene.goal), actions

    def geometry(self, world: World) -> Array:
        """Lengths and angles that the action model needs, beyond those of every task."""
        return np.empty(0)

    @property
    def part_names(self) -> tuple[str, ...]:
        return tuple(filter(None, (*self.parts, self.unnamed_part)))

    def parts_of(self, asset: Asset, wanted: str | None = None) -> list[Part]:
        """The parts of an object that this task can handle, or just the one that is wanted."""
        names = (wanted,) if wanted else self.part_names
        return [part for part in asset.parts if part.name in names]

    def amount(self, value: float) -> str:
        return f"{value:.4g}{SYMBOLS[self.unit]}"

    def check(self, goal: Goal) -> None:
        """Raise InputError unless some scene can have this goal."""
        low, high = self.goal_range
        words = self.name.replace("_", " ")
        if goal.value is not None and not low <= goal.value <= high:
            raise InputError(
                f"A goal of {self.amount(goal.value)} is out of range for {words}; "
                f"ask for {self.amount(low)} to {self.amount(high)}."
            )
        if goal.manner.hold is not None and not HOLD <= goal.manner.hold <= LONGEST_HOLD:
            raise InputError(
                f"A hold of {goal.manner.hold:.4g} s is out of range; "
                f"ask for {HOLD} to {LONGEST_HOLD} seconds."
            )
        if goal.manner.speed == "fast":
            raise InputError(
                "The arm cannot go fast: its usual speed is near its limits. "
                'Leave the speed out, or say "slowly".'
            )
        if goal.part is not None and goal.part not in self.parts:
            choices = f"choose from {', '.join(self.parts)}" if self.parts else "leave it out"
            raise InputError(f"There is no part {goal.part!r} for {words}; {choices}.")
        if goal.initial is not None and not len(self.allowed_goals(goal, "any")):
            raise InputError(
                f"A start at {self.amount(goal.initial)} does not suit this goal for {words}; "
                f"start at least {self.amount(START_MARGIN * self.tolerance)} short of it."
            )

    def allowed_goals(self, goal: Goal, goals: Goals) -> Array:
        """The values that `goal` may take: its own, or the whole numbers that suit its start."""
        low, high = self.goal_range
        values = np.arange(low, high + 1) if goal.value is None else np.array([goal.value])
        if goal.initial is not None:
            first, last = np.array([self.initial_range(value) for value in values]).T
            values = values[(first - 1e-9 <= goal.initial) & (goal.initial <= last + 1e-9)]
        trained = values[np.isin(values, self.train_goals)]
        return trained if goals == "arnold-train" and len(trained) else values


def changes_less_than(values: Array, limit: float) -> Array:
    """Whether each step changed `values` by less than `limit`."""
    return np.abs(np.diff(values, prepend=values[0])) < limit
