"""The robot that `--robot` names."""

import logging
from dataclasses import replace
from functools import lru_cache
from multiprocessing import parent_process
from pathlib import Path

from dynscene_ext.core.errors import InputError
from dynscene_ext.generation.postures import made_ready
from dynscene_ext.world import robots
from dynscene_ext.world.own_assets import OwnAssets
from dynscene_ext.world.robot import Robot

_LOG = logging.getLogger(__name__)


def load_robot(choice: str | Path) -> Robot:
    """A shipped robot's name, a user's file (`docs/robots.md`), or a run's copy of a robot.

    Raises InputError with what is wrong.
    """
    if name := robots.shipped_name(choice):
        return robots.shipped(name)
    path = Path(choice)
    if robots.is_stored(path):
        return robots.read(path)
    if not path.is_file():
        raise InputError(
            f"There is no robot {str(choice)!r}; "
            f"choose from {', '.join(robots.shipped_names())}, or give a URDF, MJCF or YAML file."
        )
    own_files = (one for one in sorted(path.parent.iterdir()) if one.stem == path.stem)
    written = tuple(one.stat().st_mtime_ns for one in own_files)
    return _imported(path.absolute(), written)


@lru_cache(maxsize=4)
def _imported(path: Path, _written: tuple[int, ...]) -> Robot:
    from dynscene_ext.importers.robots import read_robot

    try:
        robot, settings, notes = read_robot(path)
        robot = made_ready(robot, settings.home)
    except InputError as error:
        raise InputError(f"Cannot use {path} as a robot. {error}") from error
    for note in () if parent_process() else notes:  # a worker's parent has told them
        _LOG.warning("%s: %s", path.name, note)
    name = f"{robot.name}_{robots.digest(robot)}"  # so that one name is always one robot
    return replace(robot, name=name, package=f"robot_{name}")


class WithRobot(OwnAssets):
    """It names the robot's file, so that no meshes are pickled to reach another process."""

    def __init__(self, folder: Path | None, robot: str | Path) -> None:
        super().__init__(folder)
        is_path = robot and not robots.shipped_name(robot) and Path(robot).exists()
        self._robot = Path(robot).absolute() if is_path else robot

    def robot(self, name: str) -> Robot:
        if (robot := load_robot(self._robot)).name != name:
            raise InputError(f"The robot {self._robot} changed while it was in use; start again.")
        return robot

    def chosen_robot(self) -> Robot:
        return load_robot(self._robot)
