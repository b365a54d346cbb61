"""A demonstration's keyframes as a scene of ours and its K actions."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import PANDA, Floats, Scene, Step, Thing
from dynscene_ext.formats.arnold.reading import Demonstration
from dynscene_ext.formats.arnold.stand_ins import stand_in
from dynscene_ext.tasks import build_world, get_task, skill_of
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import panda
from dynscene_ext.world.world import World

_UNNAMED = "handle"
_AT_THE_GRASP = 0.01
_MOVE_SLACK = 0.03
"""How far an asset's joint may take its handle from where the keyframes take it."""


@dataclass(frozen=True, eq=False)
class Rebuilt:
    """It is also the `Library` of its own scene."""

    scene: Scene
    step: Step
    assets: tuple[Asset, ...]
    unknown: tuple[str, ...]

    def asset(self, name: str) -> Asset:
        return next(asset for asset in self.assets if asset.name == name)

    def room(self, name: str) -> Room:
        raise KeyError(name)

    def robot(self, name: str) -> Robot:
        return panda()

    @property
    def world(self) -> World:
        return build_world(self.scene, self, (self.step,))


def from_keyframes(shown: Demonstration, named_part: str | None) -> Rebuilt:
    """The scene with stand-ins for its objects."""
    task = shown.task
    part = named_part or task.unnamed_part or _UNNAMED
    assets, things, unknown = [], [], []
    for number, key in enumerate(task.keys):
        asset, pose = stand_in(shown, number, part)
        mark = hashlib.sha256(repr(asset).encode()).hexdigest()[:16]
        assets.append(replace(asset, name=f"stand_in_{mark}"))
        things.append(Thing(key, assets[-1].name, asset.size, poses.as_tuple(pose)))
        unknown += [f"shape_{number}", f"size_{number}"]
    if fill := float(np.mean(task.fill_range)):
        unknown.append("fill")
    if part == _UNNAMED:
        unknown.append("part")
    scene = Scene(PANDA, tuple(things), shown.base, shown.start).with_thing(task.keys[0], fill=fill)
    rebuilt = Rebuilt(scene, task.step(part, shown.goal), tuple(assets), tuple(unknown))
    return replace(rebuilt, scene=task.skill.starting_at(rebuilt.world, shown.initial).scene)


def with_asset(rebuilt: Rebuilt, number: int, asset: Asset, size: Floats) -> Rebuilt:
    """The scene with a true object for a stand-in. Its part goes where the gripper closed."""
    scene, step, task = rebuilt.scene, rebuilt.step, get_task(rebuilt.step.task)

    def replaced(part: str, pose: Floats) -> Rebuilt:
        thing, assets = scene.things[number], list(rebuilt.assets)
        assets[number], opened = asset, tuple((part, percent) for _, percent in thing.opened)
        changed = scene.with_thing(thing.key, asset=asset.name, size=size, pose=pose, opened=opened)
        unknown = (n for n in rebuilt.unknown if n not in (f"shape_{number}", f"size_{number}"))
        return Rebuilt(changed, replace(step, part=part), tuple(assets), tuple(unknown))

    def holding(part: str) -> Rebuilt:
        """A round object's frame follows the robot and not the object, so that one only shifts."""
        pose = scene.things[0].pose
        wanted, have = (task.skill.action_frame(r.world) for r in (rebuilt, replaced(part, pose)))
        motion = poses.compose(wanted, poses.invert(have))
        shift = poses.pose(wanted[:3] - have[:3])
        return replaced(part, poses.as_tuple(poses.compose(shift if asset.round else motion, pose)))

    def miss(other: Rebuilt) -> float:
        ends = (_handle_at_goal(item.world) for item in (rebuilt, other))
        return float(np.linalg.norm(np.subtract(*ends)))

    if number:
        return replaced(step.part, scene.things[number].pose)
    parts = task.parts_of(asset, step.part) or task.parts_of(asset)
    fitting = [
        other for other in (holding(part.name) for part in parts) if miss(other) < _MOVE_SLACK
    ]
    if not fitting:
        raise InputError(f"No part of the {asset.kind} moves as the gripper does.")
    best = min(fitting, key=miss)
    unknown = tuple(name for name in best.unknown if name != "part")
    return replace(best, unknown=unknown + ("part",) * (len(fitting) > 1))


def _handle_at_goal(world: World) -> Array:
    """Where its joint takes the part. A loose object has none, and so fits any motion."""
    skill = skill_of(world)
    if world.target.joint:
        world = skill.starting_at(world, world.step.goal)
    return skill.action_frame(world)[:3]


def to_actions(shown: Demonstration, world: World) -> Array:
    """The keyframes, and between them the poses through which ARNOLD's evaluator would go."""
    task, (home, before, grasp, carried, *pouring) = shown.task, shown.frames
    if np.linalg.norm(before[:3] - grasp[:3]) < _AT_THE_GRASP:
        in_base = task.pre_grasp(poses.relative(shown.base, grasp)[:3])
        before = poses.pose(poses.transform(shown.base, in_base), grasp[3:])
    halfway = poses.pose((home[:3] + before[:3]) / 2, poses.slerp(home[3:], before[3:], 0.5))
    target = poses.pose(carried[:3], (pouring[0] if pouring else carried)[3:])
    waypoints = np.array([halfway, before, grasp, *task.after_grasp(world, grasp, target)])
    is_open = np.arange(task.actions) < task.keyframes[1]
    return from_waypoints(waypoints, is_open, task.skill.action_frame(world))
