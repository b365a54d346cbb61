"""Adds an object or a room to a folder of the user's own assets."""

import re
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from dynscene_ext.core.stores import versions
from dynscene_ext.runtime.folders import writing
from dynscene_ext.world import storage
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.own_assets import OWN_ASSETS, ROOM, file_digest


def keep(item: Asset | Room, folder: Path) -> Path:
    """Store an item under its name and a hash of it, so that one name is always one shape."""
    stem = re.sub(r"[^a-z0-9]+", "_", item.name.lower()).strip("_")[:40]
    kind = item.kind if isinstance(item, Asset) else ROOM
    with TemporaryDirectory() as scratch:
        storage.write(replace(item, name=""), unnamed := Path(scratch, "unnamed.json"))
        path = folder / kind / f"{stem or kind}_{file_digest(unnamed)[:8]}.json"
    with writing(OWN_ASSETS, folder, {}, versions()):
        storage.write(replace(item, name=path.stem), path)
    return path
