"""An episode on its way out, with whatever a format asks of it loaded on demand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run
from dynscene_ext.formats.imaging import Imaging
from dynscene_ext.world.cameras import camera_in
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import World, world_of

if TYPE_CHECKING:
    from dynscene_ext.sim.cameras import Renderer, View

Cameras = Callable[[World, Episode, Recording], "Renderer"]
"""Makes what draws an episode's images, for a format that has any."""


def built_in_cameras(world: World, episode: Episode, recording: Recording) -> Renderer:
    from dynscene_ext.sim.cameras import Renderer

    return Renderer(world)


@dataclass(frozen=True)
class Job:
    """What the episodes of one export share. It is pickled to reach other processes."""

    run: Run
    out: Path
    scratch: Path
    """This export's alone, on the same disk as `out`."""
    imaging: Imaging
    cameras: Cameras
    is_repeat: bool
    """Whether this format has been exported to `out` before."""
    all_goals: bool
    """Whether ARNOLD's held-out goal may go into its `train` folder."""


@dataclass
class Take:
    job: Job
    episode: Episode

    @cached_property
    def fingerprint(self) -> str:
        return self.episode.fingerprint

    @property
    def staged(self) -> Path:
        """Where it is written before it is moved into the export."""
        return self.job.scratch / self.fingerprint

    @cached_property
    def world(self) -> World:
        return world_of(self.episode, _library(self.job.run.assets, self.job.scratch))

    @cached_property
    def recording(self) -> Recording:
        return self.job.run.recording(self.episode)

    @cached_property
    def _renderer(self) -> Renderer:
        return self.job.cameras(self.world, self.episode, self.recording)

    def look(self, step: int) -> list[View]:
        from dynscene_ext.sim.cameras import drops_at

        at, water = self.world.recorded_poses(self.recording, step), drops_at(self.recording, step)
        width, height = self.job.imaging.resolution
        cameras = (camera_in(self.world, camera) for camera in self.job.imaging.cameras)
        return [self._renderer.render(at, eye, width, height, water=water) for eye in cameras]


@lru_cache(maxsize=1)
def _library(assets: Path, export: Path) -> StoredLibrary:
    """One for each process and export: the renderer reuses a room only if it is the same object."""
    return StoredLibrary(assets)
