"""A world as a MuJoCo model."""

import hashlib
from functools import lru_cache
from itertools import combinations

import mujoco
import numpy as np

from dynscene_ext.core.recording import RATE
from dynscene_ext.world.model import Body, Joint, Shape
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.world import World

_GEOMS = {
    "box": mujoco.mjtGeom.mjGEOM_BOX,
    "capsule": mujoco.mjtGeom.mjGEOM_CAPSULE,
    "cylinder": mujoco.mjtGeom.mjGEOM_CYLINDER,
    "mesh": mujoco.mjtGeom.mjGEOM_MESH,
    "plane": mujoco.mjtGeom.mjGEOM_PLANE,
    "sphere": mujoco.mjtGeom.mjGEOM_SPHERE,
}
_JOINTS = {"hinge": mujoco.mjtJoint.mjJNT_HINGE, "slide": mujoco.mjtJoint.mjJNT_SLIDE}
_IMPEDANCE = (0.95, 0.99)  # any softer and a cup works loose; any harder and it rattles
_ROLLING = 0.57  # of a pad's radius: the mean distance of its points from one axis
_ROLLING_RESISTANCE = 3e-4  # metres: a hundredth of an apple's radius
_STIFF = (2 / RATE, 1.0)  # the shortest time constant that this step size allows


@lru_cache(maxsize=1)  # a world is planned in, and then simulated
def build_model(world: World) -> mujoco.MjModel:
    """It has an actuator for each of the robot's joints, in order. Copy it before changing it."""
    robot = world.robot
    spec = robot_spec(robot).copy()
    base = spec.body(robot.base)
    base.pos, base.quat = world.scene.base[:3], world.scene.base[3:]
    for body in world.thing_bodies + world.nearby:
        _add_body(spec, body)
    for asset in world.things.values():
        for first, second in combinations(asset.bodies, 2):
            spec.add_exclude(bodyname1=first.name, bodyname2=second.name)
    if world.scene.grip:
        _set_for_table(spec, world)
    return spec.compile()


def _set_for_table(spec: mujoco.MjSpec, world: World) -> None:
    robot = world.robot
    for joint in world.joints[robot.dof : len(robot.joints)]:
        _set_drive(spec.joint(joint.name), spec.actuator(joint.name), joint)
    for name in robot.jaw_links:  # a soft pad also resists tilting, which a rim needs
        for geom in spec.body(name).geoms:
            geom.condim, geom.friction[2] = 6, _ROLLING * robot.gripper.pad_radius
    for asset in world.things.values():  # or a banana would rock in a bowl for ever
        for geom in spec.body(asset.bodies[0].name).geoms:
            if geom.meshname and not asset.stands:
                geom.condim, geom.friction[1:] = 6, _ROLLING_RESISTANCE
    # Unless the solver knows the servos' damping, a firm grip loses contact, and jumps.
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_DISCRETE
    spec.option.noslip_iterations, spec.option.impratio = 0, 60


@lru_cache(maxsize=4)
def robot_spec(robot: Robot) -> mujoco.MjSpec:
    """The robot alone, with the engine's settings. Copy it before changing it."""
    spec = mujoco.MjSpec()
    spec.compiler.degree = False
    spec.compiler.usethread = False
    spec.memory = 4 << 20
    option = spec.option
    option.timestep = 1 / RATE
    # Softer or pyramidal friction lets a held bottle creep out of the fingers.
    option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
    option.impratio = 10
    option.noslip_iterations = 2
    option.enableflags |= mujoco.mjtEnableBit.mjENBL_SLEEP
    for link in robot.links:
        pad = robot.gripper.pad_radius if link.name in robot.jaw_links else 0.0
        _add_body(spec, link, pad).gravcomp = 1
    for first, second in robot.ignored_pairs:
        spec.add_exclude(bodyname1=first, bodyname2=second)
    spec.assets = dict(map(_as_file, spec.meshes))
    return spec


