"""Where the robot's cameras are in a scene. Its stage and all its images share them."""

from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.world.model import Camera
from dynscene_ext.world.robots import camera_on, size_of
from dynscene_ext.world.world import World

_AT_A_TABLE = {"front": ((1.0, 0.0, 0.85), 90, 33), "left": ((0.4, 0.75, 0.65), 180, 47)}
"""From a Panda's base: the position, then the heading and the tilt from straight down, in degrees.

From ARNOLD's places the arm hides what lies before it, and a fruit is a few pixels.
"""
_FIELD_OF_VIEW = np.radians(68)


def cameras_of(world: World) -> tuple[Camera, ...]:
    return tuple(_placed(world, camera) for camera in world.robot.cameras)


def camera_in(world: World, camera: Camera) -> Camera:
    """An export's camera, which is given as on the Panda. One that the user placed stays there."""
    own = camera_on(world.robot, camera)
    return _placed(world, own) if own in world.robot.cameras else own


def _placed(world: World, camera: Camera) -> Camera:
    if not (world.support and camera.name in _AT_A_TABLE):
        return camera
    position, *degrees = _AT_A_TABLE[camera.name]
    heading, tilt = map(poses.about, (poses.Z, poses.X), np.radians(degrees))
    # A short arm works nearer to its base, but among things of the same size.
    size = size_of(world.robot)
    at = np.multiply(position, (size**0.85, size**0.6, size**0.6))
    pose = poses.as_tuple(poses.pose(at, poses.multiply(heading, tilt)))
    focal_length = float(camera.aperture / 2 / np.tan(_FIELD_OF_VIEW / 2))
    return replace(camera, body=world.robot.base, pose=pose, focal_length=focal_length)
