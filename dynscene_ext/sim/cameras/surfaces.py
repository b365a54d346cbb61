"""The drawn triangles of a list of bodies, as flat arrays for the kernels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args
from weakref import WeakKeyDictionary

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Body, Pattern, Shape

PATTERNS: tuple[Pattern, ...] = get_args(Pattern)

PIECE = np.dtype(
    [
        ("body", "i4"),
        ("vertices", "u4"),  # how many
        ("faces", "u4"),
        ("center", "f4", 3),  # of a sphere around it
        ("radius", "f4"),
        ("color", "f4", 3),
        ("roughness", "f4"),
        ("metallic", "f4"),
        ("period", "f4"),
        ("pattern", "i4"),
    ]
)
"""One shape. Its vertices and faces follow those of the piece before."""


class Surface(NamedTuple):
    """Everything is in the frame of its own body."""

    pieces: Array
    vertices: Array
    corners: Array
    """Each face's vertices, counted from the first of its piece: (F, 3)."""
    normals: Array
    """At each corner, (F, 3, 3)."""
    uvs: Array
    """At each corner, in metres: (F, 3, 2)."""


def surface_of(bodies: Sequence[Body]) -> Surface:
    """`PIECE.body` is an index into `bodies`, of which at least one must be drawn."""
    drawn = {
        number: _of_body(body)
        for number, body in enumerate(bodies)
        if any(shape.material for shape in body.shapes)
    }
    joined = Surface(*map(np.concatenate, zip(*drawn.values(), strict=True)))
    joined.pieces["body"] = np.repeat(list(drawn), [len(part.pieces) for part in drawn.values()])
    return joined


_KNOWN: WeakKeyDictionary[Body, Surface] = WeakKeyDictionary()
"""Links and rooms recur, while every episode stretches its objects anew."""


def _of_body(body: Body) -> Surface:
    if body not in _KNOWN:
        _KNOWN[body] = _of_shapes(body.shapes)
    return _KNOWN[body]


@lru_cache(maxsize=32)  # each scene has its own copy of the robot's base, with the same shapes
def _of_shapes(shapes: tuple[Shape, ...]) -> Surface:
    drawn = [(meshes.triangulate(shape), shape.material) for shape in shapes if shape.material]
    pieces = np.zeros(len(drawn), PIECE)
    for name in ("color", "roughness", "metallic", "period"):
        pieces[name] = [getattr(material, name) for _, material in drawn]
    pieces["pattern"] = [PATTERNS.index(material.pattern) for _, material in drawn]
    pieces["faces"] = [len(piece.faces) for piece, _ in drawn]
    pieces["vertices"] = counts = [len(piece.vertices) for piece, _ in drawn]
    mesh, firsts = meshes.merge([piece for piece, _ in drawn]), np.cumsum([0, *counts[:-1]])
    low, high = (end.reduceat(mesh.vertices, firsts) for end in (np.minimum, np.maximum))
    pieces["center"], pieces["radius"] = (low + high) / 2, np.linalg.norm(high - low, axis=1) / 2
    return Surface(
        pieces,
        mesh.vertices.astype(np.float32),
        np.vstack([piece.faces for piece, _ in drawn]).astype(np.uint32),
        meshes.corner_normals(mesh).astype(np.float32),
        meshes.corner_uvs(mesh).astype(np.float32),
    )


@njit(cache=True, inline="always")
def placed(frames: Array, body: int, x: float, y: float, z: float) -> tuple[float, float, float]:
    """A point of a body, moved by the body's matrix in `frames` (B, 3, 4)."""
    f, b = frames, np.uint32(body)
    return (
        f[b, 0, 0] * x + f[b, 0, 1] * y + f[b, 0, 2] * z + f[b, 0, 3],
        f[b, 1, 0] * x + f[b, 1, 1] * y + f[b, 1, 2] * z + f[b, 1, 3],
        f[b, 2, 0] * x + f[b, 2, 1] * y + f[b, 2, 2] * z + f[b, 2, 3],
    )
