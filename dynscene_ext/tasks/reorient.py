"""Turn a bottle. The state is the angle of its axis from upright, in degrees."""

from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Recording, Scene
from dynscene_ext.tasks.task import START_MARGIN, Task, changes_less_than
from dynscene_ext.world.world import World

LYING = 90.0
_SUNK = 5e-5  # at a gap of exactly zero, rounding lets one end touch first, and the bottle rocks


def _cap_goes_up(scene: Scene) -> bool:
    return scene.goal < scene.initial


class Reorient(Task):
    def initial_range(self, goal: float) -> tuple[float, float]:
        """The bottle lies, unless that is too near the goal; then it stands."""
        start = LYING if abs(goal - LYING) > START_MARGIN * self.tolerance else 0.0
        return start, start

    def prepare(self, world: World) -> World:
        """A lying bottle has its middle over its place, and its cap toward +x."""
        if world.scene.initial != LYING:
            return world
        (bottle,), (width, _, height) = world.objects[0].bodies, world.objects[0].size
        lying = poses.pose((-height / 2, 0, width / 2 - _SUNK), poses.about(poses.Y, np.pi / 2))
        laid = replace(bottle, pose=poses.as_tuple(poses.compose(bottle.pose, lying)))
        return replace(world, objects=(replace(world.objects[0], bodies=(laid,)),))

    def target_frame(self, world: World) -> Array:
        """At a standing bottle's neck, or a lying one's body with x toward the end to go down."""
        frame, scene = super().target_frame(world), world.scene
        if scene.initial == LYING:
            frame[3:] = self.stance_frame(world)[3:]
        else:
            frame[2] = world.objects[0].part("neck").anchor[2]
        return frame

    def stance_frame(self, world: World) -> Array:
        about_turn = poses.on_floor(0, 0, np.pi * _cap_goes_up(world.scene))
        return poses.compose(world.scene.objects[0].pose, about_turn)

    def crossed(self, onto: World, origin: World, actions: Array) -> tuple[Scene, Array]:
        """If the other end is now to go down, the bottle is laid the other way round."""
        scene, actions = super().crossed(onto, origin, actions)
        swapped = _cap_goes_up(scene) != _cap_goes_up(onto.scene)
        (bottle,) = scene.objects
        pose = poses.as_tuple(poses.compose(bottle.pose, poses.on_floor(0, 0, np.pi * swapped)))
        return replace(scene, objects=(replace(bottle, pose=pose),)), actions

    def pre_grasp(self, grasp: Array) -> Array:
        return np.append(grasp[:2], 0.15)

    def geometry(self, world: World) -> Array:
        """The turn that is needed, kept apart for a lying bottle and a standing one."""
        turn, lies = abs(world.scene.goal - world.scene.initial), world.scene.initial == LYING
        half = np.radians(turn) / 2
        return np.outer((lies, not lies), (np.cos(half), np.sin(half), turn)).ravel()

    def state(self, world: World, recording: Recording) -> Array:
        axis = poses.rotate(self._track(world, recording)[:, 3:], poses.Z)
        return np.degrees(np.arctan2(np.hypot(axis[:, 0], axis[:, 1]), axis[:, 2]))

    def steady(self, world: World, recording: Recording) -> Array:
        return changes_less_than(100 * self._track(world, recording)[:, 2], 0.1)

    def _track(self, world: World, recording: Recording) -> Array:
        return recording.poses[:, world.free.index(world.target)]


REORIENT_OBJECT = Reorient(
    name="reorient_object",
    unit="degrees",
    goal_range=(0, 180),
    tolerance=20,
    train_goals=(0, 45, 180),
    novel_goal=135,
    kinds=("bottle",),
    unnamed_part="body",
    steps=4,
    keyframes=(1, 2, 3),
)
