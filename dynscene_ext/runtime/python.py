"""The Python that the command line and the worker need."""

import sys


def require_python() -> None:
    """An environment outlives an update of the clone, and would fail on the first newer syntax."""
    if sys.version_info < (3, 14):
        sys.exit(
            f"DynScene needs Python 3.14, and its environment has {sys.version.split()[0]}. "
            "Run `python install.py` in DynScene's folder."
        )
