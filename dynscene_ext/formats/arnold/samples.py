"""The two training samples that one of ARNOLD's files holds."""

from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.observations import Image, Observation
from dynscene_ext.core.poses import Array
from dynscene_ext.formats.arnold import axes, labels, reading, unpickling
from dynscene_ext.formats.arnold.unpickling import numbers, pixels
from dynscene_ext.world.robots import panda

_OBSERVED_FRAMES = (0, 2)


def read_samples(path: Path) -> tuple[str, list[tuple[Observation, Array]]]:
    """The task, then each observation with the pose that follows it.

    Raises InputError with a clause that says what is wrong with the file.
    """
    with reading.reasons_for_refusal():
        frames, info = unpickling.load(path)
        task = reading.read_task(frames, info)
        instruction = reading.read_instruction(frames)
        base, gripper = reading.read_robot(frames)
        observations = [
            Observation(
                instruction,
                bool(number),
                _images(frames[number]["images"]),
                base,
                gripper[number],
                numbers(frames[number]["gripper_joint_positions"], 2, "the fingers") / axes.CM,
            )
            for number in _OBSERVED_FRAMES
        ]
    return task.name, list(zip(observations, labels.labels_of(gripper), strict=True))


def _images(entries: list[Any]) -> tuple[Image, ...]:
    if len(entries) != len(panda().cameras):
        raise InputError(f"it has {len(entries)} cameras, not {len(panda().cameras)}")
    return tuple(map(_image, entries))


def _image(entry: Any) -> Image:
    rgb, depth, camera = (
        pixels(entry["rgb"])[..., :3],
        pixels(entry["depthLinear"]),
        entry["camera"],
    )
    if depth.ndim != 2 or not depth.size or rgb.shape != (*depth.shape, 3) or rgb.dtype != np.uint8:
        raise InputError("an image is not 8-bit colour with a depth for each pixel")
    lens = numbers([camera["focal_length"], camera["horizontal_aperture"]], 2, "a camera's lens")
    if lens.min() <= 0:
        raise InputError("a camera's lens has no size")
    numbers(camera["pose"], 16, "a camera's pose")
    to_world = axes.from_row_matrix(pixels(camera["pose"]))
    return Image(rgb, depth.astype(np.float32), to_world, depth.shape[1] * lens[0] / lens[1])
