"""The two poses that PerAct learns from an episode, and what its grid makes of them."""

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import SETTLE_STEPS, Recording
from dynscene_ext.formats.arnold import axes
from dynscene_ext.tasks import task_of
from dynscene_ext.world.world import World

AHEAD = 0.5
_CORNER = np.array([-0.63, -0.63, 0.0])  # along the world's axes, not the robot's
_SIDE = 1.26
_CELL = _SIDE / 120
_BIN = np.radians(5)


def keyframe_steps(world: World, recording: Recording) -> Array:
    """The step of each frame: the scene settled, then the end of each of the task's keyframes."""
    arrivals = recording.plan.arrivals[list(task_of(world).keyframes)]
    return np.array([SETTLE_STEPS - 1, *arrivals])


def keyframe_poses(world: World, recording: Recording) -> Array:
    """The pose that the gripper reached in each frame."""
    return world.tool_poses(recording, keyframe_steps(world, recording))


def exact_labels(world: World, recording: Recording) -> Array:
    return labels_of(keyframe_poses(world, recording))


def labels_of(frames: Array) -> Array:
    """The grasp and the target, (2, 7). A pouring target takes its rotation from the next frame."""
    return np.array([frames[2], poses.pose(frames[3, :3], frames[:5][-1, 3:])])


def fits_workspace(world: World, labels: Array) -> bool:
    """Whether the labels are inside PerAct's grid. Outside it, they silently become others."""
    offsets = labels[:, :3] - _grid_corner(world)
    return bool(((offsets >= 0) & (offsets < _SIDE)).all())


def rounded(world: World, labels: Array) -> Array:
    """What a perfect PerAct predicts: a cell's middle, and Euler angles in steps of 5 degrees."""
    corner = _grid_corner(world)
    position = corner + (np.floor((labels[:, :3] - corner) / _CELL) + 0.5) * _CELL
    turn = poses.matrix(axes.to_arnold(labels)[1])
    angles = (
        np.arctan2(turn[:, 2, 1], turn[:, 2, 2]),
        -np.arcsin(turn[:, 2, 0].clip(-1, 1)),
        np.arctan2(turn[:, 1, 0], turn[:, 0, 0]),
    )
    quaternion = np.array(poses.IDENTITY[3:])
    for axis, angle in zip((poses.X, poses.Y, poses.Z), angles, strict=True):
        quaternion = poses.multiply(poses.about(axis, np.round(angle / _BIN) * _BIN), quaternion)
    return poses.pose(position, axes.rotation_from_arnold(quaternion))


def _grid_corner(world: World) -> Array:
    return poses.transform(world.scene.base, (AHEAD, 0, 0)) + _CORNER
