"""Whether this installation can generate episodes, and how to start Isaac Sim with it."""

import platform
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.paths import ROOT, WORKER_PYTHON

_MODULES = (
    "numpy",
    "torch",
    "tokenizers",
    "transformers",
    "mujoco",
    "numba",
    "pxr.Usd",
    "PIL",
    "yaml",
    "filelock",
    "gymnasium",
)
_INSTALL = "run `python install.py` in the clone"


class Finding(NamedTuple):
    name: str
    ok: bool
    text: str


def examine(model: Path | None = None) -> Iterator[Finding]:
    """Each check needs those before it, so the first failure is the last finding."""
    checks: dict[str, Callable[[], str]] = {
        "environment": _environment,
        "weights": lambda: _weights(model),
        "text encoder": lambda: _text_encoder(model),
        "generation": lambda: _generation(model),
        "extension": _extension,
    }
    for name, check in checks.items():
        try:
            yield Finding(name, True, check())
        except DynSceneError as error:
            yield Finding(name, False, str(error))
            return


def launch_line(clone: Path = ROOT, system: str = sys.platform) -> str | None:
    """To run in Isaac Sim's folder. Kit names an extension after its folder, less any version."""
    if not (clone / "extension.toml").is_file():
        return None
    arguments = ["--ext-folder", str(clone.parent), "--enable", clone.name.partition("-")[0]]
    if system == "win32":
        return subprocess.list2cmdline([".\\isaac-sim.bat", *arguments])
    return shlex.join(["./isaac-sim.sh", *arguments])


def _environment() -> str:
    for name in _MODULES:
        try:
            import_module(name)
        except (ImportError, OSError) as error:
            raise DynSceneError(f"{name} does not load ({error}); {_INSTALL}.") from error
    return f"Python {platform.python_version()} on {platform.system()}, and every package loads"


def _weights(model: Path | None) -> str:
    from dynscene_ext.models.weights import TABLE, ModelFolder, table_models, task_models
    from dynscene_ext.tasks import ALL_TASKS, TABLE_TASKS, TASKS

    weights = ModelFolder(model)
    # A user's own model may be for the floor alone.
    tasks = TASKS if model and not (weights.folder / TABLE).is_dir() else ALL_TASKS
    for task in tasks:
        (table_models if task in TABLE_TASKS else task_models)(weights, task)
    return f"all {len(tasks)} tasks load"


def _text_encoder(model: Path | None) -> str:
    from dynscene_ext.models.text import load_encoder
    from dynscene_ext.models.weights import ModelFolder

    name = ModelFolder(model).text_encoder
    load_encoder(name)
    return f"{name} loads"


def _generation(model: Path | None) -> str:
    from dynscene_ext.language.task_files import load_task_file
    from dynscene_ext.pipeline.generate import generate
    from dynscene_ext.pipeline.settings import GenerateSettings
    from dynscene_ext.tasks import TASKS

    text = load_task_file(next(iter(TASKS))).section("example", str)
    with TemporaryDirectory() as scratch:
        summary = generate(GenerateSettings(instruction=text, count=1, model=model), Path(scratch))
    attempts = summary.attempted.total()
    if not summary.verified.total():
        raise DynSceneError(f'None of {attempts} attempts at "{text}" was verified; {_INSTALL}.')
    return f'"{text}" was verified on attempt {attempts}'


def _extension() -> str:
    if launch_line() is None:
        return "none in a wheel; clone the project to use it in Isaac Sim"
    if not WORKER_PYTHON.is_file():
        raise DynSceneError(f"The panel starts {WORKER_PYTHON}, which is missing; {_INSTALL}.")
    return "the panel's worker has its environment"