def _as_file(mesh: mujoco.MjsMesh) -> tuple[str, bytes]:
    """Move a mesh's numbers into a file in memory: MuJoCo caches the hulls of files alone."""
    vertices, faces = np.array(mesh.uservert, np.float32), np.array(mesh.userface, np.int32)
    header = np.array([len(vertices) // 3, 0, 0, len(faces) // 3], np.int32)
    content = header.tobytes() + vertices.tobytes() + faces.tobytes()
    mesh.file, mesh.uservert, mesh.userface = f"{hashlib.sha256(content).hexdigest()}.msh", [], []
    return mesh.file, content


def _add_body(spec: mujoco.MjSpec, body: Body, pad_radius: float = 0.0) -> mujoco.MjsBody:
    """With a `pad_radius`, its friction also resists twisting, as rubber does."""
    parent = spec.body(body.parent) if body.parent else spec.worldbody
    added = parent.add_body(name=body.name, pos=body.pose[:3], quat=body.pose[3:])
    if body.inertia:
        added.explicitinertial = True
        added.mass, added.inertia = body.inertia.mass, body.inertia.moments
        added.ipos, added.iquat = body.inertia.frame[:3], body.inertia.frame[3:]
    if body.free:
        added.add_freejoint(align=False)
    if body.joint:
        _add_joint(spec, added, body)
    for number, shape in enumerate(body.shapes):
        if shape.friction is not None:
            geom = _add_geom(spec, added, shape, f"{body.name}_{number}")
            geom.condim, geom.friction[1] = 4 if pad_radius else 3, pad_radius
    return added


def _add_geom(spec: mujoco.MjSpec, body: mujoco.MjsBody, shape: Shape, name: str) -> mujoco.MjsGeom:
    geom = body.add_geom()
    geom.type, geom.pos, geom.quat = _GEOMS[shape.kind], shape.pose[:3], shape.pose[3:]
    geom.friction[0] = shape.friction
    geom.solref, geom.solimp[:2] = _STIFF, _IMPEDANCE
    x, y, z = (side / 2 for side in shape.size)
    if shape.mesh:
        vertices = (shape.mesh.vertices * shape.size).ravel()
        spec.add_mesh(name=name, uservert=vertices, userface=shape.mesh.faces.ravel())
        geom.meshname = name
    else:
        sizes = {"capsule": (x, z - x, 0), "cylinder": (x, z, 0), "plane": (0, 0, 1)}
        geom.size = sizes.get(shape.kind, (x, y, z))
    return geom


def _add_joint(spec: mujoco.MjSpec, added: mujoco.MjsBody, body: Body) -> None:
    joint = body.joint
    assert joint
    element = added.add_joint(
        name=joint.name,
        type=_JOINTS[joint.kind],
        axis=joint.axis,
        range=joint.limits,
        damping=joint.damping,
        frictionloss=joint.friction,
        armature=joint.armature,
        solref_limit=_STIFF,
    )
    if joint.drive:
        # Holding the arm's weight counts against the torque limit, as on the real robot.
        element.actgravcomp = True
        acts_on = {"target": joint.name, "trntype": mujoco.mjtTrn.mjTRN_JOINT}
        _set_drive(element, spec.add_actuator(name=joint.name, **acts_on), joint)
    if joint.follows:
        gear = spec.add_equality(
            type=mujoco.mjtEq.mjEQ_JOINT, name1=joint.name, name2=joint.follows, solref=_STIFF
        )
        gear.data[:5] = joint.gearing * np.eye(5)[1]


def _set_drive(element: mujoco.MjsJoint, servo: mujoco.MjsActuator, joint: Joint) -> None:
    assert joint.drive
    element.actfrcrange = (-joint.drive.effort, joint.drive.effort)
    servo.set_to_position(kp=joint.drive.stiffness, kv=joint.drive.damping)
