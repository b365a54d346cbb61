"""Chests and cabinets: shut, turned to face -x, with a name for each drawer or door."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting import fronts
from dynscene_ext.importers.fitting.source import Link, Motion, joined
from dynscene_ext.importers.fitting.vessels import SPAN
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Body, Inertia, Joint, Part
from dynscene_ext.world.procedural.cabinets import DOOR_NAMES, SINGLE_DOOR
from dynscene_ext.world.procedural.chests import DRAWER_NAMES
from dynscene_ext.world.slices import about_z, cm, squaring_turn
from dynscene_ext.world.travel import LEAST_TRAVEL, cap_travel

_SQUARE = np.cos(np.radians(3))
_MASS = 1.4


@dataclass(frozen=True)
class _Style:
    """Damping and friction are those of the middling shipped piece."""

    kind: str
    part: str
    joint: Literal["hinge", "slide"]
    usd_joint: str
    names: tuple[str, ...]
    only_name: str
    damping: float
    friction: float


_CHEST = _Style("chest", "drawer", "slide", "prismatic", DRAWER_NAMES, "top", 8.0, 2.5)
_CABINET = _Style(
    "cabinet", "door", "hinge", "revolute", (*DOOR_NAMES, SINGLE_DOOR), SINGLE_DOOR, 0.5, 0.3
)


def chest(name: str, links: list[Link], _: float | None) -> tuple[Asset, list[str]]:
    asset, causes = _furniture(name, links, _CHEST)
    asset, notes = cap_travel(asset)
    if not asset.parts:
        raise _unusable(_CHEST, causes + notes)
    return asset, causes + notes


def cabinet(name: str, links: list[Link], _: float | None) -> tuple[Asset, list[str]]:
    return _furniture(name, links, _CABINET)


def _furniture(name: str, links: list[Link], style: _Style) -> tuple[Asset, list[str]]:
    case, *others = links
    others = [_shut(link, case.bounds.mean(0)) for link in others]
    wanted = [link for link in others if _motion(link).kind == style.joint]
    if not wanted:
        raise InputError(
            f"It has no {style.part}: no body with a mesh hangs on a {style.usd_joint} joint."
        )
    square = squaring_turn(case.triangles)
    quarters = [round((np.arctan2(*_opening(k)[1::-1]) - square) / (np.pi / 2)) % 4 for k in wanted]
    turn = about_z(np.pi - square - np.bincount(quarters).argmax() * np.pi / 2)
    floor = min(link.bounds[0, 2] for link in (case, *others))
    shift = -np.append(case.moved(turn).bounds.mean(0)[:2], floor)
    case, *others = (link.moved(turn, shift) for link in (case, *others))

    facing = [k for k in others if _motion(k).kind == style.joint and _opening(k)[0] < -0.7]
    names = dict(zip(facing, _names(facing, style), strict=True))
    fixed, movable, causes = [case], [], []
    for link in others:
        try:
            if _motion(link).kind == style.joint:
                movable.append(_movable(link, names.get(link), style))
                continue
        except InputError as error:
            causes.append(f"The {style.part} {link.name!r} stays shut: {error}.")
        fixed.append(link)
    if not movable:
        raise _unusable(style, causes)
    bodies, parts, faces = zip(*movable, strict=True)
    # Just behind the faces, so that a fingertip on a face does not also touch the case.
    front = max(faces) + 0.002
    solids = [shape for link in fixed for shape in fronts.colliders(link, _face_of(link, front))]
    root = Body("case", (*joined(fixed).drawn(), *solids))
    depth, width, _ = np.ptp(case.bounds, axis=0)
    whole = joined([case, *others])
    size = poses.as_tuple((depth, width, whole.bounds[1, 2]))
    asset = Asset(name, style.kind, size, (root, *bodies), parts, traits=whole.color_words())
    return asset, causes


def _unusable(style: _Style, causes: list[str]) -> InputError:
    return InputError(" ".join([f"No {style.part} of it can be used.", *causes]))


def _face_of(link: Link, case_front: float) -> float:
    return fronts.face(link) if link.motion else case_front


def _motion(link: Link) -> Motion:
    assert link.motion
    return link.motion


def _displacement(motion: Motion, position: float) -> tuple[Array, Array]:
    if motion.kind == "slide":
        return np.eye(3), position * motion.axis
    turn = poses.matrix(poses.about(motion.axis, position))
    return turn, motion.origin - turn @ motion.origin


def _shut(link: Link, middle: Array) -> Link:
    """The link shut, with an axis that opens it and limits from zero.

    It is open at the limit that takes it farther from the middle of the case, and shut at the
    other, or at the joint's zero if that lies between them.
    """
    motion = _motion(link)

    def distance(position: float) -> float:
        turn, by = _displacement(motion, position)
        return float(np.linalg.norm(turn @ link.bounds.mean(0) + by - middle))

    far = 1.0 if motion.kind == "slide" else np.pi / 2
    ends = np.clip(motion.limits, motion.zero - far, motion.zero + far)
    outward = int(distance(ends[1]) > distance(ends[0]))
    low, high = motion.limits
    shut = motion.zero if low < motion.zero < high else motion.limits[1 - outward]
    shut = shut if np.isfinite(shut) else 0.0
    limits = 0.0, abs(motion.limits[outward] - shut)
    opening = Motion(motion.kind, motion.origin, (2 * outward - 1) * motion.axis, limits)
    return replace(link.moved(*_displacement(motion, shut)), motion=opening)


def _opening(link: Link) -> Array:
    """The direction in which a shut link starts to move."""
    motion = _motion(link)
    if motion.kind == "slide":
        return motion.axis
    return poses.normalize(np.cross(motion.axis, link.bounds.mean(0) - motion.origin) + 1e-12)


def _names(links: list[Link], style: _Style) -> list[str | None]:
    """By row and column as seen facing the piece; None where no word says which is meant."""
    if len(links) == 1:
        return [style.only_name]
    rows: list[list[Link]] = []
    for link in sorted(links, key=lambda link: -link.bounds[:, 2].mean()):
        if not rows or link.bounds[:, 2].mean() < rows[-1][0].bounds[0, 2]:
            rows.append([])
        rows[-1].append(link)
    names = {}
    for row, level in zip(rows, _places(len(rows), "top", "bottom"), strict=True):
        row.sort(key=lambda link: -link.bounds[:, 1].mean())
        for link, side in zip(row, _places(len(row), "left", "right"), strict=True):
            names[link] = f"{level} {side}".strip()
    return [names[link] if names[link] in style.names else None for link in links]


def _places(count: int, first: str, last: str) -> list[str]:
    inner = ["middle" if 2 * index + 1 == count else "inner" for index in range(1, count - 1)]
    return [first, *inner, last] if count > 1 else [""]


def _movable(link: Link, name: str | None, style: _Style) -> tuple[Body, Part, float]:
    motion = _motion(link)
    axis, travel = _slide(motion) if motion.kind == "slide" else _hinge(motion)
    if _opening(link)[0] > -0.7:
        raise InputError("it does not open toward the front")
    if name is None:
        raise InputError(f"instructions have no word for its place, only {', '.join(style.names)}")
    face = fronts.face(link)
    grip = fronts.find_grip(link, face)
    if motion.kind == "hinge" and grip.extent[1] > SPAN:
        raise InputError("its handle is a level bar, and the models know upright bars and knobs")
    origin = link.bounds.mean(0)
    origin[:2] = motion.origin[:2] if motion.kind == "hinge" else (face, origin[1])
    local = link.moved(by=-origin)
    body = f"{style.part}_{name.replace(' ', '_')}"
    joint = Joint(f"{body}_joint", style.joint, axis, (0, travel), style.damping, style.friction)
    center, sides = local.bounds.mean(0), np.ptp(local.bounds, axis=0)
    inertia = Inertia.of_box(link.mass or _MASS, poses.as_tuple(center), poses.as_tuple(sides))
    shapes = (*local.drawn(), *fronts.colliders(local, face - origin[0], grip))
    pose = poses.as_tuple(poses.pose(origin))
    part = Part(name, body, poses.as_tuple(grip.anchor - origin), poses.as_tuple(grip.extent))
    return Body(body, shapes, pose, "case", joint, inertia=inertia), part, face


def _slide(motion: Motion) -> tuple[tuple[float, ...], float]:
    if motion.axis[0] > -_SQUARE:
        raise InputError("it does not slide straight out of the front")
    if not np.isfinite(travel := float(motion.limits[1])):
        raise InputError("its joint has no limit to say how far is fully open")
    if not LEAST_TRAVEL <= travel <= 1:
        raise InputError(f"its joint travels {cm(travel)}, not {cm(LEAST_TRAVEL)} to 100 cm")
    return (-1.0, 0.0, 0.0), travel


def _hinge(motion: Motion) -> tuple[tuple[float, ...], float]:
    if abs(motion.axis[2]) < _SQUARE:
        raise InputError("its hinge is not upright")
    if (degrees := np.degrees(motion.limits[1])) < 89.5:
        raise InputError(f"it opens {degrees:.3g}°, and fully open is 90°")
    return (0.0, 0.0, float(np.sign(motion.axis[2]))), np.pi / 2
