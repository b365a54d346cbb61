"""Take a drawer by its handle and slide it straight to the goal."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.tasks import task_of
from dynscene_ext.tasks.openable import full_travel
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


class DrawerDemonstrator(Demonstrator, tasks=["open_drawer", "close_drawer"]):
    def stance(self, world: World, rng: Rng) -> Array:
        x, y, _ = world.handled.closed_anchor(world.part)
        away, aside = rng.uniform(0.62, 0.92), rng.uniform(-0.3, 0.3)
        return poses.on_floor(x - away, y + aside, degrees(rng, -30, 30))

    def waypoints(self, world: World, start: Array, rng: Rng) -> Array:
        height = world.handled.closed_anchor(world.part)[2]
        is_bar = world.part.extent[1] > 2 * world.part.extent[2]
        # The wrist cannot point level near the floor. Fingers above and below a bar allow less dip.
        dip = np.interp(height, (0.2, 0.75), (18, 0) if is_bar else (32, 0))
        heading = degrees(rng, -3, 3) if is_bar else degrees(rng, -8, 8)
        turn = aim(heading, degrees(rng, dip - 4, dip + 4), np.pi / 2 if is_bar else 0)
        along = rng.uniform(-0.12, 0.12) * world.part.extent[1] * is_bar
        grasp = shifted(grasp_at(turn), y=along)
        before = shifted(grasp, -rng.uniform(0.045, 0.07))
        via = on_the_way(start, before, rng)
        via[0] = min(via[0], before[0] - 0.015)
        pull = (world.step.goal - task_of(world).initial(world)) / 100 * full_travel(world)
        return np.array([via, before, grasp, shifted(grasp, -pull)])
