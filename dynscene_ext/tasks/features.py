"""A scene as the numbers that the diffusion models see. `generation.refine` goes the other way."""

from collections.abc import Mapping

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.records import Floats
from dynscene_ext.tasks import Task, task_of
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.robots import size_of
from dynscene_ext.world.world import World

_OPEN = 0.04
"""What the action models know an open gripper by."""


def part_slot(task: Task, part: str) -> Array:
    return np.array([name == part for name in task.part_names], float)


def gripper_slot(robot: Robot, start: Floats) -> Array:
    """The tool's pose in the base frame, and 1 if the gripper is open."""
    return np.append(robot.tool_pose(start), robot.gripper.opening(start[-1]))


def base_slot(frame: Array, base: tuple[float, ...]) -> Array:
    """How far the base is behind `frame`, in which direction, and how far it is turned away."""
    local = poses.relative(frame, base)
    bearing = np.arctan2(-local[1], -local[0])
    turn = np.angle(np.exp(1j * (poses.yaw(local[3:]) - bearing)))
    return np.array([np.hypot(*local[:2]), bearing, turn])


def base_pose(frame: Array, slot: Array) -> Array:
    distance, bearing, turn = slot
    facing = poses.compose(frame, poses.on_floor(0, 0, bearing))
    return poses.compose(facing, poses.on_floor(-distance, 0, turn))


def beside_slot(frame: Array, pose: tuple[float, ...]) -> Array:
    """A second object's place. The side is kept apart, so that no sample falls between the two."""
    local = poses.relative(frame, pose)
    return np.array([local[0], abs(local[1]), np.sign(local[1]), poses.yaw(local[3:])])


def beside_pose(frame: Array, slot: Array) -> Array:
    ahead, aside, side, heading = slot
    return poses.compose(frame, poses.on_floor(ahead, np.copysign(aside, side), heading))


def scene_slots(world: World, codes: Mapping[str, Array]) -> dict[str, Array]:
    """Equation 1 of the paper, less the room. `codes` holds the shape code of each asset."""
    scene, task = world.scene, task_of(world)
    frame, slots = task.stance_frame(world), {}
    for number, (placement, asset) in enumerate(zip(scene.things, world.assets, strict=True)):
        pose = np.array(placement.pose)
        pose[3:] *= np.copysign(1, pose[3])
        kinds = [asset.kind == kind for kind in dict.fromkeys(task.kinds)]
        slots[f"pose_{number}"] = beside_slot(frame, placement.pose) if number else pose
        slots[f"shape_{number}"] = np.append(codes[asset.name], kinds)
        slots[f"size_{number}"] = np.array(placement.size)
    return slots | {
        "part": part_slot(task, world.step.part),
        "base": base_slot(frame, scene.base),
        "initial": np.array([task.initial(world)]),
        **({"fill": np.array([fill])} if (fill := world.placement.fill) else {}),
        "goal": np.array([world.step.goal]),
        "gripper": gripper_slot(world.robot, scene.start),
    }


def as_for_panda(world: World) -> Array:
    """The world poses of the base and the tool, (2, 7), with a small arm's distances scaled up."""
    base, tool = np.array(world.scene.base), np.array(world.robot.tool_pose(world.scene.start))
    if (size := size_of(world.robot)) < 1:
        stance = task_of(world).stance_frame(world)
        base[:3], tool[:3] = stance[:3] + (base[:3] - stance[:3]) / size, tool[:3] / size
    return np.array([base, poses.compose(base, tool)])


def action_features(world: World) -> Array:
    """The refined scene as seen from the action frame."""
    scene, task = world.scene, task_of(world)
    frame = task.skill.action_frame(world)
    base, gripper = poses.relative(frame, as_for_panda(world))
    opening = _OPEN * world.robot.gripper.opening(scene.start[-1])
    return np.concatenate(
        [
            base[:3],
            poses.matrix(base[3:])[:2, 0],
            gripper[:3],
            poses.matrix(gripper[3:])[:, 1:].ravel(),
            (opening, task.initial(world), world.step.goal),
            world.part.extent,
            *(placement.size for placement in scene.things),
            task.geometry(world),
        ]
    )
