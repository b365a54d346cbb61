"""Antipodal grasps of an object as it lies, clear of itself and of what it lies on."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numba import njit
from scipy.spatial.transform import Rotation

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.geometry.hands import PAD, Hand, hand_of
from dynscene_ext.geometry.rests import stable_poses
from dynscene_ext.geometry.solids import Solid, solid_of
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.robot import Robot

CLEARANCE = 0.003
"""The least gap between an open finger and the object, and under the fingertips."""
_RAYS, _LINES = 1500, 120
_FRICTION_CONE = np.cos(np.radians(33))
_OPPOSITE = np.cos(np.radians(50))
_LEVEL, _NEARLY_LEVEL, _STEEPEST = np.sin(np.radians((20, 40, 60)))
_PITCHES = np.radians([0, 20, -20, 40, -40, 60, -60, 80, -80])
_THINNEST, _RIM = 0.002, 0.015
_WINDOW, _PATCH = 0.008, 0.0008
_PALM_GAP, _LEAST_BITE = 0.011, 0.002


@dataclass(frozen=True, eq=False)
class Grasps:
    """A row for each grasp. Half a turn about the approach gives the same one."""

    poses: Array
    """The tool frame in the body's, midway between the contacts: (N, 7)."""
    widths: Array
    rooms: Array
    """How wide the fingers may open without meeting another part of the object."""
    slants: Array
    """Radians between the closing direction and the normal at the worse contact."""
    bites: Array
    """How far the contacts are from the fingertips."""
    patches: Array
    """How long the shorter contact is, along the fingers."""
    levers: Array
    """The level distance from the contacts to the centre of mass."""
    dips: Array
    """Radians between the approach and gravity."""

    def __len__(self) -> int:
        return len(self.poses)


def grasps_of(asset: Asset, down: Array, robot: Robot) -> Grasps:
    """With gravity along `down` in the body's frame."""
    return _grasps(solid_of(asset), poses.as_tuple(down.round(2) + 0.0), hand_of(robot))


def is_graspable(asset: Asset, robot: Robot) -> bool:
    """In some stable pose."""
    return any(len(grasps_of(asset, rest.down, robot)) for rest in stable_poses(asset))


def family(asset: Asset, width: float, dip: float) -> str:
    """Such as "top" or "slanted rim"."""
    way = ("top", "slanted", "side")[np.digitize(np.degrees(dip), (25, 65))]
    return f"{way} rim" if asset.hollow and width < _RIM else way


@lru_cache(maxsize=512)
def _chords(solid: Solid) -> tuple[Array, Array, Array]:
    """Lines between opposite faces, through one wall or the whole: middles, axes and lengths."""
    points, normals = (rows[:_RAYS] for rows in solid.surface)
    origins = points + 1e-3 * normals
    distances, met = solid.cast(origins, -normals)
    is_opposite = -(met[:, 1:] * normals[:, None]).sum(2) > _OPPOSITE
    is_opposite[:, 1] &= distances[:, 2] > distances[:, 1]
    rays, ends = np.nonzero(is_opposite & np.isfinite(distances[:, 1:]))
    near, far = distances[rays, 0], distances[rays, ends + 1]
    middles = origins[rays] - normals[rays] * (near + far)[:, None] / 2
    return middles, poses.normalize(normals[rays] - met[rays, ends + 1]), far - near


@lru_cache(maxsize=2048)
def _grasps(solid: Solid, down: Floats, hand: Hand) -> Grasps:
    level = poses.turn_between(down, (0, 0, -1))
    turn = poses.matrix(level)
    middles, axes, widths = _lines(solid, turn, hand)
    # Straight down, or as near to that as the axis allows, and then swung about the axis.
    steepest = poses.normalize(axes * axes[:, 2:] - poses.Z)
    aside = np.cross(axes, steepest)
    points, normals = solid.surface
    floor = ((solid.vertices - solid.center) @ turn[2]).min()
    cloud = (points - solid.center) @ turn.T, normals @ turn.T
    rows = _close(*cloud, floor, np.array(hand), middles, axes, steepest, aside, widths, _PITCHES)
    coarse = np.column_stack([rows[:, :3] / 0.006, np.abs(rows[:, 3:6]) / 0.1, rows[:, 6:9] / 0.1])
    _, firsts = np.unique(coarse.round() @ np.sqrt(np.arange(2, 20, 2) + 0.1), return_index=True)
    at, across, ahead, measures = np.split(rows[np.sort(firsts)], [3, 6, 9], 1)
    frames = turn.T @ np.stack([np.cross(across, ahead), across, ahead], -1)
    turns = Rotation.from_matrix(frames, assume_valid=True).as_quat(scalar_first=True)
    levers, dips = np.hypot(at[:, 0], at[:, 1]), np.arccos(-ahead[:, 2].clip(-1, 1))
    widths, rooms, slants, bites, patches = measures.T
    tools = poses.pose(at @ turn + solid.center, turns)
    return Grasps(tools, widths, rooms, slants, bites, patches, levers, dips)


