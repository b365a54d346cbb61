"""An episode's keyframes, as ARNOLD's `gt`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core import actions
from dynscene_ext.core.recording import RATE, Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.formats.arnold import axes, container, images, info, names
from dynscene_ext.formats.arnold.labels import keyframe_poses, keyframe_steps
from dynscene_ext.tasks import task_of
from dynscene_ext.world.world import World

RESOLUTION = 128

_JOINT_UNITS = np.array([1.0] * 7 + [axes.CM] * 2, np.float32)
_OPEN_CM = 3.9


def write(
    path: Path,
    world: World,
    episode: Episode,
    recording: Recording,
    views: Sequence[Sequence[images.View]],
) -> None:
    """`views` holds, for each of `keyframe_steps`, what each of the Panda's cameras saw."""
    scene = episode.scene
    task, form = task_of(world), names.task_format(episode.task)
    steps = keyframe_steps(world, recording)
    reached = keyframe_poses(world, recording)
    commanded = actions.to_waypoints(episode.actions, task.skill.action_frame(world))
    templates = [None, *(axes.to_arnold(commanded[action]) for action in task.keyframes)]
    robot = recording.joints[:, : len(_JOINT_UNITS)] * _JOINT_UNITS
    states, target = task.skill.state(world, recording), form.target(episode)
    base = tuple(part.astype(np.float32) for part in axes.to_arnold(scene.base))
    classes = images.body_classes(world)
    frames: list[dict[str, Any]] = [
        {
            "images": [images.image(view, classes) for view in seen],
            "instruction": episode.instruction,
            "position_rotation_world": axes.to_arnold(pose),
            "robot_base": base,
            "gripper_joint_positions": robot[step, 7:],
            "gripper_open": bool((robot[step, 7:] > _OPEN_CM).all()),
            "joint_positions": robot[step],
            "joint_velocities": (robot[step] - robot[step - 1]) * RATE,
            "template_actions": template,
            "diff": form.state(states[step]) - target[1],
            "target": target,
            "keyframe": template is not None,
            "semantic_id": {name: number for number, name in enumerate(images.CLASSES)},
        }
        for step, pose, template, seen in zip(steps, reached, templates, views, strict=True)
    ]
    container.save(path, frames, info.describe(world, episode))
