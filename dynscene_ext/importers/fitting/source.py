"""What a user's file holds, before it is known as a bottle, a chest or a room."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers import images
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Material, Mesh, Shape
from dynscene_ext.world.procedural.pieces import COLORS

MAX_TRIANGLES = 1_000_000
_COLOR_SAMPLES = 4000
_NAMED_WITHIN = 0.2
"""How near in sRGB a surface must be to a named colour to be called by it."""


@dataclass(frozen=True, eq=False)
class Piece:
    mesh: Mesh
    material: Material

    @classmethod
    def of(
        cls, vertices: Array, faces: Array, material: Material, uvs: Array | None = None
    ) -> Piece:
        """With only the vertices that `faces` use."""
        used, renumbered = np.unique(faces, return_inverse=True)
        return cls(Mesh(vertices[used], renumbered.reshape(-1, 3), uvs), material)

    def only(self, chosen: Array) -> Piece:
        """With some of its faces."""
        uvs = None if self.mesh.uvs is None else self.mesh.uvs[chosen]
        return Piece.of(self.mesh.vertices, self.mesh.faces[chosen], self.material, uvs)

    def colors(self) -> tuple[Array, Array]:
        """Samples of its sRGB, (N, 3), and the area that each stands for."""
        areas = np.linalg.norm(meshes.area_vectors(self.mesh), axis=1)
        if not self.material.image:
            return np.array([self.material.color]), areas.sum(keepdims=True)
        assert self.mesh.uvs is not None
        _, faces, weights = scattered(self.mesh, _COLOR_SAMPLES)
        uvs = (weights[..., None] * self.mesh.uvs[faces]).sum(1)
        return images.sample(self.material.image, uvs), np.full(len(uvs), areas.sum() / len(uvs))

    def painted(self, image: bytes | None) -> Piece:
        """With an image for its colour, if it has one and the coordinates to place it by."""
        if not image or self.mesh.uvs is None or not np.isfinite(self.mesh.uvs).all():
            return self
        colors, _ = Piece(self.mesh, Material(image=image)).colors()
        return Piece(self.mesh, Material(tuple(colors.mean(0).round(3).tolist()), image=image))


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
            Piece(
                replace(p.mesh, vertices=scale * p.mesh.vertices @ rotation.T + shift), p.material
            )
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
            Shape(
                "mesh",
                (1.0, 1.0, 1.0),
                material=material,
                mesh=_rounded(meshes.merge(group), material),
            )
            for material, group in grouped.items()
        )

    def color_words(self) -> tuple[str, ...]:
        """The name of the colour that covers most of the surface, if one does."""
        named = np.array(list(COLORS.values()))
        covered, total = np.zeros(len(named)), 0.0
        for piece in self.pieces:
            colors, areas = piece.colors()
            distances = np.linalg.norm(named - colors[:, None], axis=2)
            np.add.at(covered, distances.argmin(1), areas * (distances.min(1) < _NAMED_WITHIN))
            total += areas.sum()
        return (list(COLORS)[covered.argmax()],) if covered.max() > 0.6 * total else ()


@dataclass(frozen=True, eq=False)
class SourceFile:
    """The first link is fixed. `unit` in metres and `up` are None unless the file states them."""

    links: tuple[Link, ...]
    unit: float | None = None
    up: str | None = None
    notes: tuple[str, ...] = ()
    """What it names that could not be read."""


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


def scattered(mesh: Mesh, count: int) -> tuple[Array, Array, Array]:
    """Points spread evenly over a surface, the face of each, and its corners' weights."""
    areas = np.linalg.norm(meshes.area_vectors(mesh), axis=1).cumsum()
    faces = np.searchsorted(areas, (np.arange(count) + 0.5) / count * areas[-1]) % len(areas)
    weights = np.random.default_rng(0).dirichlet(np.ones(3), count)
    return (weights[..., None] * mesh.vertices[mesh.faces[faces]]).sum(1), faces, weights


def _rounded(mesh: Mesh, material: Material) -> Mesh:
    return Mesh(mesh.vertices.round(6) + 0.0, mesh.faces, mesh.uvs if material.image else None)
