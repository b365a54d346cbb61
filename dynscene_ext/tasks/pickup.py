"""Lift a thing. The state is the rise of its origin, in centimetres."""

from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import SETTLE_STEPS, Recording
from dynscene_ext.tasks.skill import Skill, changes_less_than
from dynscene_ext.tasks.task import Task
from dynscene_ext.world.world import World


class Pick(Skill):
    name, unit, tolerance = "pick", "cm", 5

    def state(self, world: World, recording: Recording) -> Array:
        height = 100 * recording.poses[:, world.free.index(world.target), 2]
        return height - height[SETTLE_STEPS - 1]

    def steady(self, world: World, recording: Recording) -> Array:
        return changes_less_than(self.state(world, recording), 0.1)


PICKUP_OBJECT = Task(
    name="pickup_object",
    skill=Pick(),
    goal_range=(10, 40),
    train_goals=(10, 20, 30),
    novel_goal=40,
    kinds=("bottle",),
    unnamed_part="neck",
    actions=4,
    keyframes=(1, 2, 3),
)
