"""A user's file becomes an object or a room in a folder that `generate --assets` draws from."""

from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError
from dynscene_ext.importers import fitting, mesh_files
from dynscene_ext.importers import usd as usd_files
from dynscene_ext.importers.fitting import Hints
from dynscene_ext.importers.keeping import keep
from dynscene_ext.tasks import TASKS, Task
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.own_assets import ROOM, OwnAssets

_MAX_BYTES = 500 << 20
_READERS = {
    suffix: module.read_source for module in (usd_files, mesh_files) for suffix in module.SUFFIXES
}


def add(path: Path, kind: str, folder: Path, hints: Hints | None = None) -> dict[str, Any]:
    """Fit the file and keep it in `folder`. Returns its `overview`, `reading` and `notes`.

    Raises InputError with the cause, and writes nothing, if it is ambiguous or cannot be used.
    """
    path, kind = Path(path), fitting.kind_named(kind)
    try:
        if not path.is_file():
            raise InputError("There is no such file.")
        if path.suffix.lower() not in _READERS:
            raise InputError(f"Its name must end in one of {', '.join(_READERS)}.")
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"It is over {_MAX_BYTES >> 20} MB; decimate it first.")
        source = _READERS[path.suffix.lower()](path)
        item, reading, notes = fitting.fit(source, kind, path.stem, hints or Hints())
    except InputError as error:
        raise InputError(f"Cannot use {path} as a {kind}. {error}") from error
    name = keep(item, Path(folder)).stem
    return overview(item) | {"name": name, "reading": reading, "notes": notes}


def listed(folder: Path) -> list[dict[str, Any]]:
    library = OwnAssets(folder)
    return [
        overview(library.room(name)) | {"notes": []}
        if kind == ROOM
        else overview(library.asset(name)) | {"name": name, "notes": library.notes(name)}
        for kind in fitting.KINDS
        for name in library.names(kind)
    ]


def overview(item: Asset | Room) -> dict[str, Any]:
    """`size` is depth, width and height in metres."""
    own = {"kind": ROOM, "parts": [], "tasks": list(TASKS)}
    if isinstance(item, Asset):
        tasks = [name for name, task in TASKS.items() if _serves(item, task)]
        own = {"kind": item.kind, "parts": [part.name for part in item.parts], "tasks": tasks}
    return {"name": item.name, "size": [round(side, 4) for side in item.size]} | own


def _serves(asset: Asset, task: Task) -> bool:
    handled, *others = task.kinds
    return asset.kind in others or (asset.kind == handled and bool(task.parts_of(asset)))
