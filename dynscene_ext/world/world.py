"""A scene, resolved into bodies."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode, Floats, Scene, Step, Thing
from dynscene_ext.world import footprints
from dynscene_ext.world.assets import SUPPORT, Asset, Room
from dynscene_ext.world.library import LIBRARY, Library
from dynscene_ext.world.model import Body, Joint, Part
from dynscene_ext.world.procedural.rooms import bare_floor
from dynscene_ext.world.robot import Robot

REACH = 1.4
"""No link of an arm of the Panda's size, nor a thing in its hand, gets this far from its base."""
_HELD = 0.3
"""How far a longer arm's load may stick out.

Both decide which loose things a recording holds, so they are part of the run folder's format.
"""


_SUNK = 5e-5  # at a gap of exactly zero, rounding lets one end touch first, and a lying thing rocks


@dataclass(frozen=True, eq=False)
class World:
    """Robot, things and room. Body names are unique, and parents come before their children.

    Bodies of one thing never collide with each other. The robot's weight is compensated.
    """

    scene: Scene
    robot: Robot
    assets: tuple[Asset, ...]
    """Of each of the scene's things: stretched, and not yet posed."""
    room: Room
    steps: tuple[Step, ...] = ()
    current: int = -1
    """Which of `steps` is meant by `step`, `handled`, `part` and `target`."""

    @property
    def step(self) -> Step:
        return self.steps[self.current]

    def at(self, number: int) -> "World":
        """The same world, seen from one of its steps."""
        is_same = number == self.current % len(self.steps)
        return self if is_same else replace(self, current=number)

    def with_step(self, **changes: Any) -> "World":
        steps = list(self.steps)
        steps[self.current] = replace(self.step, **changes)
        return replace(self, steps=tuple(steps))

    def with_scene(self, **changes: Any) -> "World":
        """For the base, the start, and the things' poses and states; not for assets or sizes."""
        return replace(self, scene=replace(self.scene, **changes))

    @cached_property
    def links(self) -> tuple[Body, ...]:
        """The robot's, with its base posed in the world and its grip set."""
        robot, grip = self.robot, self.scene.grip
        base, *others = robot.gripping(grip) if grip else robot.links
        return (replace(base, pose=self.scene.base), *others)

    @cached_property
    def things(self) -> dict[str, Asset]:
        """By key, with their roots posed in the world."""
        pairs = zip(self.scene.things, self.assets, strict=True)
        return {thing.key: _posed(asset, thing) for thing, asset in pairs}

    @cached_property
    def support(self) -> str:
        """The key of the table, counter or shelf that things lie on; empty on the floor."""
        return next((key for key, asset in self.things.items() if asset.kind == SUPPORT), "")

    @property
    def handled(self) -> Asset:
        return self.things[self.step.target]

    @property
    def placement(self) -> Thing:
        """The scene's entry for `handled`."""
        return self.scene.thing(self.step.target)

    @property
    def part(self) -> Part:
        return self.handled.part(self.step.part)

    @property
    def target(self) -> Body:
        """The only body that the jaws may touch."""
        return self.handled.body(self.part.body)

    @cached_property
    def cups(self) -> dict[str, Asset]:
        """In a scene with water, the things that can hold it, the filled one first."""
        if not any(thing.fill for thing in self.scene.things):
            return {}
        keys = (thing.key for thing in sorted(self.scene.things, key=lambda one: not one.fill))
        return {key: self.things[key] for key in keys if self.things[key].cavity}

    @cached_property
    def thing_bodies(self) -> tuple[Body, ...]:
        return tuple(body for asset in self.things.values() for body in asset.bodies)

    @property
    def bodies(self) -> tuple[Body, ...]:
        return self.links + self.thing_bodies + self.room.bodies

    @cached_property
    def nearby(self) -> tuple[Body, ...]:
        """The room's bodies that the robot could touch. An engine may leave out the others."""
        distances = footprints.distance(self.room.footprints, self.scene.base[:2])
        reach = max(REACH, self.robot.reach + _HELD)
        far = {
            body for body, gap in zip(self.room.obstacles, distances, strict=True) if gap > reach
        }
        return tuple(body for body in self.room.bodies if body not in far)

    @cached_property
    def jointed(self) -> tuple[Body, ...]:
        """The columns of `Recording.joints`."""
        return tuple(body for body in self.links + self.thing_bodies if body.joint)

    @cached_property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(body.joint for body in self.jointed if body.joint)

    @cached_property
    def free(self) -> tuple[Body, ...]:
        """The columns of `Recording.poses`: loose things, then the room's within reach."""
        return tuple(body for body in self.thing_bodies + self.nearby if body.free)

    @cached_property
    def start(self) -> Array:
        """The starting position of each of `jointed`."""
        opened = {
            asset.part(part).body: percent / 100
            for thing, asset in zip(self.scene.things, self.assets, strict=True)
            for part, percent in thing.opened
        }
        others = (
            opened.get(body.name, 0) * body.joint.travel for body in self.thing_bodies if body.joint
        )
        return np.array([*self.robot.joint_positions(self.scene.start), *others])

    @property
    def free_start(self) -> Array:
        """The starting pose of each of `free`: (F, 7)."""
        return np.reshape([body.pose for body in self.free], (-1, 7))

    def start_poses(self) -> dict[str, Array]:
        """Every body's pose in the world before the first step: (7,) each."""
        return self.body_poses(self.start, self.free_start)

    def recorded_poses(self, recording: Recording, steps: int | slice | Array) -> dict[str, Array]:
        """Every body's pose in the world: (len(steps), 7), or (7,) for one that cannot move."""
        return self.body_poses(recording.joints[steps], recording.poses[steps])

    def tool_poses(self, recording: Recording, steps: int | slice | Array) -> Array:
        """The tool frame in the world: (len(steps), 7)."""
        return self.robot.tool_in(self.recorded_poses(recording, steps))

    def body_poses(self, joints: Array, free: Array) -> dict[str, Array]:
        """Forward kinematics of joint positions (..., J) and free poses (..., F, 7)."""
        local = {body: free[..., index, :].astype(float) for index, body in enumerate(self.free)}
        for index, body in enumerate(self.jointed):
            local[body] = body.moved(joints[..., index])
        result: dict[str, Array] = {}
        for body in self.bodies:
            pose = local[body] if body in local else np.array(body.pose)
            result[body.name] = poses.compose(result[body.parent], pose) if body.parent else pose
        return result

    def target_pose(self) -> Array:
        """The pose of `target` at the start."""
        target = self.target
        if target.parent is None:
            return np.array(target.pose)
        position = self.start[self.jointed.index(target)]
        return poses.compose(self.handled.bodies[0].pose, target.moved(position))


