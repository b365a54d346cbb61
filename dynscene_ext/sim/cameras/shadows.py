"""Which points a parallel light reaches, exactly, by an irregular depth buffer.

Seen from the light, the points are sorted into a grid, and each face is tested against those in
the cells under it. Points crowd near a camera, so the grid's lines follow their quantiles.
"""

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.sim.cameras.surfaces import Surface, placed

_BINS = 4096  # along each axis; a line of the grid is the edge of a bin
_OVERLAP = np.float32(1e-5)  # of a face's size, so that no light leaks along a shared edge
_WHOLE = np.float32(1 + _OVERLAP)


def blocked(surface: Surface, frames: Array, points: Array, toward: Array, reach: float) -> Array:
    """Whether a face lies within `reach` metres of each point (N, 3), in a unit direction.

    `frames` (B, 3, 4) takes each body into the points' frame.
    """
    if not len(points):
        return np.zeros(0, bool)
    # With the world's vertical along an axis, the upright edges of things cross few cells.
    x, y, z = toward.tolist()
    heading = np.arctan2(y, x)
    cos, sin = np.cos(heading), np.sin(heading)
    axes = np.array([(-sin, cos, 0), (-z * cos, -z * sin, np.hypot(x, y)), (x, y, z)], np.float32)
    seen = axes @ points.T
    low, high = seen.min(1), seen.max(1)
    frames = (axes @ frames).astype(np.float32)
    return _blocked(*surface[:3], frames, seen, low, high, np.float32(reach))


@njit(cache=True, inline="always")
def _bin(value: float, low: float, rate: float) -> np.uint32:
    """The first and the last bin hold what lies beyond all points."""
    at = (value - low) * rate + np.float32(1.5)
    return np.uint32(min(at, np.float32(_BINS - 1)) if at > 0 else np.float32(0))


@njit(cache=True)
def _grid_lines(values: Array, low: float, rate: float, side: int) -> Array:
    """For each bin, its cell along one axis. The first and the last cell stay empty."""
    counts, cells = np.zeros(_BINS, np.uint32), np.empty(_BINS, np.uint32)
    for value in values:
        counts[_bin(value, low, rate)] += 1
    before, share = 0, (side - 2) / (len(values) + 1)
    for index in range(_BINS):
        cells[index] = 1 + int(before * share)
        before += counts[index]
    cells[0], cells[-1] = 0, side - 1
    return cells


@njit(cache=True)
def _sorted(points: Array, cells: Array, count: int) -> tuple[Array, Array, Array]:
    """The points (3, N) in order of cell, the place of each, and where each cell starts."""
    starts = np.zeros(count + 2, np.uint32)
    for cell in cells:
        starts[cell + 2] += 1
    for cell in range(1, len(starts)):
        starts[cell] += starts[cell - 1]
    ordered, places = np.empty_like(points), np.empty(len(cells), np.uint32)
    for i in range(len(cells)):
        places[i] = place = starts[cells[i] + 1]
        starts[cells[i] + 1] += 1
        for axis in range(3):
            ordered[axis, place] = points[axis, i]
    return ordered, places, starts


@njit(cache=True, error_model="numpy", fastmath={"contract"})
def _blocked(
    pieces: Array,
    vertices: Array,
    corners: Array,
    frames: Array,
    points: Array,
    low: Array,
    high: Array,
    reach: float,
) -> Array:
    count, one = points.shape[1], np.uint64(1)
    side = np.uint64(3 + np.sqrt(count))
    x_low, y_low = low[0], low[1]
    x_rate = np.float32((_BINS - 4) / (high[0] - x_low + 1e-3))
    y_rate = np.float32((_BINS - 4) / (high[1] - y_low + 1e-3))
    columns = _grid_lines(points[0], x_low, x_rate, side)
    rows = _grid_lines(points[1], y_low, y_rate, side)
    cells = np.empty(count, np.uint32)
    for i in range(count):
        row = rows[_bin(points[1, i], y_low, y_rate)]
        cells[i] = row * side + columns[_bin(points[0, i], x_low, x_rate)]
    ordered, places, starts = _sorted(points, cells, side * side)
    xs, ys, zs = ordered[0], ordered[1], ordered[2]

    hidden = np.zeros(count, np.int32)
    at, under = np.empty_like(vertices), np.empty((len(vertices), 2), np.uint32)
    first_vertex = first_face = np.uint64(0)
    for piece in pieces:
        own, faces = first_vertex, first_face
        first_vertex, first_face = own + piece.vertices, faces + piece.faces
        x, y, z = placed(frames, piece.body, piece.center[0], piece.center[1], piece.center[2])
        radius, covered = piece.radius, 0
        left = columns[_bin(x - radius, x_low, x_rate)]
        right = columns[_bin(x + radius, x_low, x_rate)]
        top = rows[_bin(y - radius, y_low, y_rate)]
        for row in range(np.uint64(top), rows[_bin(y + radius, y_low, y_rate)] + one):
            covered += starts[row * side + right + one] > starts[row * side + left]
        if not (covered and low[2] - radius < z < high[2] + radius + reach):
            continue
        for i in range(np.uint64(piece.vertices)):
            v = own + i
            x, y, z = placed(frames, piece.body, vertices[v, 0], vertices[v, 1], vertices[v, 2])
            at[i, 0], at[i, 1], at[i, 2] = x, y, z
            under[i, 0], under[i, 1] = columns[_bin(x, x_low, x_rate)], rows[_bin(y, y_low, y_rate)]
        for face in range(faces, first_face):
            a, b, c = corners[face, 0], corners[face, 1], corners[face, 2]
            left = min(under[a, 0], under[b, 0], under[c, 0])
            right = max(under[a, 0], under[b, 0], under[c, 0])
            top = min(under[a, 1], under[b, 1], under[c, 1])
            x, y, z = at[a, 0], at[a, 1], at[a, 2]
            bx, by, bz = at[b, 0] - x, at[b, 1] - y, at[b, 2] - z
            cx, cy, cz = at[c, 0] - x, at[c, 1] - y, at[c, 2] - z
            scale = np.float32(1) / (bx * cy - by * cx)  # if infinite, every test below fails
            for row in range(np.uint64(top), max(under[a, 1], under[b, 1], under[c, 1]) + one):
                for p in range(starts[row * side + left], starts[row * side + right + one]):
                    dx, dy = xs[p] - x, ys[p] - y
                    u, w = (dx * cy - dy * cx) * scale, (bx * dy - by * dx) * scale
                    gap = z + u * bz + w * cz - zs[p]
                    is_under = (u >= -_OVERLAP) & (w >= -_OVERLAP) & (u + w <= _WHOLE)
                    hidden[p] |= is_under & (gap > 0) & (gap < reach)
    return hidden[places] > 0
