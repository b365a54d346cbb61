"""The files that the stages of one folder share: the robot, the rooms and the textures.

Each is named by its content and rewritten only if damaged, so runs and releases can share a folder.
"""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pxr import Sdf, Tf

from dynscene_ext.core.files import atomic
from dynscene_ext.usd import looks, physics, specs, textures
from dynscene_ext.usd.specs import Units
from dynscene_ext.world.cameras import cameras_of
from dynscene_ext.world.model import Body, Camera
from dynscene_ext.world.world import World

DRAWN, SIMULATED = "/Drawn", "/Simulated"
"""A shared layer's two prims. Referenced together, they make simulated bodies."""


class SharedLayer(NamedTuple):
    file_name: str
    layer: Sdf.Layer


def robot(world: World, units: Units) -> SharedLayer:
    robot = world.robot
    stem = f"{Path(robot.package).name}/{Path(robot.name).name}"
    return _layer(stem, robot.links, units, cameras_of(world), robot.ignored_pairs, True)


def room(world: World, units: Units) -> SharedLayer:
    return _layer("rooms/room", world.room.bodies, units)


def write(world: World, units: Units, folder: Path) -> bool:
    """Add the world's shared files that `folder` lacks or has damaged. True if there was one."""
    layers = robot(world, units), room(world, units)
    lacking = [one for one in layers if not opened(folder / one.file_name)]
    for file_name, layer in lacking:
        with atomic(folder / file_name) as scratch:
            layer.Export(str(scratch))
    package = Path(layers[0].file_name).parent
    files = {str(package / name): content for name, content in world.robot.notices.items()}
    materials = (shape.material for body in world.bodies for shape in body.shapes)
    files.update(filter(None, map(textures.file_of, filter(None, materials))))
    written = [_write_once(folder / name, content) for name, content in files.items()]
    return bool(lacking) or any(written)


def opened(path: Path) -> Sdf.Layer | None:
    """None for a file that is missing or is not USD."""
    try:
        return Sdf.Layer.OpenAsAnonymous(str(path))
    except Tf.ErrorException:
        return None


def _write_once(path: Path, content: bytes) -> bool:
    """An edited file is kept, but not one that was cut short or zeroed."""
    there = path.read_bytes().rstrip(b"\0") if path.exists() else b""
    if is_lacking := there != content and content.startswith(there):
        with atomic(path) as scratch:
            scratch.write_bytes(content)
    return is_lacking


@lru_cache(maxsize=128)
def _layer(
    stem: str,
    bodies: tuple[Body, ...],
    units: Units,
    cameras: Iterable[Camera] = (),
    ignored: Iterable[tuple[str, str]] = (),
    weightless: bool = False,
) -> SharedLayer:
    layer = Sdf.Layer.CreateAnonymous()
    with Sdf.ChangeBlock():
        drawn, simulated = specs.define(layer, DRAWN[1:]), specs.define(layer, SIMULATED[1:])
        looks.add_bodies(drawn, bodies, units, "..")
        looks.add_cameras(drawn, cameras, units)
        physics.add_bodies(simulated, bodies, units, ignored, weightless)
    digest = hashlib.sha256(layer.ExportToString().encode()).hexdigest()[:12]
    return SharedLayer(f"{stem}-{digest}.usdc", layer)
