"""Colliders for a round vessel: a floor, rings of staves as on a barrel, and any handle.

V-HACD cuts along the axes, so with as many pieces it gives a round rim thick, uneven chords.
"""

from itertools import combinations, pairwise

import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting import hulls
from dynscene_ext.importers.fitting.hulls import Hull
from dynscene_ext.world.model import Hollow, Mesh
from dynscene_ext.world.slices import about_z, outline

_STAVES = (20, 13, 9)
"""In each ring, for one, two and three rings."""
_HOOPS = (0.08, 0.2, 0.35, 0.55, 0.75, 0.88)
"""Where rings may meet, as shares of the depth."""
_FLOORS = (0.0005, 0.0015, 0.003, 0.006)
"""How far above the lowest of the inside the floor's piece may end."""
_HANDLE_PIECES, _HANDLE_VOXELS, _HANDLE_GAP = 4, 20_000, 0.003
_STANDS_OUT = 0.003


def staves(mesh: Mesh, hollow: Hollow) -> list[Hull]:
    """The vessel's axis is z. Of the ways to cut it, the one that adds least volume is taken."""
    triangles, depth = mesh.vertices[mesh.faces], hollow.rim - hollow.floor
    plans = []
    for rings, count in enumerate(_STAVES):
        wedges = _wedges(triangles, count)
        plain = sorted(wedges, key=lambda wedge: wedge[..., 0].max(initial=0))[count // 3]
        for shares in combinations(_HOOPS, rings):
            hoops = [hollow.floor + share * depth for share in shares]
            levels = [hollow.floor + _FLOORS[1], *hoops, np.inf]
            cells = [outline(plain, 2, low, high) for low, high in pairwise(levels)]
            plans.append((count * _volume(cells), hoops, wedges))
    _, hoops, wedges = min(plans, key=lambda plan: plan[0])
    cuts = [_cut(triangles, wedges, hollow.floor + above, hoops) for above in _FLOORS]
    cells, handle = min(cuts, key=lambda cut: _volume(cut[0]))
    return _solids(cells) + _handle(handle)


def _wedges(triangles: Array, count: int) -> list[Array]:
    """The polygons of each sector, turned so that its middle is along +x."""
    half, found = np.pi / count, []
    for middle in 2 * half * np.arange(count):
        after = outline(triangles @ about_z(middle - half), 1, 0, np.inf)
        found.append(outline(after @ about_z(2 * half), 1, -np.inf, 0) @ about_z(-half))
    return found


def _cut(
    triangles: Array, wedges: list[Array], floor: float, hoops: list[float]
) -> tuple[list[Array], list[Array]]:
    """The polygons of the floor and of each stave, and those that stand out from the wall."""
    cells, beyond = [outline(triangles, 2, -np.inf, floor)], []
    for low, high in pairwise([floor, *(hoop for hoop in hoops if hoop > floor), np.inf]):
        ring = [outline(wedge, 2, low, high) for wedge in wedges]
        reaches = np.array([cell[..., 0].max(initial=0) for cell in ring])
        wall = np.median(reaches) + _STANDS_OUT
        for number, cell in enumerate(ring):
            back = about_z(-2 * np.pi * number / len(ring))
            if reaches[number] > wall + _STANDS_OUT:
                beyond.append(outline(cell, 0, wall, np.inf) @ back)
                cell = outline(cell, 0, -np.inf, wall)
            cells.append(cell @ back)
    return cells, beyond


def _handle(parts: list[Array]) -> list[Hull]:
    if not parts:
        return []
    polygons = np.concatenate(parts)
    count, corners, _ = polygons.shape
    fan = np.array([(0, corner, corner + 1) for corner in range(1, corners - 1)])
    vertices, index = np.unique(polygons.reshape(-1, 3).round(7), axis=0, return_inverse=True)
    faces = index.reshape(count, corners)[:, fan].reshape(-1, 3)
    mesh = Mesh(vertices, faces[(faces != np.roll(faces, 1, 1)).all(1)])
    pieces = hulls.decomposed(mesh, 3 * _HANDLE_PIECES, _HANDLE_VOXELS)
    return hulls.merged(pieces, _HANDLE_GAP, _HANDLE_PIECES)


def _solids(cells: list[Array]) -> list[Hull]:
    # `outline` repeats corners, which would slow the hull.
    corners = (cell[(cell != np.roll(cell, 1, 1)).any(2)] for cell in cells)
    return [hull for points in corners if (hull := hulls.solid(points))]


def _volume(cells: list[Array]) -> float:
    return sum(hull.volume for hull in _solids(cells))
