"""What an action model draws for a thing on a table, and its view of the scene."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.geometry.grasps import Grasps, grasps_of
from dynscene_ext.geometry.seats import down_in
from dynscene_ext.geometry.solids import solid_of
from dynscene_ext.tasks import skill_of
from dynscene_ext.world import naming, relations
from dynscene_ext.world.naming import Placed
from dynscene_ext.world.relations import Extent
from dynscene_ext.world.world import World

_SCALES = np.repeat([0.03, 0.35, 0.7, 0.025, 0.06, 0.004, 0.004, 0.006], [3, 3, 4, 1, 1, 1, 1, 1])
"""How much of each of a grasp's numbers makes it another grasp."""
_FIRMER = np.array([*[0] * 11, -1, 1, 1, -1])
"""The way in which each makes a firmer hold, where there is one."""
PLACEMENT = slice(10)
"""Those of the numbers that say where the hand is."""
_OBLONG, _FARTHEST, _METRES_A_TURN = 1.3, 0.6, 0.03
_ASIDE = 0.0018
"""The gap at a fixed jaw. The other pushes the thing across it, which tips a tall one."""


class Choice(NamedTuple):
    """The steps round contact, in terms that mean the same for every object and gripper."""

    grasp: Array
    """A row like those of `View.descriptions`."""
    standoff: float
    """Metres from which the hand comes in, and to which it withdraws."""
    rise: float
    """Metres by which the target is lifted."""
    spot: Array
    """Where it ends, as (x, y) from the task's own point."""
    turn: float
    """Radians about the vertical; 0 is the least work for the wrist."""
    tilt: float
    """Radians by which it is tipped to pour."""

    def to_vector(self) -> Array:
        turn = np.cos(self.turn), np.sin(self.turn)
        return np.hstack([self.grasp, self.standoff, self.rise, self.spot, turn, self.tilt])

    @classmethod
    def of_vector(cls, vector: Array) -> Choice:
        """A model that is far from its data may draw anything, so the numbers are bounded."""
        vector = np.nan_to_num(vector).clip(-np.pi, np.pi)
        standoff, rise, x, y = vector[-7:-3].clip(-_FARTHEST, _FARTHEST).tolist()
        cos, sin, tilt = vector[-3:].tolist()
        return cls(vector[:-7], standoff, rise, np.array([x, y]), float(np.arctan2(sin, cos)), tilt)


@dataclass(frozen=True, eq=False)
class View:
    """A world's current step, in the robot's base frame."""

    world: World

    @cached_property
    def things(self) -> dict[str, Placed]:
        return naming.placed_things(self.world)

    @cached_property
    def extents(self) -> dict[str, Extent]:
        return {key: relations.extent(*one) for key, one in self.things.items()}

    @property
    def target(self) -> Placed:
        return self.things[self.world.step.target]

    @cached_property
    def center(self) -> Array:
        """The target's centre of mass."""
        return poses.transform(self.target.pose, solid_of(self.target.asset).center)

    @cached_property
    def others(self) -> list[Extent]:
        """Of the loose things but the target."""
        loose = (key for key, one in self.things.items() if one.asset.bodies[0].free)
        return [self.extents[key] for key in loose if key != self.world.step.target]

    @cached_property
    def action_frame(self) -> Array:
        """That of the stored residual actions."""
        return poses.relative(self.world.scene.base, skill_of(self.world).action_frame(self.world))

    @cached_property
    def frame(self) -> Array:
        """At the target's centre, with x along it if it is oblong, and away from the robot."""
        widths, heading = self.extents[self.world.step.target].widths, bearing(self.center)
        if widths.max() > _OBLONG * widths.min():
            points = poses.rotate(
                self.target.pose[3:], solid_of(self.target.asset).surface[0][:200]
            )
            flat = (points - points.mean(0)) @ (1, 1j, 0)
            heading += np.angle((flat**2).sum() * np.exp(-2j * heading)) / 2
        return poses.pose(self.center, poses.about(poses.Z, heading))

    @cached_property
    def grasps(self) -> Grasps:
        return grasps_of(self.target.asset, down_in(self.target.pose), self.world.robot)

    @cached_property
    def tools(self) -> Array:
        """The pose of each grasp, midway between its contacts: (N, 7)."""
        return poses.compose(self.target.pose, self.grasps.poses)

    @cached_property
    def offsets(self) -> Array:
        """How far from there the tool frame is, along its y: a fixed jaw carries it."""
        return self.world.robot.gripper.fixed_side * (self.grasps.widths / 2 + _ASIDE)

    @cached_property
    def descriptions(self) -> Array:
        """For each grasp: position, approach and closing line in `frame`, and how it holds."""
        grasps = self.grasps
        holds = grasps.widths, grasps.slants, grasps.bites, grasps.patches, grasps.levers
        return np.column_stack([placement(poses.relative(self.frame, self.tools)), *holds])

    def nearest_grasp(self, tool: Array) -> int:
        """The valid grasp that a tool pose was made from."""
        middles = poses.transform(tool, np.outer(-self.offsets, poses.Y))
        turns = placement(self.tools)[:, 3:] - placement(tool[None])[:, 3:]
        apart = np.linalg.norm(self.tools[:, :3] - middles, axis=1)
        return int((apart + _METRES_A_TURN * np.linalg.norm(turns, axis=1)).argmin())

    def distances(self, grasp: Array, numbers: slice = slice(None)) -> Array:
        """Squared, from a drawn grasp to each valid one. One that holds better is no farther."""
        differences = (self.descriptions - grasp) / _SCALES
        return (np.where(differences * _FIRMER > 0, 0, differences)[:, numbers] ** 2).sum(1)


def placement(tools: Array) -> Array:
    """Tool poses (N, 7) as ten numbers, which half a turn about the approach leaves the same."""
    axes = poses.matrix(tools[:, 3:])
    x, y, z = axes[:, :, 1].T
    return np.column_stack(
        [tools[:, :3], axes[:, :, 2], x * x - y * y, 2 * x * y, 2 * x * z, 2 * y * z]
    )


def bearing(point: Array) -> float:
    """The direction in which the base sees a point."""
    return float(np.arctan2(point[1], point[0]))
