"""A stored file that is damaged is named and passed over, and the command then falls short."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

_LOG = logging.getLogger(__name__)
_REPORTED: ContextVar[set[str]] = ContextVar("reported")


def report_damage(message: str) -> None:
    reported = _REPORTED.get(set())
    if message not in reported:
        reported.add(message)
        _LOG.warning(message)


def is_remnant(path: Path, signature: bytes) -> bool:
    """Whether an unreadable file may be what a crash left of one that began with `signature`."""
    with path.open("rb") as file:
        return signature.startswith(file.read(len(signature)).rstrip(b"\0"))


@contextmanager
def watching_for_damage() -> Iterator[set[str]]:
    """Collect what is reported in the block. Each message is logged once."""
    token = _REPORTED.set(set())
    try:
        yield _REPORTED.get()
    finally:
        _REPORTED.reset(token)
