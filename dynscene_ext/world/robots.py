"""Robots as folders: `robot.json`, `meshes.npz`, and the meshes' notices."""

import hashlib
import io
import json
import re
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.core import poses
from dynscene_ext.core.errors import DamagedFile, InputError
from dynscene_ext.core.files import atomic
from dynscene_ext.core.paths import DATA
from dynscene_ext.core.records import PANDA
from dynscene_ext.world import storage
from dynscene_ext.world.model import Camera, Mesh
from dynscene_ext.world.robot import Robot

_DESCRIPTION, _MESHES = "robot.json", "meshes.npz"
_SHIPPED = DATA / "robots"


@cache
def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in _SHIPPED.glob(f"*/{_DESCRIPTION}"))


def shipped_name(typed: str | Path) -> str | None:
    """The shipped robot that text such as "SO-101" means, if any."""
    name = re.sub(r"[-_\s]", "", str(typed).lower())
    return name if name in shipped_names() else None


@cache
def shipped(name: str) -> Robot:
    """Raises InputError for a name that `shipped_names` lacks."""
    if name not in shipped_names():
        raise InputError(f"There is no robot {name!r}; choose from {', '.join(shipped_names())}.")
    return read(_SHIPPED / name)


def panda() -> Robot:
    """ARNOLD's robot, with its home pose, tool frame and cameras."""
    return shipped(PANDA)


def size_of(robot: Robot) -> float:
    """Its reach as a share of the Panda's, and 1 for any arm that is as large."""
    return min(robot.reach / panda().reach, 1.0)


def is_like_panda(robot: Robot) -> bool:
    """Whether it takes the scenes and actions that are drawn for a Panda as they are."""
    return size_of(robot) == 1 and robot.dof > 5 and not robot.gripper.fixed_side


def camera_on(robot: Robot, camera: Camera) -> Camera:
    """A camera of the Panda on any robot: its own of that name, or else one at the same place.

    That is the same place from the base, or from the fingertips.
    """
    own, model = {one.name: one for one in robot.cameras}, panda()
    if camera in model.cameras and camera.name in own:
        return own[camera.name]
    if camera.body != model.hand:
        return replace(camera, body=robot.base)
    pose = poses.compose(robot.tool, poses.relative(model.tool, camera.pose))
    return replace(camera, body=robot.hand, pose=poses.as_tuple(pose))


def write(robot: Robot, folder: Path) -> None:
    """The description comes last, and is what makes the robot exist."""
    text, arrays = _described(robot)
    np.savez_compressed(meshes := io.BytesIO(), **arrays)
    files = {**robot.notices, _MESHES: meshes.getvalue(), _DESCRIPTION: text.encode()}
    for name, content in files.items():
        with atomic(folder / name) as scratch:
            scratch.write_bytes(content)


def digest(robot: Robot) -> str:
    return hashlib.sha256(_described(robot)[0].encode()).hexdigest()[:8]


def _described(robot: Robot) -> tuple[str, dict[str, Any]]:
    """JSON with a line for each field, and the arrays of the meshes that it names by hash."""
    arrays = {}

    def plain(value: Any) -> Any:
        if not isinstance(value, Mesh):
            return storage.plain(value)
        key = hashlib.sha256(value.vertices.tobytes() + value.faces.tobytes()).hexdigest()[:12]
        arrays[f"{key}.vertices"] = value.vertices
        arrays[f"{key}.faces"] = value.faces.astype(np.min_scalar_type(len(value.vertices)))
        return {"key": key}

    fields = storage.plain(robot) | {"notices": list(robot.notices)}
    lines = (f'"{key}": {json.dumps(item, default=plain)}' for key, item in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n", arrays


def is_stored(folder: Path) -> bool:
    return (folder / _DESCRIPTION).is_file()


def read(folder: Path) -> Robot:
    """Copies of a robot give one object, by which engines and cameras know what they have built.

    Raises DamagedFile.
    """
    path = folder / _DESCRIPTION
    try:
        text = path.read_text(encoding="utf-8")
        names = [Path(name).name for name in json.loads(text)["notices"]]
        notices = tuple((name, (folder / name).read_bytes()) for name in names)
        return _parsed(text, (folder / _MESHES).read_bytes(), notices)
    except Exception as error:  # a garbled archive can raise any kind
        raise DamagedFile.at(folder, error) from error


@lru_cache(maxsize=16)
def _parsed(text: str, meshes: bytes, notices: tuple[tuple[str, bytes], ...]) -> Robot:
    with np.load(io.BytesIO(meshes), allow_pickle=False) as arrays:

        @cache
        def mesh(key: str) -> Mesh:
            return Mesh(arrays[f"{key}.vertices"], arrays[f"{key}.faces"].astype(np.int32))

        robot = storage.build(Robot, json.loads(text), storage.NESTED | {"mesh": mesh})
    return replace(robot, notices=dict(notices))
