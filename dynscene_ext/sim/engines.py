"""The physics engines by name. Each is imported only when asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from dynscene_ext.core.errors import InputError

if TYPE_CHECKING:
    from dynscene_ext.sim.trial import Engine

ENGINES = {"mujoco": "dynscene_ext.sim.mujoco_engine", "physx": "dynscene_ext.sim.physx.engine"}


def get_engine(name: str) -> Engine:
    if name not in ENGINES:
        raise InputError(f"There is no engine {name!r}; choose from {', '.join(ENGINES)}.")
    try:
        return import_module(ENGINES[name]).simulate
    except ImportError as error:
        if name != "physx":
            raise
        raise InputError(
            f"The physx engine cannot load ({error}). It needs the extra `physx`: "
            "run `pip install '.[physx]'` in DynScene's folder."
        ) from error
