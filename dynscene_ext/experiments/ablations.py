"""The method with one part taken out or replaced."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints, to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Episode
from dynscene_ext.generation.scenes import Scenes
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.tasks import build_world, skill_of, task_of
from dynscene_ext.tasks.features import gripper_slot
from dynscene_ext.training.settings import TrainSettings
from dynscene_ext.training.train import train_actions
from dynscene_ext.world.library import LIBRARY
from dynscene_ext.world.procedural.pieces import pick
from dynscene_ext.world.world import World

Example = tuple[World, Episode]


class Unquantized(Scenes):
    def snap(self, quaternion: Array) -> Array:
        return poses.normalize(quaternion)


class AnyRoom(Scenes):
    def furnish(self, world: World, rng: np.random.Generator) -> World:
        scene = replace(world.scene, room=pick(rng, LIBRARY.room_names()))
        return build_world(scene, steps=world.steps)


def with_unrelated_demonstrations(worlds: Sequence[World], demos: Sequence[Example]) -> int:
    """How many scenes succeed when the robot repeats the motion of some other demonstration."""
    verified = 0
    for world, (shown, episode) in zip(worlds, cycle(demos), strict=False):
        in_base = poses.relative(shown.scene.base, _waypoints(shown, episode.actions))
        verified += _succeeds(world, poses.compose(world.scene.base, in_base), episode.actions)
    return verified


def with_world_frame_residuals(
    worlds: Sequence[World], demos: Sequence[Example], settings: TrainSettings, checkpoint: Path
) -> int:
    """The same, with an action model retrained on the paper's residuals.

    Those run from the gripper's start along the world's axes, given the scene in world coordinates.
    """
    actions = [
        from_waypoints(_waypoints(world, episode.actions), episode.actions[:, 7], _start(world))
        for world, episode in demos
    ]
    features = np.array([_world_features(world) for world, _ in demos])
    model = train_actions(features, np.array(actions), settings, checkpoint).cpu()
    noise = np.random.default_rng(settings.seed).standard_normal((len(worlds), model.size))
    drawn = model.sample(noise, np.array([_world_features(world) for world in worlds]))
    return sum(
        _succeeds(world, to_waypoints(steps, _start(world)), steps)
        for world, steps in zip(worlds, drawn, strict=True)
    )


def _waypoints(world: World, actions: Array) -> Array:
    return to_waypoints(actions, skill_of(world).action_frame(world))


def _succeeds(world: World, waypoints: Array, steps: Array) -> bool:
    frame = skill_of(world).action_frame(world)
    return try_actions(world, from_waypoints(waypoints, steps[:, 7], frame))[0].verified


def _start(world: World) -> Array:
    return poses.pose(
        poses.transform(world.scene.base, gripper_slot(world.robot, world.scene.start)[:3])
    )


def _world_features(world: World) -> Array:
    scene, task = world.scene, task_of(world)
    gripper = poses.compose(scene.base, gripper_slot(world.robot, scene.start)[:7])
    frames = np.array([task.skill.action_frame(world), scene.base, gripper, scene.things[-1].pose])
    states = scene.start[7], task.initial(world), world.step.goal
    placed = frames[:, :3].ravel(), poses.matrix(frames[:, 3:])[:, :, 0].ravel()
    sizes = [placement.size for placement in scene.things]
    return np.concatenate([*placed, states, world.part.extent, *sizes, task.geometry(world)])
