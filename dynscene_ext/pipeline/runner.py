"""Fills a run folder with attempts, in index order, on any number of processes or machines."""

import logging
import math
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing, nullcontext
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, Protocol

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Attempt, Episode, Reason
from dynscene_ext.core.run import RUNS, Run, Summary
from dynscene_ext.core.run_writer import RunWriter
from dynscene_ext.core.seeds import BATCH
from dynscene_ext.core.stores import versions
from dynscene_ext.pipeline.repair import repair
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.runtime.cluster import dask_cluster
from dynscene_ext.runtime.folders import writing
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.world.integrity import Integrity
from dynscene_ext.world.library import LIBRARY, Library, StoredLibrary, needed_by

_LOG = logging.getLogger(__name__)
_PACKAGES = ("mujoco-core", "numba", "numpy", "torch")

_LARGE_JOB = 300
"""Attempts that repay the start of new processes even for the quickest task."""
_SECONDS_ALONE = 10.0
"""A smaller job starts in this process, and spreads out if it is not done by then."""
_SMALLEST_ORDER = BATCH // 4
"""Attempts for one worker at a time. However few they are, it samples a whole batch."""
_ONE_AT_A_TIME = threading.Lock()
"""A Dask worker may have threads, and torch's thread count, which sets its rounding, is shared."""


class AttemptSource(Protocol):
    """Where attempts come from. It is pickled to reach other processes."""

    def settings(self) -> dict[str, Any]:
        """All that the attempts depend on. A run resumes only with the same."""

    def attempts(self, task: str, indices: range) -> Iterator[Attempt | None]:
        """One for each of `indices`, which lie within one batch of `BATCH`.

        None passes an index over. A source that is spent yields fewer.
        """


def fill(
    source: AttemptSource,
    tasks: tuple[str, ...],
    quota: Quota,
    out: Path,
    on_episode: Callable[[Episode], None] | None = None,
    assets: Library = LIBRARY,
) -> Summary:
    """Add attempts until each task has its episodes, is out of attempts, or has proved barren.

    Damaged attempts that the run holds are remade first.
    """
    with (
        dask_cluster(quota.scheduler) if quota.scheduler else nullcontext() as cluster,
        writing(RUNS, out, source.settings(), versions(*_PACKAGES)),
        closing(_Job(source, tasks, quota, Run(out), on_episode, assets)) as job,
    ):
        if cluster:
            job.work_on(*cluster)
            return job.summary
        if quota.workers is None and job.likely_attempts() < _LARGE_JOB:
            job.work_here(_SECONDS_ALONE)
        batches = math.ceil(job.likely_attempts() / BATCH)
        workers = (quota.workers or min(usable_cores(), batches)) if batches else 1
        with process_pool(workers) as pool:
            if pool:
                job.work_on(pool, lambda: workers)
            else:
                job.work_here()
    return job.summary


