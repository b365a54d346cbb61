"""Adds to an export what it lacks, in the run's order, on any number of processes."""

import logging
import shutil
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dynscene_ext.core.damage import report_damage
from dynscene_ext.core.errors import DynSceneError, InputError
from dynscene_ext.core.records import PANDA, Episode
from dynscene_ext.core.run import Run
from dynscene_ext.core.stores import Store, versions
from dynscene_ext.formats.imaging import Imaging
from dynscene_ext.pipeline.export.arnold import Arnold
from dynscene_ext.pipeline.export.takes import Cameras, Job, Take, built_in_cameras
from dynscene_ext.pipeline.export.targets import LeRobot, RLBench, Target, Usd
from dynscene_ext.pipeline.settings import Quota
from dynscene_ext.runtime.folders import writing
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.tasks import TABLE_TASKS, get_task
from dynscene_ext.world.integrity import Integrity

FORMATS: dict[str, type[Target]] = {kind.name: kind for kind in (Arnold, Usd, LeRobot, RLBench)}
NOT_VERIFIED, DAMAGED = "not_verified", "damaged"
EXPORTS = Store("export", version=1, made_by="dynscene export --out")
_LOG = logging.getLogger(__name__)
_UNFINISHED = "unfinished-"


@dataclass
class ExportResult:
    format: str
    folder: Path
    tasks: Counter[str] = field(default_factory=Counter)
    """How many of the episodes asked for are now in the folder."""
    already_there: int = 0
    """How many of those an earlier export had written."""
    left_out: Counter[str] = field(default_factory=Counter)
    """By reason."""
    details: dict[str, Any] = field(default_factory=dict)
    """What only this format reports."""
    damaged: list[str] = field(default_factory=list)
    """A sentence for each episode that was skipped, and each file that could not be rewritten."""

    @property
    def exported(self) -> int:
        return self.tasks.total()

    def to_json(self) -> dict[str, Any]:
        return {
            "format": self.format,
            "folder": str(self.folder),
            "exported": self.exported,
            "already_there": self.already_there,
            "left_out": dict(self.left_out),
            "tasks": dict(self.tasks),
            **({"damaged": self.damaged} if self.damaged else {}),
        } | self.details


def export(
    run: Path,
    format: str,
    out: Path,
    ids: Collection[str] | None = None,
    on_episode: Callable[[Episode], None] | None = None,
    cameras: Cameras = built_in_cameras,
    *,
    imaging: Imaging | None = None,
    workers: int | None = 1,
    all_goals: bool = False,
) -> ExportResult:
    """Export the verified episodes among `ids`, or among all.

    `on_episode` is called once for each of them, also for one that the format leaves out.
    With `workers` None, every core is used that the job is large enough for.
    `all_goals` puts ARNOLD's held-out goal into its `train` folder too.
    """
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}; choose from {', '.join(FORMATS)}.")
    kind, source, out = FORMATS[format], Run(run), Path(out)
    imaging, workers = kind.imaging(imaging or Imaging()), Quota(workers=workers).workers
    if all_goals and kind is not Arnold:
        raise InputError(f"The {format} format holds no goal out; leave --all-goals out.")
    if any(path.exists() and not path.is_dir() for path in (out, *out.parents)):
        raise InputError(f"{out} cannot be a folder, since a file is in the way; choose another.")
    result = ExportResult(format, out)
    wanted, tasks, robot = _verified_ids(source, ids, result)
    _check_format(kind, tasks, robot)

    older = 0

    def finished(episode: Episode, reason: str | None = None) -> None:
        nonlocal older
        if reason:
            result.left_out[reason] += 1
        else:
            result.tasks[episode.task] += 1
            target.note(episode)
            older += bool(episode.former)
        if on_episode:
            on_episode(episode)

    def is_readable(take: Take) -> bool:
        if not (is_intact := thorough.is_intact(take.episode)):
            finished(take.episode, DAMAGED)
        return is_intact

    is_repeat = _state(result).exists()
    with _holding(result, imaging) as scratch:
        job = Job(source, out, scratch, imaging, cameras, is_repeat, all_goals)
        target = kind(job)
        _check_imaging(target, imaging, robot)
        quick, thorough = Integrity(source), Integrity(source, thorough=True)
        try:
            # Those that are there come first, so that a clash is refused before any is added.
            for take in _takes(job, wanted):
                reason = target.refuses(take) if quick.is_intact(take.episode) else DAMAGED
                if reason or target.has(take):
                    wanted.remove(take.episode.id)
                    result.already_there += not reason
                    finished(take.episode, reason)
            worthwhile = len(wanted) // kind.worth_a_process
            workers = min(workers or min(usable_cores(), worthwhile), len(wanted))
            with process_pool(workers) as pool:
                takes = filter(is_readable, _takes(job, wanted))
                for take, reason in _staged(kind, takes, pool, 2 * workers):
                    if not reason:
                        target.add(take)
                    finished(take.episode, reason)
        finally:
            result.details = target.close()
    if older:
        _LOG.warning(
            "%d episodes passed an earlier rule, which checked neither accelerations nor the grip. "
            "`dynscene verify` applies today's.",
            older,
        )
    skipped = quick.skipped | thorough.skipped
    result.damaged = [f"Skipped {name}. {cause}" for name, cause in skipped.items()]
    for path in target.still_damaged():
        remedy = "export the run that it came from again, or export to another folder"
        result.damaged.append(f"{path} is missing or damaged; {remedy}.")
        report_damage(result.damaged[-1])
    return result


