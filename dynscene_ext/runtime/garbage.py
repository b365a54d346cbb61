"""The garbage collector's settings, for processes that are DynScene's own."""

import atexit
import gc
import sys


def collect_rarely() -> None:
    """Saves most of a second in passes over torch's objects, while it loads and at exit."""
    gc.set_threshold(10_000)
    atexit.register(_skip_last_collection)


def _skip_last_collection() -> None:
    if "triton" not in sys.modules:  # it would print what was not collected as leaks
        gc.freeze()
