"""One episode's folder. Metres, Z up, quaternions x, y, z, w."""

from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.poses import Array
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.formats.arnold.images import View, body_classes
from dynscene_ext.formats.dense import Look, gripper_in_base, png
from dynscene_ext.formats.pickles import portable
from dynscene_ext.formats.rlbench import frames
from dynscene_ext.world.world import World

CAMERAS = ("front", "right_shoulder", "left_shoulder", "overhead", "wrist")
"""The folders that an export's five cameras fill, in order."""
IMAGE_FOLDERS = [f"{camera}_{kind}" for camera in CAMERAS for kind in ("rgb", "depth", "mask")]
OBSERVATIONS = "low_dim_obs.pkl"
PICKLES = (OBSERVATIONS, "variation_number.pkl", "variation_descriptions.pkl")

_BOUNDS = np.array([(-0.3, -0.5, 0.6), (0.7, 0.5, 1.6)])  # PerAct's default grid
_BASE = poses.pose((-0.3, 0.0, 0.75))  # where the robot stands, so that it works inside the grid
_NEAR, _FAR = 0.0, 10.0
_DEPTH_LEVELS = 2**24 - 1
_LOOKING_ALONG_Z = poses.pose(quaternion=poses.about(poses.Y, np.pi))
_FILLED_ON_LOADING = [
    f"{camera}_{kind}" for camera in CAMERAS for kind in ("rgb", "depth", "mask", "point_cloud")
]
_NOT_RECORDED = ["joint_forces", "gripper_touch_forces", "task_low_dim_state"]


class Demo:
    """Stands in for RLBench's class of this name, which only holds attributes."""

    def __init__(self, observations: list[Observation]) -> None:
        self._observations, self.random_seed, self.variation_number = observations, None, 0


class Observation:
    """Likewise."""

    def __init__(self, **attributes: Any) -> None:
        vars(self).update(attributes)


_MODULES = {"Demo": "rlbench.demo", "Observation": "rlbench.backend.observation"}


def fits_workspace(world: World, recording: Recording) -> bool:
    """Whether every keypoint is inside PerAct's grid. Outside it, they silently become others."""
    points = _gripper(world, recording, frames.keypoints(world, recording))[:, :3]
    return bool(((points >= _BOUNDS[0]) & (points < _BOUNDS[1])).all())


def write(
    folder: Path, world: World, episode: Episode, recording: Recording, look: Look, fps: int
) -> None:
    steps, velocities = frames.choose(world, recording, fps)
    is_open, classes = frames.gripper_open(recording), body_classes(world)
    is_routed = frames.is_routed(world, recording, steps)
    to_rlbench = poses.compose(_BASE, poses.invert(world.scene.base))
    observations = []
    for number, gripper in enumerate(_gripper(world, recording, steps)):
        step, misc = steps[number], {}
        for camera, view in zip(CAMERAS, look(step), strict=True):
            for kind, pixels in _images(view, classes).items():
                (folder / f"{camera}_{kind}").mkdir(parents=True, exist_ok=True)
                (folder / f"{camera}_{kind}" / f"{number}.png").write_bytes(png(pixels))
            for key, value in _calibration(view, to_rlbench).items():
                misc[f"{camera}_camera_{key}"] = value
        observations.append(
            Observation(
                **dict.fromkeys(_FILLED_ON_LOADING + _NOT_RECORDED),
                joint_positions=recording.joints[step, :7].astype(float),
                joint_velocities=velocities[number],
                gripper_open=float(is_open[step]),
                gripper_pose=gripper[[0, 1, 2, 4, 5, 6, 3]],
                gripper_matrix=_matrix(gripper),
                gripper_joint_positions=recording.joints[step, 7:9].astype(float),
                ignore_collisions=np.array(float(not is_routed[number])),
                misc=misc,
            )
        )
    demo = _with_rlbench_classes(portable(Demo(observations)))
    contents = demo, portable(0), portable([episode.instruction])
    for name, content in zip(PICKLES, contents, strict=True):
        (folder / name).write_bytes(content)


def _gripper(world: World, recording: Recording, steps: Array) -> Array:
    return poses.compose(_BASE, gripper_in_base(world, recording, steps))


def _images(view: View, classes: Array) -> dict[str, Array]:
    share = (view.depth.astype(float).clip(_NEAR, _FAR) - _NEAR) / (_FAR - _NEAR)
    levels = np.rint(share * _DEPTH_LEVELS).astype(np.uint32)
    depth = (levels[..., None] >> np.array([16, 8, 0]) & 255).astype(np.uint8)
    mask = classes[view.bodies][..., None] * np.array([1, 0, 0], np.uint8)
    return {"rgb": view.rgb, "depth": depth, "mask": mask}


def _calibration(view: View, to_rlbench: Array) -> dict[str, Any]:
    """RLBench's cameras look along +z with x to the left, so their focal lengths are negative."""
    height, width = view.depth.shape
    focal = view.camera.focal_pixels(width)
    pose = poses.compose(to_rlbench, poses.compose(view.pose, _LOOKING_ALONG_Z))
    return {
        "extrinsics": _matrix(pose),
        "intrinsics": np.array([[-focal, 0, width / 2], [0, -focal, height / 2], [0, 0, 1]]),
        "near": _NEAR,
        "far": _FAR,
    }


def _matrix(pose: Array) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = poses.matrix(pose[3:]), pose[:3]
    return matrix


def _with_rlbench_classes(pickled: bytes) -> bytes:
    """Protocol 3 names a class in two plain lines, and this pickle holds no user's text."""
    for name, module in _MODULES.items():
        pickled = pickled.replace(f"{__name__}\n{name}\n".encode(), f"{module}\n{name}\n".encode())
    return pickled
