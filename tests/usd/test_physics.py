"""The stage as UsdPhysics' own parser reads it, against the world that it came from."""

from itertools import combinations

import numpy as np
import pytest
from pxr import Gf, UsdGeom, UsdPhysics

from dynscene_ext.core import poses
from dynscene_ext.world.robots import panda

pytestmark = pytest.mark.skipif(
    not hasattr(UsdPhysics, "ObjectType"), reason="this USD has no physics parser"
)


def parse(stage, *kinds):
    found = UsdPhysics.UsdPhysicsLoadStageFromPrimRange(stage, ["/"])
    types = [getattr(UsdPhysics.ObjectType, kind) for kind in kinds]
    descriptions = [item for kind in types if kind in found for item in found[kind][1]]
    assert all(item.isValid for item in descriptions)
    return descriptions


def matrix(position, rotation):
    return Gf.Matrix4d().SetTransform(Gf.Rotation(Gf.Quatd(rotation)), Gf.Vec3d(position))


def of_pose(pose):
    values = np.asarray(pose, float).tolist()
    return matrix(Gf.Vec3d(*values[:3]), Gf.Quatd(*values[3:]))


def moved_by(joint, amount):
    axis = Gf.Vec3d.Axis(int(joint.axis))
    if joint.type == UsdPhysics.ObjectType.PrismaticJoint:
        return Gf.Matrix4d().SetTranslate(axis * amount)
    return Gf.Matrix4d().SetRotate(Gf.Rotation(axis, amount))


def in_usd_units(joint, value):
    return float(np.degrees(value) if joint.kind == "hinge" else value)


def moving_joints(stage):
    return {j.primPath.name: j for j in parse(stage, "RevoluteJoint", "PrismaticJoint")}


def test_joint_frames_reproduce_forward_kinematics(case, stage):
    world = case.world
    low, high = np.array([joint.limits for joint in world.joints]).T
    positions = np.random.default_rng(0).uniform(low, high)
    expected = world.body_poses(positions, case.recording.poses[0])
    parsed = moving_joints(stage)
    assert set(parsed) == {joint.name for joint in world.joints}

    motions = [(j, Gf.Matrix4d(1)) for j in parse(stage, "FixedJoint")]
    for joint, position in zip(world.joints, positions, strict=True):
        found = parsed[joint.name]
        motions.append((found, moved_by(found, in_usd_units(joint, position))))
        limits = [in_usd_units(joint, limit) for limit in joint.limits]
        assert [found.limit.lower, found.limit.upper] == pytest.approx(limits, rel=1e-6)
    for found, motion in motions:
        parent = of_pose(expected.get(found.body0.name, poses.IDENTITY))
        in_parent = matrix(found.localPose0Position, found.localPose0Orientation)
        in_child = matrix(found.localPose1Position, found.localPose1Orientation)
        child = in_child.GetInverse() * motion * in_parent * parent
        np.testing.assert_allclose(child, of_pose(expected[found.body1.name]), atol=1e-5)


def test_bodies_and_joint_states_agree_on_the_start(case, stage):
    world = case.world
    start = world.start_poses()
    bodies = parse(stage, "RigidBody")
    loose = [body for body in world.room.bodies if body.free]
    expected = {body.name for body in (*world.links, *world.thing_bodies, *loose)}
    assert {body.primPath.name for body in bodies} == expected
    for body in bodies:
        pose = matrix(body.position, body.rotation)
        np.testing.assert_allclose(pose, of_pose(start[body.primPath.name]), atol=1e-5)
    parsed = moving_joints(stage)
    for joint, position in zip(world.joints, world.start, strict=True):
        axis = "angular" if joint.kind == "hinge" else "linear"
        prim = stage.GetPrimAtPath(parsed[joint.name].primPath)
        state = prim.GetAttribute(f"state:{axis}:physics:position").Get()
        assert state == pytest.approx(in_usd_units(joint, position), rel=1e-6)


def test_each_tree_is_one_anchored_articulation(case, stage):
    trees = [{path.name for path in a.articulatedBodies} for a in parse(stage, "Articulation")]
    jointed = [asset.bodies for asset in case.world.assets if len(asset.bodies) > 1]
    expected = [{body.name for body in bodies} for bodies in (case.world.links, *jointed)]
    assert sorted(sorted(tree - {""}) for tree in trees) == sorted(map(sorted, expected))
    anchors = [joint for joint in parse(stage, "FixedJoint") if not joint.body0]
    assert len(anchors) == len(expected)


