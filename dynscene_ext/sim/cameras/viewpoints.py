"""Where to stand to watch an episode."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.sim.cameras import Drops, Renderer, drops_at, free_camera
from dynscene_ext.world.model import Body, Camera
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.world import World

ASPECT = 0.85
"""The height over the width of the images that these cameras are framed for."""


class Moment(NamedTuple):
    body_poses: dict[str, Array]
    water: Drops | None


def moments_at(world: World, recording: Recording, steps: Iterable[int]) -> list[Moment]:
    return [Moment(world.recorded_poses(recording, s), drops_at(recording, s)) for s in steps]


def best_view(world: World, renderer: Renderer, frames: list[Moment]) -> Camera:
    """Of a ring of viewpoints inside the room, the one that best shows both robot and target."""
    hand = {world.robot.hand, *world.robot.jaw_links}
    gripper = [link for link in world.links if link.name in hand]
    shown_things, named = _things(world), _named(world)
    subjects = [world.links, shown_things, *([body] for body in named), gripper]
    corners = np.vstack([_corners((*world.links, *shown_things), f) for f in frames])
    middle = (corners.min(0) + corners.max(0)) / 2
    x, y, _ = middle - world.scene.base[:3]
    inside = np.divide(world.room.size, 2) - 0.15
    distance, height = 2.0, 1.15
    if world.support:  # as someone who stands at the table sees it
        distance, height = 1.5 * size_of(world.robot), _level(world) + size_of(world.robot)

    def framed(turn: float) -> Camera:
        heading = np.arctan2(y, x) + turn
        spot = middle[:2] + distance * np.array([np.cos(heading), np.sin(heading)])
        return _framing(np.array([*spot.clip(-inside, inside), height]), corners, 1.05)

    def shown(camera: Camera) -> float:
        """A product of pixel counts, so that hiding any subject in any frame costs much."""
        size = 96, int(96 * ASPECT)
        ends = frames[0], frames[-1]
        seen = [renderer.render(frame.body_poses, camera, *size).bodies for frame in ends]
        groups = [[world.bodies.index(body) for body in subject] for subject in subjects]
        return np.prod([1.0 + np.isin(bodies, group).sum() for bodies in seen for group in groups])

    turns = np.radians([45, 65, 85, 105] if world.support else [90, 105, 120, 135])
    return max(map(framed, [*turns, *-turns]), key=shown)


def close_up(world: World, frame: Moment, onlooker: Camera) -> Camera:
    """The named things and what is under them, from nearer and so more steeply than `onlooker`."""
    corners = _corners(_named(world) if world.support else world.thing_bodies, frame)
    position = np.array(onlooker.pose[:3])
    position[:2] += 0.45 * (corners.mean(0) - position)[:2]
    under = corners * (1, 1, 0) + (0, 0, _level(world))
    return _framing(position, np.vstack([corners, under]), 1.6 if world.support else 1.3)


def _things(world: World) -> list[Body]:
    """But the table and the pedestal, which would fill the picture."""
    return [body for body in world.thing_bodies if body.free or not world.support]


def _named(world: World) -> list[Body]:
    """The target, and on a table also the thing that it goes to."""
    key = world.step.destination
    is_thing = world.support and key and key != world.support
    return [world.target, *(world.things[key].bodies if key and is_thing else ())]


def _level(world: World) -> float:
    """The height of the floor, or of the table's top."""
    return world.things[world.support].size[2] if world.support else 0.0


def _corners(bodies: Iterable[Body], frame: Moment) -> Array:
    return np.vstack(
        [poses.transform(frame.body_poses[b.name], b.corners) for b in bodies if b.shapes]
    )


def _framing(position: Array, points: Array, margin: float) -> Camera:
    """A camera at `position` that shows all of `points`."""
    middle = (points.min(0) + points.max(0)) / 2
    local = poses.transform(poses.invert(free_camera(position, middle).pose), points)
    extent = np.abs(local[:, :2] / local[:, 2:] / (1, ASPECT)).max()
    return free_camera(position, middle, 2 * np.arctan(margin * extent))
