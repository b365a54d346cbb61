"""A URDF or MJCF file, with a few lines about it, becomes a robot."""

from pathlib import Path
from xml.etree import ElementTree

from dynscene_ext.core.errors import InputError
from dynscene_ext.importers.robots import mjcf, urdf
from dynscene_ext.importers.robots.assembly import assemble
from dynscene_ext.importers.robots.description import Description
from dynscene_ext.importers.robots.settings import RobotSettings, read_settings
from dynscene_ext.world.robot import Robot

_MAX_BYTES = 20 << 20
_YAML = (".yaml", ".yml")
_READERS = {"robot": urdf.read, "mujoco": mjcf.read}


def read_robot(path: Path) -> tuple[Robot, RobotSettings, list[str]]:
    """The robot, its settings, and notes on what was assumed or will hinder it.

    `path` is the YAML file, or a model that has one of the same name beside it. The robot has no
    cameras or IK seeds yet, and stands at zero. Raises InputError with what is wrong.
    """
    if path.suffix.lower() not in _YAML:
        beside = (one for one in map(path.with_suffix, _YAML) if one.is_file())
        if not (found := next(beside, None)):
            raise InputError(_what_to_write(path, _read_model(path)))
        settings, model = read_settings(found), path
    elif (settings := read_settings(path)).model:
        model = path.parent / settings.model
    else:
        raise InputError('It needs a line such as "model: arm.urdf".')
    robot, notes = assemble(_read_model(model), settings, path.stem, _notices(model))
    return robot, settings, notes


def _read_model(path: Path) -> Description:
    try:
        if path.stat().st_size > _MAX_BYTES:
            raise InputError(f"{path.name} is over {_MAX_BYTES >> 20} MB.")
        root = ElementTree.parse(path).getroot()
    except OSError as error:
        raise InputError(f"Cannot read {path} ({error.strerror}).") from error
    except ElementTree.ParseError as error:
        raise InputError(f"{path.name} is not XML ({error}); give a URDF or MJCF file.") from error
    if root.tag not in _READERS:
        raise InputError(f"{path.name} begins with <{root.tag:.40}>, not <robot> or <mujoco>.")
    return _READERS[root.tag](path, root)


def _what_to_write(path: Path, model: Description) -> str:
    return (
        f'Write {path.with_suffix(".yaml").name} beside it, with the lines "tool: NAME" and '
        f'"gripper: NAME". The tool is one of {", ".join(model.frames)}. '
        f"The gripper is one of {', '.join(model.joints)}."
    )


def _notices(model: Path) -> dict[str, bytes]:
    """A licence beside the model, or at the top of its package, goes where its meshes go."""
    found = (folder / "LICENSE" for folder in model.absolute().parents[:2])
    return next(({"LICENSE": path.read_bytes()} for path in found if path.is_file()), {})
