"""Pour water out of a cup, or into a second one. States are percent of the water."""

from dataclasses import astuple, dataclass, replace

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Recording, Scene
from dynscene_ext.tasks.task import Task, Unit
from dynscene_ext.world.hydrostatics import hydrostatic_share, resting_tilt
from dynscene_ext.world.model import Cavity
from dynscene_ext.world.world import World

MAX_TILT = np.radians(30)
MAX_SPILL = 10
TILT = 5
"""The action that tilts the cup."""


@dataclass(frozen=True, kw_only=True)
class Pour(Task):
    unit: Unit = "percent"
    goal_range: tuple[float, float] = (15, 100)
    tolerance: float = 10
    fill_range: tuple[float, float] = (0.5, 0.8)
    unnamed_part: str = "rim"
    steps: int = 7
    keyframes: tuple[int, ...] = (1, 2, 4, 5, 6)

    def initial_range(self, goal: float) -> tuple[float, float]:
        return 0.0, 0.0

    @property
    def stops(self) -> tuple[int, ...]:
        return tuple(range(1, self.steps))

    def paces(self, waypoints: Array) -> dict[int, int]:
        """What is poured depends on the timing, so the tilt takes as long as in the evaluator."""
        from_its_upright = poses.angle_between(waypoints[TILT, 3:], poses.about(poses.X, np.pi))
        return {TILT: int(200 * from_its_upright / (0.7 * np.pi))}

    def pre_grasp(self, grasp: Array) -> Array:
        return grasp + np.array([0, 0, 0.05])

    def after_grasp(self, world: World, grasp: Array, target: Array) -> Array:
        """Up, across, tilted, and upright again."""
        lifted = poses.pose((*grasp[:2], target[2]), grasp[3:])
        across = poses.pose(target[:3], grasp[3:])
        return np.array([lifted, across, target, across])

    def crossed(self, onto: World, origin: World, actions: Array) -> tuple[Scene, Array]:
        """The same tilt pours another share from another cup."""
        tilt = resting_tilt(_cavity(origin), origin.scene.fill, origin.scene.goal)
        goal = float(hydrostatic_share(_cavity(onto), onto.scene.fill, tilt))
        return replace(onto.scene, goal=100.0 if origin.scene.goal == 100 else goal), actions

    def geometry(self, world: World) -> Array:
        """The cup's inside, its water, and the slope from the water's middle up to the rim."""
        cavity, scene = _cavity(world), world.scene
        onset = np.arctan((1 - scene.fill) * (cavity.rim - cavity.bottom) / cavity.rim_radius)
        return np.array([*astuple(cavity)[1:], scene.fill, onset])

    def state(self, world: World, recording: Recording) -> Array:
        return 100 - _shares(recording)[:, 0]

    def steady(self, world: World, recording: Recording) -> Array:
        axis = poses.rotate(recording.poses[:, world.free.index(world.target), 3:], poses.Z)
        return axis[:, 2] > np.cos(MAX_TILT)


class Transfer(Pour):
    def crossed(self, onto: World, origin: World, actions: Array) -> tuple[Scene, Array]:
        """Where to pour is part of the goal, so the second cup comes along with the actions."""
        scene, actions = super().crossed(onto, origin, actions)
        second = origin.scene.objects[1]
        beside = poses.relative(self.target_frame(origin), second.pose)
        pose = poses.grounded(poses.compose(self.target_frame(onto), beside))
        objects = scene.objects[0], replace(second, pose=poses.as_tuple(pose))
        return replace(scene, objects=objects), actions

    def geometry(self, world: World) -> Array:
        """Also where the second cup is."""
        second = poses.relative(self.target_frame(world), world.scene.objects[1].pose)
        return np.append(super().geometry(world), second[:2])

    def state(self, world: World, recording: Recording) -> Array:
        return _shares(recording)[:, 1]

    def steady(self, world: World, recording: Recording) -> Array:
        return super().steady(world, recording) & (100 - _shares(recording).sum(1) < MAX_SPILL)


def _cavity(world: World) -> Cavity:
    assert world.objects[0].cavity
    return world.objects[0].cavity


def _shares(recording: Recording) -> Array:
    assert recording.water
    return recording.water.shares


POUR_WATER = Pour(name="pour_water", train_goals=(50, 75, 100), novel_goal=25, kinds=("cup",))
TRANSFER_WATER = Transfer(
    name="transfer_water", train_goals=(20, 40, 60, 80), novel_goal=50, kinds=("cup", "beaker")
)
