"""Which prims of a stage move together, and on which joint to the rest."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from pxr import Gf, Sdf, Usd, UsdGeom, UsdPhysics

from dynscene_ext.core import poses
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.poses import Array
from dynscene_ext.importers.fitting.source import Motion

WORLD = Sdf.Path.absoluteRootPath
_MAX_JOINTS = 2000


class Mechanism:
    """A joint to the case starts a link. Whatever hangs on that link, by any joint, is in it."""

    def __init__(self, prims: Iterable[Usd.Prim], transforms: UsdGeom.XformCache) -> None:
        found = (UsdPhysics.Joint(prim) for prim in prims if prim.IsA(UsdPhysics.Joint))
        joints = [joint for joint in found if joint.GetJointEnabledAttr().Get()]
        if len(joints) > _MAX_JOINTS:
            raise InputError(f"It has over {_MAX_JOINTS:,} joints; keep only what is needed.")
        self._transforms = transforms
        ends = [(_body(joint, 0), _body(joint, 1)) for joint in joints]
        self._group = {path: path for pair in ends for path in pair} | {WORLD: WORLD}
        movable = []
        for joint, pair in zip(joints, ends, strict=True):
            if joint.GetPrim().GetTypeName() in ("PhysicsPrismaticJoint", "PhysicsRevoluteJoint"):
                movable.append((joint, pair))
            else:
                self._merge(*pair)
        # Unless it is fixed to the world, the case is the body with the most joints.
        counts = Counter(self._group[path] for _, pair in movable for path in pair)
        if counts and WORLD not in counts:
            self._merge(WORLD, counts.most_common(1)[0][0])
        for _, pair in movable:
            if WORLD not in (self._group[path] for path in pair):
                self._merge(*pair)
        self.motions: dict[Sdf.Path, Motion] = {}
        for joint, pair in movable:
            groups = [self._group[path] for path in pair]
            if groups.count(WORLD) == 1:
                child = 1 - groups.index(WORLD)
                self.motions[groups[child]] = self._motion(joint, child)

    def link_of(self, path: Sdf.Path) -> Sdf.Path:
        """A key of `motions`, or WORLD for the case."""
        while path not in self._group:
            path = path.GetParentPath()
        return self._group[path] if self._group[path] in self.motions else WORLD

    def _merge(self, first: Sdf.Path, second: Sdf.Path) -> None:
        kept, gone = sorted((self._group[first], self._group[second]), key=lambda p: p != WORLD)
        self._group = {path: kept if at == gone else at for path, at in self._group.items()}

    def _motion(self, joint: UsdPhysics.Joint, child: int) -> Motion:
        prim = joint.GetPrim()
        (origin, first), (end, second) = self._frame(joint, 0), self._frame(joint, 1)
        index = "XYZ".index(prim.GetAttribute("physics:axis").Get())
        axis = first[index]
        low, high = (prim.GetAttribute(f"physics:{n}Limit").Get() for n in ("lower", "upper"))
        if low > high:
            low = high = 0.0  # UsdPhysics' way to lock a joint
        sign = 1 if child else -1
        if prim.IsA(UsdPhysics.PrismaticJoint):
            now = float((end - origin) @ axis)
            return Motion("slide", origin, sign * axis, (low - now, high - now), -now)
        before, after = first[index - 1], second[index - 1]
        now = float(np.arctan2(np.cross(before, after) @ axis, before @ after))
        limits = float(np.radians(low)) - now, float(np.radians(high)) - now
        return Motion("hinge", origin, sign * axis, limits, -now)

    def _frame(self, joint: UsdPhysics.Joint, side: int) -> tuple[Array, Array]:
        """One end of a joint in the stage: its origin, and its axes as rows."""
        prim, target = joint.GetPrim(), _target(joint, side)
        matrix = self._transforms.GetLocalToWorldTransform(target) if target else Gf.Matrix4d(1)
        origin = matrix.Transform(Gf.Vec3d(prim.GetAttribute(f"physics:localPos{side}").Get()))
        turn = Gf.Quatd(prim.GetAttribute(f"physics:localRot{side}").Get()).GetNormalized()
        axes = np.array(Gf.Matrix3d(turn)) @ poses.normalize(np.array(matrix)[:3, :3])
        return np.array(origin), axes


def _target(joint: UsdPhysics.Joint, side: int) -> Usd.Prim | None:
    prim = joint.GetPrim()
    for path in prim.GetRelationship(f"physics:body{side}").GetTargets():
        if target := prim.GetStage().GetPrimAtPath(path):
            return target
        raise InputError(f"Its joint {prim.GetPath()} names {path}, which does not exist.")
    return None


def _body(joint: UsdPhysics.Joint, side: int) -> Sdf.Path:
    """A joint may name any prim inside a rigid body."""
    prim = target = _target(joint, side)
    while prim and not prim.HasAPI(UsdPhysics.RigidBodyAPI):
        prim = prim.GetParent()
    return (prim or target).GetPath() if target else WORLD