def test_masses_and_inertias(case, stage):
    described = {body.name: body.inertia for body in case.world.bodies}
    for body in parse(stage, "RigidBody"):
        api = UsdPhysics.MassAPI(stage.GetPrimAtPath(body.primPath))
        assert api.GetMassAttr().Get() > 0
        if inertia := described[body.primPath.name]:
            frame = matrix(api.GetCenterOfMassAttr().Get(), api.GetPrincipalAxesAttr().Get())
            assert api.GetMassAttr().Get() == pytest.approx(inertia.mass)
            assert list(api.GetDiagonalInertiaAttr().Get()) == pytest.approx(inertia.moments)
            np.testing.assert_allclose(frame, of_pose(inertia.frame), atol=1e-6)
        weightless = api.GetPrim().GetAttribute("physxRigidBody:disableGravity")
        assert bool(weightless and weightless.Get()) == body.primPath.name.startswith("panda_")


def test_drives_give_the_same_effort_for_the_same_error(case, stage):
    parsed = moving_joints(stage)
    for joint in case.world.joints:
        drive, error = parsed[joint.name].drive, in_usd_units(joint, 0.01)
        assert drive.enabled == bool(joint.drive)
        if joint.drive:
            assert not drive.acceleration
            assert drive.stiffness * error == pytest.approx(joint.drive.stiffness * 0.01)
            assert drive.damping * error == pytest.approx(joint.drive.damping * 0.01)
            assert drive.forceLimit == pytest.approx(joint.drive.effort)
        prim = stage.GetPrimAtPath(parsed[joint.name].primPath)
        passive = {a.GetBaseName(): a.Get() for a in prim.GetAuthoredAttributes()}
        assert passive["viscousFrictionCoefficient"] * error == pytest.approx(joint.damping * 0.01)
        assert passive["dynamicFrictionEffort"] == pytest.approx(joint.friction)
        assert passive["armature"] == pytest.approx(joint.armature)


def test_colliders_keep_their_place_size_and_friction(case, stage):
    kinds = ("Cube", "Sphere", "Capsule", "Cylinder", "Plane", "Mesh")
    found = {
        (item.primPath.GetParentPath().name, item.primPath.name): item
        for item in parse(stage, *(f"{kind}Shape" for kind in kinds))
    }
    frictions = {m.primPath: m.dynamicFriction for m in parse(stage, "RigidBodyMaterial")}
    start = case.world.start_poses()
    for body in case.world.bodies:
        for number, shape in enumerate(s for s in body.shapes if s.friction is not None):
            item = found.pop((body.name, f"collider_{number}"))
            prim = stage.GetPrimAtPath(item.primPath)
            assert frictions[item.materials[0]] == pytest.approx(shape.friction)
            # Computed by USD from the radius, height or points, not read from the stored extent.
            low, high = UsdGeom.Boundable.ComputeExtentFromPlugins(UsdGeom.Boundable(prim), 0)
            to_world = UsdGeom.Xformable(prim).ComputeLocalToWorldTransform(0)
            corners = poses.transform(start[body.name], shape.corners[[0, -1]])
            ends = [to_world.Transform(Gf.Vec3d(end)) for end in (low, high)]
            np.testing.assert_allclose(ends, corners, atol=1e-5)
            if shape.mesh:
                assert item.approximation == "convexHull"
    assert not found


def test_ignored_pairs(case, stage):
    filtered = {
        frozenset((body.primPath.name, other.name))
        for body in parse(stage, "RigidBody")
        for other in body.filteredCollisions
    }
    own = [pair for a in case.world.assets for pair in combinations([b.name for b in a.bodies], 2)]
    assert filtered == set(map(frozenset, (*panda().ignored_pairs, *own)))


def test_replay_has_no_physics(stage):
    stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection("replay")
    found = UsdPhysics.UsdPhysicsLoadStageFromPrimRange(stage, ["/"])
    assert list(found) == [UsdPhysics.ObjectType.Scene]


@pytest.mark.parametrize("mode", ["simulate", "replay"])
def test_every_validator_passes(stage, mode):
    validation = pytest.importorskip("pxr.UsdValidation")
    stage.GetDefaultPrim().GetVariantSet("mode").SetVariantSelection(mode)
    context = validation.ValidationContext(validation.ValidationRegistry().GetOrLoadAllValidators())
    assert [error.GetErrorAsString() for error in context.Validate(stage)] == []