def build_world(scene: Scene, library: Library = LIBRARY, steps: tuple[Step, ...] = ()) -> World:
    """A scene's bodies. `steps` are needed to plan and to judge, but not to simulate or to draw.

    Raises DamagedFile if `library` is a run's, and lacks something that the scene names.
    """
    assets = tuple(
        _fitted(library.asset(thing.asset), tuple(thing.size), number)
        for number, thing in enumerate(scene.things)
    )
    room = library.room(scene.room) if scene.room else bare_floor()
    return World(scene, library.robot(scene.robot), assets, room, steps)


def world_of(episode: Episode, library: Library = LIBRARY) -> World:
    """An episode's scene, with its steps."""
    return build_world(episode.scene, library, episode.steps)


@lru_cache(maxsize=64)  # a scene is built several times while it is refined
def _fitted(asset: Asset, size: Floats, number: int) -> Asset:
    stretched = asset.stretched(size)
    # What a user has named might be called like a link, or like one of the room's bodies.
    suffix = f"_no{number + 1}" if asset.nouns else f"_{number + 1}" * bool(number)
    return stretched.renamed(suffix) if suffix else stretched


@lru_cache(maxsize=64)
def _posed(asset: Asset, thing: Thing) -> Asset:
    (root, *children), pose = asset.bodies, thing.pose
    if thing.lying:
        width, _, height = asset.size
        lying = poses.pose((-height / 2, 0, width / 2 - _SUNK), poses.about(poses.Y, np.pi / 2))
        pose = poses.as_tuple(poses.compose(pose, lying))
    return replace(asset, bodies=(replace(root, pose=pose), *children))
