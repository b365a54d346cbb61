"""Closed meshes stretched over rings of points. A round ring has its sides, not its corners,
at the given radius, so that a coarse collider is as wide between its faces as the drawing."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.poses import Array
from dynscene_ext.world.model import Mesh

Rings = Array
"""(R, N, 3): the cross-sections of a solid, from one end to the other."""


@cache
def polygon(sides: int) -> Array:
    """Corners as x + iy, counter-clockwise, with a side that faces +x at distance 1."""
    return np.exp(2j * np.pi * (np.arange(sides) + 0.5) / sides) / np.cos(np.pi / sides)


def rectangle(depth: float, width: float, radius: float = 0.0) -> Array:
    """Corners as x + iy, counter-clockwise, rounded by `radius`."""
    centers = (depth / 2 - radius) * np.array([1, -1, -1, 1])
    centers = centers + 1j * (width / 2 - radius) * np.array([1, 1, -1, -1])
    if not radius:
        return centers
    turns = np.arange(4)[:, None] + np.linspace(0, 1, 4)
    return (centers[:, None] + radius * np.exp(0.5j * np.pi * turns)).ravel()


def layers(outlines: ArrayLike, heights: ArrayLike) -> Rings:
    """Level outlines of x + iy, one for all heights or one for each."""
    flat, z = np.broadcast_arrays(np.asarray(outlines), np.asarray(heights, float)[:, None])
    return np.stack([flat.real, flat.imag, z], -1)


def box(center: ArrayLike, size: ArrayLike, radius: float = 0.0) -> Rings:
    depth, width, height = np.asarray(size, float)
    return layers(rectangle(depth, width, radius), (-height / 2, height / 2)) + np.asarray(center)


def turned(profile: ArrayLike, sides: int = 24) -> Rings:
    """(radius, z) points turned about z."""
    radius, z = np.asarray(profile, float).T
    return layers(radius[:, None] * polygon(sides), z)


def rod(stations: ArrayLike, sides: int = 12) -> Rings:
    """Ovals along x, each given as (x, half width, half height, z), with a flat side down."""
    x, wide, high, z = np.asarray(stations, float).T[..., None]
    ring = polygon(sides)
    return np.stack(np.broadcast_arrays(x, wide * ring.imag, z - high * ring.real), -1)


def tube(path: ArrayLike, radii: ArrayLike, normal: ArrayLike, sides: int = 8) -> Rings:
    """Around a path that lies in a plane, with a flat side toward that plane's `normal`."""
    points, ring = np.asarray(path, float), polygon(sides)[:, None]
    across = np.cross(np.gradient(points, axis=0), np.asarray(normal, float))
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    offsets = ring.real * np.asarray(normal) + ring.imag * across[:, None]
    return points[:, None] + np.reshape(radii, (-1, 1, 1)) * offsets


def sector(section: ArrayLike, angles: ArrayLike) -> Rings:
    """A polygon of (radius, z), the same at each angle about z or one for each."""
    radius, z = np.moveaxis(np.asarray(section, float), -1, 0)
    flat = radius * np.exp(1j * np.asarray(angles))[:, None]
    return np.stack(np.broadcast_arrays(flat.real, flat.imag, z), -1)


def spun(rings: Rings, angle: float) -> Rings:
    """Turned about z."""
    cos, sin = np.cos(angle), np.sin(angle)
    return rings @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)])


def surface(rings: Rings) -> Mesh:
    """A mesh to draw. Its ends have vertices of their own, which keeps their edges sharp."""
    vertices = np.concatenate([rings, rings[:1], rings[-1:]]).reshape(-1, 3)
    return _outward(vertices, _surface_faces(*rings.shape[:2]))


@cache
def _surface_faces(count: int, sides: int) -> Array:
    index = np.arange((count + 2) * sides).reshape(-1, sides)
    return np.vstack([_halves(_quads(index[:-2])), _ends(index[-2], index[-1])])


def hull(rings: Rings) -> Mesh:
    """A mesh to collide, for rings that bound a convex solid. Bent quads are folded outward."""
    vertices = rings.reshape(-1, 3)
    index = np.arange(len(vertices)).reshape(rings.shape[:2])
    quads = _quads(index)
    first = vertices[quads[:, 0]]
    edges = vertices[quads[:, 1:]] - first[:, None]
    fourth = np.linalg.det(edges)
    edges[:, 2] = vertices.mean(0) - first
    dented = fourth * np.linalg.det(edges) < 0
    quads = np.where(dented[:, None], quads[:, (1, 2, 3, 0)], quads)
    return _outward(vertices, np.vstack([_halves(quads), _ends(index[0], index[-1])]))


def _quads(index: Array) -> Array:
    after = np.roll(index, -1, 1)
    return np.stack([index[:-1], after[:-1], after[1:], index[1:]], -1).reshape(-1, 4)


def _halves(quads: Array) -> Array:
    return quads[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)


def _ends(first: Array, last: Array) -> Array:
    fan = _fan(len(first))
    return np.vstack([first[fan[:, ::-1]], last[fan]])


@cache
def _fan(sides: int) -> Array:
    return np.array([(0, corner, corner + 1) for corner in range(1, sides - 1)])


def _outward(vertices: Array, faces: Array) -> Mesh:
    inside_out = np.linalg.det(vertices[faces]).sum() < 0
    return Mesh(vertices, (faces[:, ::-1] if inside_out else faces).astype(np.int32))
