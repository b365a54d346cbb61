"""Take a bottle by its neck from above and behind, and lift it."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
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


class PickupDemonstrator(Demonstrator, tasks=["pickup_object"]):
    def stance(self, world: World, rng: Rng) -> Array:
        return poses.on_floor(-rng.uniform(0.4, 0.68), 0, degrees(rng, -40, 40))

    def waypoints(self, world: World, start: Array, rng: Rng) -> Array:
        reach = reach_for_neck(aim(degrees(rng, -20, 20), degrees(rng, 48, 76)), start, rng)
        rise = world.step.goal / 100
        drift = rise * rng.uniform(-0.35, 0.1), rise * rng.uniform(-0.25, 0.25)
        return np.array([*reach, shifted(reach[-1], *drift, rise)])


def reach_for_neck(turn: Array, start: Array, rng: Rng) -> list[Array]:
    grasp = grasp_at(turn, 0.005)
    before = shifted(grasp, -rng.uniform(0.04, 0.07), 0, rng.uniform(0.0, 0.04))
    via = on_the_way(start, before, rng)
    # Come down behind the bottle, never through it.
    via[0], via[2] = min(via[0], before[0] - 0.01), max(via[2], before[2] + 0.03)
    return [via, before, grasp]
