"""What every task defines: a skill in a setting, with its things, goals and actions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Manner, Request, Scene, Step
from dynscene_ext.tasks.skill import HOLD, START_MARGIN, Skill
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Part
from dynscene_ext.world.world import World

LONGEST_HOLD = 60
"""The most seconds for which a goal may be asked to hold."""


Goals = Literal["arnold-train", "any"]


class Crossed(NamedTuple):
    """A scene, and what borrowed actions would do in it. The goal need not be whole or in range."""

    scene: Scene
    initial: float
    goal: float
    actions: Array


@dataclass(frozen=True, kw_only=True)
class Task:
    """Goals are in the skill's unit."""

    name: str
    skill: Skill
    goal_range: tuple[float, float]
    train_goals: tuple[float, ...]
    """The goals of ARNOLD's training split."""
    novel_goal: float
    """The goal of its novel state split, or one between the others where that is unknown."""
    kinds: tuple[str, ...]
    """The kind of each object in a scene; the robot handles the first."""
    relation: str | None = None
    """Where the target, or what it holds, goes with regard to the second object."""
    parts: tuple[str, ...] = ()
    """The parts that an instruction may name."""
    unnamed_part: str = ""
    """The part that is handled where instructions name none."""
    fill_range: tuple[float, float] = (0.0, 0.0)
    """How full of water the first object may be."""
    actions: int
    """K, the number of residual actions."""
    keyframes: tuple[int, ...]
    """The actions that end at ARNOLD's frames 1 and up: pre-grasp (1), grasp (2), and on."""

    @property
    def keys(self) -> tuple[str, ...]:
        """The key of each object in a scene: its kind, with a number if that comes again."""
        return tuple(
            f"{kind}_{number + 1}" if kind in self.kinds[:number] else kind
            for number, kind in enumerate(self.kinds)
        )

    def step(self, part: str, goal: float, manner: Manner = Manner()) -> Step:  # noqa: B008
        """The task as a step, for a scene whose things have `keys`."""
        destination = self.keys[1] if self.relation else None
        return Step(
            self.name, self.skill.name, self.keys[0], part, goal, self.relation, destination, manner
        )

    def initial(self, world: World) -> float:
        return self.skill.initial(world.scene, world.step)

    def stance_frame(self, world: World) -> Array:
        """The frame on the floor in which the scene model places the base and a second object.

        They then stay within reach, whichever object is picked and however it is snapped.
        """
        return np.array(world.placement.pose)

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

    def crossed(self, onto: World, origin: World, actions: Array) -> Crossed:
        """What actions made for `origin` imply in `onto`. It reads the scenes, never an outcome."""
        return Crossed(onto.scene, self.initial(origin), origin.step.goal, actions)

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

    def check(self, goal: Request) -> None:
        """Raise InputError unless some scene can have this goal."""
        low, high = self.goal_range
        words, amount = self.name.replace("_", " "), self.skill.amount
        if goal.value is not None and not low <= goal.value <= high:
            raise InputError(
                f"A goal of {amount(goal.value)} is out of range for {words}; "
                f"ask for {amount(low)} to {amount(high)}."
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
                f"A start at {amount(goal.initial)} does not suit this goal for {words}; "
                f"start at least {amount(START_MARGIN * self.skill.tolerance)} short of it."
            )

    def allowed_goals(self, goal: Request, goals: Goals) -> Array:
        """The values that `goal` may take: its own, or the whole numbers that suit its start."""
        low, high = self.goal_range
        values = np.arange(low, high + 1) if goal.value is None else np.array([goal.value])
        if goal.initial is not None:
            first, last = np.array([self.skill.initial_range(value) for value in values]).T
            values = values[(first - 1e-9 <= goal.initial) & (goal.initial <= last + 1e-9)]
        trained = values[np.isin(values, self.train_goals)]
        return trained if goals == "arnold-train" and len(trained) else values
