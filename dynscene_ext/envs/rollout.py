"""One try of a policy that gives joint targets, in the terms of the LeRobot export."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, SETTLE_STEPS
from dynscene_ext.core.records import Verdict
from dynscene_ext.formats.dense import IMAGES, STATE
from dynscene_ext.formats.imaging import Imaging
from dynscene_ext.motion.tracking import Tracker
from dynscene_ext.sim.cameras import Renderer, drops_at
from dynscene_ext.sim.mujoco_engine import MujocoSimulation
from dynscene_ext.sim.simulation import Engine
from dynscene_ext.tasks.rule import at_goal, hold_steps, is_sane, judge
from dynscene_ext.world.cameras import camera_in
from dynscene_ext.world.model import Camera
from dynscene_ext.world.world import World

_SECONDS = {"usual": 20, "slow": 40}
"""By `Manner.speed`, the time that a policy has, beside the hold."""


class Rollout:
    """It ends once the goal has held for as long as the rule asks, or when time is up.

    `imaging` has no field left to a default; without cameras there are no images.
    """

    def __init__(self, world: World, imaging: Imaging, engine: Engine = MujocoSimulation) -> None:
        if len(world.steps) > 1:
            raise InputError("A policy can be tried only on an episode of one step.")
        assert imaging.fps
        self.world, self._imaging = world, imaging
        self._cameras = [camera_in(world, camera) for camera in imaging.cameras]
        self.simulation = engine(world)
        self.simulation.run(np.tile(world.scene.start, (SETTLE_STEPS, 1)))
        self.verdict: Verdict | None = None
        """The rule's, once the try has ended."""
        self.timed_out = False
        self._tracker = Tracker(world.robot, world.scene.start, RATE // imaging.fps)
        self._hold = self._next_look = hold_steps(world)
        self._deadline = _SECONDS[world.step.manner.speed] * RATE + self._hold

    def act(self, action: ArrayLike) -> None:
        """Advance one frame. Raises InputError unless `action` is dof + 1 finite numbers."""
        targets, count = as_numbers(action), self.world.robot.dof + 1
        if targets.shape != (count,) or not np.isfinite(targets).all():
            raise InputError(f"An action must be {count} finite numbers, not {action!r:.200}.")
        self.simulation.run(self._tracker.follow(targets))
        if self.verdict is None and self.simulation.steps >= self._next_look:
            self._look_at_goal()

    def observe(self) -> dict[str, Array]:
        state = self.world.robot.as_targets(self.simulation.joints).astype(np.float32)
        if not self._cameras:
            return {STATE: state}
        images = zip(
            self._cameras, self.look(self._cameras, *self._imaging.resolution), strict=True
        )
        return {STATE: state} | {IMAGES + camera.name: image for camera, image in images}

    def look(self, cameras: Sequence[Camera], width: int, height: int) -> list[Array]:
        """What each camera sees now: uint8 (height, width, 3)."""
        simulation = self.simulation
        at = self.world.body_poses(simulation.joints, simulation.poses)
        water = drops_at(simulation.recording(), simulation.steps - 1) if self.world.cups else None
        return [self.renderer.render(at, eye, width, height, water=water).rgb for eye in cameras]

    @cached_property
    def renderer(self) -> Renderer:
        return Renderer(self.world)

    def _look_at_goal(self) -> None:
        """No look is needed again before the goal could have held for long enough."""
        recording, steps = self.simulation.recording(), self.simulation.steps
        if not is_sane(recording):
            self.verdict = judge(self.world, recording)
            return
        held = np.append(at_goal(self.world, recording)[::-1], False).argmin()
        self._next_look = min(steps + self._hold - int(held), self._deadline)
        if held >= self._hold or steps >= self._deadline:
            self.timed_out = bool(held < self._hold)
            while self._tracker.is_moving:  # the rule wants targets that end at rest
                self.simulation.run(self._tracker.follow(self._tracker.last_action))
            self.verdict = judge(self.world, self.simulation.recording())


def as_numbers(answer: object) -> Array:
    """A policy's answer as an array, which is empty if it is not numbers."""
    try:
        return np.array(answer, float)
    except TypeError, ValueError, RuntimeError:
        return np.empty(0)
