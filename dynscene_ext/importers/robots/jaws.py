"""Finds how a gripper opens by moving its links: the tool frame, the two jaws, and their span."""

from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.robots import shapes
from dynscene_ext.importers.robots.description import Link
from dynscene_ext.world.model import Body

FINGER_LENGTH = 0.06
"""How far behind its tip a finger may touch what is handled."""
TIP = 0.013
"""How far the fingertips reach beyond the tool frame, as the Panda's do."""

_PAD_LENGTH = 0.02
_WIDEST, _NARROWEST = 0.09, 0.01
"""A gripper is opened no wider, or it would hit what is beside a handle."""


class Jaws(NamedTuple):
    tool: Array
    """In the file's world."""
    sides: tuple[list[str], list[str]]
    """The moving links at -y and at +y. One list is empty if that jaw is part of the hand."""
    closed: float
    open: float
    span: float
    gap: float
    """Metres between the closed jaws."""
    lever: float
    """Metres of gap for each unit of the driven joint, near closing."""


def find_jaws(hand: Link, fingers: list[Link], named: Array) -> Jaws:
    """`fingers` has the driven link first. `named` is the pose of the user's tool frame."""
    assert fingers[0].joint
    positions = np.linspace(fingers[0].joint.limits[0], fingers[0].joint.limits[1], 201)[1:-1]
    clouds = _moved(hand, fingers, positions)
    if not clouds:
        raise InputError("Its gripper's moving links have no shapes.")
    frame = _axes(hand, named, clouds)
    local = {name: _seen_from(frame, cloud) for name, cloud in clouds.items()}
    tip = max(cloud[..., 2].max() for cloud in local.values())
    sides = _sides(local)
    jaws = [np.hstack([local[name] for name in side]) if side else None for side in sides]
    fixed = _seen_from(frame, _solid(hand, frame, tip))[None]
    low, high = (_pads(fixed if jaw is None else jaw, tip) for jaw in jaws)
    faces = np.broadcast_arrays(low[..., 1].max(1), high[..., 1].min(1))
    gaps = faces[1] - faces[0]
    shut = int(np.abs(gaps).argmin())
    wide = int(np.where(gaps <= _WIDEST, gaps, -np.inf).argmax())
    if gaps[wide] - gaps[shut] < _NARROWEST:
        raise InputError(
            f"Its jaws open only {100 * (gaps[wide] - gaps[shut]):.1f} cm; check the gripper "
            "joint's limits, and that its meshes are in metres."
        )
    # Beside a fixed jaw, the frame lies on that jaw's face.
    middle = np.mean(
        [face[shut] for face, jaw in zip(faces, jaws, strict=True) if jaw is None]
        or [face[shut] for face in faces]
    )
    across = np.mean([np.mean([pad[0, :, 0].min(), pad[0, :, 0].max()]) for pad in (low, high)])
    tips = [pad[min(shut, len(pad) - 1), :, 2].max() for pad in (low, high)]
    tool = poses.compose(frame, poses.pose((across, middle, min(tips) - TIP)))
    lever = float(np.abs(np.gradient(gaps, positions))[(3 * shut + wide) // 4])
    return Jaws(
        tool,
        sides,
        float(positions[shut]),
        float(positions[wide]),
        float(gaps[wide]),
        float(gaps[shut]),
        lever,
    )


def _moved(hand: Link, fingers: list[Link], positions: Array) -> dict[str, Array]:
    """Each link's points at each position of the driven joint: (positions, N, 3)."""
    links, frames, clouds = {link.name: link for link in fingers}, {hand.name: hand.frame}, {}

    def frame_of(link: Link) -> Array:
        if link.name not in frames:
            assert link.joint
            parent = links.get(link.parent or "", hand)
            rest = poses.as_tuple(poses.relative(parent.frame, link.frame))
            moved = Body("", (), rest, joint=link.joint).moved(positions * link.joint.gearing)
            frames[link.name] = poses.compose(frame_of(parent), moved)
        return frames[link.name]

    for link in fingers:
        cloud = shapes.points(shapes.colliders(shapes.seen_from(link.frame, link.shapes)))
        if len(cloud):
            clouds[link.name] = poses.transform(frame_of(link)[:, None], cloud)
    return clouds


def _axes(hand: Link, named: Array, clouds: dict[str, Array]) -> Array:
    """The named frame, turned so that z leads from the wrist to the fingers and y across them."""
    axes = np.vstack([rows := poses.matrix(named[3:]).T, -rows])
    everything = np.hstack(list(clouds.values()))
    approach = axes[(axes @ (everything.mean((0, 1)) - hand.frame[:3])).argmax()]
    tip = everything[:, (everything @ approach).max(0).argmax()]
    travel = tip[-1] - tip[0]
    travel -= approach * (approach @ travel)
    if np.linalg.norm(travel) < 1e-4:
        raise InputError("Its gripper's joint does not move a fingertip sideways.")
    upright = poses.turn_between(poses.Z, approach)
    x, y, _ = poses.rotate(poses.conjugate(upright), travel)
    return poses.pose(named[:3], poses.multiply(upright, poses.about(poses.Z, np.arctan2(-x, y))))


def _sides(local: dict[str, Array]) -> tuple[list[str], list[str]]:
    """Links that move the same way across the tool's axis are one jaw."""
    shifts = {name: cloud[-1, :, 1].mean() - cloud[0, :, 1].mean() for name, cloud in local.items()}
    groups = [[name for name in local if (shifts[name] > 0) == is_up] for is_up in (False, True)]

    def place(group: list[str]) -> float:
        return float(np.mean([local[name][..., 1].mean() for name in group])) if group else 0.0

    first, second = sorted(groups, key=place)
    return first, second


def _solid(hand: Link, frame: Array, tip: float) -> Array:
    pieces = shapes.seen_from(frame, hand.shapes)
    solid = shapes.points(shapes.colliders(pieces, shapes.cuts_behind(tip, FINGER_LENGTH)))
    return poses.transform(frame, solid)


def _pads(jaw: Array, tip: float) -> Array:
    """The points of a jaw that come near the fingertips' level at some opening."""
    farthest = jaw[..., 2].max(0, initial=-np.inf)
    if not (farthest > tip - FINGER_LENGTH / 2).any():
        raise InputError("Its gripper has one jaw, and nothing for that to close on.")
    return jaw[:, farthest > farthest.max() - _PAD_LENGTH]


def _seen_from(frame: Array, cloud: Array) -> Array:
    return (cloud - frame[:3]) @ poses.matrix(frame[3:])
