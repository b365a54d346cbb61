"""A gripper as a few boxes about its tool frame, by which grasps are sifted before any IK."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY, Array
from dynscene_ext.core.records import Scene
from dynscene_ext.world import meshes
from dynscene_ext.world.procedural.rooms import bare_floor
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.world import World

PAD = 0.0185
"""The length of the pads."""
_HINGED_SPAN = 0.6
"""Opened any wider, a hinged jaw squeezes things out."""


class Hand(NamedTuple):
    """Metres in the tool frame: +z approaches, and the jaws close along y."""

    span: float
    tip: float
    """The z of the fingertips."""
    pad: float
    """Half their width along x."""
    finger: float
    """Their thickness along y."""
    palm: float
    """The z of the hand's front."""
    palm_x: float
    palm_y: float
    """Half its extent."""
    recess: float
    """How far a finger stands back behind its pad, where a vessel's lip may go."""


@lru_cache(maxsize=8)
def hand_of(robot: Robot) -> Hand:
    gripper = robot.gripper
    closed = Scene(robot.name, (), IDENTITY, (*robot.home[:-1], gripper.closed))
    at = World(closed, robot, (), bare_floor()).start_poses()

    def points(names: set[str] | frozenset[str]) -> Array:
        return np.vstack(
            [
                poses.transform(
                    poses.relative(robot.tool_in(at), at[link.name]),
                    meshes.triangulate(shape).vertices,
                )
                for link in robot.links
                if link.name in names
                for shape in link.colliders
            ]
        )

    jaws = points(robot.jaw_links)
    tip = jaws[:, 2].max()
    pad, finger, _ = np.abs(jaws[jaws[:, 2] > tip - PAD]).max(0)
    # The link that carries the tool frame may be a bare frame, on the last one with a shape.
    solid = [link.name for link in robot.links if link.colliders]
    palm = points({[name for name in solid if name not in robot.jaw_links][-1]})
    front = min(palm[:, 2].max(), tip - PAD)
    across, along, _ = np.abs(palm[np.abs(palm[:, 2] - front) < 0.02]).max(0)
    span = gripper.span * (_HINGED_SPAN if gripper.fixed_side else 1)
    recess = 0 if gripper.fixed_side else np.abs(jaws[jaws[:, 2] < tip - 1.1 * PAD, 1]).min()
    return Hand(*map(float, (span, tip, pad, finger, front, across, along, recess)))
