"""Objects and rooms as JSON files. Field names are part of the run folder's format."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.files import atomic
from dynscene_ext.world.assets import OBJECT, Asset, Room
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


class Words(NamedTuple):
    nouns: tuple[str, ...]
    traits: tuple[str, ...]


def _material(image: str | None = None, **fields: Any) -> Material:
    return Material(**fields, image=None if image is None else b64decode(image, validate=True))


def _mesh(vertices: Any, faces: Any, uvs: str | None = None) -> Mesh:
    mesh = Mesh(np.array(vertices, float), np.array(faces, np.int32))
    if uvs is None:
        return mesh
    corners = np.frombuffer(zlib.decompress(b64decode(uvs, validate=True)), "<f4")
    return Mesh(mesh.vertices, mesh.faces, corners.reshape(len(faces), 3, 2))


NESTED: dict[str, Callable[..., Any]] = {
    "bodies": Body,
    "shapes": Shape,
    "material": _material,
    "mesh": _mesh,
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
_OPTIONAL = {"gearing", "nouns", "stands", "hollow", "strength", "image"}
"""Left out at their defaults: an asset is named by a hash of its file, which must not change."""


def write(item: Asset | Room, path: Path) -> None:
    fields = plain(item)
    if fields.get("kind") == OBJECT:  # its bodies get a line of their own, which `read_words` skips
        dumped = partial(json.dumps, default=plain, separators=(",", ":"))
        bodies = dumped(fields.pop("bodies"))
        text = f'{dumped(fields)[:-1]}\n,"bodies":{bodies}}}'
    else:
        text = json.dumps(fields, default=plain)
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="\n")


def read_words(path: Path) -> Words:
    """Of an `OBJECT`, without reading its meshes."""
    try:
        with path.open(encoding="utf-8") as lines:
            head = json.loads(lines.readline() + "}")
        return Words(tuple(head.get("nouns", ())), tuple(head["traits"]))
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise DamagedFile.at(path, error) from error


def read_asset(path: Path) -> Asset:
    return _read(Asset, path)


def read_room(path: Path) -> Room:
    return _read(Room, path)


def plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, Mesh):
        arrays = {"vertices": value.vertices, "faces": value.faces}
        if value.uvs is None:
            return arrays
        return arrays | {"uvs": zlib.compress(value.uvs.astype("<f4").tobytes())}
    return {
        name: getattr(value, name)
        for name, field in value.__dataclass_fields__.items()
        if name not in _OPTIONAL or getattr(value, name) != field.default
    }


def _read(record: Callable[..., T], path: Path) -> T:
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        return build(record, {**data}, NESTED)
    except (OSError, ValueError, TypeError, zlib.error) as error:
        raise DamagedFile.at(path, error) from error


def build(record: Any, value: Any, nested: dict[str, Callable[..., Any]]) -> Any:
    if record is _mesh and value:  # its lists are long, and hold only numbers
        return _mesh(**value)
    if isinstance(value, dict):
        return record(**{key: build(nested.get(key), item, nested) for key, item in value.items()})
    if isinstance(value, list):
        return tuple(build(record, item, nested) for item in value)
    return value
