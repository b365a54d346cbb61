"""Open or close one drawer of a chest."""

from dataclasses import replace

from dynscene_ext.core.poses import Array
from dynscene_ext.tasks.openable import Close, Open, Openable, full_travel
from dynscene_ext.tasks.task import Crossed
from dynscene_ext.world.procedural.chests import DRAWER_NAMES
from dynscene_ext.world.world import World


class Drawer(Openable):
    def crossed(self, onto: World, origin: World, actions: Array) -> Crossed:
        """The same pull in metres is another share of another drawer."""
        pull = (origin.step.goal - self.initial(origin)) * full_travel(origin)
        initial = self.initial(onto)
        return Crossed(onto.scene, initial, initial + pull / full_travel(onto), actions)


OPEN_DRAWER = Drawer(
    name="open_drawer",
    skill=Open(),
    goal_range=(15, 100),
    train_goals=(25, 50, 100),
    novel_goal=75,
    kinds=("chest",),
    parts=DRAWER_NAMES,
    actions=4,
    keyframes=(1, 2, 3),
)
CLOSE_DRAWER = replace(
    OPEN_DRAWER,
    name="close_drawer",
    skill=Close(),
    goal_range=(0, 85),
    train_goals=(0, 50, 75),
    novel_goal=25,
)
