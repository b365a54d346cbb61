"""What every engine offers: a world that can be stepped, or run through a whole plan."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import SETTLE_STEPS, Contacts, Plan, Recording, Water
from dynscene_ext.sim.liquid import Liquid
from dynscene_ext.world.world import World


class Motion(NamedTuple):
    """The fields of a `Recording` that an engine fills."""

    times: Array
    joints: Array
    poses: Array
    contacts: Contacts
    overlap: float


class Simulation(ABC):
    """A world under joint targets. Any split of the same targets gives the same recording."""

    engine: ClassVar[str]

    def __init__(self, world: World) -> None:
        self.world = world
        self.reset()

    def reset(self) -> None:
        """Back to the scene's start, with nothing recorded."""
        self.steps = 0
        self._targets = [np.empty((0, self.world.robot.dof + 1), np.float32)]
        self._liquid = Liquid(self.world) if self.world.cups else None
        self._start()

    def step(self, target: ArrayLike) -> None:
        """Advance 1/120 s toward the arm's angles and the gripper joint's position."""
        self.run(np.asarray(target)[None])

    def run(self, targets: ArrayLike) -> None:
        """One step for each row of `targets`, (T, dof + 1). They are stored as float32."""
        self._targets.append(rows := np.array(targets, np.float32))
        self._advance(self.world.robot.joint_positions(rows))
        self.steps += len(rows)

    def play(self, plan: Plan) -> Recording:
        """Run a whole plan from the scene's start."""
        if self.steps:
            self.reset()
        self.run(plan.targets)
        return self.recording(plan.arrivals.tolist(), plan.splits)

    def recording(self, arrivals: Sequence[int] = (), splits: tuple[int, ...] = ()) -> Recording:
        """All steps so far, of which there must be one. The arguments are those of `Plan`."""
        self._targets = [np.concatenate(self._targets)]
        plan, motion = Plan(self._targets[0], np.array(arrivals, int), splits), self._motion()
        return Recording(self.engine, plan, *motion, self._water(motion.poses, arrivals))

    def _water(self, poses: Array, arrivals: Sequence[int]) -> Water | None:
        """The liquid follows the cups and never pushes them, so it catches up only when asked."""
        if not self._liquid:
            return None
        columns = [self.world.free.index(cup.bodies[0]) for cup in self.world.cups.values()]
        keep = [step for step in (SETTLE_STEPS - 1, *arrivals) if step < self.steps]
        return self._liquid.follow(poses[:, columns], keep)

    @property
    @abstractmethod
    def joints(self) -> Array:
        """The present position of each of `World.jointed`: (J,)."""

    @property
    @abstractmethod
    def poses(self) -> Array:
        """The present pose of each of `World.free`: (F, 7)."""

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _advance(self, positions: Array) -> None:
        """One step for each row, which has a target for every joint of the robot."""

    @abstractmethod
    def _motion(self) -> Motion: ...


Engine = type[Simulation]
