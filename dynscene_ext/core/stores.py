"""What stored folders share: a versioned manifest."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dynscene_ext import __version__
from dynscene_ext.core.errors import InputError


@dataclass(frozen=True)
class Store:
    """A kind of folder, known by its manifest `<kind>.json`."""

    kind: str
    version: int
    made_by: str
    upgrade: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Gives the settings of an earlier version in today's terms."""

    def read(self, folder: Path) -> dict[str, Any]:
        try:
            manifest = json.loads(self.manifest(folder).read_text(encoding="utf-8"))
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
        if version < self.version:
            manifest["settings"] = self.upgrade(manifest["settings"])
        return manifest

    def manifest(self, folder: Path) -> Path:
        return folder / f"{self.kind}.json"


def versions(*packages: str) -> dict[str, str]:
    """What a result depends on besides its settings."""
    import platform
    from importlib.metadata import version

    machine = {"python": platform.python_version(), "platform": platform.platform()}
    return {"dynscene": __version__} | {name: version(name) for name in packages} | machine
