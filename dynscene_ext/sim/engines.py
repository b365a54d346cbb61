"""The physics engines by name. Each is imported only when asked for."""

import pkgutil

from dynscene_ext.core.errors import InputError
from dynscene_ext.sim.simulation import Engine

ENGINES = {
    "mujoco": "dynscene_ext.sim.mujoco_engine:MujocoSimulation",
    "physx": "dynscene_ext.sim.physx.engine:PhysxSimulation",
}


def get_engine(name: str) -> Engine:
    """Raises InputError if there is no such engine, or it is not installed."""
    if name not in ENGINES:
        raise InputError(f"There is no engine {name!r}; choose from {', '.join(ENGINES)}.")
    try:
        return pkgutil.resolve_name(ENGINES[name])
    except ImportError as error:
        if name != "physx":
            raise
        raise InputError(
            f"The physx engine cannot load ({error}). It needs the extra `physx`: "
            "run `pip install '.[physx]'` in DynScene's folder."
        ) from error
