"""Tasks with any object, on a table. Their things are named by the instruction."""

from dataclasses import dataclass

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import RATE, Recording
from dynscene_ext.tasks.pickup import PICKUP_OBJECT, Pick
from dynscene_ext.tasks.place import Place, StandUp
from dynscene_ext.tasks.task import Task
from dynscene_ext.tasks.water import POUR, TRANSFER_WATER
from dynscene_ext.world.assets import OBJECT, WHOLE
from dynscene_ext.world.world import World

GRASP = 1
"""The action that closes the gripper. The one before it ends at the pre-grasp pose."""
TILT = 4
"""The action that pours."""
_POURING_SPEED = 0.7  # rad/s


@dataclass(frozen=True, kw_only=True)
class TableTask(Task):
    goal_range: tuple[float, float] = (0, 0)
    train_goals: tuple[float, ...] = (0,)
    novel_goal: float = 0
    kinds: tuple[str, ...] = (OBJECT,)
    unnamed_part: str = WHOLE
    actions: int = 6
    keyframes: tuple[int, ...] = (0, 1, 2, 3, 4, 5)


class PourInto(TableTask):
    def paces(self, waypoints: Array) -> dict[int, int]:
        """What is poured depends on the timing, so the tilt has an even speed."""
        angle = poses.angle_between(waypoints[TILT - 1, 3:], waypoints[TILT, 3:])
        return {TILT: int(RATE * angle / _POURING_SPEED)}


class Lift(Pick):
    def steady(self, world: World, recording: Recording) -> Array:
        """A long thing may not drag one end."""
        others = set(recording.contacts.bodies) - world.robot.jaw_links
        return super().steady(world, recording) & ~recording.touching([world.target.name], others)


PICK_OBJECT = TableTask(
    name="pick_object",
    skill=Lift(),
    goal_range=PICKUP_OBJECT.goal_range,
    train_goals=PICKUP_OBJECT.train_goals,
    novel_goal=PICKUP_OBJECT.novel_goal,
    actions=3,
    keyframes=(0, 1, 2),
)
PLACE_OBJECT = TableTask(name="place_object", skill=Place())
STAND_OBJECT = TableTask(name="stand_object", skill=StandUp())
POUR_INTO = PourInto(
    name="pour_into",
    skill=POUR,
    goal_range=TRANSFER_WATER.goal_range,
    train_goals=TRANSFER_WATER.train_goals,
    novel_goal=TRANSFER_WATER.novel_goal,
    relation="in",
    fill_range=(0.4, 0.7),
)
