"""What a policy is shown, whether it comes from a file or from the simulator."""

from collections.abc import Callable
from dataclasses import dataclass

from dynscene_ext.core.poses import Array


@dataclass(frozen=True, eq=False)
class Image:
    """Row 0 is the top. The optical axis passes through pixel (height / 2, width / 2)."""

    rgb: Array
    """uint8 (H, W, 3)."""
    depth: Array
    """Metres along the optical axis, infinite for the sky: float32 (H, W)."""
    to_world: Array
    """4 x 4, for column vectors. The camera looks along its -z, with +y up."""
    focal: float
    """In pixels."""


@dataclass(frozen=True, eq=False)
class Observation:
    """Poses are in the world: x, y, z in metres with Z up, then a quaternion w, x, y, z."""

    instruction: str
    has_grasped: bool
    """False when the grasp is asked for, and True when the target is."""
    images: tuple[Image, ...]
    base: Array
    gripper: Array
    fingers: Array
    """The travel of each, in metres."""


Policy = Callable[[Observation], Array]
"""Gives the gripper's next pose."""
