"""How each format takes episodes in. A format's libraries load only when it is used."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from dynscene_ext.core.damage import is_remnant
from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Episode, Reason
from dynscene_ext.formats import arnold, rlbench
from dynscene_ext.formats.dense import FPS
from dynscene_ext.formats.imaging import Imaging, dense_imaging
from dynscene_ext.pipeline.export.takes import Job, Take
from dynscene_ext.world.robots import panda

_SIZE = (arnold.RESOLUTION, arnold.RESOLUTION)


class Target(ABC):
    """An export's folder. `stage` runs in any process; the rest in one, in the run's order."""

    name: ClassVar[str]
    defaults: ClassVar[Imaging] = Imaging()
    """What is empty here cannot be set."""
    has_fixed_views: ClassVar[bool] = False
    """Whether its readers expect as many cameras as the default has."""
    holds_any_robot: ClassVar[bool] = True
    """If not, its readers expect a Panda."""
    holds_tables: ClassVar[bool] = True
    """If not, its readers know only ARNOLD's tasks."""
    worth_a_process: ClassVar[int] = 2
    """About as many episodes as fit in the time that a new process takes to start."""

    def __init__(self, job: Job) -> None:
        self.out, self._job = job.out, job

    @classmethod
    def imaging(cls, asked: Imaging) -> Imaging:
        """The defaults with what was asked for. Raises InputError if the format cannot hold it."""
        given = {setting: value for setting, value in vars(asked).items() if value}
        for setting in given:
            if not getattr(cls.defaults, setting):
                raise InputError(f"The {cls.name} format takes no {setting}; leave that out.")
        imaging, views = replace(cls.defaults, **given), len(cls.defaults.cameras)
        if cls.has_fixed_views and len(imaging.cameras) != views:
            raise InputError(
                f"The {cls.name} format needs {views} cameras, not {len(imaging.cameras)}."
            )
        return imaging

    def imaging_found(self) -> Iterable[tuple[Path, dict[str, Any]]]:
        """What files in the folder tell of their images, in the terms of `Imaging.to_json`."""
        return ()

    def refuses(self, take: Take) -> str | None:
        """Why an episode may not go into this folder."""
        return None

    @abstractmethod
    def has(self, take: Take) -> bool:
        """Whether the episode is there whole. Raises InputError if another is in its place."""

    @staticmethod
    @abstractmethod
    def stage(take: Take) -> str | None:
        """Do the slow work on an episode, or return why it is left out."""

    @abstractmethod
    def add(self, take: Take) -> None:
        """Move a staged episode in."""

    def note(self, episode: Episode) -> None:  # noqa: B027
        """Called for each episode asked for that is in the folder, old or new."""

    def close(self) -> dict[str, Any]:
        """Leave the folder ready to load, also after a failure. Returns what else to report."""
        return {}

    def still_damaged(self) -> Iterable[Path]:
        """Files of an earlier export that this one could not write again."""
        return ()

    def _make_way(self, unreadable: Path, signature: bytes) -> None:
        """What a crash left is deleted. Anything else may be a user's, and is kept."""
        if unreadable.is_file() and is_remnant(unreadable, signature):
            unreadable.unlink()
        elif self._job.is_repeat:
            unreadable.replace(self._job.scratch.with_name(f"damaged-{unreadable.name}"))
        else:
            raise InputError(f"{unreadable} is not from an export; move it away and try again.")


class Usd(Target):
    name = "usd"
    worth_a_process = 50

    def has(self, take: Take) -> bool:
        from dynscene_ext.usd import export, shared, specs

        path = self.out / f"{take.episode.id}.usdc"
        if not shared.opened(path):
            if path.exists():
                self._make_way(path, export.SIGNATURE)
            return False
        export.check_same(path, take.episode)
        return not shared.write(take.world, specs.Units(), self.out)

    @staticmethod
    def stage(take: Take) -> None:
        from dynscene_ext.usd.export import export_stage

        export_stage(take.world, take.episode, take.recording, take.job.out)

    def add(self, take: Take) -> None:
        """A stage is named by its episode alone, so it was written in its place."""


class LeRobot(Target):
    name = "lerobot"
    defaults = dense_imaging()

    def __init__(self, job: Job) -> None:
        from dynscene_ext.formats import lerobot

        super().__init__(job)
        self._folder = lerobot.Folder(job.out, job.scratch, job.is_repeat)

    def imaging_found(self) -> Iterable[tuple[Path, dict[str, Any]]]:
        return self._folder.imaging()

    def has(self, take: Take) -> bool:
        return self._folder.has(take.fingerprint)

    @staticmethod
    def stage(take: Take) -> None:
        from dynscene_ext.formats import lerobot

        source = take.world, take.episode, take.recording, take.look
        marks = {"fingerprint": take.fingerprint, "imaging": take.job.imaging.to_json()}
        lerobot.write(take.staged, *source, take.job.imaging.fps or FPS, marks)

    def add(self, take: Take) -> None:
        self._folder.add(take.staged)

    def close(self) -> dict[str, Any]:
        self._folder.describe()
        return {}

    def still_damaged(self) -> Iterable[Path]:
        return self._folder.gaps


class RLBench(Target):
    name = "rlbench"
    defaults = Imaging(cameras=panda().cameras, resolution=_SIZE, fps=FPS)
    has_fixed_views = True
    holds_any_robot = False

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._folder = rlbench.Folder(job.out)

    def imaging_found(self) -> Iterable[tuple[Path, dict[str, Any]]]:
        return self._folder.imaging()

    def has(self, take: Take) -> bool:
        path = self._folder.episodes.get(take.fingerprint)
        return path is not None and rlbench.is_whole(path)

    @staticmethod
    def stage(take: Take) -> str | None:
        if not rlbench.fits_workspace(take.world, take.recording):
            return Reason.OUTSIDE_WORKSPACE.value
        source = take.world, take.episode, take.recording, take.look
        rlbench.write(take.staged, *source, take.job.imaging.fps or FPS)
        return None

    def add(self, take: Take) -> None:
        self._folder.add(take.staged, take.episode, take.fingerprint, self._job.imaging.to_json())

    def still_damaged(self) -> Iterable[Path]:
        return self._folder.nameless
