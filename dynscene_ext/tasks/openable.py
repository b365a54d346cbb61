"""Open or close a jointed part. The state is how far it is open, in percent."""

from dataclasses import replace

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Scene, Step
from dynscene_ext.tasks.skill import START_MARGIN, Skill, changes_less_than
from dynscene_ext.tasks.task import Task
from dynscene_ext.world.world import World


def full_travel(world: World) -> float:
    """The target joint's position when fully open."""
    assert world.target.joint
    return world.target.joint.travel


class Open(Skill):
    name, unit, tolerance = "open", "percent", 10

    def initial(self, scene: Scene, step: Step) -> float:
        return dict(scene.thing(step.target).opened).get(step.part, 0.0)

    def initial_range(self, goal: float) -> tuple[float, float]:
        return 0.0, goal - START_MARGIN * self.tolerance

    def starting_at(self, world: World, initial: float) -> World:
        parts = dict(world.placement.opened) | {world.step.part: initial}
        opened = tuple((part, percent) for part, percent in parts.items() if percent)
        return replace(world, scene=world.scene.with_thing(world.step.target, opened=opened))

    def state(self, world: World, recording: Recording) -> Array:
        return 100 * recording.joints[:, world.jointed.index(world.target)] / full_travel(world)

    def steady(self, world: World, recording: Recording) -> Array:
        """A drawer that was ever clear of its case hung in the air, by its joint alone."""
        target = world.target
        assert target.joint
        farthest = recording.joints[:, world.jointed.index(target)].max()
        is_borne = target.joint.kind == "hinge" or farthest < target.bounds[1, 0]
        return changes_less_than(self.state(world, recording), 0.05) & is_borne


class Close(Open):
    name = "close"

    def initial_range(self, goal: float) -> tuple[float, float]:
        return goal + START_MARGIN * self.tolerance, 100.0


class Openable(Task):
    def stance_frame(self, world: World) -> Array:
        """Under the handle, halfway through its move."""
        return poses.grounded(self.handle_at(world, self._halfway(world)))

    def handle_at(self, world: World, percent: float) -> Array:
        """What the action frame would be with the part this far open."""
        moved = world.target.moved(percent / 100 * full_travel(world))
        handle = poses.compose(moved, poses.pose(world.part.anchor))
        return poses.compose(world.placement.pose, handle)

    def geometry(self, world: World) -> Array:
        """Where the handle is halfway and at the goal, seen from where it starts."""
        frames = [self.handle_at(world, at) for at in (self._halfway(world), world.step.goal)]
        return poses.relative(self.skill.action_frame(world), frames).ravel()

    def _halfway(self, world: World) -> float:
        return (self.initial(world) + world.step.goal) / 2
