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
    Cavity,
    Inertia,
    Joint,
    Lighting,
    Material,
    Mesh,
    Part,
    Shape,
)

T = TypeVar("T")

_NESTED: dict[str, Callable[..., Any]] = {
    "bodies": Body,
    "shapes": Shape,
    "material": Material,
    "mesh": lambda vertices, faces: Mesh(np.array(vertices, float), np.array(faces, np.int32)),
    "joint": Joint,
    "inertia": Inertia,
    "parts": Part,
    "cavity": Cavity,
    "lighting": Lighting,
}


def write(item: Asset | Room, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(item, default=_plain), encoding="utf-8")


def read_asset(path: Path) -> Asset:
    return _read(Asset, path)


def read_room(path: Path) -> Room:
    return _read(Room, path)


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def _read(record: Callable[..., T], path: Path) -> T:
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        return _build(record, {**data})
    except (OSError, ValueError, TypeError) as error:
        raise DamagedFile.at(path, error) from error


def _build(record: Any, value: Any) -> Any:
    if isinstance(value, dict):
        return record(**{key: _build(_NESTED.get(key), item) for key, item in value.items()})
    if isinstance(value, list):
        return tuple(_build(record, item) for item in value)
    return value
