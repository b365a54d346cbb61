"""A second look at a run's verified episodes. The run's own verdicts never change."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import batched
from pathlib import Path

from dynscene_ext.core.checks import store_check
from dynscene_ext.core.records import Episode, Verdict
from dynscene_ext.core.run import Run, Summary
from dynscene_ext.envs.arnold import check_robot, drivable
from dynscene_ext.envs.labels import check_labels
from dynscene_ext.generation.trial import run_plan
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.sim.engines import get_engine
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import StoredLibrary
from dynscene_ext.world.world import world_of

_CHUNK = 32
_WORTH_A_PROCESS = 100


def check_name(engine: str, from_labels: bool = False) -> str:
    """The name under which `core.checks` keeps the verdicts."""
    if not from_labels:
        return engine
    return "labels" if engine == "mujoco" else f"labels-{engine}"


def verify(
    run: Path,
    engine: str = "mujoco",
    from_labels: bool = False,
    workers: int | None = None,
    on_episode: Callable[[Episode, Verdict], None] | None = None,
) -> Summary:
    """Simulate each verified episode anew, from its joint targets or from its two labels alone.

    Each new verdict is stored as it comes, and passed to `on_episode`. Damaged episodes are
    passed over, and named in the summary.
    """
    source = Run(run)
    integrity = Integrity(source, thorough=True)
    summary, counts = Summary(damaged=integrity.skipped), +Summary.of(source.episodes()).verified
    get_engine(engine)  # a missing one is named also for an empty run
    tasks = drivable(counts) if from_labels else counts
    episodes = (episode for episode in integrity.verified() if episode.task in tasks)
    worthwhile = counts.total() // _WORTH_A_PROCESS
    workers = Quota(workers=workers).workers or max(1, min(usable_cores(), worthwhile))
    check = _Check(source, StoredLibrary(source.assets), engine, from_labels)
    with process_pool(workers) as pool:
        for batch in batched(episodes, _CHUNK * workers, strict=False):
            if from_labels:
                check_robot(batch[0].scene.robot)
            verdicts = pool.map(check, batch, chunksize=_CHUNK) if pool else map(check, batch)
            for episode, verdict in zip(batch, verdicts, strict=True):
                store_check(source, check_name(engine, from_labels), episode.id, verdict)
                summary.add(replace(episode, verdict=verdict))
                if on_episode:
                    on_episode(episode, verdict)
    return summary


@dataclass(frozen=True)
class _Check:
    """Pickled to reach other processes."""

    run: Run
    library: StoredLibrary
    engine: str
    from_labels: bool

    def __call__(self, episode: Episode) -> Verdict:
        world, recording = world_of(episode, self.library), self.run.recording(episode)
        if self.from_labels:
            return check_labels(world, recording, get_engine(self.engine))
        return run_plan(world, recording.plan, get_engine(self.engine))[0]
