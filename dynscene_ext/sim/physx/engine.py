"""A simulation in PhysX, of the stage that an export would hold."""

import numpy as np
from pxr import Usd

from dynscene_ext.core.poses import Array
from dynscene_ext.sim.physx.scene import StageScene
from dynscene_ext.sim.simulation import Motion, Simulation
from dynscene_ext.usd.contacts import ContactLog
from dynscene_ext.usd.episode import body_paths, stage_in_memory
from dynscene_ext.world.world import World


class PhysxSimulation(Simulation):
    """PhysX knows `stage` alone, by default the world's own. `world` only names the columns."""

    engine = "physx"

    def __init__(self, world: World, stage: Usd.Stage | None = None) -> None:
        self._stage = stage or stage_in_memory(world)
        super().__init__(world)

    @property
    def joints(self) -> Array:
        return np.array([joint.position for joint in self._jointed], np.float32)

    @property
    def poses(self) -> Array:
        result = np.empty((len(self._free), 7), np.float32)
        for row, body in zip(result, self._free, strict=True):
            pose = body.entity_pose
            row[:3], row[3:] = pose.p, pose.q
        return result

    def _start(self) -> None:
        self._scene, root = StageScene(self._stage), self._stage.GetDefaultPrim().GetPath()
        paths = {body: root.AppendPath(path) for body, path in body_paths(self.world).items()}
        self._jointed = [self._scene.joints[paths[body]] for body in self.world.jointed]
        self._free = [self._scene.bodies[paths[body]] for body in self.world.free]
        self._log = ContactLog(self.world, root)
        self._rows: list[tuple[float, Array, Array]] = []

    def _advance(self, positions: Array) -> None:
        for row in positions.tolist():
            for joint, target in zip(self._jointed, row, strict=False):  # the robot's come first
                joint.aim(target)
            self._scene.step()
            self._log.add(len(self._rows), self._scene.touching())
            self._rows.append((self._scene.time, self.joints, self.poses))

    def _motion(self) -> Motion:
        times, joints, poses = (np.array(one, np.float32) for one in zip(*self._rows, strict=True))
        return Motion(times, joints, poses, self._log.contacts(), self._log.overlap)
