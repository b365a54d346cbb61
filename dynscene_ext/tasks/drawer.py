"""Open or close one drawer of a chest."""

from dataclasses import replace

from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Recording, Scene
from dynscene_ext.tasks.openable import Openable, full_travel
from dynscene_ext.world.procedural.chests import DRAWER_NAMES
from dynscene_ext.world.world import World


class Drawer(Openable):
    def steady(self, world: World, recording: Recording) -> Array:
        """A drawer that was ever clear of its case hung in the air, by its joint alone."""
        farthest = recording.joints[:, world.jointed.index(world.target)].max()
        return super().steady(world, recording) & (farthest < world.target.bounds[1, 0])

    def crossed(self, onto: World, origin: World, actions: Array) -> tuple[Scene, Array]:
        """The same pull in metres is another share of another drawer."""
        change = (
            (origin.scene.goal - origin.scene.initial) * full_travel(origin) / full_travel(onto)
        )
        return replace(onto.scene, goal=onto.scene.initial + change), actions


OPEN_DRAWER = Drawer(
    name="open_drawer",
    opens=True,
    goal_range=(15, 100),
    train_goals=(25, 50, 100),
    novel_goal=75,
    kinds=("chest",),
    parts=DRAWER_NAMES,
    steps=4,
    keyframes=(1, 2, 3),
)
CLOSE_DRAWER = replace(
    OPEN_DRAWER,
    name="close_drawer",
    opens=False,
    goal_range=(0, 85),
    train_goals=(0, 50, 75),
    novel_goal=25,
)
