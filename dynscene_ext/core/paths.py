"""Where the shipped files are, and how the worker's Python is started."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
ROOT = _PACKAGE if (_PACKAGE / "data").is_dir() else _PACKAGE.parent
"""The shipped files lie beside the package in a clone, and inside it in a wheel."""
DATA = ROOT / "data"
CONFIG = ROOT / "config"
_HOST_VARIABLES = ("PYTHON", "LD_LIBRARY_PATH", "LD_PRELOAD", "PXR_")


def program_in(environment: Path, name: str) -> Path:
    """The path of a program in a virtual environment."""
    return environment / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}")


def worker_variables() -> dict[str, str]:
    """Ours, less those through which Isaac Sim's Python, numpy and USD would load in a worker."""
    return {name: text for name, text in os.environ.items() if not name.startswith(_HOST_VARIABLES)}


WORKER_PYTHON = program_in(ROOT / ".venv", "python")
"""The interpreter that the panel starts its worker with."""
