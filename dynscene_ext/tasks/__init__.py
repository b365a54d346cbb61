"""Skills, the tasks that use them, and the one rule that says what is verified."""

from collections import ChainMap

from dynscene_ext.core.errors import InputError
from dynscene_ext.tasks.cabinet import CLOSE_CABINET, OPEN_CABINET
from dynscene_ext.tasks.drawer import CLOSE_DRAWER, OPEN_DRAWER
from dynscene_ext.tasks.pickup import PICKUP_OBJECT
from dynscene_ext.tasks.reorient import REORIENT_OBJECT
from dynscene_ext.tasks.skill import Skill
from dynscene_ext.tasks.table import PICK_OBJECT, PLACE_OBJECT, POUR_INTO, STAND_OBJECT
from dynscene_ext.tasks.task import Task
from dynscene_ext.tasks.water import POUR_WATER, TRANSFER_WATER
from dynscene_ext.world.world import World, build_world, world_of

__all__ = [
    "ALL_TASKS",
    "TABLE_TASKS",
    "TASKS",
    "Skill",
    "Task",
    "build_world",
    "get_task",
    "skill_of",
    "task_of",
    "world_of",
]

TASKS: dict[str, Task] = {
    task.name: task
    for task in (
        PICKUP_OBJECT,
        REORIENT_OBJECT,
        OPEN_DRAWER,
        CLOSE_DRAWER,
        OPEN_CABINET,
        CLOSE_CABINET,
        POUR_WATER,
        TRANSFER_WATER,
    )
}
"""ARNOLD's, on the floor. A skill is known through the tasks that use it."""
TABLE_TASKS: dict[str, Task] = {
    task.name: task for task in (PICK_OBJECT, PLACE_OBJECT, STAND_OBJECT, POUR_INTO)
}
ALL_TASKS = ChainMap(TABLE_TASKS, TASKS)


def get_task(name: str) -> Task:
    """Raises InputError, with the choices, for a name that `ALL_TASKS` lacks."""
    if name not in ALL_TASKS:
        raise InputError(f"There is no task {name!r}; choose from {', '.join(ALL_TASKS)}.")
    return ALL_TASKS[name]


def task_of(world: World) -> Task:
    """Of the world's current step."""
    return get_task(world.step.task)


def skill_of(world: World) -> Skill:
    """Of the world's current step."""
    return task_of(world).skill
