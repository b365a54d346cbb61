"""Whether a scene has the floor space that it needs."""

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.world import footprints
from dynscene_ext.world.model import Body
from dynscene_ext.world.world import World

_ELBOW_ROOM = 0.38
_OBJECT_ROOM = 0.02


def _footprint(upright: Floats, body: Body, pose: ArrayLike) -> Array:
    """The rectangle, square to the pose `upright`, under a body at any `pose`."""
    corners = poses.transform(poses.relative(upright, pose), body.corners)
    return footprints.under(upright, (corners.min(0), corners.max(0)))


def _thing_footprints(world: World) -> Array:
    """On a table, loose things have none: one may lie in another, which engines can judge."""
    roots = (asset.bodies[0] for asset in world.things.values())
    placed = zip(world.scene.things, roots, strict=True)
    standing = (pair for pair in placed if not (world.support and pair[1].free))
    return np.array([_footprint(placement.pose, root, root.pose) for placement, root in standing])


def working_area(world: World) -> Array:
    """What a room must leave free: the objects and their swing, the arm's way, and the cameras."""
    objects = _thing_footprints(world)
    objects[:, 2:4] += _OBJECT_ROOM
    base = np.array(world.scene.base[:2])
    grasp = poses.transform(world.target_pose(), world.part.anchor)[:2]
    ways: list[ArrayLike] = []
    others = [key != world.step.target for key in world.things]
    for end in (grasp, *objects[others, :2]):
        x, y = end - base
        half_length = np.hypot(x, y) / 2 + 0.75 * _ELBOW_ROOM
        ways.append((*(base + end) / 2, half_length, _ELBOW_ROOM, np.arctan2(y, x)))
    if joint := world.target.joint:
        root = world.placement.pose
        for opened in np.linspace(joint.limits[0], joint.limits[1], 3)[1:]:
            ways.append(
                _footprint(root, world.target, poses.compose(root, world.target.moved(opened)))
            )
    fixed = (camera for camera in world.robot.cameras if camera.body == world.robot.base)
    cameras = np.reshape([(*camera.pose[:2], 0.02, 0.02, 0) for camera in fixed], (-1, 5))
    return np.vstack([objects, *ways, footprints.carried(cameras, np.array(world.scene.base))])


def fixed_overlap(world: World) -> float:
    """How deep the base and the objects stand in each other or in the room, in metres.

    Engines report no contact between two bodies that cannot move, so this is checked apart.
    """
    base = footprints.under(world.scene.base, world.robot.links[0].bounds)
    own, room = np.vstack([base, _thing_footprints(world)]), world.room.footprints
    if world.support:  # the base stands on one of them
        own = own[1:]
    depths = footprints.overlap(own, np.vstack([own, room]))
    np.fill_diagonal(depths, 0)
    return float(depths.max())
