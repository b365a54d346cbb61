"""The few lines that say what a robot's model does not."""

from pathlib import Path
from typing import Annotated

import msgspec

from dynscene_ext.core.errors import InputError
from dynscene_ext.runtime.documents import read_yaml

Positive = Annotated[float, msgspec.Meta(gt=0, le=1e6)]
Finite = Annotated[float, msgspec.Meta(ge=-1e3, le=1e3)]
PerJoint = Positive | list[Positive] | None
"""One number for all arm joints, or one for each."""


class RobotSettings(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    """`docs/robots.md` describes each line."""

    tool: str
    gripper: str
    model: str | None = None
    follows: dict[str, Finite] = {}
    home: list[Finite] | None = None
    effort: PerJoint = None
    speed: PerJoint = None
    acceleration: PerJoint = None
    grip_force: Positive = 20.0


def read_settings(path: Path) -> RobotSettings:
    """Raises InputError that names the line at fault."""
    lines = read_yaml(path)
    if isinstance(lines, dict):
        lines = {"_".join(str(key).lower().split()): item for key, item in lines.items()}
    try:
        return msgspec.convert(lines, RobotSettings, strict=False)
    except msgspec.ValidationError as error:
        keys = ", ".join(RobotSettings.__struct_fields__)
        raise InputError(f"{path.name} cannot be used ({error}); its keys are {keys}.") from error
