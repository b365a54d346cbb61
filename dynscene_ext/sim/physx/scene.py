"""A PhysX scene that knows nothing but a USD stage, in metres and kilograms."""

from collections.abc import Iterator
from typing import Any

import sapien
from pxr import Sdf, Usd, UsdPhysics
from sapien import physx

from dynscene_ext.sim.physx.colliders import make_shapes
from dynscene_ext.sim.physx.joints import Joint, gear
from dynscene_ext.sim.physx.parsed import Parsed, pose
from dynscene_ext.usd.contacts import Touch

# What PhysX's USD schemas default to, and so what Isaac Sim uses for these stages.
_BODY_ITERATIONS, _ARTICULATION_ITERATIONS = 16, 32
_SLEEP_THRESHOLD = 5e-5
_ANGULAR_DAMPING = 0.05


class StageScene:
    def __init__(self, stage: Usd.Stage) -> None:
        parsed = Parsed(stage)
        (settings,) = parsed.of("Scene")
        rate = parsed.value(settings.primPath, "physxScene:timeStepsPerSecond")
        physx.set_scene_config(tuple(settings.gravityDirection * settings.gravityMagnitude))
        physx.set_body_config(_BODY_ITERATIONS, 1, _SLEEP_THRESHOLD)
        self._system = physx.PhysxCpuSystem()
        self._system.timestep = 1 / rate
        self._scene = sapien.Scene([self._system])
        self.time = 0.0

        described = parsed.of("FixedJoint", "RevoluteJoint", "PrismaticJoint")
        inbound = {joint.body1: joint for joint in described if joint.jointEnabled}
        shapes = make_shapes(parsed, [body for body, joint in inbound.items() if not joint.body0])
        rigid = {body.primPath: body for body in parsed.of("RigidBody")}

        self.bodies: dict[Sdf.Path, Any] = {}
        self.joints: dict[Sdf.Path, Joint] = {}
        """Those that move, by the path of the body that they carry."""
        for path in sorted(rigid, key=lambda path: _depth(path, inbound)):
            self.bodies[path] = (
                self._link(inbound[path]) if path in inbound else _loose(parsed, path)
            )
            _set_mass(parsed, path, self.bodies[path])
            if path in inbound and inbound[path].type != UsdPhysics.ObjectType.FixedJoint:
                self.joints[path] = Joint(parsed, inbound[path], self.bodies[path])
        gear(parsed, self.joints.values())
        for path in sorted(shapes.keys() - rigid.keys()):
            self.bodies[path] = physx.PhysxRigidStaticComponent()
        for path, body in self.bodies.items():
            for shape in shapes[path]:
                body.attach(shape)
            entity = sapien.Entity().add_component(body)
            if path in rigid:
                entity.pose = pose(rigid[path].position, rigid[path].rotation)
            self._scene.add_entity(entity)
        for joint in self.joints.values():
            joint.start()
        self._paths = {body: path for path, body in self.bodies.items()}

    def step(self) -> None:
        for joint in self.joints.values():
            if not joint.is_driven:
                joint.brake()
        self._system.step()
        self.time += self._system.timestep

    def touching(self) -> Iterator[Touch]:
        """The bodies that met in the last step.

        PhysX also lists shapes that are merely near each other, which neither overlap nor push.
        """
        for contact in self._system.get_contacts():
            if not (points := contact.points):
                continue
            depth = -min([point.separation for point in points])
            # Two convex shapes meet along one normal.
            impulse = abs(sum([point.impulse for point in points]) @ points[0].normal)
            if depth > 0 or impulse:
                first, second = contact.bodies
                force = impulse / self._system.timestep
                yield Touch(self._paths[first], self._paths[second], depth, force)

    def _link(self, joint: Any) -> Any:
        """Fixed to its parent, or to the world if it has none, until a `Joint` frees it."""
        link = physx.PhysxArticulationLinkComponent(self.bodies.get(joint.body0))
        link.articulation.solver_position_iterations = _ARTICULATION_ITERATIONS
        link.joint.type = "fixed"
        if joint.body0:
            axis = getattr(joint, "axis", UsdPhysics.Axis.X)
            link.joint.pose_in_parent = pose(
                joint.localPose0Position, joint.localPose0Orientation, axis
            )
            link.joint.pose_in_child = pose(
                joint.localPose1Position, joint.localPose1Orientation, axis
            )
        return link


def _loose(parsed: Parsed, path: Sdf.Path) -> Any:
    body = physx.PhysxRigidDynamicComponent()
    body.sleep_threshold = parsed.value(path, "physxRigidBody:sleepThreshold", _SLEEP_THRESHOLD)
    return body


def _depth(path: Sdf.Path, inbound: dict[Sdf.Path, Any]) -> int:
    return 1 + _depth(inbound[path].body0, inbound) if path in inbound else 0


def _set_mass(parsed: Parsed, path: Sdf.Path, body: Any) -> None:
    mass = UsdPhysics.MassAPI(parsed.stage.GetPrimAtPath(path))
    body.mass = mass.GetMassAttr().Get()
    body.inertia = tuple(mass.GetDiagonalInertiaAttr().Get())
    body.cmass_local_pose = pose(
        mass.GetCenterOfMassAttr().Get(), mass.GetPrincipalAxesAttr().Get()
    )
    body.disable_gravity = parsed.value(path, "physxRigidBody:disableGravity", False)
    body.linear_damping, body.angular_damping = 0.0, _ANGULAR_DAMPING