class _Job:
    """Stores one task after another, each by index, however the attempts are computed."""

    def __init__(
        self,
        source: AttemptSource,
        tasks: tuple[str, ...],
        quota: Quota,
        run: Run,
        on_episode: Callable[[Episode], None] | None,
        assets: Library,
    ) -> None:
        self._source, self._tasks, self._quota = source, tasks, quota
        self._run, self._assets, self._kept = run, assets, StoredLibrary(run.assets)
        self._spent: set[str] = set()
        run.drop_unfinished()
        integrity = Integrity(run)
        if damaged := self._read_index(integrity.damage):
            repair(run, damaged, assets, quota.workers)
            self._read_index(lambda episode: not integrity.is_intact(episode))
            self.summary.damaged = integrity.skipped
        self._writer = RunWriter(run, on_episode)
        for task in tasks:
            self._note_if_barren(task)

    def close(self) -> None:
        self._writer.commit()

    def likely_attempts(self) -> int:
        return sum(map(self._likely, self._tasks))

    def work_here(self, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        for task in self._tasks:
            while self._likely(task) and time.monotonic() <= deadline:
                batch = self._batch(task, self._next[task])
                self._take(task, batch, self._source.attempts(task, batch), deadline)

    def work_on(self, pool: Executor, workers: Callable[[], int]) -> None:
        ahead = {task: deque[tuple[range, Future[Any]]]() for task in self._tasks}
        for task, pending in ahead.items():
            while self._likely(task):
                self._order_ahead(pool, ahead, room=2 * max(workers(), 1))
                batch, future = pending.popleft()
                self._take(task, batch, future.result())
            while pending:
                pending.pop()[1].cancel()

    def _read_index(self, is_damaged: Callable[[Episode], object]) -> list[Episode]:
        """Take stock of the run, and return its damaged attempts."""
        self.summary, self._digests, damaged = Summary(), set[str](), []
        # Lines may have been deleted, so their number does not tell which index is free.
        self._next = Counter[str]()
        for episode in self._run.episodes():
            task = episode.task
            self.summary.add(episode)
            self._digests.add(episode.digest)
            self._next[task] = max(self._next[task], episode.index + 1)
            if is_damaged(episode):
                damaged.append(episode)
        return damaged

    def _take(
        self,
        task: str,
        batch: range,
        attempts: Iterable[Attempt | None],
        deadline: float = math.inf,
    ) -> None:
        """Store a batch, or as much of it as is needed and there is time for."""
        for attempt in attempts:
            self._next[task] += 1
            if attempt and not self._writer.is_taken(*attempt):
                self._store(*attempt)
            if not self._likely(task) or time.monotonic() > deadline:
                break
        else:
            if self._next[task] < batch.stop:
                self._spent.add(task)
        self._writer.commit()

    def _order_ahead(
        self, pool: Executor, ahead: dict[str, deque[tuple[range, Future[Any]]]], room: int
    ) -> None:
        """Keep `room` batches under way, of later tasks too, but none that is hardly needed.

        Toward the end they shrink, so that the workers finish together.
        """
        under_way = sum(len(batch) for pending in ahead.values() for batch, _ in pending)
        size = max((self.likely_attempts() - under_way) // room, _SMALLEST_ORDER)
        for task, pending in ahead.items():
            done = self._next[task]
            first = pending[-1][0].stop if pending else done
            while len(pending) < room and first < done + self._likely(task):
                batch = self._batch(task, first)[: min(size, self._likely(task) + BATCH // 8)]
                work = partial(_whole_batch, self._source, task, batch, _releases())
                pending.append((batch, pool.submit(work)))
                first = batch.stop
            room -= len(pending)

    def _batch(self, task: str, first: int) -> range:
        end = self._next[task] + self._limit(task) - self.summary.attempted[task]
        return range(first, min(first - first % BATCH + BATCH, end))

    def _limit(self, task: str) -> int:
        most = self._quota.most_attempts
        return most if self.summary.verified[task] else min(most, self._quota.patience)

    def _likely(self, task: str) -> int:
        """The attempts that a task still needs at its yield so far; 0 only once it is finished."""
        attempted, verified = self.summary.attempted[task], self.summary.verified[task]
        needed = math.ceil((self._quota.count - verified) * (attempted + 1) / (verified + 1))
        return 0 if task in self._spent else max(0, min(needed, self._limit(task) - attempted))

    def _store(self, episode: Episode, recording: Recording | None) -> None:
        if (digest := episode.digest) in self._digests:
            episode = replace(episode, verdict=replace(episode.verdict, reason=Reason.DUPLICATE))
        self._digests.add(digest)
        for item in needed_by(episode.scene, self._assets):
            self._kept.keep(item)
        self.summary.add(episode)
        self._note_if_barren(episode.task)
        self._writer.add(episode, recording)

    def _note_if_barren(self, task: str) -> None:
        attempted = self.summary.attempted[task]
        if self._limit(task) <= attempted < self._quota.most_attempts:
            self.summary.given_up.add(task)
            _LOG.warning(
                "Gave up on %s: none of %d attempts was verified (%s).",
                *(task, attempted, self.summary.commonest_reasons(task)),
            )


@cache
def _releases() -> dict[str, str]:
    """Without a build's label, as in "2.13.0+cpu"."""
    found = versions(*_PACKAGES)
    return {name: found[name].partition("+")[0] for name in ("dynscene", *_PACKAGES)}


def _whole_batch(
    source: AttemptSource, task: str, indices: range, releases: dict[str, str]
) -> list[Attempt | None]:
    for name, own in _releases().items():
        if own != releases[name]:
            raise DynSceneError(
                f"A worker has {name} {own}, not {releases[name]}, and would make other episodes; "
                "install the same versions on every machine."
            )
    with _ONE_AT_A_TIME:
        return list(source.attempts(task, indices))
