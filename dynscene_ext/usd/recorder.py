"""A recording from what Kit's PhysX writes into a stage while it simulates an exported episode."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from pxr import Usd, UsdGeom

from dynscene_ext.core import poses
from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Recording, Water
from dynscene_ext.usd.contacts import ContactLog, Touch
from dynscene_ext.usd.episode import body_paths
from dynscene_ext.usd.physics import JOINTS, Axis
from dynscene_ext.usd.readback import particle_positions, pose_of
from dynscene_ext.usd.spawn import open_layer
from dynscene_ext.usd.specs import Types, Units
from dynscene_ext.world.model import Cavity
from dynscene_ext.world.world import World


class Recorder:
    """Opens an export in metres as a stage of its own. The engine's writes never reach the file.

    Of `original`, only the plan and the size of the water's particles are used.
    """

    def __init__(self, file: Path, world: World, original: Recording) -> None:
        self.stage = Usd.Stage.Open(open_layer(file))
        self.stage.SetEditTarget(self.stage.GetSessionLayer())
        self.steps = len(original.plan.targets)
        self._world, self._original = world, original
        root = self.stage.GetDefaultPrim()
        prims = {body: root.GetPrimAtPath(path) for body, path in body_paths(world).items()}
        for body in {*world.links, *world.thing_bodies, *world.free}:
            _report_contacts(prims[body])

        self._states = []
        for body, joint in zip(world.jointed, world.joints, strict=True):
            axis = Axis.of(joint, Units())
            prim = prims[body].GetParent().GetChild(JOINTS).GetChild(joint.name)
            state = prim.GetAttribute(f"state:{axis.name}:physics:position")
            self._states.append((state, axis.position))
        self._free = [prims[body] for body in world.free]
        cups = world.cups.values()
        self._cups = {world.free.index(cup.bodies[0]): cup.cavity for cup in cups if cup.cavity}
        self._particles = particle_positions(root) if original.water else None
        if original.water and not self._particles:
            raise DynSceneError(f"{file} holds no water; delete it and verify again.")

        self._log = ContactLog(world, root.GetPath())
        self._joints: list[list[float]] = []
        self._poses: list[list[Array]] = []
        self._shares: list[list[float]] = []
        self._first_and_last: list[Array] = []

    def add(self, touches: Iterable[Touch]) -> None:
        """Take down the stage as the engine has left it after one more step."""
        self._log.add(len(self._joints), touches)
        cache = UsdGeom.XformCache()
        self._joints.append([state.Get() / factor for state, factor in self._states])
        free = [pose_of(cache.GetLocalToWorldTransform(prim)) for prim in self._free]
        self._poses.append(free)
        if self._particles:
            frame = pose_of(cache.GetLocalToWorldTransform(self._particles.GetPrim()))
            points = poses.transform(frame, np.array(self._particles.Get()))
            self._shares.append(
                [_share(cavity, free[at], points) for at, cavity in self._cups.items()]
            )
            self._first_and_last[1:] = [points]

    def recording(self, engine: str) -> Recording:
        steps, water = len(self._joints), self._original.water
        free = np.array(self._poses, np.float32).reshape(steps, len(self._free), 7)
        if water:
            kept = np.array(self._first_and_last, np.float32)
            shares = np.array(self._shares, np.float32)
            cups = free[:, list(self._cups)]
            water = Water(shares, np.array([0, steps - 1]), kept, water.radius, cups)
        return Recording(
            engine,
            self._original.plan,
            np.arange(1, steps + 1) / RATE,
            np.array(self._joints, np.float32),
            free,
            self._log.contacts(),
            self._log.overlap,
            water,
        )


def _report_contacts(prim: Usd.Prim) -> None:
    prim.AddAppliedSchema("PhysxContactReportAPI")
    threshold = prim.CreateAttribute("physxContactReport:threshold", Types.Float, custom=False)
    threshold.Set(0.0)


def _share(cavity: Cavity, cup: Array, points: Array) -> float:
    """Percent of the points that are inside a cup."""
    x, y, z = poses.transform(poses.invert(cup), points).T
    radius = np.interp(z, (cavity.bottom, cavity.rim), (cavity.bottom_radius, cavity.rim_radius))
    return 100 * float(np.mean((z >= 0) & (z <= cavity.rim) & (np.hypot(x, y) <= radius)))
