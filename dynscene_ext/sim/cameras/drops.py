"""Water as overlapping spheres that are shaded as one surface.

Each sphere is projected, and tested against the few pixels that it covers. Water is opaque, and
takes shadows but casts none.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.sim.cameras.shading import WATER, Points
from dynscene_ext.world.model import Cavity

SWELL = 1.5
"""Spheres are drawn this much larger than particles, to close the gaps between them."""

_BLEND = 5.0  # particle radii over which normals are smoothed
_COLOR, _ROUGHNESS = (0.25, 0.55, 0.95), 0.25


class Drops(NamedTuple):
    """Water at one moment."""

    particles: Array
    """World positions, (P, 3)."""
    radius: float


def drops_at(recording: Recording, step: int) -> Drops | None:
    """The recording's water at `step`, if it has any."""
    water = recording.water
    return Drops(water.at(step), water.radius) if water else None


def draw(
    points: Points,
    water: Drops,
    cups: Sequence[tuple[Cavity, Array]],
    camera_pose: Array,
    focal: float,
    directions: Array,
    distances: Array,
) -> None:
    """Replace `points`, and shorten `distances` (H, W), where water is nearest.

    `directions` (H, W, 3) are the rays in the camera's frame, and `cups` are posed in the world.
    """
    to_camera = poses.invert(camera_pose)
    centers = poses.transform(to_camera, water.particles[np.isfinite(water.particles).all(1)])
    cones = np.empty((len(cups), 10))
    for cone, (cavity, pose) in zip(cones, cups, strict=True):
        frame = poses.compose(to_camera, pose)
        cone[:3], cone[3:6] = frame[:3], poses.rotate(frame[3:], poses.Z)
        cone[6:] = cavity.bottom, cavity.rim, cavity.bottom_radius, cavity.rim_radius
    centers = np.ascontiguousarray(centers)
    wet = np.flatnonzero(_splat(centers, SWELL * water.radius, cones, focal, directions, distances))
    rays = directions.reshape(-1, 3)[wet]
    normals = _normals(rays, distances.flat[wet], centers, _BLEND * water.radius)
    points.normal[:, wet] = poses.matrix(camera_pose[3:]) @ normals.T
    points.color[:, wet] = np.reshape(_COLOR, (3, 1))
    points.body[wet], points.roughness[wet], points.metallic[wet] = WATER, _ROUGHNESS, 0


@njit(cache=True, inline="always")
def _side(cone: Array, x: float, y: float, z: float) -> int:
    """1 in a cup's cavity, -1 beside or below it, and 0 beyond its rim."""
    x, y, z = x - cone[0], y - cone[1], z - cone[2]
    bottom, rim, bottom_radius, rim_radius = cone[6], cone[7], cone[8], cone[9]
    height = x * cone[3] + y * cone[4] + z * cone[5]
    if height > rim:
        return 0
    radius = bottom_radius + (rim_radius - bottom_radius) * (height - bottom) / (rim - bottom)
    return 1 if height > bottom and x * x + y * y + z * z - height**2 < radius**2 else -1


@njit(cache=True, error_model="numpy")
def _splat(
    centers: Array, radius: float, cones: Array, focal: float, directions: Array, distances: Array
) -> Array:
    """Where a sphere is nearer than `distances`, less the parts that would cross a cup's wall."""
    height, width = distances.shape
    wet = np.zeros((height, width), np.bool_)
    for x, y, z in centers:
        if -z <= radius:
            continue
        squared = x * x + y * y + z * z
        u, v = width / 2 - focal * x / z, height / 2 + focal * y / z
        span = focal * radius * np.sqrt(squared) / (z * (z + radius))
        for row in range(int(max(v - span, 0)), int(min(v + span + 1, height))):
            for column in range(int(max(u - span, 0)), int(min(u + span + 1, width))):
                dx, dy, dz = directions[row, column]
                along = x * dx + y * dy + z * dz
                half_chord = radius**2 - squared + along**2
                distance = along - np.sqrt(max(half_chord, 0))
                shown = half_chord > 0 and distance < distances[row, column]
                for cone in cones[: len(cones) if shown else 0]:
                    hit = _side(cone, distance * dx, distance * dy, distance * dz)
                    shown &= hit * _side(cone, x, y, z) >= 0
                if shown:
                    wet[row, column], distances[row, column] = True, distance
    return wet


@njit(cache=True, fastmath=True)
def _normals(rays: Array, distances: Array, centers: Array, reach: float) -> Array:
    """At each hit, the direction in which the particles thin out."""
    xs, ys, zs = centers[:, 0].copy(), centers[:, 1].copy(), centers[:, 2].copy()
    normals = np.empty((len(rays), 3))
    for ray in range(len(rays)):
        px, py, pz = rays[ray] * distances[ray]
        x, y, z = 0.0, 0.0, 0.0
        for i in range(len(xs)):
            dx, dy, dz = px - xs[i], py - ys[i], pz - zs[i]
            weight = max(1 - (dx * dx + dy * dy + dz * dz) / reach**2, 0.0) ** 2
            x, y, z = x + weight * dx, y + weight * dy, z + weight * dz
        length = np.sqrt(x * x + y * y + z * z) + 1e-12
        normals[ray, 0], normals[ray, 1], normals[ray, 2] = x / length, y / length, z / length
    return normals
