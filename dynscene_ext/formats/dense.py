"""What the formats with a frame for every moment share."""

import io
from collections.abc import Callable, Sequence

from PIL import Image

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.formats.arnold.images import View
from dynscene_ext.world.world import World

STATE, ACTION, IMAGES = "observation.state", "action", "observation.images."
"""LeRobot's keys, which the environment shares."""
FPS = 10
"""The default frame rate, at which a recording also keeps its water."""
CAMERAS = ("front", "left", "wrist")
"""The default cameras of the LeRobot export and of the environment."""

Look = Callable[[int], Sequence[View]]
"""What each camera sees after a step of the recording."""


def gripper_in_base(world: World, recording: Recording, steps: Array) -> Array:
    """The gripper's pose in the robot's base frame: (len(steps), 7)."""
    return poses.relative(world.scene.base, world.tool_poses(recording, steps))


def png(pixels: Array) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, "PNG", compress_level=3)
    return stream.getvalue()
