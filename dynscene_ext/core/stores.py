"""What run folders and model folders share: a versioned manifest, and one writer at a time."""

import errno
import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dynscene_ext import __version__
from dynscene_ext.core.errors import DynSceneError, InputError, file_error
from dynscene_ext.core.files import SCRATCH, atomic

_LOCK = ".lock"


@dataclass(frozen=True)
class Store:
    """A kind of folder, known by its manifest `<kind>.json`."""

    kind: str
    version: int
    made_by: str

    def read(self, folder: Path) -> dict[str, Any]:
        try:
            manifest = json.loads(self._manifest(folder).read_text(encoding="utf-8"))
            version = int(manifest["format_version"])
            manifest["settings"].keys()
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"{folder} is not a {self.kind} folder: it has no readable {self.kind}.json; "
                f"make one with `{self.made_by}`."
            ) from error
        if version > self.version:
            raise InputError(
                f"{folder} has format version {version} and this release reads up to "
                f"{self.version}; upgrade DynScene."
            )
        return manifest

    @contextmanager
    def writing(
        self, folder: Path, settings: dict[str, Any], versions: dict[str, str]
    ) -> Iterator[None]:
        """Hold a new folder, or one that was made with the same settings."""
        is_held = False
        try:
            if folder.exists() and not self._manifest(folder).exists() and not _is_unused(folder):
                raise InputError(
                    f"{folder} exists and is not a {self.kind} folder; choose a new or empty one."
                )
            folder.mkdir(parents=True, exist_ok=True)
            with _locked(folder):
                if not self._manifest(folder).exists():
                    self._create(folder, {"settings": settings, "versions": versions})
                _check_same(folder, self.read(folder)["settings"], settings)
                for scratch in folder.rglob(f"{SCRATCH}*"):
                    scratch.unlink()
                is_held = True
                yield
        except OSError as error:
            cause = f"Could not write {folder} ({error})"
            if not is_held:
                raise file_error(error, f"{cause}; choose another folder.") from error
            raise DynSceneError(f"{cause}; what was finished is kept.") from error

    def _manifest(self, folder: Path) -> Path:
        return folder / f"{self.kind}.json"

    def _create(self, folder: Path, manifest: dict[str, Any]) -> None:
        text = json.dumps({"format_version": self.version} | manifest, indent=2)
        with atomic(self._manifest(folder)) as scratch:
            scratch.write_text(text + "\n", encoding="utf-8")


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite is the standard library's one portable lock that ends with its process."""
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(folder / _LOCK, timeout=0)))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(f"Another process is writing {folder}; wait for it.") from error
            is_denied = error.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY"))
            raise OSError(errno.EACCES if is_denied else errno.EIO, str(error)) from error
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


def versions(*packages: str) -> dict[str, str]:
    """What a result depends on besides its settings."""
    import platform
    from importlib.metadata import version

    machine = {"python": platform.python_version(), "platform": platform.platform()}
    return {"dynscene": __version__} | {name: version(name) for name in packages} | machine
