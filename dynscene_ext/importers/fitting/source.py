"""What a user's file holds, before it is known as a bottle, a chest or a room."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Material, Mesh, Shape
from dynscene_ext.world.procedural.pieces import COLORS

MAX_TRIANGLES = 1_000_000
_NAMED_WITHIN = 0.2
"""How near in sRGB a surface must be to a named colour to be called by it."""


@dataclass(frozen=True, eq=False)
class Piece:
    mesh: Mesh
    material: Material

    @classmethod
    def of(cls, vertices: Array, faces: Array, material: Material) -> Piece:
        """With only the vertices that `faces` use."""
        used, renumbered = np.unique(faces, return_inverse=True)
        return cls(Mesh(vertices[used], renumbered.reshape(-1, 3)), material)


@dataclass(frozen=True, eq=False)
class Motion:
    """A joint to the case. Its limits and its own `zero` are measured from the pose in the file."""

    kind: Literal["hinge", "slide"]
    origin: Array
    axis: Array
    limits: tuple[float, float]
    zero: float = 0.0


@dataclass(frozen=True, eq=False)
class Link:
    """Pieces that move as one. `mass` is in kilograms, where the file states it."""

    name: str
    pieces: tuple[Piece, ...]
    motion: Motion | None = None
    mass: float | None = None

    @cached_property
    def surface(self) -> Mesh:
        return meshes.merge([piece.mesh for piece in self.pieces])

    @cached_property
    def triangles(self) -> Array:
        return self.surface.vertices[self.surface.faces]

    @cached_property
    def bounds(self) -> Array:
        return np.array([self.triangles.min((0, 1)), self.triangles.max((0, 1))])

    def moved(
        self,
        turn: ArrayLike = ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
        by: ArrayLike = 0,
        scale: float = 1,
    ) -> Link:
        """Scaled, turned by a rotation matrix, and then shifted."""
        rotation, shift, motion = np.asarray(turn, float), np.asarray(by, float), self.motion
        pieces = tuple(
            Piece(Mesh(scale * p.mesh.vertices @ rotation.T + shift, p.mesh.faces), p.material)
            for p in self.pieces
        )
        if motion:
            along = scale if motion.kind == "slide" else 1
            limits = motion.limits[0] * along, motion.limits[1] * along
            origin = scale * rotation @ motion.origin + shift
            motion = Motion(
                motion.kind, origin, rotation @ motion.axis, limits, motion.zero * along
            )
        return replace(self, pieces=pieces, motion=motion)

    def drawn(self) -> tuple[Shape, ...]:
        """A shape for each material, to the micrometre."""
        grouped: dict[Material, list[Mesh]] = {}
        for piece in self.pieces:
            grouped.setdefault(piece.material, []).append(piece.mesh)
        return tuple(
            Shape("mesh", (1.0, 1.0, 1.0), material=material, mesh=_rounded(meshes.merge(group)))
            for material, group in grouped.items()
        )

    def color_words(self) -> tuple[str, ...]:
        """The name of the colour that covers most of the surface, if one does."""
        named = np.array(list(COLORS.values()))
        covered, total = np.zeros(len(named)), 0.0
        for piece in self.pieces:
            area = float(np.linalg.norm(meshes.area_vectors(piece.mesh), axis=1).sum())
            distances = np.linalg.norm(named - piece.material.color, axis=1)
            covered[distances.argmin()] += area * (distances.min() < _NAMED_WITHIN)
            total += area
        return (list(COLORS)[covered.argmax()],) if covered.max() > 0.6 * total else ()


@dataclass(frozen=True, eq=False)
class SourceFile:
    """The first link is fixed. `unit` in metres and `up` are None unless the file states them."""

    links: tuple[Link, ...]
    unit: float | None = None
    up: str | None = None


def joined(links: Iterable[Link]) -> Link:
    """One link, with every joint held where it is."""
    first, *others = links = list(links)
    masses = [link.mass for link in links if link.mass]
    pieces = first.pieces + tuple(piece for link in others for piece in link.pieces)
    return Link(first.name, pieces, mass=sum(masses) if masses else None)


def check_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise InputError(f"It has over {MAX_TRIANGLES:,} triangles; decimate it first.")


def srgb(linear: ArrayLike) -> tuple[float, ...]:
    color = np.clip(np.nan_to_num(np.asarray(linear, float)), 0, 1)
    encoded = np.where(color > 0.0031308, 1.055 * color ** (1 / 2.4) - 0.055, 12.92 * color)
    return tuple(encoded.round(3).tolist())


def _rounded(mesh: Mesh) -> Mesh:
    return Mesh(mesh.vertices.round(6) + 0.0, mesh.faces)
