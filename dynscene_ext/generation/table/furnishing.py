"""The table, what the arm is mounted on, and the room round them."""

from dataclasses import dataclass, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Scene, Thing
from dynscene_ext.world import footprints, household, relations
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.library import Library
from dynscene_ext.world.naming import Placed
from dynscene_ext.world.procedural.pieces import Rng, pick
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of

HIGHEST_MOUNT = 0.15
"""Metres by which a Panda's pedestal may top the table."""
_EDGE, _MARGIN = 0.015, 0.03
_SPOTS = 200


@dataclass(frozen=True)
class Bench:
    """The work surface, in the robot's base frame."""

    top: float
    low: Array
    high: Array
    """Its corners, as (x, y)."""
    foot: Array | None
    """The corners of the pedestal, (2, 2), unless the arm is on the table."""

    @classmethod
    def of(cls, robot: Robot, mount: Array, rng: Rng) -> Bench:
        """`mount` says whether there is a pedestal, and how far above the table it ends."""
        size, base = size_of(robot), robot.links[0].bounds[:, :2]
        foot = base + np.outer((-_MARGIN, _MARGIN), (1, 1))
        far, side = (rng.uniform((0.9, 0.62), (1.0, 0.75)) * size**0.25).round(2)
        if mount[0] < 0.5:
            return cls(0.0, np.array([foot[0, 0], -side]), np.array([far, side]), None)
        top = -round(float(np.clip(mount[1], 0, HIGHEST_MOUNT)) * size, 3)
        return cls(top, np.array([foot[1, 0] + _EDGE, -side]), np.array([far, side]), foot)

    def holds(self, things: relations.Extent) -> Array:
        """Whether each outline is on the surface."""
        far, left, near, right = np.moveaxis(things.reach[..., ::4], -1, 0) + _EDGE
        (x0, y0), (x1, y1) = self.low, self.high
        return (far < x1) & (left < y1) & (near < -x0) & (right < -y0)

    def placed(self, support: Asset) -> Placed:
        thing = _standing("", support, np.array([self.low, self.high]), self.top, support.size[2])
        return Placed(support.stretched(thing.size), np.array(thing.pose))

    def things(self, key: str, support: Asset, library: Library) -> list[Thing]:
        """The support and any pedestal, stretched to fit."""
        height = support.size[2]
        things = [_standing(key, support, np.array([self.low, self.high]), self.top, height)]
        if self.foot is not None:
            pedestal = library.asset(household.PEDESTAL)
            things.append(_standing("pedestal", pedestal, self.foot, 0.0, height - self.top))
        return things


def furnished(
    scene: Scene, bench: Bench, support: Asset, rooms: list[str], library: Library, rng: Rng
) -> Scene:
    """A scene in the base frame, stood on the floor of a room that has space; else of none."""
    scene = scene.carried(poses.pose((0, 0, support.size[2] - bench.top)))
    # Behind the base is the elbow's room, and beside the table the cameras'.
    low, high = np.minimum(bench.low, (-0.35, 0)), np.add(bench.high, (_MARGIN, 0.2))
    area = np.array([[*(low + high) / 2, *(high - low) / 2, 0]])
    for _ in range(_SPOTS):
        room = library.room(pick(rng, rooms))
        x, y = rng.uniform(-0.2, 0.2, 2) * room.size
        spot = poses.compose(
            poses.on_floor(x, y, rng.uniform(-np.pi, np.pi)), poses.on_floor(-area[0, 0], 0, 0)
        )
        if room.has_space_for(footprints.carried(area, spot)):
            return replace(scene.carried(spot), room=room.name)
    return scene


def _standing(key: str, asset: Asset, corners: Array, top: float, height: float) -> Thing:
    pose = poses.pose((*corners.mean(0), top - height))
    return Thing(
        key, asset.name, poses.as_tuple([*np.ptp(corners, axis=0), height]), poses.as_tuple(pose)
    )
