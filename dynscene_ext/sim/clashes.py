"""Which of a robot's links touch each other, or the floor, in a posture. Nothing is simulated."""

import mujoco
import numpy as np

from dynscene_ext.core.poses import Array
from dynscene_ext.sim.mujoco_model import robot_spec
from dynscene_ext.world.robot import Robot

FLOOR = "the floor"


class Clashes:
    def __init__(self, robot: Robot) -> None:
        spec = robot_spec(robot).copy()
        spec.worldbody.add_body(name=FLOOR).add_geom(
            type=mujoco.mjtGeom.mjGEOM_PLANE, size=(0, 0, 1)
        )
        self._robot, self._model = robot, spec.compile()
        self._data = mujoco.MjData(self._model)
        self._joints = [self._model.joint(joint.name).qposadr[0] for joint in robot.joints]

    def at(self, arm: Array) -> set[tuple[str, str]]:
        """For arm angles, with the gripper open."""
        model, data, robot = self._model, self._data, self._robot
        data.qpos[self._joints] = robot.joint_positions(np.append(arm, robot.gripper.open))
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        pairs = np.sort(model.geom_bodyid[data.contact.geom]).tolist()
        return {(model.body(first).name, model.body(second).name) for first, second in pairs}
