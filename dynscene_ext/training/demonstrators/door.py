"""Take a door by its handle and swing it about its hinge."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.tasks import task_of
from dynscene_ext.tasks.openable import Openable
from dynscene_ext.training.demonstrators.base import (
    Demonstrator,
    Rng,
    aim,
    degrees,
    grasp_at,
    on_the_way,
    shifted,
)
from dynscene_ext.world.world import World


class DoorDemonstrator(Demonstrator, tasks=["open_cabinet", "close_cabinet"]):
    def stance(self, world: World, rng: Rng) -> Array:
        """In front of where the handle is in the middle of its swing."""
        midway = task_of(world).stance_frame(world)
        bearing = degrees(rng, -22, 22)
        away = poses.on_floor(-rng.uniform(0.64, 0.85), 0, degrees(rng, -28, 28))
        return poses.compose(poses.compose(midway, poses.on_floor(0, 0, bearing)), away)

    def waypoints(self, world: World, start: Array, rng: Rng) -> Array:
        task = task_of(world)
        assert isinstance(task, Openable)
        first, last = task.skill.action_frame(world), task.handle_at(world, world.step.goal)
        dip = np.interp(first[2], (0.25, 0.75), (26, 4))
        grasp = grasp_at(aim(degrees(rng, -4, 4), degrees(rng, dip - 4, dip + 4)))
        is_bar = world.part.extent[2] > 2 * world.part.extent[1]
        grasp = shifted(grasp, z=rng.uniform(-0.12, 0.12) * world.part.extent[2] * is_bar)
        before = shifted(grasp, -rng.uniform(0.05, 0.075))
        via = on_the_way(start, before, rng)
        via[0] = min(via[0], before[0] - 0.03)
        swing = task.after_grasp(world, poses.compose(first, grasp), poses.compose(last, grasp))
        return np.array([via, before, grasp, *poses.relative(first, swing)])
