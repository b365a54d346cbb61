"""Take a cup by its rim, lift and carry it, and tip it away from the robot."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Scene
from dynscene_ext.tasks import task_of
from dynscene_ext.training.demonstrators.base import (
    Demonstrator,
    Rng,
    aim,
    degrees,
    grasp_at,
    on_the_way,
    shifted,
    turned,
)
from dynscene_ext.world.hydrostatics import resting_tilt
from dynscene_ext.world.world import World

_LAG = np.radians((3.5, 3, 3.2, 3.7, 6, 15))
"""Water needs time to leave, so a passing tilt must go beyond the resting one, by goal."""
_THROW = 0.035
"""How far ahead of the cup's axis the stream lands."""


class PourDemonstrator(Demonstrator, tasks=["pour_water"]):
    def stance(self, world: World, rng: Rng) -> Array:
        return poses.on_floor(-rng.uniform(0.48, 0.68), 0, degrees(rng, -30, 30))

    def waypoints(self, world: World, start: Array, rng: Rng) -> Array:
        heading = degrees(rng, -8, 8)
        grasp = grasp_at(aim(heading, degrees(rng, 55, 66)), 0.005)
        before = shifted(grasp, -rng.uniform(0, 0.02), 0, rng.uniform(0.045, 0.07))
        via = on_the_way(start, before, rng)
        between_fingers = poses.rotate(poses.about(poses.Z, heading), poses.Y)
        over = shifted(grasp, *self._pouring_place(world, heading, rng))
        tilted = turned(over, between_fingers, self._tilt(world))
        rest = task_of(world).after_grasp(world, grasp, tilted)
        return np.array([via, before, grasp, *rest])

    def _pouring_place(self, world: World, heading: float, rng: Rng) -> Array:
        return rng.uniform((-0.16, -0.14, 0.12), (-0.02, 0.14, 0.26))

    def _tilt(self, world: World) -> float:
        cavity, goal = world.handled.cavity, world.step.goal
        assert cavity
        depth = (cavity.rim - cavity.bottom) / cavity.rim_radius
        lag = np.interp(goal, np.linspace(15, 100, len(_LAG)), _LAG) * (0.3 + 0.25 * depth)
        return resting_tilt(cavity, world.placement.fill, goal) + float(lag)


class TransferDemonstrator(PourDemonstrator, tasks=["transfer_water"]):
    def arrange(self, scene: Scene, rng: Rng) -> Scene:
        aside = rng.choice((-1, 1)) * rng.uniform(0.2, 0.3)
        pose = poses.as_tuple(poses.on_floor(rng.uniform(-0.16, 0.0), aside, 0))
        return scene.with_thing("beaker", pose=pose)

    def _pouring_place(self, world: World, heading: float, rng: Rng) -> Array:
        """Behind the beaker's middle, and high enough for the cup's foot to swing over its rim."""
        beaker = world.scene.thing("beaker")
        x, y, _ = poses.transform(beaker.pose, (0, 0, 0)) - _THROW * np.array(
            [np.cos(heading), np.sin(heading), 0]
        )
        return np.array([x, y, beaker.size[2] + rng.uniform(0.022, 0.04)])
