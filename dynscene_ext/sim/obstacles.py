"""Whether the arm, and what it holds, would be clear of a scene. Nothing is simulated."""

from copy import copy

import mujoco
import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.sim.mujoco_model import build_model
from dynscene_ext.tasks import skill_of
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.world import World

_ARM, _JAW, _TARGET = 1, 2, 4
_FAR, _NEAR, _CLOSE, _TOUCHING = 0.012, 0.005, 0.0015, -0.0015
"""The least gaps: in passing; at work; from what is worked at; and for a thing on its bearer."""


class Obstacles:
    def __init__(self, world: World) -> None:
        self.checks = 0
        """How many postures have been tried."""
        self._world, self._model = world, copy(build_model(world))
        model, robot = self._model, world.robot
        model.opt.enableflags &= ~int(mujoco.mjtEnableBit.mjENBL_SLEEP)
        model.opt.disableflags |= int(mujoco.mjtDisableBit.mjDSBL_MULTICCD)
        self._data = mujoco.MjData(model)
        joints = [model.joint(joint.name).qposadr[0] for joint in world.joints]
        self._data.qpos[joints] = world.start
        self._joints = np.array(joints[: len(robot.joints)])
        self._target = model.body(world.target.name).id
        self._pose = model.jnt_qposadr[model.body_jntadr[self._target]] + np.arange(7)

        self._kinds = kinds = np.zeros(model.nbody, np.int32)
        for link in robot.links:
            kinds[model.body(link.name).id] = _JAW if link.name in robot.jaw_links else _ARM
        kinds[self._target] = _TARGET
        far = _FAR * size_of(robot) ** 0.5
        model.body_margin[:] = np.select([kinds == 0, kinds == _TARGET], [far, _CLOSE])
        model.geom_margin[:] = model.body_margin[model.geom_bodyid]

        self._far = np.full((model.nbody, model.nbody), far)
        self._near = np.full_like(self._far, _NEAR)
        names = {*skill_of(world).may_touch(world), *self._bearers()}
        bearers = [model.body(name).id for name in names]
        self._near[bearers] = self._near[:, bearers] = _CLOSE
        self._near[self._target, bearers] = self._near[bearers, self._target] = _TOUCHING
        for gaps in (self._far, self._near):
            gaps[np.ix_(kinds > 0, kinds > 0)] = _CLOSE / 2

    def is_clear(
        self, targets: Array, target: Array, is_held: bool = False, is_near: bool = True
    ) -> bool:
        """For rows of joint targets, with the target thing at base-frame poses (N, 7) or (7,)."""
        model, data = self._model, self._data
        self._filter(is_held)
        rows = np.tile(data.qpos, (len(targets), 1))
        rows[:, self._joints] = self._world.robot.joint_positions(targets)
        rows[:, self._pose] = poses.compose(self._world.scene.base, target)
        gaps, bodies, state = self._near if is_near else self._far, model.geom_bodyid, data.qpos
        for row in rows:
            self.checks += 1
            state[:] = row
            mujoco.mj_kinematics(model, data)
            mujoco.mj_collision(model, data)
            if data.ncon:
                first, second = bodies[data.contact.geom].T
                if (data.contact.dist < gaps[first, second]).any():
                    return False
        return True

    def _filter(self, is_held: bool) -> None:
        """Things at rest are not tried against each other, nor the jaws against what they hold."""
        model, kinds = self._model, self._kinds
        meets = np.full(model.nbody, _ARM | _JAW, np.int32)
        if is_held:
            meets[kinds == 0] |= _TARGET
            meets[self._target] = _ARM
        model.body_contype[:], model.body_conaffinity[:] = kinds, meets
        model.geom_contype[:] = kinds[model.geom_bodyid]
        model.geom_conaffinity[:] = meets[model.geom_bodyid]

    def _bearers(self) -> set[str]:
        """The table, and whatever the target touches at the start."""
        model, data, world = self._model, self._data, self._world
        self._filter(is_held=True)
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        pairs = model.geom_bodyid[data.contact.geom[data.contact.dist < _CLOSE]]
        touched = {*pairs[(pairs == self._target).any(1)].ravel().tolist()} - {self._target}
        table = world.things[world.support].bodies[0].name
        return {table, *(model.body(number).name for number in touched)}
