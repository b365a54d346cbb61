"""A user's file becomes an object or a room in a folder that `generate --assets` draws from."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import InputError
from dynscene_ext.geometry.grasps import is_graspable
from dynscene_ext.geometry.heights import has_top
from dynscene_ext.geometry.rests import stable_poses
from dynscene_ext.importers import descriptions, finding, fitting, mesh_files
from dynscene_ext.importers import usd as usd_files
from dynscene_ext.importers.fitting import Hints, names
from dynscene_ext.importers.fitting.reading import with_article
from dynscene_ext.importers.keeping import keep
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.tasks import TASKS, Task
from dynscene_ext.world import robots
from dynscene_ext.world.assets import OBJECT, Asset, Room
from dynscene_ext.world.own_assets import ROOM, OwnAssets

_MAX_BYTES = 500 << 20
_READERS = {
    suffix: module.read_source
    for module in (usd_files, mesh_files, descriptions)
    for suffix in module.SUFFIXES
}
_Made = tuple[Asset | Room, dict[str, Any]]


def add(path: Path, kind: str, folder: Path, hints: Hints | None = None) -> dict[str, Any]:
    """Fit the file and keep it in `folder`. Returns its `overview`, `file` and `reading`.

    Raises InputError with the cause, and writes nothing, if it is ambiguous or cannot be used.
    """
    kind, hints = _checked(kind, hints)
    return _kept(_make(Path(path), kind, hints), Path(folder))


def models_in(source: Path, kind: str) -> list[Path]:
    """The files under the folder `source` that `add_all` should be given."""
    if found := finding.models_in(source, described=fitting.kind_named(kind) == OBJECT):
        return found
    raise InputError(f"{source} holds no model; their names end in {', '.join(_READERS)}.")


def add_all(
    paths: list[Path], kind: str, folder: Path, hints: Hints | None = None, workers: int | None = 1
) -> Iterator[dict[str, Any]]:
    """What `add` returns for each file, or the `file` and its `error`. None means all cores."""
    kind, hints = _checked(kind, hints)
    if workers is not None and workers < 1:
        raise InputError(f"--workers must be at least 1, not {workers}.")
    with process_pool(min(workers or usable_cores(), len(paths))) as pool:
        results = (pool.map if pool else map)(partial(_try, kind=kind, hints=hints), paths)
        for path, made in zip(paths, results, strict=True):
            yield (
                {"file": str(path), "error": made} if isinstance(made, str) else _kept(made, folder)
            )


def listed(folder: Path) -> Iterator[dict[str, Any]]:
    library = OwnAssets(folder)
    for kind in fitting.KINDS:
        for name in library.names(kind):
            if kind == ROOM:
                yield overview(library.room(name))
            else:
                shown = overview(library.asset(name))
                yield shown | {"name": name, "notes": shown["notes"] + library.notes(name)}


def overview(item: Asset | Room) -> dict[str, Any]:
    """`size` is depth, width and height in metres."""
    own: dict[str, Any] = {"kind": ROOM, "parts": [], "tasks": list(TASKS), "notes": []}
    if isinstance(item, Asset):
        tasks = [name for name, task in TASKS.items() if _serves(item, task)]
        own |= {"kind": item.kind, "parts": [part.name for part in item.parts], "tasks": tasks}
        own |= _uses(item) if item.kind == OBJECT else {}
    return {"name": item.name, "size": [round(side, 4) for side in item.size]} | own


def _checked(kind: str, hints: Hints | None) -> tuple[str, Hints]:
    kind, hints = fitting.kind_named(kind), hints or Hints()
    if hints.name is not None:
        if kind != OBJECT:
            raise InputError(f"--name is for --kind object; {with_article(kind)} is called that.")
        names.nouns_and_colors(hints.name)
    return kind, hints


def _try(path: Path, kind: str, hints: Hints) -> _Made | str:
    try:
        return _make(path, kind, hints)
    except InputError as error:
        return str(error)


def _make(path: Path, kind: str, hints: Hints) -> _Made:
    try:
        if not path.is_file():
            raise InputError("There is no such file.")
        if path.suffix.lower() not in _READERS:
            raise InputError(f"Its name must end in one of {', '.join(_READERS)}.")
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"It is over {_MAX_BYTES >> 20} MB; decimate it first.")
        file, stem, called = path, path.stem, path.stem
        if kind == OBJECT:
            if path.suffix.lower() in mesh_files.SUFFIXES:
                file = finding.description_of(path) or path
            if not (stem := hints.name or names.label(file) or ""):
                raise InputError("Its file's name does not say what it is; give --name.")
            called = hints.name or names.in_words(stem)
        item, reading, notes = fitting.fit(_READERS[file.suffix.lower()](file), kind, called, hints)
    except InputError as error:
        raise InputError(f"Cannot use {path} as {with_article(kind)}. {error}") from error
    shown = overview(item)
    said = {"file": str(file), "reading": reading, "notes": notes + shown["notes"]}
    return replace(item, name=stem), shown | said


def _kept(made: _Made, folder: Path) -> dict[str, Any]:
    item, said = made
    return said | {"name": keep(item, folder).stem}


def _uses(asset: Asset) -> dict[str, Any]:
    (body,) = asset.bodies
    assert body.inertia
    arms = [name for name in robots.shipped_names() if is_graspable(asset, robots.shipped(name))]
    unspanned = "No shipped gripper can take it, so it is kept as a destination for other things."
    return {
        "nouns": list(asset.nouns),
        "traits": list(asset.traits),
        "pieces": len(body.colliders),
        "mass": body.inertia.mass,
        "stable_poses": len(stable_poses(asset)),
        "stands": asset.stands,
        "grasped_by": arms,
        "takes": ["in"] * bool(asset.hollow) + ["on"] * has_top(asset),
        "holds_water": bool(asset.cavity),
        "notes": [] if arms else [unspanned],
    }


def _serves(asset: Asset, task: Task) -> bool:
    handled, *others = task.kinds
    return asset.kind in others or (asset.kind == handled and bool(task.parts_of(asset)))
