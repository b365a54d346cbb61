"""Objects and rooms as JSON files. Field names are part of the run folder's format."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.files import atomic
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.model import (
    Body,
    Camera,
    Cavity,
    Drive,
    Hollow,
    Inertia,
    Joint,
    Lighting,
    Material,
    Mesh,
    Part,
    Shape,
)
from dynscene_ext.world.robot import Gripper

T = TypeVar("T")

NESTED: dict[str, Callable[..., Any]] = {
    "bodies": Body,
    "shapes": Shape,
    "material": Material,
    "mesh": lambda vertices, faces: Mesh(np.array(vertices, float), np.array(faces, np.int32)),
    "joint": Joint,
    "inertia": Inertia,
    "parts": Part,
    "cavity": Cavity,
    "hollow": Hollow,
    "lighting": Lighting,
    "links": Body,
    "drive": Drive,
    "gripper": Gripper,
    "cameras": Camera,
}
"""What makes the value of each field that holds records."""
_OPTIONAL = {"gearing", "nouns", "stands", "hollow", "strength"}
"""Left out at their defaults: an asset is named by a hash of its file, which must not change."""


def write(item: Asset | Room, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(item, default=plain), encoding="utf-8")


def read_asset(path: Path) -> Asset:
    return _read(Asset, path)


def read_room(path: Path) -> Room:
    return _read(Room, path)


def plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return {
        name: getattr(value, name)
        for name, field in value.__dataclass_fields__.items()
        if name not in _OPTIONAL or getattr(value, name) != field.default
    }


def _read(record: Callable[..., T], path: Path) -> T:
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        return build(record, {**data}, NESTED)
    except (OSError, ValueError, TypeError) as error:
        raise DamagedFile.at(path, error) from error


def build(record: Any, value: Any, nested: dict[str, Callable[..., Any]]) -> Any:
    if isinstance(value, dict):
        return record(**{key: build(nested.get(key), item, nested) for key, item in value.items()})
    if isinstance(value, list):
        return tuple(build(record, item, nested) for item in value)
    return value
