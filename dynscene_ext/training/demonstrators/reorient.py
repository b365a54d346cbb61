"""Take a bottle by its body or neck, lift it, and turn it with the wrist."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.tasks import task_of
from dynscene_ext.tasks.reorient import LYING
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
from dynscene_ext.training.demonstrators.pickup import reach_for_neck
from dynscene_ext.world.world import World


class ReorientDemonstrator(Demonstrator, tasks=["reorient_object"]):
    def stance(self, world: World, rng: Rng) -> Array:
        if not world.placement.lying:
            return poses.on_floor(-rng.uniform(0.46, 0.68), 0, degrees(rng, -30, 30))
        # The wrist bends toward the base far more easily than away from it.
        bearing = np.pi * (world.step.goal < LYING) + degrees(rng, -80, 80)
        away = poses.on_floor(-rng.uniform(0.44, 0.66), 0, degrees(rng, -30, 30))
        return poses.compose(poses.on_floor(0, 0, bearing), away)

    def waypoints(self, world: World, start: Array, rng: Rng) -> Array:
        width, _, length = world.handled.size
        turn = np.radians(abs(world.step.goal - task_of(world).initial(world)))
        x, y = rng.uniform(-0.05, 0.05), rng.uniform(-0.08, 0.08)
        if world.placement.lying:
            shallow = np.interp(width, (0.04, 0.068), (0.004, 0.009))  # keeps it off the palm
            grasp = grasp_at(aim(degrees(rng, -3, 3), degrees(rng, 82, 92)), shallow)
            before = shifted(grasp, z=rng.uniform(0.07, 0.13))
            reach = [on_the_way(start, before, rng), before, grasp]
            # The lower end clears the floor only if the rise keeps pace with the turn.
            rise, axis = 0.5 * length * turn + rng.uniform(0.06, 0.2), poses.Y
        else:
            reach = reach_for_neck(aim(degrees(rng, -8, 8), degrees(rng, 48, 60)), start, rng)
            # Tipped forward, its weight would twist it between the pads.
            rise, axis = rng.uniform(0.08, 0.22), poses.X
        lifted = shifted(reach[-1], x - 0.03 * turn, y, rise)
        return np.array([*reach, turned(lifted, axis, turn)])
