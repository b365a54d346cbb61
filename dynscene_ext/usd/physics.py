"""What is simulated: rigid bodies, colliders, joints and drives, as UsdPhysics and PhysX see them.

Bodies are siblings, because rigid bodies may not nest; joints alone give the tree.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from pxr import Sdf

from dynscene_ext.core import poses
from dynscene_ext.core.poses import IDENTITY
from dynscene_ext.core.recording import RATE
from dynscene_ext.usd import specs
from dynscene_ext.usd.specs import Types, Units, apply, define, over, put, put_floats, relate
from dynscene_ext.world import meshes
from dynscene_ext.world.model import Body, Drive, Inertia, Joint, Shape

JOINTS = "Joints"
GRAVITY = 9.81
GPU_DYNAMICS, BROADPHASE = "physxScene:enableGPUDynamics", "physxScene:broadphaseType"
_CLOSE_CONTACT = 0.0005
_COOKED = 100
"""Hulls are stored this much larger and scaled back, since PhysX's cooking shaves up to 0.0007 off
them. In metres that is enough to set a carrot rolling."""
_ANCHORED_MASS = 10.0  # a link needs a mass, though that of one fixed to the floor has no effect


class Axis(NamedTuple):
    """A joint's schema instance, and the factors that take its SI values into the stage."""

    name: str
    position: float
    effort: float
    inertia: float

    @classmethod
    def of(cls, joint: Joint, units: Units) -> "Axis":
        if joint.kind == "slide":
            return cls("linear", units.length, units.mass * units.length, units.mass)
        moment = units.mass * units.length**2
        return cls("angular", 180 / np.pi, moment, moment)


def add_scene(
    parent: Sdf.Layer | Sdf.PrimSpec, down: ArrayLike, units: Units, fluid: bool = False
) -> None:
    scene = define(parent, "PhysicsScene", "PhysicsScene")
    apply(scene, "PhysxSceneAPI")
    put(scene, "physics:gravityDirection", Types.Vector3f, specs.vector(down))
    put_floats(scene, "physics", gravityMagnitude=GRAVITY * units.length)
    put(scene, "physxScene:timeStepsPerSecond", Types.UInt, RATE)
    # The schema's default is the GPU. Episodes are checked on the CPU, which has no particles.
    put(scene, GPU_DYNAMICS, Types.Bool, fluid)
    specs.put_token(scene, BROADPHASE, "GPU" if fluid else "MBP")


def add_bodies(
    group: Sdf.PrimSpec,
    bodies: Sequence[Body],
    units: Units,
    ignored: Iterable[tuple[str, str]] = (),
    weightless: bool = False,
) -> None:
    """Physics for the prims of `looks.add_bodies`. An articulation is anchored at `group`."""
    _add_colliders(group, bodies, units)
    parents = {body.parent for body in bodies}
    for body in bodies:
        if body.free or body.parent or body.name in parents:
            _make_rigid(over(group, body.name), body, units, weightless)
    if any(parents):
        joints = define(group, JOINTS, "Scope")
        for body in bodies:
            if body.parent:
                _add_joint(group, joints, body, units)
            elif body.name in parents:
                root = over(group, body.name) if body.free else _anchor(group, joints, body)
                apply(root, "PhysicsArticulationRootAPI")
    others = defaultdict(list)
    for name, other in ignored:
        others[name].append(over(group, other))
    for name, targets in others.items():
        apply(over(group, name), "PhysicsFilteredPairsAPI")
        relate(over(group, name), "physics:filteredPairs", *targets)


def keep_awake(body: Sdf.PrimSpec) -> None:
    """For what the robot lifts: in PhysX 5.3, a bottle that has slept can stick to the floor."""
    apply(body, "PhysxRigidBodyAPI")
    put_floats(body, "physxRigidBody", sleepThreshold=0)


