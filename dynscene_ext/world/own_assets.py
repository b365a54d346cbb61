"""A folder of users' own objects and rooms: `assets.json`, and `<kind>/<name>.json` for each."""

import hashlib
import logging
from collections.abc import Container
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.stores import Store
from dynscene_ext.world import storage
from dynscene_ext.world.assets import OBJECT, Asset, Room
from dynscene_ext.world.library import KINDS, LIBRARY
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.travel import cap_travel

OWN_ASSETS = Store("assets", version=2, made_by="dynscene assets add --out")
ROOM = "room"
_CAPPED = "_capped"
"""Ends the name of a stored chest whose travel is capped on loading: one name is one shape."""
_LOG = logging.getLogger(__name__)


class _Entry(NamedTuple):
    kind: str
    path: Path
    digest: str


class OwnAssets:
    """A library of what a folder held when it was opened, and behind that the shipped assets."""

    def __init__(self, folder: Path | None = None) -> None:
        self._entries: dict[str, _Entry] = {}
        if folder is None:
            return
        OWN_ASSETS.read(folder := Path(folder))
        for kind in (*KINDS, OBJECT, ROOM):
            for path in sorted(folder.resolve().glob(f"{kind}/[!.]*.json")):
                self._entries[path.stem] = _Entry(kind, path, file_digest(path))

    @property
    def digest(self) -> str | None:
        """Depends on the contents alone, not on where the folder is. None if there are none."""
        listed = " ".join(entry.digest for entry in self._entries.values())
        return hashlib.sha256(listed.encode()).hexdigest()[:16] if listed else None

    def names(self, kind: str) -> list[str]:
        return [name for name, entry in self._entries.items() if entry.kind == kind]

    def asset(self, name: str) -> Asset:
        entry = self._entries.get(name.removesuffix(_CAPPED))
        return _sound(entry)[0] if entry else LIBRARY.asset(name)

    def nouns(self, name: str) -> tuple[str, ...]:
        """Of one of the folder's own `OBJECT`s, without loading it."""
        return _words(self._entries[name]).nouns

    def traits(self, name: str) -> tuple[str, ...]:
        """Likewise."""
        return _words(self._entries[name]).traits

    def robot(self, name: str) -> Robot:
        return LIBRARY.robot(name)

    def notes(self, name: str) -> list[str]:
        """How an object differs from its file."""
        entry = self._entries[name]
        return [] if entry.kind == OBJECT else _sound(entry)[1]

    def warn(self, kinds: Container[str]) -> None:
        """Log the notes on the objects of these kinds."""
        for name, entry in self._entries.items():
            for note in self.notes(name) if entry.kind in kinds else ():
                _LOG.warning("%s: %s", name, note)

    def room(self, name: str) -> Room:
        item = _load(self._entries[name]) if name in self._entries else LIBRARY.room(name)
        assert isinstance(item, Room)
        return item


def file_digest(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError as error:
        raise InputError(f"Could not read the asset {path} ({error.strerror}).") from error


@cache
def _words(entry: _Entry) -> storage.Words:
    return storage.read_words(entry.path)


@lru_cache(maxsize=1024)
def _sound(entry: _Entry) -> tuple[Asset, list[str]]:
    """A folder may hold a chest whose travel was not checked when it was added."""
    stored = _load(entry)
    assert isinstance(stored, Asset)
    asset, notes = cap_travel(stored)
    return replace(asset, name=asset.name + _CAPPED) if notes else asset, notes


@lru_cache(maxsize=1024)
def _load(entry: _Entry) -> Asset | Room:
    if file_digest(entry.path) != entry.digest:
        raise InputError(f"The asset {entry.path} changed while it was in use; start again.")
    item = storage.read_room(entry.path) if entry.kind == ROOM else storage.read_asset(entry.path)
    if item.name != entry.path.stem or getattr(item, "kind", ROOM) != entry.kind:
        raise InputError(f"The asset {entry.path} was renamed or moved; delete and add it again.")
    return item
