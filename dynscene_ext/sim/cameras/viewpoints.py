"""Where to stand to watch an episode."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.sim.cameras import Drops, Renderer, drops_at, free_camera
from dynscene_ext.world.model import Body, Camera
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
    subjects = [world.links, world.thing_bodies, [world.target], gripper]
    corners = np.vstack([_corners(world.links + world.thing_bodies, f) for f in frames])
    middle = (corners.min(0) + corners.max(0)) / 2
    x, y, _ = middle - world.scene.base[:3]
    inside = np.divide(world.room.size, 2) - 0.15

    def framed(turn: float) -> Camera:
        heading = np.arctan2(y, x) + turn
        spot = middle[:2] + 2 * np.array([np.cos(heading), np.sin(heading)])
        return _framing(np.array([*spot.clip(-inside, inside), 1.15]), corners, 1.05)

    def shown(camera: Camera) -> float:
        """A product of pixel counts, so that hiding any subject in any frame costs much."""
        size = 96, int(96 * ASPECT)
        ends = frames[0], frames[-1]
        seen = [renderer.render(frame.body_poses, camera, *size).bodies for frame in ends]
        groups = [[world.bodies.index(body) for body in subject] for subject in subjects]
        return np.prod([1.0 + np.isin(bodies, group).sum() for bodies in seen for group in groups])

    turns = np.radians([90, 105, 120, 135])
    return max(map(framed, [*turns, *-turns]), key=shown)


def close_up(world: World, frame: Moment, onlooker: Camera) -> Camera:
    """The objects and the floor under them, from nearer and so more steeply than `onlooker`."""
    corners = _corners(world.thing_bodies, frame)
    position = np.array(onlooker.pose[:3])
    position[:2] += 0.45 * (corners.mean(0) - position)[:2]
    return _framing(position, np.vstack([corners, corners * (1, 1, 0)]), 1.3)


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
