"""The drawn triangles of a list of bodies, as flat arrays for the kernels."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, get_args
from weakref import WeakKeyDictionary

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.sim.cameras import images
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
        ("image", "i8"),  # where its image begins in `Surface.texels`
        ("side", "i4"),  # of that image; zero without one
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
    """At each corner, in metres or across the piece's image: (F, 3, 2)."""
    uv_rates: Array
    """How far `uvs` change in a metre, on each face."""
    texels: Array
    """Every image's `images.pyramid`, one after another: (N, 3)."""


def surface_of(bodies: Sequence[Body]) -> Surface:
    """`PIECE.body` is an index into `bodies`, of which at least one must be drawn."""
    drawn = {
        number: _of_body(body)
        for number, body in enumerate(bodies)
        if any(shape.material for shape in body.shapes)
    }
    joined = Surface(*map(np.concatenate, zip(*drawn.values(), strict=True)))
    counts = [len(part.pieces) for part in drawn.values()]
    joined.pieces["body"] = np.repeat(list(drawn), counts)
    starts = np.cumsum([0, *(len(part.texels) for part in drawn.values())])[:-1]
    joined.pieces["image"] += np.repeat(starts, counts)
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
    texels = [np.empty((0, 3), np.uint8)]
    for piece, (_, material) in zip(pieces, drawn, strict=True):
        if material.image:
            piece["image"], (piece["side"], levels) = (
                sum(map(len, texels)),
                images.pyramid(material.image),
            )
            texels.append(levels)
    uvs = np.vstack([meshes.corner_uvs(piece) for piece, _ in drawn])
    spans = np.abs(np.linalg.det(uvs[:, 1:] - uvs[:, :1])) / 2
    return Surface(
        pieces,
        mesh.vertices.astype(np.float32),
        np.vstack([piece.faces for piece, _ in drawn]).astype(np.uint32),
        meshes.corner_normals(mesh).astype(np.float32),
        uvs.astype(np.float32),
        np.sqrt(spans / (np.linalg.norm(meshes.area_vectors(mesh), axis=1) + 1e-14)).astype(
            np.float32
        ),
        np.vstack(texels),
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
