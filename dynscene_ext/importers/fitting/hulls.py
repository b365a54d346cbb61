"""Convex pieces to collide with: as few as the shape allows, since each costs physics time."""

import heapq
from itertools import combinations, count
from typing import Any

import numpy as np
import trimesh
import vhacdx
from scipy.spatial import ConvexHull, KDTree, QhullError

from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import scattered
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Mesh

Hull = Any
"""A `ConvexHull`."""

CORNERS, PIECES = 64, 32
_VOXELS = 100_000
_EXACT = 5e-5
"""A corner that adds less than this many metres to a hull is left out."""
_FILLED, _SHALLOW = 0.1, 0.003
"""One hull will do if no more of it is empty than this share, or nowhere deeper than this."""


def hull_of(points: Array, kept: Array | None = None) -> Hull:
    """With at most `CORNERS`: those `kept`, and then each time the point farthest outside."""
    corners = points[ConvexHull(points).vertices]
    chosen = corners if len(corners) <= 8 else _spanning(corners)
    chosen = chosen if kept is None else np.vstack([kept, chosen])
    while len((hull := ConvexHull(chosen)).vertices) < CORNERS:
        outside = (corners @ hull.equations[:, :3].T + hull.equations[:, 3]).max(1)
        if outside.max() < _EXACT:
            break
        chosen = np.vstack([chosen, corners[outside.argmax()]])
        corners = corners[outside >= _EXACT]
    return ConvexHull(chosen[hull.vertices])


def mesh_of(hull: Hull) -> Mesh:
    """Wound outward."""
    used, faces = np.unique(hull.simplices, return_inverse=True)
    mesh = Mesh(hull.points[used], faces.reshape(-1, 3).astype(np.int32))
    is_inward = (meshes.area_vectors(mesh) * hull.equations[:, :3]).sum(1) < 0
    mesh.faces[is_inward] = mesh.faces[is_inward, ::-1]
    return mesh


def is_nearly_convex(mesh: Mesh) -> bool:
    hull = ConvexHull(mesh.vertices)
    probes, _, _ = scattered(mesh_of(hull), 2000)
    points, faces, _ = scattered(mesh, 20_000)
    near = mesh.vertices[mesh.faces[faces[KDTree(points).query(probes)[1]]]]
    gaps = np.linalg.norm(trimesh.triangles.closest_point(near, probes) - probes, axis=1)
    is_filled = np.nanmean(gaps) * hull.area < _FILLED * hull.volume
    return bool(is_filled or np.nanmax(gaps) < _SHALLOW)


def decomposed(mesh: Mesh, most: int = PIECES, voxels: int = _VOXELS) -> list[Hull]:
    """By V-HACD."""
    counted = np.column_stack([np.full(len(mesh.faces), 3), mesh.faces]).astype(np.uint32).ravel()
    pieces = vhacdx.compute_vhacd(
        mesh.vertices, counted, most, voxels, maxNumVerticesPerCH=32, asyncACD=False
    )
    return [hull for points, _ in pieces if (hull := solid(points))]


def solid(points: Array) -> Hull | None:
    """None for points that are too flat to collide."""
    if len(points) < 4 or np.linalg.svd(points - points.mean(0), compute_uv=False)[2] < 2e-4:
        return None
    try:
        return ConvexHull(points)
    except QhullError:
        return None


def merged(pieces: list[Hull], gap: float, most: int) -> list[Hull]:
    """Join pieces, the snuggest first, while that adds no more than `gap` or there are too many."""
    left, numbers = dict(enumerate(pieces)), count(len(pieces))

    def offer(first: int, second: int) -> tuple[float, int, int, Hull]:
        a, b = left[first], left[second]
        both = ConvexHull(np.vstack([a.points[a.vertices], b.points[b.vertices]]))
        return both.volume - a.volume - b.volume, first, second, both

    for allowed, enough in ((gap, 1), (np.inf, most)):
        offers = sorted(offer(*pair) for pair in combinations(left, 2) if len(left) > enough)
        while offers and len(left) > enough:
            added, first, second, both = heapq.heappop(offers)
            is_snug = added < allowed * both.area / 4  # spares most of the slower test
            if first in left and second in left and is_snug and _hugs(both, pieces, allowed):
                del left[first], left[second]
                left[new := next(numbers)] = both
                for other in left.keys() - {new}:
                    heapq.heappush(offers, offer(other, new))
    return _without_buried(list(left.values()), gap / 2)


def _without_buried(pieces: list[Hull], gap: float) -> list[Hull]:
    for piece in sorted(pieces, key=lambda piece: piece.volume):
        if _hugs(piece, others := [one for one in pieces if one is not piece], gap):
            pieces = others
    return pieces


def mass_properties(hulls: list[Hull]) -> tuple[float, Array, Array]:
    """The volume, its centre, and its inertia about that at a density of one."""
    whole = meshes.merge([mesh_of(hull) for hull in hulls])
    found = trimesh.triangles.mass_properties(whole.vertices[whole.faces])
    return float(found.volume), np.array(found.center_mass), np.array(found.inertia)


def _spanning(corners: Array) -> Array:
    """Four of them that are not in one plane."""
    chosen, offsets = [corners[:, 2].argmax()], corners - corners[corners[:, 2].argmax()]
    for _ in range(3):
        chosen.append(farthest := np.linalg.norm(offsets, axis=1).argmax())
        way = offsets[farthest] / np.linalg.norm(offsets[farthest])
        offsets = offsets - np.outer(offsets @ way, way)
    return corners[chosen]


def _hugs(hull: Hull, pieces: list[Hull], gap: float) -> bool:
    """Whether all of a hull's surface is within about `gap` of some piece."""
    probes, _, _ = scattered(Mesh(hull.points, hull.simplices), 300)
    probes = np.vstack([probes, hull.points[hull.vertices]])
    for piece in pieces:
        if (piece.min_bound > hull.max_bound + gap).any() or (
            piece.max_bound < hull.min_bound - gap
        ).any():
            continue
        probes = probes[(probes @ piece.equations[:, :3].T + piece.equations[:, 3]).max(1) > gap]
    return not len(probes)
