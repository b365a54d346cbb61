"""The cameras, image size and frame rate of an export, or of the environment."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.recording import RATE
from dynscene_ext.formats.arnold import RESOLUTION
from dynscene_ext.formats.dense import CAMERAS, FPS
from dynscene_ext.world.model import Camera
from dynscene_ext.world.robots import panda

MIN_SIDE, MAX_SIDE = 16, 2048
MAX_CAMERAS = 16
_MAX_FILE_BYTES = 100_000
_MAX_DISTANCE = 100.0
_BUILT_IN = {camera.name: camera for camera in panda().cameras}
_MOUNTS = {"base": panda().base, "hand": panda().hand}
_RATES = [rate for rate in range(5, RATE + 1) if RATE % rate == 0]


@dataclass(frozen=True, kw_only=True)
class Imaging:
    """What is left empty takes the format's default."""

    cameras: tuple[Camera, ...] = ()
    """As they sit on the Panda; `world.cameras.camera_in` moves each to another arm or a table."""
    resolution: tuple[int, ...] = ()
    """Width and height in pixels."""
    fps: int | None = None

    def __post_init__(self) -> None:
        size = self.resolution
        if size and not (len(size) == 2 and all(MIN_SIDE <= side <= MAX_SIDE for side in size)):
            raise InputError(
                f"The width and height must each be from {MIN_SIDE} to {MAX_SIDE}, "
                f"not {'x'.join(map(str, size))}."
            )
        if self.fps is not None and self.fps not in _RATES:
            rates = ", ".join(map(str, _RATES))
            raise InputError(f"The fps must be one of {rates}, not {self.fps}.")
        names = [camera.name for camera in self.cameras]
        if len(names) > MAX_CAMERAS:
            raise InputError(f"An export takes up to {MAX_CAMERAS} cameras, not {len(names)}.")
        for name in names:
            if not re.fullmatch(r"\w{1,64}", name, re.ASCII):
                raise InputError(f"Name a camera with letters, digits and _ only, not {name!r}.")
            if names.count(name) > 1:
                raise InputError(f"The camera {name!r} is given twice; name each one once.")

    def to_json(self) -> dict[str, Any]:
        def described(camera: Camera) -> Any:
            if camera in panda().cameras:
                return camera.name
            numbers = (*camera.pose, camera.focal_length / camera.aperture)
            return [camera.name, camera.body, *np.round(numbers, 5).tolist()]

        cameras = [described(camera) for camera in self.cameras]
        return {"cameras": cameras, "resolution": list(self.resolution), "fps": self.fps}


def dense_imaging(
    cameras: str | Sequence[str] | None = CAMERAS,
    resolution: int | str | Sequence[int] = RESOLUTION,
    fps: int = FPS,
) -> Imaging:
    """The LeRobot export's, with its options as the command takes them. Cameras may be none."""
    names = cameras if isinstance(cameras, str) else ",".join(cameras or ())
    size = resolution if isinstance(resolution, int | str) else "x".join(map(str, resolution))
    chosen = () if names.strip().lower() in ("", "none") else parse_cameras(names)
    return Imaging(cameras=chosen, resolution=parse_resolution(str(size)), fps=fps)


def parse_resolution(text: str) -> tuple[int, int]:
    """From "256" or "320x240"."""
    if not (sides := re.fullmatch(r"([0-9]{1,9})(?:x([0-9]{1,9}))?", text.strip().lower())):
        raise InputError(f"Give the resolution as 256 or 320x240, not {text!r}.")
    return int(sides[1]), int(sides[2] or sides[1])


def parse_cameras(text: str) -> tuple[Camera, ...]:
    """From built-in names separated by commas, or from a `.json` file (`docs/formats.md`)."""
    if not text.lower().endswith(".json"):
        return tuple(_built_in(name.strip()) for name in text.split(","))
    try:
        with Path(text).open("rb") as file:
            content = file.read(_MAX_FILE_BYTES + 1)
        if len(content) > _MAX_FILE_BYTES:
            raise ValueError(f"it is over {_MAX_FILE_BYTES:,} bytes")
        entries = json.loads(content)
        if not (entries and isinstance(entries, list)):
            raise ValueError("it must hold a list of at least one camera")
        return tuple(_built_in(one) if isinstance(one, str) else _entry(one) for one in entries)
    except (OSError, ValueError, TypeError, RecursionError, OverflowError) as error:
        raise InputError(f"Cannot read the cameras in {text}: {error}.") from error


def _built_in(name: str) -> Camera:
    if name not in _BUILT_IN:
        raise InputError(
            f"There is no camera {name!r}; choose from {', '.join(_BUILT_IN)}, "
            "or give a .json file that places it."
        )
    return _BUILT_IN[name]


def _entry(entry: Any) -> Camera:
    from dynscene_ext.sim.cameras import free_camera

    needed, optional = {"name", "position", "look_at"}, {"mount", "field_of_view"}
    if not (isinstance(entry, dict) and needed <= entry.keys() <= needed | optional):
        raise ValueError(
            f"{entry} must have name, position and look_at, and may have mount and field_of_view"
        )
    name, mount = str(entry["name"]), entry.get("mount", "base")
    position, target = (np.array(entry[key], float) for key in ("position", "look_at"))
    degrees = float(entry.get("field_of_view", 80))
    for point in (position, target):
        if point.shape != (3,) or not np.abs(point).max() < _MAX_DISTANCE:
            raise ValueError(f"{name}'s points must be x, y, z, each under {_MAX_DISTANCE:g} m")
    if np.allclose(position, target):
        raise ValueError(f"{name} looks at its own position")
    if not 1 <= degrees <= 170:
        raise ValueError(f"{name}'s field_of_view must be from 1 to 170 degrees, not {degrees:g}")
    if mount not in _MOUNTS:
        raise ValueError(f"{name}'s mount must be {' or '.join(_MOUNTS)}, not {mount!r}")
    lens = free_camera(position, target, np.radians(degrees))
    return Camera(name, _MOUNTS[mount], lens.pose, lens.focal_length, lens.aperture)