def fit_closely(owner: Sdf.PrimSpec, body: Body, units: Units, pad_radius: float = 0.0) -> None:
    """For jaws that pass things within millimetres, where a wider offset makes false contacts.

    With a `pad_radius` it also resists twisting, as rubber does.
    """
    lengths = {"contactOffset": _CLOSE_CONTACT, "restOffset": 0.0}
    if pad_radius:
        lengths["minTorsionalPatchRadius"] = pad_radius
    for number in range(len(body.colliders)):
        collider = over(owner, _collider_name(number))
        apply(collider, "PhysxCollisionAPI")
        put_floats(collider, "physxCollision", **{n: v * units.length for n, v in lengths.items()})


def _collider_name(number: int) -> str:
    return f"collider_{number}"


def _add_colliders(group: Sdf.PrimSpec, bodies: Iterable[Body], units: Units) -> None:
    scope = define(group, "Frictions", "Scope")
    materials: dict[float, Sdf.PrimSpec] = {}
    for body in bodies:
        owner = over(group, body.name)
        solid = [(shape, shape.friction) for shape in body.shapes if shape.friction is not None]
        for number, (shape, friction) in enumerate(solid):
            if friction not in materials:
                materials[friction] = _friction(scope, f"friction_{len(materials)}", friction)
            collider = add_collider(owner, _collider_name(number), shape, units)
            specs.bind(collider, materials[friction], "material:binding:physics")


def _friction(scope: Sdf.PrimSpec, name: str, friction: float) -> Sdf.PrimSpec:
    material = define(scope, name, "Material")
    apply(material, "PhysicsMaterialAPI", "PhysxMaterialAPI")
    put_floats(material, "physics", staticFriction=friction, dynamicFriction=friction)
    specs.put_token(material, "physxMaterial:frictionCombineMode", "max")
    return material


def add_collider(owner: Sdf.PrimSpec, name: str, shape: Shape, units: Units) -> Sdf.PrimSpec:
    collider = _geometry(owner, name, shape, units)
    apply(collider, "PhysicsCollisionAPI")
    specs.put_token(collider, "purpose", "guide")
    return collider


def _geometry(owner: Sdf.PrimSpec, name: str, shape: Shape, units: Units) -> Sdf.PrimSpec:
    if shape.kind == "mesh":
        prim = define(owner, name, "Mesh")
        specs.put_triangles(prim, meshes.triangulate(shape), Units(_COOKED * units.length))
        specs.place(prim, IDENTITY, units, np.full(3, 1 / _COOKED))
        apply(prim, "PhysicsMeshCollisionAPI")
        specs.put_token(prim, "physics:approximation", "convexHull")
        return prim
    size = np.multiply(shape.size, units.length)
    x, y, z = size.tolist()
    kind, dimensions = {
        "box": ("Cube", {"size": 1.0}),
        "sphere": ("Sphere", {"radius": x / 2}),
        "cylinder": ("Cylinder", {"radius": x / 2, "height": z}),
        "capsule": ("Capsule", {"radius": x / 2, "height": max(z - x, 0.0)}),
        "plane": ("Plane", {"width": x, "length": y}),
    }[shape.kind]
    prim = define(owner, name, kind)
    for attribute, value in dimensions.items():
        put(prim, attribute, Types.Double, value)
    extent, scale = (np.ones(3), size) if shape.kind == "box" else (size, np.ones(3))
    put(prim, "extent", Types.Float3Array, specs.vectors(np.array([-extent, extent]) / 2))
    specs.place(prim, shape.pose, units, scale)
    return prim


def _make_rigid(prim: Sdf.PrimSpec, body: Body, units: Units, weightless: bool) -> None:
    inertia = body.inertia
    if inertia is None:
        low, high = body.bounds
        center, size = poses.as_tuple((low + high) / 2), poses.as_tuple(high - low)
        inertia = Inertia.of_box(_ANCHORED_MASS, center, size)
    moments = specs.vector(inertia.moments, units.mass * units.length**2)
    apply(prim, "PhysicsRigidBodyAPI", "PhysicsMassAPI")
    put_floats(prim, "physics", mass=inertia.mass * units.mass)
    put(prim, "physics:centerOfMass", Types.Point3f, specs.vector(inertia.frame[:3], units.length))
    put(prim, "physics:principalAxes", Types.Quatf, specs.quaternion(inertia.frame[3:]))
    put(prim, "physics:diagonalInertia", Types.Float3, moments)
    if weightless:
        apply(prim, "PhysxRigidBodyAPI")
        put(prim, "physxRigidBody:disableGravity", Types.Bool, True)


