"""The garbage collector's settings, for processes that are DynScene's own."""

import atexit
import gc


def collect_rarely() -> None:
    """Saves most of a second in passes over torch's objects, while it loads and at exit."""
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
