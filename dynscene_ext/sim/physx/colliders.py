"""A stage's colliders as PhysX shapes, with their friction and what they pass through."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np
from pxr import Sdf, UsdPhysics
from sapien import physx

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.sim.physx.parsed import Parsed, pose

_KINDS = ("Cube", "Sphere", "Capsule", "Cylinder", "Plane", "Mesh")
_CONTACT_OFFSET = 0.002
_OFFSET, _PATCH = "physxCollision:contactOffset", "physxCollision:minTorsionalPatchRadius"
_FILTER_BITS = 32


def make_shapes(parsed: Parsed, anchored: Collection[Sdf.Path]) -> dict[Sdf.Path, list[Any]]:
    """The shapes of each rigid body. Static ones come under their collider's parent."""
    materials = {
        item.primPath: physx.PhysxMaterial(
            item.staticFriction, item.dynamicFriction, item.restitution
        )
        for item in parsed.of("RigidBodyMaterial")
    }
    unbound = physx.PhysxMaterial(0.5, 0.5, 0.0)
    colliders = [c for c in parsed.of(*(f"{kind}Shape" for kind in _KINDS)) if c.collisionEnabled]
    shapes = defaultdict(list)
    for collider, words in zip(colliders, _filters(parsed, colliders, anchored), strict=True):
        material = materials.get(next(iter(collider.materials), None), unbound)
        shape = _shape(parsed, collider, material)
        axis = getattr(collider, "axis", UsdPhysics.Axis.X)
        shape.local_pose = pose(collider.localPos, collider.localRot, axis)
        shape.contact_offset = parsed.value(collider.primPath, _OFFSET, _CONTACT_OFFSET)
        shape.min_patch_radius = parsed.value(collider.primPath, _PATCH, 0.0)
        shape.set_collision_groups([*words, 0, 0])
        shapes[collider.rigidBody or collider.primPath.GetParentPath()].append(shape)
    return shapes


def _shape(parsed: Parsed, collider: Any, material: Any) -> Any:
    match collider.type:
        case UsdPhysics.ObjectType.CubeShape:
            return physx.PhysxCollisionShapeBox(tuple(collider.halfExtents), material)
        case UsdPhysics.ObjectType.SphereShape:
            return physx.PhysxCollisionShapeSphere(collider.radius, material)
        case UsdPhysics.ObjectType.CapsuleShape:
            return physx.PhysxCollisionShapeCapsule(collider.radius, collider.halfHeight, material)
        case UsdPhysics.ObjectType.PlaneShape:
            return physx.PhysxCollisionShapePlane(material)
        case UsdPhysics.ObjectType.CylinderShape:
            return physx.PhysxCollisionShapeCylinder(collider.radius, collider.halfHeight, material)
    points = np.array(parsed.value(collider.primPath, "points"))
    return physx.PhysxCollisionShapeConvexMesh(points, tuple(collider.meshScale), material)


def _filters(
    parsed: Parsed, colliders: list[Any], anchored: Collection[Sdf.Path]
) -> list[tuple[int, int]]:
    """For each collider, the bit of its class and the bits of the classes that it meets.

    SAPIEN has no list of ignored pairs, so colliders that ignore the same others form a class.
    """
    bodies = np.array([str(collider.rigidBody) for collider in colliders])
    fixed = np.isin(bodies, ["", *map(str, anchored)])
    ignored = np.outer(fixed, fixed)
    for body in parsed.of("RigidBody"):
        if others := [str(path) for path in body.filteredCollisions]:
            own = str(body.primPath)
            ignored |= np.outer(bodies == own, np.isin(bodies, [own, *others]))
    memberships = [set(collider.collisionGroups) for collider in colliders]
    for group in parsed.of("CollisionGroup"):
        members = [group.primPath in groups for groups in memberships]
        filtered = [not groups.isdisjoint(group.filteredGroups) for groups in memberships]
        ignored |= np.outer(members, filtered)
    rows, classes = np.unique(ignored | ignored.T, axis=0, return_inverse=True)
    if len(rows) > _FILTER_BITS:
        raise DynSceneError(f"SAPIEN can tell {_FILTER_BITS} kinds of collider apart, no more.")
    bits = 1 << classes.ravel().astype(np.int64)
    meets = [int(np.bitwise_or.reduce(bits[~row])) for row in rows]
    return [(int(bit), meets[kind]) for bit, kind in zip(bits, classes.ravel(), strict=True)]