def _anchor(group: Sdf.PrimSpec, joints: Sdf.PrimSpec, body: Body) -> Sdf.PrimSpec:
    """Fixed to the group's prim and not to the world, so that the whole can be moved."""
    prim = define(joints, f"{body.name}_anchor", "PhysicsFixedJoint")
    relate(prim, "physics:body0", group)
    relate(prim, "physics:body1", over(group, body.name))
    return prim


def _add_joint(group: Sdf.PrimSpec, joints: Sdf.PrimSpec, body: Body, units: Units) -> None:
    assert body.parent
    joint, in_child = body.joint, np.array(IDENTITY)
    if joint is None:
        prim = define(joints, f"{body.name}_mount", "PhysicsFixedJoint")
    else:
        kind = "PhysicsRevoluteJoint" if joint.kind == "hinge" else "PhysicsPrismaticJoint"
        prim = define(joints, joint.name, kind)
        # USD knows only +X, +Y and +Z, so both frames turn the nearest onto the joint's axis.
        nearest = int(np.abs(joint.axis).argmax())
        in_child[3:] = poses.turn_between(np.eye(3)[nearest], joint.axis)
        specs.put_token(prim, "physics:axis", "XYZ"[nearest])
        _add_dynamics(prim, joint, Axis.of(joint, units))
        if joint.follows:
            _gear(prim, over(joints, joint.follows), joint.gearing)
    sides = ((body.parent, poses.compose(body.pose, in_child)), (body.name, in_child))
    for side, (name, frame) in enumerate(sides):
        relate(prim, f"physics:body{side}", over(group, name))
        put(prim, f"physics:localPos{side}", Types.Point3f, specs.vector(frame[:3], units.length))
        put(prim, f"physics:localRot{side}", Types.Quatf, specs.quaternion(frame[3:]))


def _add_dynamics(prim: Sdf.PrimSpec, joint: Joint, axis: Axis) -> None:
    low, high = np.multiply(joint.limits, axis.position)
    gain, passive = axis.effort / axis.position, f"physxJointAxis:{axis.name}"
    put_floats(prim, "physics", lowerLimit=low, upperLimit=high)
    apply(prim, f"PhysicsJointStateAPI:{axis.name}", f"PhysxJointAxisAPI:{axis.name}")
    put_floats(
        prim,
        passive,
        armature=joint.armature * axis.inertia,
        staticFrictionEffort=joint.friction * axis.effort,
        dynamicFrictionEffort=joint.friction * axis.effort,
        viscousFrictionCoefficient=joint.damping * gain,
    )
    if drive := joint.drive:
        apply(prim, f"PhysicsDriveAPI:{axis.name}")
        put_floats(prim, passive, maxJointVelocity=drive.speed * axis.position)
        set_drive(prim, drive, axis)


def set_drive(prim: Sdf.PrimSpec, drive: Drive, axis: Axis) -> None:
    gain = axis.effort / axis.position
    put_floats(
        prim,
        f"drive:{axis.name}:physics",
        stiffness=drive.stiffness * gain,
        damping=drive.damping * gain,
        maxForce=drive.effort * axis.effort,
    )


def _gear(prim: Sdf.PrimSpec, leader: Sdf.PrimSpec, ratio: float) -> None:
    """PhysX holds position + gearing * leader = 0. With one freedom, "rotX" names it either way."""
    apply(prim, "PhysxMimicJointAPI:rotX")
    put_floats(prim, "physxMimicJoint:rotX", gearing=-ratio)
    relate(prim, "physxMimicJoint:rotX:referenceJoint", leader)
