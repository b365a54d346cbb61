"""Pinhole views of a world."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.sim.cameras import drops, raster, shading, shadows
from dynscene_ext.sim.cameras.drops import Drops
from dynscene_ext.sim.cameras.surfaces import surface_of
from dynscene_ext.world.model import Camera
from dynscene_ext.world.world import World

_APERTURE = 36.0
_SKY_REACH = 0.3  # metres: only what is this near hides the sky, as if walls passed light on


@dataclass(frozen=True, eq=False)
class View:
    """One image; row 0 is the top.

    The optical axis passes through the centre of pixel (height / 2, width / 2), as in ARNOLD.
    """

    camera: Camera
    pose: Array
    """Of the camera, in the world."""
    rgb: Array
    """sRGB, uint8 (H, W, 3)."""
    depth: Array
    """Metres along the optical axis, infinite for the sky: float32 (H, W)."""
    bodies: Array
    """An index into `World.bodies`, SKY or WATER: int16 (H, W)."""


def free_camera(position: ArrayLike, target: ArrayLike, field_of_view: float = 1.0) -> Camera:
    """An upright camera fixed in the world. The field of view is horizontal, in radians."""
    x, y, z = np.subtract(target, position)
    heading = poses.about(poses.Z, np.arctan2(y, x) - np.pi / 2)
    tilt = poses.about(poses.X, np.arctan2(np.hypot(x, y), -z))
    pose = poses.as_tuple(poses.pose(position, poses.multiply(heading, tilt)))
    return Camera("free", "", pose, float(_APERTURE / 2 / np.tan(field_of_view / 2)), _APERTURE)


class Renderer:
    """Draws one world, in any pose. Making one is cheap for a robot and room seen before."""

    def __init__(self, world: World) -> None:
        self._lighting = world.room.lighting
        self._surface = surface_of(world.bodies)
        self._rest = np.array([body.pose for body in world.bodies], float)
        fixed = {body for body in world.room.bodies if not body.free}
        self._moving = {
            body.name: number
            for number, body in enumerate(world.bodies)
            if body not in fixed and any(shape.material for shape in body.shapes)
        }
        self._cavities = {
            cup.bodies[0].name: cup.cavity for cup in world.cups.values() if cup.cavity
        }

    def render(
        self,
        body_poses: Mapping[str, Array],
        camera: Camera,
        width: int,
        height: int,
        sky_rays: int = 0,
        water: Drops | None = None,
    ) -> View:
        """`body_poses` is as `World.body_poses` gives it for one step, `water` as `drops_at` does.

        Each of `sky_rays` costs a quarter of a pass; a few dozen give soft contact shadows.
        """
        pose = poses.compose(
            body_poses[camera.body] if camera.body else poses.IDENTITY, camera.pose
        )
        focal = camera.focal_pixels(width)
        local = _pixel_directions(width, height, focal)
        turn, shape = poses.matrix(pose[3:]), (height, width)
        directions = turn.astype(np.float32) @ local.T
        surface, frames = self._surface, self._frames(body_poses, pose[:3])

        hits = raster.nearest(surface, turn.T @ frames, width, height, focal)
        along_axis = -local[:, 2]
        with np.errstate(divide="ignore"):
            distances = 1 / (hits.nearness * along_axis)
        points = shading.Points.of_sky(len(local))
        finish = surface, frames.astype(np.float32), shading.mipmaps(), 1 / focal
        shading.describe(points, hits, distances, directions, *finish)
        if water:
            cups = [(cavity, body_poses[name]) for name, cavity in self._cavities.items()]
            grid = local.reshape(*shape, 3), distances.reshape(shape)
            drops.draw(points, water, cups, pose, focal, *grid)

        def exposure(among: Array, toward: Array, reach: float) -> tuple[Array, Array]:
            """The pixels whose point faces a direction, and whether nothing is in the way."""
            facing, at = shading.facing_light(among, points.normal, distances, directions, toward)
            return facing, ~shadows.blocked(surface, frames, at, toward, reach)

        lighting = self._lighting
        toward_sun, sun_color = np.array([lighting.toward_sun, lighting.color], np.float32)
        sun = np.zeros(len(local), np.float32)
        facing, clear = exposure(np.arange(len(local)), toward_sun, np.inf)
        sun[facing[clear]] = lighting.sun
        sky = _open_sky(exposure, shape, sky_rays) * np.float32(lighting.sky)
        rgb = shading.shade(points, directions, toward_sun, sun_color, sun, sky)

        depth, bodies = (distances * along_axis).reshape(shape), points.body.reshape(shape)
        return View(camera, pose, rgb.reshape(*shape, 3), depth, bodies)

    def _frames(self, body_poses: Mapping[str, Array], origin: Array) -> Array:
        """Each body's matrix (B, 3, 4), with the world's axes about `origin`."""
        posed = self._rest.copy()
        posed[list(self._moving.values())] = [body_poses[name] for name in self._moving]
        return np.concatenate([poses.matrix(posed[:, 3:]), (posed[:, :3] - origin)[..., None]], 2)


def _open_sky(
    exposure: Callable[[Array, Array, float], tuple[Array, Array]],
    shape: tuple[int, int],
    count: int,
) -> Array:
    """The share of the sky that each pixel sees. Those of a 2 x 2 block split the directions."""
    if not count:
        return np.ones(shape[0] * shape[1], np.float32)
    pixels = np.arange(shape[0] * shape[1]).reshape(shape)
    row, column = np.indices(shape).reshape(2, -1) // 2
    block = row * (column[-1] + 1) + column
    quarters = [pixels[top::2, left::2].ravel() for top in (0, 1) for left in (0, 1)]
    # Starting above zero leaves some light in the deepest corner.
    tried, passed = np.full((2, block[-1] + 1), 1 + count / 16, np.float32)
    for number, toward in enumerate(_sphere(count)):
        facing, clear = exposure(quarters[number % 4], toward, _SKY_REACH)
        tried[block[facing]] += 1
        passed[block[facing]] += clear
    return (passed / tried)[block]


@lru_cache(maxsize=8)
def _pixel_directions(width: int, height: int, focal: float) -> Array:
    """Unit vectors in the camera's frame, row by row: (H * W, 3)."""
    row, column = np.indices((height, width)).reshape(2, -1)
    through = np.column_stack([column - width / 2, height / 2 - row, np.full(len(row), -focal)])
    return poses.normalize(through).astype(np.float32)


def _sphere(count: int) -> Array:
    """Evenly spread directions, on a Fibonacci spiral."""
    step = np.arange(count)
    z = 1 - (2 * step + 1) / max(count, 1)
    ring = np.sqrt(1 - z * z) * np.exp(1j * np.pi * (3 - np.sqrt(5)) * step)
    return np.column_stack([ring.real, ring.imag, z]).astype(np.float32)
