"""A drawer or door that faces -x: its face, its handle and its colliders."""

from dataclasses import dataclass

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import Link
from dynscene_ext.importers.fitting.vessels import SPAN
from dynscene_ext.world.model import Shape
from dynscene_ext.world.procedural.pieces import FRICTION, slab
from dynscene_ext.world.slices import clumps, cm, outline

_STEP = 0.001
_LEAST_STANDOFF = 0.015
_FINGERTIP = 0.012
"""The fingers reach about this far beyond the point that they take."""
_HANDLE_HEIGHTS = (0.12, 1.0)
_HANDLE_FRICTION = 0.8


@dataclass(frozen=True, eq=False)
class Grip:
    anchor: Array
    extent: Array


def face(link: Link) -> float:
    """The x of the foremost slice that spans most of the link's width and height."""
    tip, back = link.bounds[:, 0]
    most = 0.6 * np.ptp(link.bounds, axis=0)[1:]
    for x in np.arange(tip, back, _STEP):
        for low, high in clumps(outline(link.triangles, 0, x, x + _STEP)):
            if ((high - low)[1:] > most).all():
                return float(x + _STEP / 2)
    return float(tip)


def find_grip(link: Link, front: float) -> Grip:
    """The outer part of what stands out from the face. Of several handles, the most central."""
    tip, middle = link.bounds[0, 0], link.bounds.mean(0)
    if front - tip < _LEAST_STANDOFF:
        raise InputError(f"it has no handle that stands {cm(_LEAST_STANDOFF)} out from its face")
    outer = clumps(outline(link.triangles, 0, tip, (tip + front) / 2))
    foremost = [box for box in outer if box[0, 0] < tip + 0.003]
    low, high = min(foremost, key=lambda box: np.linalg.norm((box.mean(0) - middle)[1:]).round(4))
    anchor, extent = (low + high) / 2, high - low
    if not _HANDLE_HEIGHTS[0] <= anchor[2] <= _HANDLE_HEIGHTS[1]:
        raise InputError(
            f"its handle is {cm(anchor[2])} above the floor, and the arm takes those from "
            f"{cm(_HANDLE_HEIGHTS[0])} to {cm(_HANDLE_HEIGHTS[1])}"
        )
    if (thickness := extent[1:].min()) > SPAN:
        raise InputError(f"its handle is {cm(thickness)} thick, over the gripper's {cm(SPAN)}")
    along = 1 + int(extent[1:].argmax())
    across = clumps(outline(link.triangles, along, anchor[along], anchor[along]))
    deep = np.ptp(min(across, key=lambda box: box[0, 0])[:, 0])
    extent[0] = np.clip(min(deep, max(thickness, _FINGERTIP)), _STEP, front - tip)
    anchor[0] = min(tip + extent[0] / 2, front - _FINGERTIP)
    return Grip(anchor, extent)


def colliders(link: Link, front: float, grip: Grip | None = None) -> list[Shape]:
    """One box for all behind `front`, and a box around each thing that stands out from it."""
    tip, back = link.bounds[:, 0]
    behind = outline(link.triangles, 0, front, back).reshape(-1, 3)
    boxes = [(np.array([behind.min(0), behind.max(0)]), FRICTION)] if len(behind) else []
    cut, end = tip + (grip.extent[0] if grip else 0), front - _STEP
    for low, high in ((tip, min(cut, end)), (cut + 1e-5, end)):
        if high - low > _STEP / 2:
            found = clumps(outline(link.triangles, 0, low, high))
            boxes += [(box, _HANDLE_FRICTION if grip else FRICTION) for box in found]
    return [
        slab(low, np.maximum(high, low + _STEP), None, friction) for (low, high), friction in boxes
    ]
