"""A stage's hinges and slides, with their drives, friction and gears."""

from collections.abc import Collection
from typing import Any

import numpy as np
from pxr import UsdPhysics

from dynscene_ext.sim.physx.parsed import Parsed

_BRAKE_DAMPING = 1e4
_GEAR_STIFFNESS = 1e5


class Joint:
    """Sets up the joint that carries `link`. USD has degrees where PhysX has radians."""

    def __init__(self, parsed: Parsed, described: Any, link: Any) -> None:
        turns = described.type == UsdPhysics.ObjectType.RevoluteJoint
        axis, unit = ("angular", np.pi / 180) if turns else ("linear", 1.0)
        self.path, self.link = described.primPath, link
        self._joint, self._tree = link.joint, link.articulation

        def passive(name: str, default: float = 0.0) -> float:
            return parsed.value(self.path, f"physxJointAxis:{axis}:{name}", default)

        self._start = unit * parsed.value(self.path, f"state:{axis}:physics:position", 0.0)
        self._dry = passive("dynamicFrictionEffort")
        self._viscous = passive("viscousFrictionCoefficient") / unit
        joint, drive = self._joint, described.drive
        joint.type = "revolute_unwrapped" if turns else "prismatic"
        joint.limits = [[unit * described.limit.lower, unit * described.limit.upper]]
        joint.armature = [passive("armature")]
        joint.max_velocity = unit * passive("maxJointVelocity", 1e6)
        joint.friction = 0.0
        self.is_driven = drive.enabled
        if drive.enabled:
            joint.set_drive_properties(
                drive.stiffness / unit, drive.damping / unit, drive.forceLimit
            )

    def start(self) -> None:
        """Only once the articulation is in a scene."""
        self._column = self._tree.active_joints.index(self._joint)
        positions = self._tree.qpos
        positions[self._column] = self._start
        self._tree.qpos = positions

    def aim(self, target: float) -> None:
        self._joint.set_drive_target(target)

    def brake(self) -> None:
        """For a joint without a drive, before each step."""
        # This PhysX has no friction in newtons: a brake that slips at that effort stands in.
        effort = self._dry + self._viscous * abs(self._tree.qvel[self._column])
        self._joint.set_drive_properties(0.0, _BRAKE_DAMPING, effort)

    @property
    def position(self) -> float:
        return self._tree.qpos[self._column]


def gear(parsed: Parsed, joints: Collection[Joint]) -> None:
    """This PhysX has no mimic joint: a stiff tendon between two links of one parent stands in.

    Links of different parents are kept in step by their drives alone.
    """
    links = {joint.path: joint.link for joint in joints}
    for path, link in links.items():
        if gearing := parsed.value(path, "physxMimicJoint:rotX:gearing"):
            prim = parsed.stage.GetPrimAtPath(path)
            (leader,) = prim.GetRelationship("physxMimicJoint:rotX:referenceJoint").GetTargets()
            if link.parent is not links[leader].parent:
                continue
            link.articulation.create_fixed_tendon(
                [link.parent, link, links[leader]],
                [0, 1, gearing],
                [0, 1, 1 / gearing],
                stiffness=_GEAR_STIFFNESS,
            )
