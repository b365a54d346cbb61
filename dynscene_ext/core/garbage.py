"""The garbage collector's settings."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_rarely() -> None:
    """For DynScene's own processes. Saves most of a second in passes over torch's objects."""
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)


@contextmanager
def no_collecting() -> Iterator[None]:
    """For work that keeps many small objects, none of them in a cycle."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
