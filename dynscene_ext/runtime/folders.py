"""One writer at a time for a stored folder, and only with the settings that made it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from dynscene_ext.core.errors import DynSceneError, InputError, file_error
from dynscene_ext.core.files import SCRATCH, atomic
from dynscene_ext.core.stores import Store

_LOCK = ".lock"


@contextmanager
def writing(
    store: Store, folder: Path, settings: dict[str, Any], versions: dict[str, str]
) -> Iterator[None]:
    """Hold a new folder, or one that was made with the same settings. Raises InputError if not."""
    is_held = False
    try:
        if folder.exists() and not store.manifest(folder).exists() and not _is_unused(folder):
            raise InputError(
                f"{folder} exists and is not a {store.kind} folder; choose a new or empty one."
            )
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            if not store.manifest(folder).exists():
                _create(store, folder, {"settings": settings, "versions": versions})
            manifest = store.read(folder)
            _check_same(folder, manifest["settings"], settings)
            if manifest["format_version"] != store.version:  # keeps earlier releases out
                _create(store, folder, manifest)
            for scratch in folder.rglob(f"{SCRATCH}*"):
                scratch.unlink()
            is_held = True
            yield
    except OSError as error:
        cause = f"Could not write {folder} ({error})"
        if not is_held:
            raise file_error(error, f"{cause}; choose another folder.") from error
        raise DynSceneError(f"{cause}; what was finished is kept.") from error


def _create(store: Store, folder: Path, manifest: dict[str, Any]) -> None:
    text = json.dumps(manifest | {"format_version": store.version}, indent=2)
    with atomic(store.manifest(folder)) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"Another process is writing {folder}; wait for it.") from error
    with lock:
        yield


def _is_unused(folder: Path) -> bool:
    return folder.is_dir() and all(
        path.name.startswith((_LOCK, SCRATCH)) for path in folder.iterdir()
    )


def _check_same(folder: Path, stored: dict[str, Any], settings: dict[str, Any]) -> None:
    for name, value in settings.items():
        if stored.get(name) != value:
            raise InputError(
                f"{folder} was made with {name} {stored.get(name)!r}, not {value!r}; "
                "repeat its settings to carry on, or choose another folder."
            )
