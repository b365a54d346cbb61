"""Pour water out of a cup, or into a second one. States are percent of the water."""

from dataclasses import astuple, dataclass

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.tasks.skill import Skill
from dynscene_ext.tasks.task import Crossed, Task
from dynscene_ext.world.hydrostatics import hydrostatic_share, resting_tilt
from dynscene_ext.world.model import Cavity
from dynscene_ext.world.world import World

MAX_TILT = np.radians(30)
MAX_SPILL = 10
TILT = 5
"""The action that tilts the cup."""


class Pour(Skill):
    name, unit, tolerance = "pour", "percent", 10

    def state(self, world: World, recording: Recording) -> Array:
        """What is in the destination, or without one what has left the target."""
        shares, step = _shares(world, recording), world.step
        return shares[step.destination] if step.destination else 100 - shares[step.target]

    def steady(self, world: World, recording: Recording) -> Array:
        axis = poses.rotate(recording.poses[:, world.free.index(world.target), 3:], poses.Z)
        shares, step = _shares(world, recording), world.step
        kept = shares[step.target] + shares[step.destination] if step.destination else 100
        return (axis[:, 2] > np.cos(MAX_TILT)) & (100 - kept < MAX_SPILL)


POUR = Pour()


@dataclass(frozen=True, kw_only=True)
class PourOut(Task):
    skill: Skill = POUR
    goal_range: tuple[float, float] = (15, 100)
    fill_range: tuple[float, float] = (0.5, 0.8)
    unnamed_part: str = "rim"
    actions: int = 7
    keyframes: tuple[int, ...] = (1, 2, 4, 5, 6)

    @property
    def stops(self) -> tuple[int, ...]:
        return tuple(range(1, self.actions))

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

    def crossed(self, onto: World, origin: World, actions: Array) -> Crossed:
        """The same tilt pours another share from another cup."""
        tilt = resting_tilt(_cavity(origin), origin.placement.fill, origin.step.goal)
        goal = float(hydrostatic_share(_cavity(onto), onto.placement.fill, tilt))
        return Crossed(onto.scene, 0.0, 100.0 if origin.step.goal == 100 else goal, actions)

    def geometry(self, world: World) -> Array:
        """The cup's inside, its water, and the slope from the water's middle up to the rim."""
        cavity, fill = _cavity(world), world.placement.fill
        onset = np.arctan((1 - fill) * (cavity.rim - cavity.bottom) / cavity.rim_radius)
        return np.array([*astuple(cavity)[1:], fill, onset])


class Transfer(PourOut):
    def crossed(self, onto: World, origin: World, actions: Array) -> Crossed:
        """Where to pour is part of the goal, so the second cup comes along with the actions."""
        second = origin.scene.thing(self.keys[1])
        beside = poses.relative(self.skill.action_frame(origin), second.pose)
        pose = poses.grounded(poses.compose(self.skill.action_frame(onto), beside))
        scene = onto.scene.with_thing(
            second.key, asset=second.asset, size=second.size, pose=poses.as_tuple(pose)
        )
        return super().crossed(onto, origin, actions)._replace(scene=scene)

    def geometry(self, world: World) -> Array:
        """Also where the second cup is."""
        second = world.scene.thing(self.keys[1]).pose
        beside = poses.relative(self.skill.action_frame(world), second)
        return np.append(super().geometry(world), beside[:2])


def _cavity(world: World) -> Cavity:
    assert world.handled.cavity
    return world.handled.cavity


def _shares(world: World, recording: Recording) -> dict[str, Array]:
    assert recording.water
    return dict(zip(world.cups, recording.water.shares.T, strict=True))


POUR_WATER = PourOut(name="pour_water", train_goals=(50, 75, 100), novel_goal=25, kinds=("cup",))
TRANSFER_WATER = Transfer(
    name="transfer_water",
    train_goals=(20, 40, 60, 80),
    novel_goal=50,
    kinds=("cup", "beaker"),
    relation="in",
)
