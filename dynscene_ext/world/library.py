"""Objects, rooms and robots by name: the procedural ones, or the copies that a run folder keeps."""

import zlib
from functools import cache
from pathlib import Path
from typing import Any, Literal, Protocol

import numpy as np

from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.records import PANDA, Scene
from dynscene_ext.world import household, robots, storage
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.procedural import bottles, cabinets, chests, cups, rooms
from dynscene_ext.world.robot import Robot

Split = Literal["train", "novel"]
"""No shipped model has seen the novel objects or rooms."""

_OBJECT_MAKERS = {
    "bottle": bottles.bottle,
    "chest": chests.chest,
    "cabinet": cabinets.cabinet,
    "cup": cups.cup,
    "beaker": cups.beaker,
}
KINDS = tuple(_OBJECT_MAKERS)
_OBJECT_SPLITS = {"train": range(28), "novel": range(28, 35)}
_ROOM_SPLITS = {"train": range(40), "novel": range(40, 48)}


class Library(Protocol):
    def asset(self, name: str) -> Asset: ...

    def room(self, name: str) -> Room: ...

    def robot(self, name: str) -> Robot: ...


Item = Asset | Room | Robot


def needed_by(scene: Scene, library: Library) -> list[Item]:
    """All that a scene names. Raises DamagedFile if a stored one cannot be read."""
    assets = (library.asset(thing.asset) for thing in scene.things)
    rooms = [library.room(scene.room)] if scene.room else []
    return [*assets, *rooms, library.robot(scene.robot)]


def _seeded(name: str) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(name.encode()))


class ProceduralLibrary:
    """The shipped objects and rooms, each built from its name when first asked for."""

    @staticmethod
    @cache
    def asset(name: str) -> Asset:
        if name.startswith(household.PREFIXES):
            return household.asset(name, _seeded(name))
        kind, _, number = name.rpartition("_")
        return _OBJECT_MAKERS[kind](name, int(number), _seeded(name))

    @staticmethod
    @cache
    def room(name: str) -> Room:
        if name.endswith(rooms.TIDY):
            return rooms.tidied(LIBRARY.room(name.removesuffix(rooms.TIDY)))
        return rooms.room(name, _seeded(name))

    def robot(self, name: str) -> Robot:
        return robots.shipped(name)

    def assets(self, kind: str, split: Split = "train") -> list[Asset]:
        return [self.asset(f"{kind}_{number:02d}") for number in _OBJECT_SPLITS[split]]

    def room_names(self, split: Split = "train") -> list[str]:
        return [f"room_{number:02d}" for number in _ROOM_SPLITS[split]]


LIBRARY = ProceduralLibrary()
NOVEL = frozenset(
    [f"{kind}_{number:02d}" for kind in KINDS for number in _OBJECT_SPLITS["novel"]]
    + LIBRARY.room_names("novel")
    + household.names("novel")
)
"""The names of the novel objects and rooms."""


class StoredLibrary:
    """A run's own copies, so that its episodes outlive any change to the generators."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._assets: dict[str, Asset] = {}
        self._rooms: dict[str, Room] = {}
        self._robots: dict[str, Robot] = {}
        self._written: set[str] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder,)  # another process reads what it needs for itself

    def asset(self, name: str) -> Asset:
        if name not in self._assets:
            self._assets[name] = storage.read_asset(self._path(name))
        return self._assets[name]

    def room(self, name: str) -> Room:
        if name not in self._rooms:
            self._rooms[name] = storage.read_room(self._path(name))
        return self._rooms[name]

    def robot(self, name: str) -> Robot:
        """The Panda is part of the format, and so is not copied."""
        if name not in self._robots:
            folder = self.robot_folder(name)
            self._robots[name] = robots.panda() if name == PANDA else robots.read(folder)
        return self._robots[name]

    def robot_folder(self, name: str) -> Path:
        return self.folder / "robots" / Path(name).name

    def keep(self, item: Item) -> None:
        """Store an item, unless a readable copy is there."""
        if isinstance(item, Robot):
            try:
                self.robot(item.name)
            except DamagedFile:
                robots.write(item, self.robot_folder(item.name))
        elif item.name not in self._written:
            try:
                (self.asset if isinstance(item, Asset) else self.room)(item.name)
            except DamagedFile:
                storage.write(item, self._path(item.name))
                self._written.add(item.name)

    def _path(self, name: str) -> Path:
        return self.folder / f"{Path(name).name}.json"
