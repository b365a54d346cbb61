"""The models think of a Panda. This moves what they draw to another arm's size and gripper."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.actions import from_waypoints, to_waypoints
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats, Request
from dynscene_ext.tasks import skill_of, task_of
from dynscene_ext.tasks.features import as_for_panda
from dynscene_ext.tasks.task import Task
from dynscene_ext.world.assets import Asset
from dynscene_ext.world.model import Part
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import is_like_panda, size_of
from dynscene_ext.world.world import World

_STILL_AHEAD = 0.4
"""About how much of the way to the grasp remains after the first action."""
_RAISED = 0.45
"""How far above its shoulder an arm can still work, as a share of its reach."""
_CLEARANCE = 0.004


def stance_for(robot: Robot, slot: Array) -> Array:
    """A drawn `features.base_slot` for this arm. One with five joints must face its work."""
    return slot * (size_of(robot), robot.dof > 5, 1)


def parts_in_reach(
    robot: Robot, task: Task, asked: Request, asset: Asset, size: Floats
) -> list[Part]:
    """The parts that the task may handle, less those too high for a small arm."""
    highest = robot.shoulder[2] + _RAISED * robot.reach if size_of(robot) < 1 else np.inf
    taller = size[2] / asset.size[2]
    return [
        p for p in task.parts_of(asset, asked.part) if asset.closed_anchor(p)[2] * taller < highest
    ]


def retargeted(world: World, actions: Array) -> Array:
    """Drawn actions (K, 8) for the world's own robot. An arm like the Panda keeps them as is."""
    robot, frame = world.robot, skill_of(world).action_frame(world)
    if is_like_panda(robot):
        return actions
    waypoints = to_waypoints(actions, frame)
    start = poses.compose(world.scene.base, robot.tool_pose(world.scene.start))
    waypoints[0, :3] += _STILL_AHEAD * (start - as_for_panda(world)[1])[:3]
    if side := robot.gripper.fixed_side:
        half = _half_width(world, waypoints[task_of(world).keyframes[1]])
        waypoints = poses.compose(waypoints, poses.pose((0, side * (half + _CLEARANCE), 0)))
    return from_waypoints(waypoints, actions[:, 7], frame)


def _half_width(world: World, grasp: Array) -> float:
    """Of the part, between the jaws. A fixed jaw must pass beside it."""
    extent = np.array(world.part.extent)
    across = poses.rotate(poses.relative(world.target_pose(), grasp)[3:], poses.Y)
    return float(extent[:2].max() if world.handled.round else extent[np.abs(across).argmax()]) / 2
