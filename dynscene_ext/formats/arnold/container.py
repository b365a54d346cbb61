"""The `.npz` itself, written so that numpy 1.21 on Python 3.7 can read it."""

import json
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from dynscene_ext.formats.pickles import portable

SIGNATURE = b"PK\x03\x04"


def save(path: Path, frames: list[dict[str, Any]], info: dict[str, Any]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, array in (("gt", np.array(frames)), ("info", np.array(info))):
            with archive.open(f"{name}.npy", "w") as member:
                header = np.lib.format.header_data_from_array_1_0(array)
                np.lib.format.write_array_header_1_0(member, header)
                member.write(portable(array))


def is_whole(path: Path) -> bool:
    """Compares every checksum."""
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.namelist() == ["gt.npy", "info.npy"] and not archive.testzip()
    except Exception:  # a garbled header can raise any kind
        return False


def set_note(path: Path, note: dict[str, Any]) -> None:
    """Kept as the zip's comment, which ARNOLD does not read."""
    with zipfile.ZipFile(path, "a") as archive:
        archive.comment = json.dumps(note).encode()


def note(path: Path) -> dict[str, Any]:
    """Of a file that is whole. Empty if it has none."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {**json.loads(archive.comment)}
    except ValueError, TypeError:
        return {}
