"""Turn a bottle. The state is the angle of its axis from upright, in degrees."""

from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Scene, Step
from dynscene_ext.tasks.skill import START_MARGIN, Skill, changes_less_than
from dynscene_ext.tasks.task import Crossed, Task
from dynscene_ext.world.world import World

LYING = 90.0


class Reorient(Skill):
    name, unit, tolerance = "reorient", "degrees", 20

    def initial(self, scene: Scene, step: Step) -> float:
        return LYING if scene.thing(step.target).lying else 0.0

    def initial_range(self, goal: float) -> tuple[float, float]:
        """The thing lies, unless that is too near the goal; then it stands."""
        start = LYING if abs(goal - LYING) > START_MARGIN * self.tolerance else 0.0
        return start, start

    def starting_at(self, world: World, initial: float) -> World:
        scene = world.scene.with_thing(world.step.target, lying=bool(initial == LYING))
        return replace(world, scene=scene)

    def action_frame(self, world: World) -> Array:
        """At a standing bottle's neck, or a lying one's body with x toward the end to go down."""
        frame = super().action_frame(world)
        if world.placement.lying:
            frame[3:] = _toward_low_end(world)[3:]
        else:
            frame[2] = world.handled.part("neck").anchor[2]
        return frame

    def state(self, world: World, recording: Recording) -> Array:
        axis = poses.rotate(self._track(world, recording)[:, 3:], poses.Z)
        return np.degrees(np.arctan2(np.hypot(axis[:, 0], axis[:, 1]), axis[:, 2]))

    def steady(self, world: World, recording: Recording) -> Array:
        return changes_less_than(100 * self._track(world, recording)[:, 2], 0.1)

    def _track(self, world: World, recording: Recording) -> Array:
        return recording.poses[:, world.free.index(world.target)]


class TurnBottle(Task):
    def stance_frame(self, world: World) -> Array:
        return _toward_low_end(world)

    def crossed(self, onto: World, origin: World, actions: Array) -> Crossed:
        """If the other end is now to go down, the bottle is laid the other way round."""
        turn = poses.on_floor(0, 0, np.pi * (_cap_goes_up(origin) != _cap_goes_up(onto)))
        pose = poses.as_tuple(poses.compose(onto.placement.pose, turn))
        scene = onto.scene.with_thing(onto.step.target, pose=pose)
        return super().crossed(onto, origin, actions)._replace(scene=scene)

    def pre_grasp(self, grasp: Array) -> Array:
        return np.append(grasp[:2], 0.15)

    def geometry(self, world: World) -> Array:
        """The turn that is needed, kept apart for a lying bottle and a standing one."""
        turn, lies = abs(world.step.goal - self.initial(world)), world.placement.lying
        half = np.radians(turn) / 2
        return np.outer((lies, not lies), (np.cos(half), np.sin(half), turn)).ravel()


def _cap_goes_up(world: World) -> bool:
    return world.placement.lying and world.step.goal < LYING


def _toward_low_end(world: World) -> Array:
    return poses.compose(world.placement.pose, poses.on_floor(0, 0, np.pi * _cap_goes_up(world)))


REORIENT_OBJECT = TurnBottle(
    name="reorient_object",
    skill=Reorient(),
    goal_range=(0, 180),
    train_goals=(0, 45, 180),
    novel_goal=135,
    kinds=("bottle",),
    unnamed_part="body",
    actions=4,
    keyframes=(1, 2, 3),
)
