"""A file's shapes, made light enough to draw and convex enough to collide."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

import fast_simplification
import numpy as np
from scipy.spatial import ConvexHull, QhullError

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.robots.description import FRICTION
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Material, Mesh, Shape

_TRIANGLES = 5000
"""Drawn for each link."""
_CORNERS = 200
"""The most on a hull; PhysX takes 255."""
_SLAB = 0.012
_UNSCALED = (1.0, 1.0, 1.0)


def seen_from(frame: Array, shapes: Iterable[Shape]) -> list[Shape]:
    return [replace(s, pose=poses.as_tuple(poses.relative(frame, s.pose))) for s in shapes]


def points(shapes: Iterable[Shape]) -> Array:
    """The vertices of all the shapes' surfaces: (N, 3)."""
    return np.vstack([np.empty((0, 3)), *(meshes.triangulate(one).vertices for one in shapes)])


def drawn(shapes: list[Shape]) -> list[Shape]:
    """One mesh for each colour. A link with nothing to draw shows its colliders."""
    surfaces = defaultdict[Material, list[Mesh]](list)
    for shape in [shape for shape in shapes if shape.material] or shapes:
        surfaces[shape.material or Material()].append(meshes.triangulate(shape))
    total = sum(len(mesh.faces) for pieces in surfaces.values() for mesh in pieces)
    return [
        Shape("mesh", _UNSCALED, material=material, mesh=_decimated(pieces, _TRIANGLES / total))
        for material, pieces in surfaces.items()
    ]


def colliders(shapes: list[Shape], cuts: Array | None = None) -> list[Shape]:
    """Convex ones. A link that has none collides as it is drawn, since the rule must see it.

    A hull would fill the hollow behind a fingertip, so meshes are first cut at the heights `cuts`.
    """
    result = []
    for shape in [shape for shape in shapes if shape.friction is not None] or shapes:
        if shape.mesh is None:
            result.append(replace(shape, material=None, friction=FRICTION))
            continue
        for piece in _slabs(meshes.triangulate(shape), cuts):
            if hull := _hull(piece):
                result.append(Shape("mesh", _UNSCALED, friction=FRICTION, mesh=hull))
    return result


def cuts_behind(tip: float, length: float) -> Array:
    return np.arange(tip - _SLAB, tip - length - 1e-6, -_SLAB)[::-1]


def _decimated(pieces: list[Mesh], share: float) -> Mesh:
    mesh = meshes.merge(pieces)
    vertices, index = np.unique(mesh.vertices.round(6), axis=0, return_inverse=True)
    faces = index.ravel()[mesh.faces]
    if share >= 1 or len(faces) < 200:
        return Mesh(mesh.vertices.astype(np.float32), mesh.faces)
    count = max(round(share * len(faces)), 200)
    # In millimetres: the library's thresholds are absolute.
    vertices, faces = fast_simplification.simplify(1000 * vertices, faces, target_count=count)
    return Mesh((vertices / 1000).astype(np.float32), faces.astype(np.int32))


def _slabs(mesh: Mesh, cuts: Array | None) -> Iterator[Array]:
    """The points that span the mesh between each two cuts along z."""
    start, end = (mesh.vertices[np.roll(mesh.faces, by, 1)].reshape(-1, 3) for by in (0, 1))
    for low, high in pairwise([-np.inf, *(() if cuts is None else cuts), np.inf]):
        found = [mesh.vertices[(low <= mesh.vertices[:, 2]) & (mesh.vertices[:, 2] <= high)]]
        for level in (low, high):
            crosses = (start[:, 2] < level) & (level < end[:, 2])
            a, b = start[crosses], end[crosses]
            found.append(a + (b - a) * (level - a[:, 2:]) / (b[:, 2:] - a[:, 2:]))
        yield np.vstack(found)


def _hull(cloud: Array) -> Mesh | None:
    """None for a cloud with no volume. Of many corners, the farthest in even directions stay."""
    if len(cloud) < 4 or np.linalg.svd(cloud - cloud.mean(0), compute_uv=False)[2] < 1e-4:
        return None
    try:
        corners = cloud[ConvexHull(cloud).vertices]
        if len(corners) > _CORNERS:
            z, turn = np.linspace(-1, 1, _CORNERS), np.arange(_CORNERS) * np.pi * (3 - np.sqrt(5))
            directions = [np.sqrt(1 - z * z) * np.cos(turn), np.sqrt(1 - z * z) * np.sin(turn), z]
            spread = (corners - corners.mean(0)) / np.ptp(corners, axis=0)
            corners = corners[np.unique((spread @ directions).argmax(0))]
        hull = ConvexHull(corners)
    except QhullError:
        return None
    mesh = Mesh(corners.astype(np.float32), hull.simplices.astype(np.int32))
    is_inward = (meshes.area_vectors(mesh) * hull.equations[:, :3]).sum(1) < 0
    mesh.faces[is_inward] = mesh.faces[is_inward, ::-1]
    return mesh
