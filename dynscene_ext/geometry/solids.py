"""An object's colliders as one solid: a union of convex hulls, with points on its surface."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numba import njit
from scipy.spatial import ConvexHull

from dynscene_ext.core.poses import Array
from dynscene_ext.world import meshes
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Shape

_SPACING = 0.004
_POINTS = (900, 5000)
_SEAM = 5e-4
"""Hulls that come this near each other count as joined."""


@dataclass(frozen=True, eq=False)
class Solid:
    """In the body's frame. Its identity is the key of all that is cached about a shape."""

    hulls: tuple[Any, ...]
    center: Array
    """Of mass."""

    @cached_property
    def wrap(self) -> Any:
        """The convex hull of the whole."""
        if len(self.hulls) == 1:
            return self.hulls[0]
        return ConvexHull(np.vstack([hull.points for hull in self.hulls]))

    @cached_property
    def vertices(self) -> Array:
        return self.wrap.points[self.wrap.vertices]

    @cached_property
    def planes(self) -> tuple[Array, Array, Array]:
        """All hulls' planes (P, 4), where each hull's begin (H + 1,), and its bounding sphere."""
        rows = [hull.equations for hull in self.hulls]
        middles = np.array([(hull.min_bound + hull.max_bound) / 2 for hull in self.hulls])
        radii = [np.linalg.norm(hull.max_bound - hull.min_bound) / 2 for hull in self.hulls]
        starts = np.cumsum([0, *map(len, rows)])
        return np.vstack(rows), starts, np.column_stack([middles, np.add(radii, _SEAM)])

    @cached_property
    def surface(self) -> tuple[Array, Array]:
        """Points that no other hull buries, in random order, and their normals: (N, 3) each."""
        corners = np.vstack([hull.points[hull.simplices] for hull in self.hulls])
        edges = corners[:, 1:] - corners[:, :1]
        areas = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1).cumsum() / 2
        count, rng = int(np.clip(areas[-1] / _SPACING**2, *_POINTS)), np.random.default_rng(0)
        faces = np.searchsorted(areas, (rng.permutation(count) + 0.5) / count * areas[-1])
        points = (rng.dirichlet(np.ones(3), count)[..., None] * corners[faces]).sum(1)
        normals = self.planes[0][faces, :3]
        is_open = ~_inside(*self.planes, points + 2 * _SEAM * normals)
        return points[is_open], normals[is_open]

    def cast(self, origins: Array, directions: Array) -> tuple[Array, Array]:
        """Where rays enter the solid, first leave it, and leave it for good: distances (N, 3).

        Also the normal at each of the three, (N, 3, 3). A ray that misses has infinite distances.
        """
        along = np.ascontiguousarray(np.broadcast_to(directions, origins.shape), float)
        distances, rows = _cast(*self.planes, np.ascontiguousarray(origins), along)
        return distances, self.planes[0][rows, :3]


def solid_of(asset: Asset) -> Solid:
    """Of the asset's first body. Assets that have the same colliders share it."""
    body = asset.bodies[0]
    center = body.inertia.frame[:3] if body.inertia else tuple(body.bounds.mean(0))
    return _solid(body.colliders, center)


@lru_cache(maxsize=4096)
def _solid(colliders: tuple[Shape, ...], center: tuple[float, ...]) -> Solid:
    """By value too, since a run stores each colour of an object apart."""
    return _of_points(
        tuple(meshes.triangulate(one).vertices.tobytes() for one in colliders), center
    )


@lru_cache(maxsize=1024)
def _of_points(pieces: tuple[bytes, ...], center: tuple[float, ...]) -> Solid:
    hulls = tuple(ConvexHull(np.frombuffer(piece).reshape(-1, 3)) for piece in pieces)
    return Solid(hulls, np.array(center, float))


@njit(cache=True)
def _inside(planes: Array, starts: Array, spheres: Array, points: Array) -> Array:
    inside = np.zeros(len(points), np.bool_)
    for index in range(len(points)):
        x, y, z = points[index, 0], points[index, 1], points[index, 2]
        for hull in range(len(spheres)):
            away = (x - spheres[hull, 0]) ** 2 + (y - spheres[hull, 1]) ** 2
            if inside[index] or away + (z - spheres[hull, 2]) ** 2 > spheres[hull, 3] ** 2:
                continue
            for row in range(starts[hull], starts[hull + 1]):
                if planes[row, 0] * x + planes[row, 1] * y + planes[row, 2] * z > -planes[row, 3]:
                    break
            else:
                inside[index] = True
    return inside


@njit(cache=True)
def _cast(planes: Array, starts: Array, spheres: Array, origins: Array, along: Array) -> Any:
    distances, rows = np.full((len(origins), 3), np.inf), np.zeros((len(origins), 3), np.int64)
    spans, faces = np.empty((len(spheres), 2)), np.empty((len(spheres), 2), np.int64)
    for ray in range(len(origins)):
        x, y, z = origins[ray, 0], origins[ray, 1], origins[ray, 2]
        u, v, w = along[ray, 0], along[ray, 1], along[ray, 2]
        hits = 0
        for hull in range(len(spheres)):
            a, b, c = spheres[hull, 0] - x, spheres[hull, 1] - y, spheres[hull, 2] - z
            if a * a + b * b + c * c - (a * u + b * v + c * w) ** 2 > spheres[hull, 3] ** 2:
                continue
            near, far, first, last = 0.0, np.inf, 0, 0
            for row in range(starts[hull], starts[hull + 1]):
                out = planes[row, 0] * x + planes[row, 1] * y + planes[row, 2] * z + planes[row, 3]
                rate = planes[row, 0] * u + planes[row, 1] * v + planes[row, 2] * w + 1e-30
                if rate < 0 and -out / rate > near:
                    near, first = -out / rate, row
                elif rate > 0 and -out / rate < far:
                    far, last = -out / rate, row
                if near >= far:
                    break
            else:
                spans[hits, 0], spans[hits, 1] = near, far
                faces[hits, 0], faces[hits, 1] = first, last
                hits += 1
        if not hits:
            continue
        order = np.argsort(spans[:hits, 0])
        distances[ray, 0], rows[ray, 0] = spans[order[0], 0], faces[order[0], 0]
        distances[ray, 1:] = distances[ray, 0]
        for hit in order:
            for end in (1, 2):
                is_joined = end == 2 or spans[hit, 0] < distances[ray, 1] + _SEAM
                if is_joined and spans[hit, 1] > distances[ray, end]:
                    distances[ray, end], rows[ray, end] = spans[hit, 1], faces[hit, 1]
    return distances, rows
