"""Adds attempts to a run in batches, so that forcing them to disk costs little."""

import time
from collections.abc import Callable
from pathlib import Path

from dynscene_ext.core.checks import check_names, read_checks
from dynscene_ext.core.files import sync
from dynscene_ext.core.lines import append_line
from dynscene_ext.core.recording import Recording
from dynscene_ext.core.records import Episode
from dynscene_ext.core.run import Run, encode_recording

_BATCH_SECONDS = 0.25


class RunWriter:
    """For whoever holds the run. `on_stored` is called once an attempt is in the index."""

    def __init__(self, run: Run, on_stored: Callable[[Episode], None] | None = None) -> None:
        self._run, self._on_stored = run, on_stored
        self._checked = {name for check in check_names(run) for name in read_checks(run, check)}
        self._waiting: list[tuple[Episode, Path | None]] = []
        self._due = 0.0

    def is_taken(self, episode: Episode, recording: Recording | None) -> bool:
        """Whether an id that the index lacks was another attempt's, whose line has been deleted.

        A crash also leaves recordings without lines, but those are made again byte for byte.
        """
        if not self._run.has_recording(episode):
            return episode.id in self._checked
        stored = self._run.recording_path(episode).read_bytes()
        return recording is None or stored != encode_recording(episode, recording)

    def add(self, episode: Episode, recording: Recording | None) -> None:
        path = self._run.write_recording(episode, recording, durable=False) if recording else None
        self._waiting.append((episode, path))
        if time.monotonic() >= self._due:
            self.commit()

    def commit(self) -> None:
        """Recordings reach the disk before their lines are written."""
        batch, self._waiting = self._waiting, []
        if not batch:
            return
        sync([path for _, path in batch if path])
        try:
            for episode, _ in batch:
                append_line(self._run.index, episode.to_json())
                if self._on_stored:
                    self._on_stored(episode)
        finally:
            sync([self._run.index])
        self._due = time.monotonic() + _BATCH_SECONDS
