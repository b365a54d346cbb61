"""Finds the episodes and the assets in a download of ARNOLD, however it was unpacked."""

import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from dynscene_ext.core.errors import InputError

SPLITS = ("train", "val", "test", "novel_object", "novel_scene", "novel_state")
_UNRELIABLE = "any_state"
_ASSETS = "sample"


@dataclass(frozen=True)
class Download:
    files: list[Path]
    """In the order of their names, whatever folders they are in."""
    assets: Path | None
    """The folder that holds `sample`."""


def find(folder: Path, split: str) -> Download:
    if split == _UNRELIABLE:
        raise InputError(f"The keyframes of {split} need not reach its goals; use another split.")
    if split not in SPLITS:
        raise InputError(f"There is no split {split!r}; choose from {', '.join(SPLITS)}.")
    by_split, assets = _survey(folder)
    if not by_split[split]:
        others = ", ".join(sorted(name for name in SPLITS if by_split[name]))
        remedy = (
            f"it has {others}, which only `import --split` reads"
            if others
            else "unpack its archives"
        )
        raise InputError(f"{folder} has no episode at <task>/{split}/<name>.npz; {remedy}.")
    return Download(sorted(by_split[split], key=lambda path: (path.name, path)), assets)


def find_assets(folder: Path) -> Path:
    if not (assets := _survey(folder)[1]):
        raise InputError(f"{folder} has no {_ASSETS}/custom; name the folder of ARNOLD's assets.")
    return assets


def _survey(folder: Path) -> tuple[dict[str, list[Path]], Path | None]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; unpack the download and name its folder.")
    by_split, assets, seen = defaultdict[str, list[Path]](list), None, set()
    top = folder.resolve()
    for root, folders, files in os.walk(top, onerror=_refuse_unreadable, followlinks=True):
        here = Path(root)
        if here.resolve() in seen:
            folders.clear()
            continue
        seen.add(here.resolve())
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        if here.name.lower() == _ASSETS and "custom" in map(str.lower, folders):
            assets = assets or here.parent
            folders.clear()
        levels = [name.lower() for name in (folder.name, top.name, *here.relative_to(top).parts)]
        nearest = next((name for name in levels[::-1] if name in (*SPLITS, _UNRELIABLE)), "")
        by_split[nearest] += [
            here / name for name in files if name.lower().endswith(".npz") and name[0] != "."
        ]
    return by_split, assets


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"Cannot list {error.filename} ({error.strerror}).") from error


def asset_path(root: Path, stored: str) -> Path | None:
    """Where the file is that an episode knows by its path on its author's machine."""
    _, found, tail = stored.partition("VRKitchen2.0/")
    path = root
    for name in filter(None, tail.split("/")):
        there = sorted(path.iterdir()) if path.is_dir() else []
        if not (matches := [item for item in there if item.name.lower() == name.lower()]):
            return None
        path = matches[0]
    return path if found and path.is_file() else None