def _lines(solid: Solid, turn: Array, hand: Hand) -> tuple[Array, Array, Array]:
    """Some chords that the hand spans, about the centre of mass and with z up."""
    middles, axes, widths = _chords(solid)
    middles, axes = (middles - solid.center) @ turn.T, axes @ turn.T
    fits = (widths > _THINNEST) & (widths < hand.span - 2 * CLEARANCE)
    rows = np.flatnonzero(fits & (np.abs(axes[:, 2]) < _STEEPEST))
    # A rare width, such as a handle's, gets as many tries as the common one.
    kinds = np.round(np.log(widths[rows]) / 0.7).astype(int) + 20
    turns = np.array([0.0] * len(rows))
    for kind in np.unique(kinds):
        turns[kinds == kind] = np.arange((kinds == kind).sum())
    rows = rows[turns.argsort(kind="stable")[:_LINES]]
    middles, axes, widths = middles[rows], axes[rows], widths[rows]
    axes[np.abs(axes[:, 2]) < np.resize([_LEVEL, _NEARLY_LEVEL], len(axes)), 2] = 0
    axes = poses.normalize(axes)
    # Every third is also tried in line with the centre of mass, which chance would seldom hit.
    centred = axes[::3] * (middles[::3] * axes[::3]).sum(1, keepdims=True)
    return np.vstack([centred, middles]), np.vstack([axes[::3], axes]), np.r_[widths[::3], widths]


@njit(cache=True, fastmath=True)
def _close(
    points: Array,
    normals: Array,
    floor: float,
    hand: Array,
    middles: Array,
    axes: Array,
    steepest: Array,
    aside: Array,
    widths: Array,
    pitches: Array,
) -> Array:
    """Backs the hand off until it is clear, and closes it.

    A row for each grasp that holds: position, axis, approach, width, room, slant, bite, patch.
    """
    span, tip, pad, finger, palm, palm_x, palm_y = hand[:7]
    found, count = np.empty((len(axes) * len(pitches), 14)), 0
    local = np.empty((4, len(points)))
    for line in range(len(axes)):
        axis, half, near = axes[line], widths[line] / 2, 0
        for index in range(len(points)):
            u = y = v = facing = 0.0
            for k in range(3):
                offset = points[index, k] - middles[line, k]
                u, v = u + offset * aside[line, k], v + offset * steepest[line, k]
                y, facing = y + offset * axis[k], facing + normals[index, k] * axis[k]
            local[0, near], local[1, near], local[2, near], local[3, near] = u, y, v, facing
            near += abs(y) < max(palm_y, span / 2 + finger)
        for pitch in pitches:
            cos, sin = np.cos(pitch), np.sin(pitch)
            sinks, rise = -cos * steepest[line, 2], abs(sin * steepest[line, 2])
            under = middles[line, 2] - floor - CLEARANCE
            by_tip = tip * sinks + pad * rise + (half + CLEARANCE + finger) * abs(axis[2])
            by_palm = palm * sinks + (palm_x + CLEARANCE) * rise + palm_y * abs(axis[2])
            back = max(max(by_tip, by_palm) - under, 0.0) / sinks
            for i in range(0, near, 2):
                if abs(cos * local[0, i] - sin * local[2, i]) < palm_x + CLEARANCE:
                    back = max(back, palm + _PALM_GAP - sin * local[0, i] - cos * local[2, i])
            shift, width, room, facing, bite, patch = _pinch(
                local[:, :near], cos, sin, back, half, hand
            )
            is_spanned = _THINNEST < width < min(room, span) - 2 * CLEARANCE
            if is_spanned and facing > _FRICTION_CONE and bite > _LEAST_BITE:
                ahead = cos * steepest[line] + sin * aside[line]
                found[count, :3] = middles[line] + shift * axis - back * ahead
                found[count, 3:6], found[count, 6:9] = axis, ahead
                found[count, 9], found[count, 10] = width, min(room, span)
                found[count, 11], found[count, 12] = np.arccos(min(facing, 1.0)), bite
                found[count, 13] = patch
                count += 1
    return found[:count]


@njit(cache=True, fastmath=True)
def _pinch(local: Array, cos: float, sin: float, back: float, half: float, hand: Array) -> Any:
    """The contacts' middle and distance, the room to open, and the worse facing, bite and patch."""
    tip, pad, finger, recess = hand[1], hand[2], hand[3], hand[7]
    low, high, below, above = 1.0, -1.0, -1.0, 1.0
    for i in range(local.shape[1]):
        x, y = cos * local[0, i] - sin * local[2, i], local[1, i]
        z = sin * local[0, i] + cos * local[2, i] + back
        if abs(x) < pad + 0.001 and z < tip + 0.001:
            spare = recess if z < tip - PAD - 0.002 else 0.0
            if y > half + _WINDOW + spare:
                above = min(above, y)
            elif y < -half - _WINDOW - spare:
                below = max(below, y)
            elif z < tip:
                low, high = min(low, y + spare), max(high, y - spare)
    facing, first, last = np.zeros(2), np.full(2, tip), np.full(2, tip - PAD)
    for i in range(local.shape[1] if low < high else 0):
        y = local[1, i]
        if low <= y < low + _PATCH or high - _PATCH < y <= high:
            z, side = sin * local[0, i] + cos * local[2, i] + back, int(y > (low + high) / 2)
            if abs(cos * local[0, i] - sin * local[2, i]) < pad and tip - PAD < z < tip:
                facing[side] = max(facing[side], local[3, i] * (2 * side - 1))
                first[side], last[side] = min(first[side], z), max(last[side], z)
    middle = (low + high) / 2
    room = 2 * (min(above - middle, middle - below) - finger)
    return middle, high - low, room, facing.min(), tip - first.max(), (last - first).min()
