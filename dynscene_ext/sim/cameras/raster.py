"""The nearest face through the centre of each pixel, by a depth buffer.

The ray d meets the triangle A, B, C where d . (B x C), d . (C x A) and d . (A x B) all have the
sign of A . (B x C). Each is linear in the pixel, also for a triangle that reaches behind the
camera, so nothing is clipped. Two faces compute their shared edge alike, and leave no crack.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from dynscene_ext.core.poses import Array
from dynscene_ext.sim.cameras.surfaces import Surface, placed

Triple = tuple[float, float, float]
_EDGE_ON = 1e-8
"""A face whose plane passes about this near the camera, in metres, has only rounding for depth."""


class Hits(NamedTuple):
    """For each pixel, row by row."""

    nearness: Array
    """One over the depth; zero where nothing is hit, and the other fields mean nothing."""
    piece: Array
    face: Array
    weights: Array
    """Of the face's second and third corner, times `nearness`: (N, 2)."""


def nearest(surface: Surface, frames: Array, width: int, height: int, focal: float) -> Hits:
    """`frames` (B, 3, 4) takes each body into the camera's frame."""
    count = width * height
    piece, face = np.empty((2, count), np.uint32)
    hits = Hits(np.zeros(count, np.float32), piece, face, np.empty((count, 2), np.float32))
    # After this, a point is its column and its row, both times its depth, and its depth.
    lens = np.array([(focal, 0, -width / 2), (0, -focal, -height / 2), (0, 0, -1)])
    sides = np.array([(1, 0, 0), (-1, 0, width), (0, 1, 0), (0, -1, height)], float)
    sides /= np.linalg.norm(sides @ lens, axis=1, keepdims=True)
    _draw(*surface[:3], lens @ frames, sides, width, height, *hits)
    return hits


@njit(cache=True, error_model="numpy")
def _draw(
    pieces: Array,
    vertices: Array,
    corners: Array,
    frames: Array,
    sides: Array,
    width: int,
    height: int,
    nearness: Array,
    hit_piece: Array,
    hit_face: Array,
    weights: Array,
) -> None:
    points = np.empty((len(vertices), 3))
    boxes = np.empty((len(vertices), 4), np.int32)
    first_vertex = first_face = np.uint64(0)
    for number in range(len(pieces)):
        piece = pieces[number]
        own, faces = first_vertex, first_face
        first_vertex, first_face = own + piece.vertices, faces + piece.faces
        x, y, z = placed(frames, piece.body, piece.center[0], piece.center[1], piece.center[2])
        is_in_view = True
        for side in range(len(sides)):
            inward = sides[side, 0] * x + sides[side, 1] * y + sides[side, 2] * z
            is_in_view &= inward >= -piece.radius
        if not is_in_view:
            continue
        for i in range(np.uint64(piece.vertices)):
            v = own + i
            x, y, z = placed(frames, piece.body, vertices[v, 0], vertices[v, 1], vertices[v, 2])
            points[i, 0], points[i, 1], points[i, 2] = x, y, z
            boxes[i, 0], boxes[i, 1] = _between(x, z, width)
            boxes[i, 2], boxes[i, 3] = _between(y, z, height)
        for face in range(faces, first_face):
            i, j, k = corners[face, 0], corners[face, 1], corners[face, 2]
            left = min(boxes[i, 0], boxes[j, 0], boxes[k, 0])
            right = max(boxes[i, 1], boxes[j, 1], boxes[k, 1])
            top = min(boxes[i, 2], boxes[j, 2], boxes[k, 2])
            bottom = max(boxes[i, 3], boxes[j, 3], boxes[k, 3])
            if (left >= right) | (top >= bottom):  # most faces of the robot lie between pixels
                continue
            if max(points[i, 2], points[j, 2], points[k, 2]) <= 0:
                continue
            edges = _cross(points, j, k), _cross(points, k, i), _cross(points, i, j)
            a, b, c = edges
            volume = points[i, 0] * a[0] + points[i, 1] * a[1] + points[i, 2] * a[2]
            normal = abs(a[0] + b[0] + c[0]) + abs(a[1] + b[1] + c[1]) + abs(a[2] + b[2] + c[2])
            if abs(volume) <= _EDGE_ON * normal:
                continue
            scale = 1 / volume
            for row in range(top, bottom):
                start, stop = _span(edges, volume, row, left, right)
                at_a, at_b, at_c = a[1] * row + a[2], b[1] * row + b[2], c[1] * row + c[2]
                for column in range(start, stop):
                    second, third = (b[0] * column + at_b) * scale, (c[0] * column + at_c) * scale
                    near = (a[0] * column + at_a) * scale + second + third
                    pixel = np.uint64(row * width + column)
                    if np.float32(near) > nearness[pixel]:
                        nearness[pixel], hit_piece[pixel], hit_face[pixel] = near, number, face
                        weights[pixel, 0], weights[pixel, 1] = second, third


@njit(cache=True, inline="always", error_model="numpy")
def _between(scaled: float, depth: float, count: int) -> tuple[int, int]:
    """The first pixel from a point on, and the first beyond it; all, for one behind the camera."""
    if not depth > 0:
        return 0, count
    at = scaled / depth
    return int(min(max(np.ceil(at), 0.0), count)), int(min(max(np.floor(at) + 1, 0.0), count))


@njit(cache=True, inline="always")
def _cross(points: Array, first: int, second: int) -> Triple:
    ax, ay, az = points[first, 0], points[first, 1], points[first, 2]
    bx, by, bz = points[second, 0], points[second, 1], points[second, 2]
    return ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx


@njit(cache=True, inline="always", error_model="numpy")
def _span(
    edges: tuple[Triple, Triple, Triple], volume: float, row: int, left: int, right: int
) -> tuple[int, int]:
    """The columns of a row that lie inside all three edges."""
    low, high = float(left), float(right - 1)
    for slope, by_row, constant in edges:
        offset = by_row * row + constant
        if slope * volume > 0:
            low = max(low, -offset / slope)
        elif slope * volume < 0:
            high = min(high, -offset / slope)
        elif offset * volume < 0:
            high = -1.0
    return (int(np.ceil(low)), int(high) + 1) if low <= high else (0, 0)
