"""The physics engines by name. Each is imported only when asked for."""

from collections.abc import Callable
from importlib import import_module

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Plan, Recording
from dynscene_ext.world.world import World

Engine = Callable[[World, Plan], Recording]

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
