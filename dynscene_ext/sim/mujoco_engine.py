"""A simulation in MuJoCo."""

import logging
from collections.abc import Sequence

import mujoco
import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Contacts
from dynscene_ext.sim.mujoco_model import build_model
from dynscene_ext.sim.simulation import Motion, Simulation
from dynscene_ext.world.world import World

# By default MuJoCo prints its warnings and appends them to a file in the working directory.
mujoco.set_mju_user_warning(logging.getLogger(__name__).debug)


class MujocoSimulation(Simulation):
    engine = "mujoco"

    def __init__(self, world: World) -> None:
        self._model = model = build_model(world)
        address = {body: model.body(body.name).jntadr[0] for body in (*world.jointed, *world.free)}
        self._joints = model.jnt_qposadr[[address[body] for body in world.jointed]]
        self._poses = model.jnt_qposadr[[address[body] for body in world.free]][:, None] + range(7)
        self._bodies = [model.body(number).name for number in range(model.nbody)]
        super().__init__(world)

    @property
    def joints(self) -> Array:
        return self._data.qpos[self._joints]

    @property
    def poses(self) -> Array:
        return self._data.qpos[self._poses]

    def _start(self) -> None:
        self._data = mujoco.MjData(self._model)  # a reused one keeps its sleeping bodies
        self._data.qpos[self._joints] = self.world.start
        self._overlap = 0.0
        self._times: list[float] = []
        self._positions: list[bytes] = []
        self._contacts: list[tuple[int, bytes, bytes, bytes]] = []
        """For each step with contacts: its number, their geoms and rows, and all rows' forces."""

    def _advance(self, positions: Array) -> None:
        # This loop is most of an attempt's time, and bytes are far quicker here than arrays.
        model, data, step = self._model, self._data, mujoco.mj_step
        control, state, contacts = data.ctrl.data.cast("B"), data.qpos.data, data.contact
        rows, size = positions.tobytes("C"), len(control)
        times, states, touching = self._times, self._positions, self._contacts
        for first in range(0, len(rows), size):
            control[:] = rows[first : first + size]
            step(model, data)
            if data.ncon:
                if not times:
                    self._overlap = float(-contacts.dist.min(initial=0))
                geoms, addresses = contacts.geom.tobytes(), contacts.efc_address.tobytes()
                touching.append((len(times), geoms, addresses, data.efc_force.tobytes()))
            times.append(data.time)
            states.append(state.tobytes())

    def _motion(self) -> Motion:
        positions = _joined(self._positions, float).reshape(-1, self._model.nq).astype(np.float32)
        joints, poses = positions[:, self._joints], positions[:, self._poses]
        return Motion(
            np.array(self._times, np.float32), joints, poses, self._pairs(), self._overlap
        )

    def _pairs(self) -> Contacts:
        """A contact's first row of constraint forces is along its normal."""
        model = self._model
        steps, geoms, addresses, forces = zip((0, b"", b"", b""), *self._contacts, strict=True)
        counts, rows = _lengths(addresses) // 4, _lengths(forces) // 8
        address = _joined(addresses, np.int32)
        index = np.where(address < 0, -1, address + np.repeat(rows.cumsum() - rows, counts))
        return Contacts.of_points(
            self._bodies,
            np.repeat(steps, counts),
            model.geom_bodyid[_joined(geoms, np.int32)],
            np.append(_joined(forces, float), 0)[index],
        )


def _joined(rows: Sequence[bytes], dtype: type) -> Array:
    return np.frombuffer(b"".join(rows), dtype)


def _lengths(rows: Sequence[bytes]) -> Array:
    return np.fromiter(map(len, rows), int)
