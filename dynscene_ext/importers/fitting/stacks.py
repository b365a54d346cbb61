"""Colliders for a thing that stands on its own axis: a stack of cylinders and convex prisms."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.world.model import Mesh, Shape
from dynscene_ext.world.procedural.pieces import post
from dynscene_ext.world.slices import outline

STEP = 0.002
_SIDES = 24
_ANGLES = 2 * np.pi * np.arange(_SIDES) / _SIDES
DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_PLUS, _MINUS = [0, _SIDES // 4], [_SIDES // 2, 3 * _SIDES // 4]
_FRICTION = 0.7
_BAND_WITHIN, _THINNEST_BAND = 0.002, 4
_SAME = 0.001


@dataclass(frozen=True, eq=False)
class Band:
    """A convex slab, given by how far it reaches in each of `DIRECTIONS`."""

    low: float
    high: float
    reach: Array

    @property
    def center(self) -> Array:
        return (self.reach[_PLUS] - self.reach[_MINUS]) / 2

    @property
    def sides(self) -> Array:
        return self.reach[_PLUS] + self.reach[_MINUS]

    @property
    def radii(self) -> Array:
        return self.reach - DIRECTIONS @ self.center

    @property
    def is_round(self) -> bool:
        return bool(np.ptp(self.radii) < _SAME + 0.03 * self.radii.max())

    @property
    def volume(self) -> float:
        return float(np.pi / 4 * self.sides.prod() * (self.high - self.low))

    def collider(self) -> Shape:
        if np.ptp(self.radii) < 1e-9:
            at = tuple(self.center.tolist())
            return post(float(self.sides[0]), self.low, self.high, None, _FRICTION, at)
        edges = np.stack([DIRECTIONS, np.roll(DIRECTIONS, -1, 0)], 1)
        reaches = np.column_stack([self.reach, np.roll(self.reach, -1)])
        ring = np.linalg.solve(edges, reaches[..., None])[..., 0]
        ring = ring[np.linalg.norm(ring - np.roll(ring, 1, 0), axis=1) > 1e-5]
        count, index = len(ring), np.arange(len(ring))
        vertices = np.column_stack([np.tile(ring, (2, 1)), np.repeat((self.low, self.high), count)])
        after, fan = (index + 1) % count, np.column_stack([0 * index, index, index + 1])[1:-1]
        walls = np.column_stack([index, after, after + count, index, after + count, index + count])
        faces = np.vstack([walls.reshape(-1, 3), fan[:, ::-1], fan + count]).astype(np.int32)
        return Shape("mesh", (1.0, 1.0, 1.0), friction=_FRICTION, mesh=Mesh(vertices, faces))


def section(triangles: Array, low: float, high: float) -> Array:
    """The surface's points (x, y) between two heights."""
    return outline(triangles, 2, low, high).reshape(-1, 3)[:, :2]


def band(triangles: Array, low: float, high: float) -> Band:
    points = section(triangles, low, high)
    reach = [(points @ way).max() if len(points) else 0.0 for way in DIRECTIONS]
    return Band(low, high, np.array(reach))


def layers(triangles: Array, height: float) -> list[Band]:
    edges = np.linspace(0, height, round(height / STEP) + 1).tolist()
    return [band(triangles, low, high) for low, high in pairwise(edges)]


def merged(bands: list[Band]) -> Band:
    return Band(bands[0].low, bands[-1].high, np.max([item.reach for item in bands], 0))


def stack(thin: list[Band]) -> list[Band]:
    """Few bands that enclose the layers. Those that are nearly the widest become as wide."""
    groups = [thin[:1]]
    for index, layer in enumerate(thin[1:], 1):
        spread = np.ptp([item.reach for item in (*groups[-1], layer)], axis=0).max()
        may_end = min(len(groups[-1]), len(thin) - index) >= _THINNEST_BAND
        if may_end and spread > _BAND_WITHIN:
            groups.append([])
        groups[-1].append(layer)
    bands = [_rounded(merged(group)) for group in groups]
    widest = merged(bands).reach
    return [
        Band(item.low, item.high, widest) if (widest - item.reach).max() < _SAME else item
        for item in bands
    ]


def _rounded(item: Band) -> Band:
    if not item.is_round:
        return item
    center = item.center * (np.linalg.norm(item.center) > _SAME)
    radius = max(float(item.radii.max()), _SAME)
    return Band(item.low, item.high, DIRECTIONS @ center + radius)
