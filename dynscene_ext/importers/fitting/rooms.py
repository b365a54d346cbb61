"""Rooms: the floor, what stands on it as boxes on a grid, and the most open place."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import Link, joined
from dynscene_ext.world.assets import Room
from dynscene_ext.world.model import Body, Lighting, Shape
from dynscene_ext.world.procedural.pieces import FRICTION, slab
from dynscene_ext.world.slices import about_z, cm, normals, outline, squaring_turn

_CELL = 0.05
_LEVEL, _LEVELS = 0.3, 5
"""Boxes rise in steps to 1.5 m, which the arm cannot reach."""
_RUG = 0.015
_HEADROOM = 2.0
_LEAST_SPACE = 1.4


def room(name: str, links: list[Link], _: float | None) -> tuple[Room, list[str]]:
    link = joined(links)
    link = link.moved(about_z(-squaring_turn(link.triangles)))
    link = link.moved(by=(0, 0, -_floor_height(link.triangles)))
    floor = link.triangles[(np.abs(link.triangles[..., 2]) < _RUG).all(1)]
    low, high = floor.min((0, 1))[:2], floor.max((0, 1))[:2]
    corner = low - _CELL
    shape = tuple(np.ceil((high - low) / _CELL - 1e-6).astype(int) + 2)
    levels = np.zeros(shape, int)
    for level in range(_LEVELS):
        storey = outline(link.triangles, 2, max(level * _LEVEL + 1e-4, _RUG), (level + 1) * _LEVEL)
        levels[_covered(storey, corner, shape)] = level + 1
    # Where the floor ends nothing may stand, so that counts as a low obstacle.
    levels[(levels == 0) & ~_covered(floor, corner, shape)] = 1

    cell, space = _most_open(levels == 0)
    if space < _LEAST_SPACE:
        raise InputError(
            f"Its largest free square of floor is {cm(space)} wide, and robot and object need "
            f"{cm(_LEAST_SPACE)}."
        )
    middle = corner + cell * _CELL
    size = poses.as_tuple(2 * np.minimum(middle - low, high - middle))
    bodies = [
        Body("floor", (Shape("plane", (*size, 0.0), friction=FRICTION),)),
        Body("interior", _without_ceiling(link.moved(by=(*-middle, 0))).drawn()),
    ]
    for number, (first, last, level) in enumerate(_rectangles(levels)):
        near, far = (np.array([first, last]) - cell) * _CELL
        box = slab((*near, 0), (*far, level * _LEVEL), None)
        bodies.append(Body(f"obstacle_{number}", (box,)))
    note = f"Scenes gather around its largest free square of floor, {cm(space)} wide."
    return Room(name, size, tuple(bodies), Lighting()), [note]


def _floor_height(triangles: Array) -> float:
    """The top of the lowest large level surface: a slab has an underside too."""
    areas = np.abs(normals(triangles)[:, 2])
    level = np.ptp(triangles[..., 2], axis=1) < 0.005
    heights, groups = np.unique(triangles[level, 0, 2].round(3), return_inverse=True)
    totals = np.bincount(groups, areas[level])
    if totals.max(initial=0) < _LEAST_SPACE**2:
        raise InputError("It has no level floor; if it is lying on its side, give --up.")
    large = heights[totals > totals.max() / 2]
    return float(large[large < large[0] + 0.35].max())


def _covered(polygons: Array, corner: Array, shape: tuple[int, ...]) -> Array:
    """Which cells of the grid lie under any of the convex polygons (N, corners, 3)."""
    covered = np.zeros(shape, bool)
    for row in range(shape[0]):
        x = corner[0] + row * _CELL
        # A face on the line between two cells belongs to one of them.
        spans = outline(polygons, 0, x - 1e-5, x + _CELL - 2e-5)[..., 1] - corner[1] + 1e-5
        first = np.floor(spans.min(1) / _CELL).clip(0, shape[1]).astype(int)
        after = (np.floor(spans.max(1) / _CELL) + 1).clip(0, shape[1]).astype(int)
        steps = np.bincount(first, minlength=shape[1] + 1)
        covered[row] = (steps - np.bincount(after, minlength=shape[1] + 1)).cumsum()[:-1] > 0
    return covered


def _most_open(free: Array) -> tuple[Array, float]:
    """The middle of the largest free square, in cells from the grid's corner, and its side."""
    side, fits = 0, np.ones(np.add(free.shape, 1), bool)
    while free.any():
        side, fits = side + 1, free
        free = free[1:, 1:] & free[1:, :-1] & free[:-1, 1:] & free[:-1, :-1]
    places = np.argwhere(fits)
    central = np.linalg.norm(places - places.mean(0), axis=1).argmin()
    return places[central] + side / 2, side * _CELL


def _rectangles(levels: Array) -> Iterator[tuple[tuple[int, int], tuple[int, int], int]]:
    """Blocks of cells of one level that together cover every obstacle."""
    left = np.pad(levels, (0, 1))
    for row, column in np.argwhere(levels).tolist():
        if level := int(left[row, column]):
            width = int((left[row, column:] != level).argmax())
            depth = int((left[row:, column : column + width] != level).any(1).argmax())
            left[row : row + depth, column : column + width] = 0
            yield (row, column), (row + depth, column + width), level


def _without_ceiling(link: Link) -> Link:
    """Rooms are lit by sun and sky."""
    pieces = []
    for piece in link.pieces:
        vertices, faces = piece.mesh.vertices, piece.mesh.faces
        facing = normals(vertices[faces])
        upright = np.abs(facing[:, 2]) < 0.2 * np.linalg.norm(facing, axis=1)
        if (is_kept := upright | (vertices[faces, 2].min(1) < _HEADROOM)).any():
            pieces.append(piece.only(is_kept))
    return replace(link, pieces=tuple(pieces))