def _check_format(kind: type[Target], tasks: set[str], robot: str) -> None:
    """Raises InputError if the format can hold none of the episodes."""

    def fault(one: type[Target]) -> str | None:
        if robot != PANDA and not one.holds_any_robot:
            return f"holds only a Panda, and this run's robot is {robot}"
        if tasks and tasks <= TABLE_TASKS.keys() and not one.holds_tables:
            return f"holds no task on a table, such as {min(tasks)}"
        return None

    if cause := fault(kind):
        *some, last = (name for name, other in FORMATS.items() if not fault(other))
        others = f"{', '.join(some)} or {last}"
        raise InputError(f"The {kind.name} format {cause}; export it as {others}.")


def _check_imaging(target: Target, imaging: Imaging, robot: str) -> None:
    """The files themselves are asked, since a copy of a folder may lack its hidden settings."""
    names = [camera.name for camera in imaging.cameras]
    asked = imaging.to_json() | {"camera names": names, "robot": robot}
    for path, found in target.imaging_found():
        for name, value in found.items():
            if value != asked.get(name, value):
                raise InputError(
                    f"{path} was made with {name} {value!r}, not {asked[name]!r}; "
                    "repeat its settings to carry on, or choose another folder."
                )


def _state(result: ExportResult) -> Path:
    return result.folder / f".dynscene-{result.format}"


def _verified_ids(
    run: Run, ids: Collection[str] | None, result: ExportResult
) -> tuple[set[str], set[str], str]:
    """Also their tasks, and the run's robot. Rejected episodes are counted in `result`."""
    robot, tasks = PANDA, set()
    asked, known, verified = None if ids is None else set(ids), set(), set()
    for episode in run.episodes():
        if asked is not None and episode.id not in asked:
            continue
        get_task(episode.task)  # its name goes into paths
        known.add(episode.id)
        robot = episode.scene.robot
        if episode.verdict.verified:
            verified.add(episode.id)
            tasks.add(episode.task)
        else:
            result.left_out[NOT_VERIFIED] += 1
    if asked and (unknown := asked - known):
        raise InputError(
            f"{run.folder} has no episode {min(unknown)!r}; "
            "`dynscene inspect --episodes` lists those that it has."
        )
    return verified, tasks, robot


def _takes(job: Job, ids: set[str]) -> Iterator[Take]:
    return (Take(job, episode) for episode in job.run.episodes() if episode.id in ids)


def _staged(
    kind: type[Target], takes: Iterable[Take], pool: Executor | None, ahead: int
) -> Iterator[tuple[Take, str | None]]:
    """Each take once it is staged, in order, with why it is left out if it is."""
    pending: deque[tuple[Take, Future[str | None]]] = deque()
    for take in takes:
        if pool is None:
            yield take, kind.stage(take)
            continue
        pending.append((take, pool.submit(kind.stage, take)))
        if len(pending) > ahead:
            oldest, future = pending.popleft()
            yield oldest, future.result()
    for take, future in pending:
        yield take, future.result()


@contextmanager
def _holding(result: ExportResult, imaging: Imaging) -> Iterator[Path]:
    """Hold the folder against other writers and other settings, and yield a scratch folder.

    A first export that adds no episode leaves no trace, and so does not fix the settings.
    """
    state = _state(result)
    created = [path for path in (state, *state.parents) if not path.exists()]
    is_held = False
    try:
        with writing(EXPORTS, state, imaging.to_json(), versions("numpy")):
            is_held = True
            try:
                for abandoned in state.glob(f"{_UNFINISHED}*"):
                    shutil.rmtree(abandoned)
                with TemporaryDirectory(prefix=_UNFINISHED, dir=state) as scratch:
                    yield Path(scratch)
            except OSError as error:
                raise DynSceneError(
                    f"Cannot export to {result.folder} ({error}); what was finished is kept."
                ) from error
    finally:
        if is_held and created and result.exported == result.already_there:
            shutil.rmtree(state)
            with suppress(OSError):  # it holds something after all
                for folder in created[1:]:
                    folder.rmdir()
