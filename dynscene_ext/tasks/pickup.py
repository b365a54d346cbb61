"""Lift a bottle off the floor. The state is the rise of its origin, in centimetres."""

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import SETTLE_STEPS, Recording
from dynscene_ext.tasks.task import Task, changes_less_than
from dynscene_ext.world.world import World


class Pickup(Task):
    def initial_range(self, goal: float) -> tuple[float, float]:
        return 0.0, 0.0

    def state(self, world: World, recording: Recording) -> Array:
        height = 100 * recording.poses[:, world.free.index(world.target), 2]
        return height - height[SETTLE_STEPS - 1]

    def steady(self, world: World, recording: Recording) -> Array:
        return changes_less_than(self.state(world, recording), 0.1)


PICKUP_OBJECT = Pickup(
    name="pickup_object",
    unit="cm",
    goal_range=(10, 40),
    tolerance=5,
    train_goals=(10, 20, 30),
    novel_goal=40,
    kinds=("bottle",),
    unnamed_part="neck",
    steps=4,
    keyframes=(1, 2, 3),
)
