"""Files of JSON lines that outlive a writer killed in mid-line."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.files import atomic

Record = TypeVar("Record")


def read_lines(path: Path, parse: Callable[[Any], Record]) -> Iterator[Record]:
    """Every record, in the order written. A last line cut off by a crash is no record."""
    if not path.exists():
        return
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.isspace() or _is_cut_off(line):
                continue
            try:
                yield parse(json.loads(line))
            except (ValueError, KeyError, TypeError) as error:
                raise InputError(
                    f"Line {number} of {path} is damaged ({error!r}); delete that line to go on."
                ) from error


def append_line(path: Path, data: Any) -> None:
    """On a full disk, the file is left as it was."""
    end_last_line(path)
    size = path.stat().st_size
    try:
        with path.open("ab") as lines:
            lines.write(json.dumps(data).encode() + b"\n")
    except OSError:
        os.truncate(path, size)
        raise


def rewrite_lines(path: Path, change: Callable[[Any], Any]) -> None:
    """Replace the file as a whole. A record that is changed to None is dropped."""
    with atomic(path) as scratch, scratch.open("wb") as lines:
        for data in read_lines(path, change):
            if data is not None:
                lines.write(json.dumps(data).encode() + b"\n")


def end_last_line(path: Path) -> None:
    """Remove a last line that a killed writer cut off, or close one that is whole."""
    with path.open("a+b") as lines:
        lines.seek(max(lines.seek(0, os.SEEK_END) - 1, 0))
        if lines.read(1) in (b"", b"\n"):
            return
        lines.seek(0)
        (last,) = deque(lines, maxlen=1)
        if _is_cut_off(last):
            lines.truncate(lines.tell() - len(last))
        elif not last.endswith(b"\n"):
            lines.write(b"\n")


def _is_cut_off(line: bytes) -> bool:
    """An editor may drop the last line's end; only a crash leaves half a record."""
    if line.endswith(b"\n"):
        return False
    try:
        json.loads(line)
    except ValueError:
        return True
    return False
