"""Scripted demonstrators. They make training data, never generated episodes."""

import pkgutil
from importlib import import_module

from dynscene_ext.core.errors import InputError
from dynscene_ext.tasks import Task
from dynscene_ext.training.demonstrators.base import DEMONSTRATORS, Demonstrator

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


def demonstrator_for(task: Task) -> Demonstrator:
    """Raises InputError if no module of this package has one."""
    if task.name not in DEMONSTRATORS:
        raise InputError(f"No demonstrator in {__name__} names the task {task.name!r}.")
    return DEMONSTRATORS[task.name]
