"""What a run's attempts depend on. Importing this loads no model and no physics."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from dynscene_ext.core.errors import InputError, check_seed
from dynscene_ext.core.records import PANDA
from dynscene_ext.tasks.task import Goals
from dynscene_ext.world.library import Split

Start = Literal["home", "generated"]
MOST_CLUTTER = 15
"""More do not fit on a table."""


@dataclass(frozen=True, kw_only=True)
class SceneOptions:
    instruction: str | None = None
    seed: int = 0
    actions_per_scene: int = 1
    """Attempts that share a scene, each with its own sample of actions."""
    goals: Goals = "arnold-train"
    """Where a goal comes from when no instruction states it."""
    start: Start = "home"
    """The gripper begins at ARNOLD's home pose, or where the scene model puts it."""
    split: Split = "train"
    """The objects and rooms to use."""
    model: Path | None = None
    """A folder made by `dynscene train`; by default the shipped weights."""
    assets: Path | None = None
    """A folder made by `dynscene assets add`. Each kind that it holds replaces the shipped ones."""

    robot: str | Path = PANDA
    """A shipped robot's name, or the user's file."""
    clutter: int | None = None
    """Things on the table beside those that the words need; by default only look-alikes."""

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if self.actions_per_scene < 1:
            raise InputError(
                f"The actions per scene must be at least 1, not {self.actions_per_scene}."
            )
        if self.clutter is not None and not 0 <= self.clutter <= MOST_CLUTTER:
            raise InputError(
                f"The clutter must be from 0 to {MOST_CLUTTER} things, not {self.clutter}."
            )
        for name, choices in {"goals": Goals, "start": Start, "split": Split}.items():
            if getattr(self, name) not in get_args(choices):
                allowed = " or ".join(get_args(choices))
                raise InputError(f"The {name} must be {allowed}, not {getattr(self, name)!r}.")
