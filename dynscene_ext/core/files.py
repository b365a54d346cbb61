"""Writing files that outlive a crash or a power cut."""

import os
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

SCRATCH = ".partial-"


@contextmanager
def atomic(path: Path, durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` if the block succeeds, and vanishes if not.

    The scratch file keeps the suffix, since numpy, USD and Pillow choose the format by it.
    Unless `durable`, the caller must `sync` the file.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    short = zlib.crc32(os.fsencode(path.name))  # the whole name might leave no room for a prefix
    scratch = path.with_name(f"{SCRATCH}{os.getpid()}-{short:x}{path.suffix}")
    try:
        yield scratch
        if durable:
            _fsync(scratch, os.O_RDWR)
        scratch.replace(path)
        if durable:
            _sync_folders([path])
    finally:
        scratch.unlink(missing_ok=True)


def sync(paths: Collection[Path]) -> None:
    """Force files and their names to disk. Many at once cost less than each by itself."""
    for path in paths:
        _fsync(path, os.O_RDWR)
    _sync_folders(paths)


def _sync_folders(paths: Collection[Path]) -> None:
    if os.name == "posix":  # Windows cannot open a folder
        for folder in {path.parent for path in paths}:
            _fsync(folder, os.O_RDONLY)


def _fsync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
