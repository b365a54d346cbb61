"""From an open stage back to poses: where the bodies are, and what the user has moved."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats, Scene
from dynscene_ext.usd.spawn import ROOT_PATH, spawn, stage_units
from dynscene_ext.usd.water import WATER

ROBOT, OBJECTS, ROOM = "Robot", "Objects", "Room"
_SAME = 1e-4
_OFF_LEVEL, _TILTED = 0.005, np.radians(1)
"""Less is a slip of the hand, and is dropped."""


def pose_of(matrix: Gf.Matrix4d, length: float = 1.0) -> Array:
    """`length` is how many of the matrix's units make a metre."""
    turn = matrix.RemoveScaleShear().ExtractRotationQuat()
    return np.array([*(matrix.ExtractTranslation() / length), turn.real, *turn.imaginary])


def groups(root: Usd.Prim) -> list[Usd.Prim]:
    """The robot, each object in the scene's order, and the room; less any that are gone."""
    objects = root.GetChild(OBJECTS)
    found = (root.GetChild(ROBOT), *(objects.GetChildren() if objects else ()), root.GetChild(ROOM))
    return [prim for prim in found if prim and prim.IsActive()]


def placed(stage: Usd.Stage, seconds: float) -> dict[str, Any]:
    """The spawned episode's "bodies" and "water" as the viewport shows them, in its own frame."""
    root, length = stage.GetPrimAtPath(ROOT_PATH), stage_units(stage).length
    cache = UsdGeom.XformCache(seconds * stage.GetTimeCodesPerSecond())

    def pose(prim: Usd.Prim) -> Array:
        return pose_of(cache.ComputeRelativeTransform(prim, root)[0], length)

    bodies = {
        body.GetName(): pose(body).tolist()
        for group in groups(root)
        for body in group.GetChildren()
        if body.IsA(UsdGeom.Xform)
    }
    if not (positions := particle_positions(root)):
        return {"bodies": bodies, "water": None}
    local = np.array(positions.Get(cache.GetTime())) / length
    return {"bodies": bodies, "water": poses.transform(pose(positions.GetPrim()), local).tolist()}


def edited_scene(stage: Usd.Stage, file: Path, scene: Scene) -> Scene:
    """The scene of the spawned `file`, with robot and objects where the user has put them.

    Raises InputError for an edit that a scene cannot express, since new actions would then be
    verified in something else than what the user sees.
    """
    pristine = Usd.Stage.CreateInMemory()
    length = stage_units(stage).length
    *movable, room = (
        _motion(group, stage.GetPrimAtPath(ROOT_PATH), length)
        for group in groups(spawn(pristine, file))
    )
    if np.abs(room - poses.IDENTITY).max() > _SAME:
        raise InputError("The room has been moved. Undo that: only robot and objects may move.")
    base = _slid("The robot", movable[0], scene.base)
    things = tuple(
        replace(item, pose=_slid(f"The {item.key.replace('_', ' ')}", motion, item.pose))
        for item, motion in zip(scene.things, movable[1:], strict=True)
    )
    return replace(scene, base=base, things=things)


def _motion(original: Usd.Prim, root: Usd.Prim, length: float) -> Array:
    """The one rigid motion that takes every mesh of a group to where it is under `root`."""
    stage, cache, name = root.GetStage(), UsdGeom.XformCache(0), original.GetPath()
    first_root = original.GetStage().GetPrimAtPath(ROOT_PATH)
    motions = []
    for mesh in filter(lambda prim: prim.IsA(UsdGeom.Mesh), Usd.PrimRange(original)):
        now = stage.GetPrimAtPath(mesh.GetPath())
        if not (now and now.IsActive()):
            raise InputError(f"{mesh.GetPath()} has been removed. Undo that, then try again.")
        before = cache.ComputeRelativeTransform(mesh, first_root)[0]
        motions.append(before.GetInverse() * cache.ComputeRelativeTransform(now, root)[0])
    scale = np.array([1, 1, 1, 1 / length])[:, None]
    if np.ptp(np.array(motions) * scale, axis=0).max() > _SAME:
        raise InputError(f"Only a part of {name} has been moved. Undo that, and move the whole.")
    axes = np.array(motions[0])[:3, :3]
    if np.abs(axes @ axes.T - np.eye(3)).max() > _SAME or np.linalg.det(axes) < 0:
        raise InputError(f"{name} has been scaled. Undo that: it may only slide and turn.")
    motion = pose_of(motions[0], length)
    motion[3:] *= np.copysign(1, motion[3])
    return motion


def _slid(what: str, motion: Array, pose: Floats) -> Floats:
    """The pose after a motion along the floor or the table. Raises InputError for any other."""
    if np.abs(motion - poses.IDENTITY).max() < 1e-6:
        return pose
    moved = poses.compose(motion, pose)
    if abs(rise := moved[2] - pose[2]) > _OFF_LEVEL:
        side = "above" if rise > 0 else "below"
        level = "its place on the table" if pose[2] > _OFF_LEVEL else "the floor"
        raise InputError(f"{what} is {100 * abs(rise):.1f} cm {side} {level}; put it back on it.")
    heading = poses.about(poses.Z, poses.yaw(motion[3:]))
    if poses.angle_between(heading, motion[3:]) > _TILTED:
        raise InputError(f"{what} has been tilted. Undo that: it may only turn about the vertical.")
    return poses.as_tuple(poses.pose((*moved[:2], pose[2]), poses.multiply(heading, pose[3:])))


def movable_paths(stage: Usd.Stage) -> list[Sdf.Path]:
    """The prims to move: the robot, then each object."""
    found = groups(stage.GetPrimAtPath(ROOT_PATH))
    return [prim.GetPath() for prim in found if prim.GetName() != ROOM]


def particle_positions(root: Usd.Prim) -> Usd.Attribute | None:
    """The attribute that says where an episode's water is, in either mode."""
    found = next(filter(None, (group.GetChild(WATER) for group in groups(root))), None)
    return UsdGeom.Points(found).GetPointsAttr() if found else None
