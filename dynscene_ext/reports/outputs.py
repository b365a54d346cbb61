"""Writes a picture or a report, and never over a file of somebody else's."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from dynscene_ext.core.errors import InputError, file_error
from dynscene_ext.core.files import atomic


@contextmanager
def replacing_own(path: Path, signature: bytes, what: str) -> Iterator[Path]:
    """Yield a scratch file. A path that cannot be written is refused before the block runs."""
    try:
        try:
            is_free = not path.stat().st_size and path.is_file()
        except FileNotFoundError:
            is_free = True
        if not (is_free or (path.is_file() and signature in path.read_bytes())):
            raise InputError(f"{path} is not a {what} of DynScene's; move it away first.")
        with atomic(path) as scratch:
            scratch.touch()
            yield scratch
    except OSError as error:
        cause = error.strerror or error
        raise file_error(
            error, f"Could not write {path} ({cause}); choose another file with --out."
        ) from error
