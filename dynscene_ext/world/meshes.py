"""Triangles for every kind of shape."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.world.model import UNIT_CORNERS, Mesh, Shape

_SIDES = 24
_BOX_QUADS = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
_SMOOTH_WITHIN = np.cos(np.radians(35))


def lathe(profile: ArrayLike) -> Mesh:
    """The surface swept by (radius, z) points about z. Going up, the outside is to the right."""
    radius, height = np.asarray(profile, float).T
    ring = np.exp(2j * np.pi * np.arange(_SIDES) / _SIDES) * radius[:, None]
    vertices = np.stack([ring.real, ring.imag, np.broadcast_to(height[:, None], ring.shape)], -1)
    index = np.arange(ring.size).reshape(ring.shape)
    after = np.roll(index, -1, 1)
    lower = np.stack([index[:-1], after[:-1], after[1:]], -1)[radius[:-1] > 0]
    upper = np.stack([index[:-1], after[1:], index[1:]], -1)[radius[1:] > 0]
    faces = np.concatenate([lower, upper]).reshape(-1, 3)
    return Mesh(vertices.reshape(-1, 3).round(6), faces.astype(np.int32))


def triangulate(shape: Shape) -> Mesh:
    """The shape's surface in its body's frame."""
    if shape.kind == "capsule":
        mesh, scale = lathe(_capsule_profile(shape.size[0], shape.size[2])), np.ones(3)
    else:
        mesh, scale = shape.mesh or _unit(shape.kind), np.array(shape.size)
    return Mesh(poses.transform(shape.pose, mesh.vertices * scale), mesh.faces, mesh.uvs)


def area_vectors(mesh: Mesh) -> Array:
    """Each face's normal, as long as the face is large: (F, 3)."""
    a, b, c = mesh.vertices[mesh.faces].swapaxes(0, 1)
    return np.cross(b - a, c - a) / 2


def corner_normals(mesh: Mesh) -> Array:
    """A normal for each corner of each face, (F, 3, 3): smooth on curves, sharp at edges."""
    areas = area_vectors(mesh)
    flat = poses.normalize(areas + 1e-20)[:, None]
    summed = np.zeros((len(mesh.vertices), 3))
    np.add.at(summed, mesh.faces, areas[:, None])
    smooth = poses.normalize(summed + 1e-20)[mesh.faces]
    return np.where((smooth * flat).sum(-1, keepdims=True) > _SMOOTH_WITHIN, smooth, flat)


def corner_uvs(mesh: Mesh) -> Array:
    """The mesh's own (F, 3, 2), or else metres, projected along each face's main axis."""
    if mesh.uvs is not None:
        return mesh.uvs
    across = np.array([(1, 2), (0, 2), (0, 1)])[np.abs(area_vectors(mesh)).argmax(1)]
    return np.take_along_axis(mesh.vertices[mesh.faces], across[:, None], 2)


def _capsule_profile(diameter: float, length: float) -> Array:
    angles = np.linspace(0, np.pi / 2, 7)
    radius, drop = np.sin(angles) * diameter / 2, (1 - np.cos(angles)) * diameter / 2
    bottom = np.column_stack([radius, drop - length / 2])
    top = bottom[::-1] * (1, -1)
    return np.vstack([bottom, top if length > diameter else top[1:]])


@cache
def _unit(kind: str) -> Mesh:
    if kind == "sphere":
        return lathe(_capsule_profile(1, 1))
    if kind == "cylinder":
        # The doubled rings keep the rims sharp.
        rims = [(0, -0.5), (0.5, -0.5)], [(0.5, -0.5), (0.5, 0.5)], [(0.5, 0.5), (0, 0.5)]
        return merge([lathe(rim) for rim in rims])
    quads = np.array(_BOX_QUADS[-1:] if kind == "plane" else _BOX_QUADS)
    corners = (UNIT_CORNERS - 0.5)[quads] * (1, 1, kind != "plane")
    return merge([Mesh(quad, np.array([(0, 1, 2), (0, 2, 3)], np.int32)) for quad in corners])


def merge(meshes: list[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.vertices) for mesh in meshes[:-1]])
    faces = [mesh.faces + start for mesh, start in zip(meshes, starts, strict=True)]
    vertices = np.vstack([mesh.vertices for mesh in meshes])
    mapped = [mesh.uvs for mesh in meshes if mesh.uvs is not None]
    uvs = np.vstack(mapped) if len(mapped) == len(meshes) else None
    return Mesh(vertices, np.vstack(faces).astype(np.int32), uvs)
