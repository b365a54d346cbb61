"""A scene as the numbers that the diffusion models see. `generation.refine` goes the other way."""

from collections.abc import Mapping

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.tasks import Task, get_task
from dynscene_ext.world import franka
from dynscene_ext.world.world import World


def part_slot(task: Task, part: str) -> Array:
    return np.array([name == part for name in task.part_names], float)


def gripper_slot(start: tuple[float, ...]) -> Array:
    """The gripper's pose in the base frame, and 1 if it is open."""
    return np.append(franka.gripper_pose(start[:7]), start[7] / franka.FINGER_TRAVEL)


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
    scene, task = world.scene, get_task(world.scene.task)
    frame, slots = task.stance_frame(world), {}
    for number, (placement, asset) in enumerate(zip(scene.objects, world.objects, strict=True)):
        pose = np.array(placement.pose)
        pose[3:] *= np.copysign(1, pose[3])
        kinds = [asset.kind == kind for kind in dict.fromkeys(task.kinds)]
        slots[f"pose_{number}"] = beside_slot(frame, placement.pose) if number else pose
        slots[f"shape_{number}"] = np.append(codes[asset.name], kinds)
        slots[f"size_{number}"] = np.array(placement.size)
    return slots | {
        "part": part_slot(task, scene.part),
        "base": base_slot(frame, scene.base),
        "initial": np.array([scene.initial]),
        **({"fill": np.array([scene.fill])} if scene.fill else {}),
        "goal": np.array([scene.goal]),
        "gripper": gripper_slot(scene.start),
    }


def action_features(world: World) -> Array:
    """The refined scene as seen from the target's frame."""
    scene, task = world.scene, get_task(world.scene.task)
    frame = task.target_frame(world)
    base = poses.relative(frame, scene.base)
    gripper = poses.compose(base, franka.gripper_pose(scene.start[:7]))
    return np.concatenate(
        [
            base[:3],
            poses.matrix(base[3:])[:2, 0],
            gripper[:3],
            poses.matrix(gripper[3:])[:, 1:].ravel(),
            (scene.start[7], scene.initial, scene.goal),
            world.part.extent,
            *(placement.size for placement in scene.objects),
            task.geometry(world),
        ]
    )
