"""A scene, resolved into bodies."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Recording, Scene
from dynscene_ext.world import footprints, franka
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.library import Library
from dynscene_ext.world.model import Body, Joint, Part
from dynscene_ext.world.procedural.rooms import bare_floor

REACH = 1.4
"""No link, nor a thing in the hand, gets this far from the base's axis.

It decides which loose things a recording holds, so it is part of the run folder's format.
"""


@dataclass(frozen=True, eq=False)
class World:
    """Robot, objects and room. Body names are unique, and parents come before their children.

    Bodies of one object never collide with each other. The robot's weight is compensated.
    """

    scene: Scene
    robot: tuple[Body, ...]
    objects: tuple[Asset, ...]
    """Stretched, with their roots posed in the world."""
    room: Room
    opened: float = 0.0
    """Where the target's joint starts, if it has one. Other objects' joints start at zero."""

    @property
    def part(self) -> Part:
        return self.objects[0].part(self.scene.part)

    @property
    def target(self) -> Body:
        """The only body that the fingers may touch."""
        return self.objects[0].body(self.part.body)

    @cached_property
    def object_bodies(self) -> tuple[Body, ...]:
        return tuple(body for asset in self.objects for body in asset.bodies)

    @property
    def bodies(self) -> tuple[Body, ...]:
        return self.robot + self.object_bodies + self.room.bodies

    @cached_property
    def nearby(self) -> tuple[Body, ...]:
        """The room's bodies that the robot could touch. An engine may leave out the others."""
        distances = footprints.distance(self.room.footprints, self.scene.base[:2])
        far = {
            body for body, gap in zip(self.room.obstacles, distances, strict=True) if gap > REACH
        }
        return tuple(body for body in self.room.bodies if body not in far)

    @cached_property
    def jointed(self) -> tuple[Body, ...]:
        """The columns of `Recording.joints`."""
        return tuple(body for body in self.robot + self.object_bodies if body.joint)

    @cached_property
    def joints(self) -> tuple[Joint, ...]:
        return tuple(body.joint for body in self.jointed if body.joint)

    @cached_property
    def free(self) -> tuple[Body, ...]:
        """The columns of `Recording.poses`: loose objects, then loose things within reach."""
        return tuple(body for body in self.object_bodies + self.nearby if body.free)

    @property
    def start(self) -> Array:
        """The starting position of each of `jointed`."""
        others = self.jointed[len(franka.joints()) :]
        opened = [self.opened if body is self.target else 0.0 for body in others]
        return np.array([*self.scene.start, self.scene.start[-1], *opened])

    def start_poses(self) -> dict[str, Array]:
        """Every body's pose in the world before the first step: (7,) each."""
        return self.body_poses(self.start, np.reshape([body.pose for body in self.free], (-1, 7)))

    def recorded_poses(self, recording: Recording, steps: int | slice | Array) -> dict[str, Array]:
        """Every body's pose in the world: (len(steps), 7), or (7,) for one that cannot move."""
        return self.body_poses(recording.joints[steps], recording.poses[steps])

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
        return poses.compose(self.objects[0].bodies[0].pose, target.moved(self.opened))


_stretched = lru_cache(maxsize=4)(Asset.stretched)
"""A scene is assembled several times while it is refined."""


def assemble(scene: Scene, library: Library) -> World:
    """The scene's bodies with every object upright and shut; a task sets the initial state."""
    base, *links = franka.links()
    objects = []
    for number, placement in enumerate(scene.objects):
        asset = _stretched(library.asset(placement.asset), tuple(placement.size))
        root, *children = asset.bodies
        name = f"{root.name}_{number + 1}" if number else root.name
        placed = replace(root, name=name, pose=placement.pose)
        objects.append(replace(asset, bodies=(placed, *children)))
    room = library.room(scene.room) if scene.room else bare_floor()
    return World(scene, (replace(base, pose=scene.base), *links), tuple(objects), room)
