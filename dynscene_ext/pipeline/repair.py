"""Remakes a run's damaged attempts by simulating their stored scenes and actions again.

Nothing is drawn anew, so this also serves a run that another release or machine made. There the
simulation may end otherwise, and the attempt's line then takes the new verdict.
"""

import logging
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from typing import Any

from dynscene_ext.core.checks import drop_checks
from dynscene_ext.core.errors import DamagedFile
from dynscene_ext.core.files import atomic
from dynscene_ext.core.lines import rewrite_lines
from dynscene_ext.core.migrations import read_episode
from dynscene_ext.core.records import Attempt, Episode, Reason, Verdict
from dynscene_ext.core.run import Run, encode_recording
from dynscene_ext.generation.trial import try_actions
from dynscene_ext.runtime.processes import process_pool, usable_cores
from dynscene_ext.world.assets import Asset, Room
from dynscene_ext.world.library import Item, Library, StoredLibrary, needed_by
from dynscene_ext.world.robot import Robot
from dynscene_ext.world.world import world_of

_LOG = logging.getLogger(__name__)
_WORTH_A_PROCESS = 100


def repair(run: Run, damaged: list[Episode], spares: Library, workers: int | None) -> None:
    """Assets come back from `spares`. An attempt whose asset is damaged there too is left."""
    library = _Mended(StoredLibrary(run.assets), spares)
    needs: dict[Episode, list[Item]] = {}
    for episode in damaged:
        with suppress(DamagedFile):
            needs[episode] = needed_by(episode.scene, library)
    if not needs:
        return
    _LOG.warning("Remaking %d damaged: %s.", len(needs), _some(list(needs)))
    simulated = [episode for episode in needs if episode.verdict.engine]
    # What was derived from the old recordings need not hold for the new ones.
    drop_checks(run, {episode.id for episode in simulated})
    shutil.rmtree(run.folder / "stages", ignore_errors=True)
    _simulate(run, simulated, library, workers)
    # Last, so that after a crash the attempts that use them still count as damaged.
    for items in needs.values():
        for item in items:
            library.stored.keep(item)


def _simulate(run: Run, episodes: list[Episode], library: _Mended, workers: int | None) -> None:
    changed: dict[str, Verdict] = {}

    def updated(data: dict[str, Any]) -> dict[str, Any]:
        verdict = changed.get(read_episode(data).id)
        return data | {"verdict": vars(verdict)} if verdict else data

    workers = min(workers or usable_cores(), len(episodes) // _WORTH_A_PROCESS)
    with ExitStack() as held_back, process_pool(workers) as pool:
        attempts: Iterator[Attempt] = map(library.simulate, episodes)
        if pool:
            attempts = pool.map(library.simulate, episodes, chunksize=8, buffersize=2 * workers)
        for before, (episode, recording) in zip(episodes, attempts, strict=True):
            if episode.verdict == before.verdict and recording:
                run.write_recording(episode, recording)
                continue
            changed[episode.id] = episode.verdict
            if recording:
                # It appears only after its line has changed, never beside the old verdict.
                scratch = held_back.enter_context(atomic(run.recording_path(episode)))
                scratch.write_bytes(encode_recording(episode, recording))
        if changed:
            rewrite_lines(run.index, updated)


def _some(episodes: list[Episode]) -> str:
    return ", ".join(episode.id for episode in episodes[:3]) + " and more" * (len(episodes) > 3)


@dataclass(frozen=True)
class _Mended:
    """A run's own assets, with a spare for each that is damaged."""

    stored: StoredLibrary
    spares: Library

    def asset(self, name: str) -> Asset:
        try:
            return self.stored.asset(name)
        except DamagedFile:
            return self.spares.asset(name)

    def room(self, name: str) -> Room:
        try:
            return self.stored.room(name)
        except DamagedFile:
            return self.spares.room(name)

    def robot(self, name: str) -> Robot:
        try:
            return self.stored.robot(name)
        except DamagedFile:
            return self.spares.robot(name)

    def simulate(self, episode: Episode) -> Attempt:
        verdict, recording = try_actions(world_of(episode, self), episode.actions)
        if episode.verdict.reason == Reason.DUPLICATE:
            verdict = replace(verdict, reason=Reason.DUPLICATE)
        return replace(episode, verdict=verdict), recording
