"""Fewer triangles to draw, with images and colours still in their places."""

from dataclasses import replace

import fast_simplification
import numpy as np
from scipy.spatial import KDTree

from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import Link, Piece
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Material, Mesh

_LEEWAY = 5
"""How many times the wanted triangles may stay for the sake of seams."""


def decimated(link: Link, count: int) -> Link:
    """Seams in an image, and the borders between materials, keep all their vertices."""
    share = count / len(link.surface.faces)
    pieces = [_within_seams(piece, share) for piece in link.pieces]
    if sum(len(piece.mesh.faces) for piece in pieces) > _LEEWAY * count:
        pieces = _across_seams(pieces, _LEEWAY * count)
    return replace(link, pieces=tuple(piece for piece in pieces if len(piece.mesh.faces)))


def simplified(mesh: Mesh, count: int) -> Mesh:
    """The shape alone."""
    vertices, faces = _welded(mesh.vertices.round(6), mesh.faces)
    return Piece.of(
        vertices, _collapsed(vertices, faces, count, keep_borders=False), Material()
    ).mesh


def _within_seams(piece: Piece, share: float) -> Piece:
    mesh = piece.mesh
    corners = mesh.vertices[mesh.faces].round(6)
    if piece.material.image:
        assert mesh.uvs is not None
        corners = np.dstack([corners, mesh.uvs.round(5)])
    rows, faces = _welded(
        corners.reshape(mesh.faces.size, -1), np.arange(mesh.faces.size).reshape(-1, 3)
    )
    # Each edge of a seam keeps a face, which must not be paid for by the faces between seams.
    edges = np.sort(np.stack([faces, np.roll(faces, 1, 1)], -1).reshape(-1, 2)) @ (len(rows), 1)
    on_seams = int((np.unique(edges, return_counts=True)[1] == 1).sum())
    count = max(round(share * len(faces)), 12) + on_seams
    faces = _collapsed(rows[:, :3], faces, count, keep_borders=True)
    uvs = rows[faces, 3:] if piece.material.image else None
    # Joined again, so that light is smooth across a seam.
    return Piece.of(*_welded(rows[:, :3], faces), piece.material, uvs)


def _across_seams(pieces: list[Piece], count: int) -> list[Piece]:
    """For a surface that is nearly all seams: each new face looks like the nearest old one."""
    old = meshes.merge([piece.mesh for piece in pieces])
    new = simplified(old, count)
    _, nearest = KDTree(old.vertices[old.faces].mean(1)).query(new.vertices[new.faces].mean(1))
    made, first = [], 0
    for piece in pieces:
        is_own = (first <= nearest) & (nearest < first + len(piece.mesh.faces))
        uvs = None if piece.mesh.uvs is None else piece.mesh.uvs[nearest[is_own] - first]
        made.append(Piece.of(new.vertices, new.faces[is_own], piece.material, uvs))
        first += len(piece.mesh.faces)
    return made


def _welded(rows: Array, faces: Array) -> tuple[Array, Array]:
    unique, index = np.unique(rows + 0.0, axis=0, return_inverse=True)
    return unique, index.ravel()[faces]


def _collapsed(vertices: Array, faces: Array, count: int, keep_borders: bool) -> Array:
    """About `count` faces on some of the same vertices, whose image coordinates so stay true."""
    if len(faces := _proper(faces)) <= count:
        return faces
    # In millimetres: the library's thresholds are absolute.
    best, _, collapses = fast_simplification.simplify(
        1000 * vertices,
        faces,
        target_count=count,
        return_collapses=True,
        preserve_border=keep_borders,
    )
    if not len(best):
        return faces
    group = np.arange(len(vertices))
    group[collapses[:, 1]] = collapses[:, 0]
    while (group[group] != group).any():
        group = group[group]
    # Of the vertices that became one, keep the nearest to where the library would put it.
    order = KDTree(best).query(1000 * vertices)[0].argsort(kind="stable")
    groups, firsts = np.unique(group[order], return_index=True)
    return _proper(order[firsts][np.searchsorted(groups, group)][faces])


def _proper(faces: Array) -> Array:
    return faces[(faces != np.roll(faces, 1, 1)).all(1)]
