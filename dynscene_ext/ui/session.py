"""Runs the panel's jobs, a little each frame. Call it from the main thread only."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dynscene_ext.core.errors import DynSceneError
from dynscene_ext.core.paths import ROOT
from dynscene_ext.ui import jobs
from dynscene_ext.ui.client import Cancelled, Latest, Message
from dynscene_ext.ui.host import Host
from dynscene_ext.ui.preview import Preview
from dynscene_ext.ui.state import Job, State, Status, Steps, Workers

RECENT_RUNS = 6
_FRAME_SHARE = 0.008
"""Seconds of each frame that a job may take."""
_LOADING = Status("working", "Loading the models...")


class Session(State):
    """One job runs at a time. No method raises DynSceneError: failures become `status`."""

    def __init__(self, host: Host, workers: Workers, home: Path = ROOT) -> None:
        super().__init__(host, workers, home, Preview(host, workers.viewer))
        self.status, self.reading = _LOADING, Status("info", "")
        self.formats: list[str] = []
        self.examples: list[str] = []
        self.recent: list[Message] = []
        self._running: tuple[Job, Steps] | None = None
        self._parser, self._parsed = Latest(workers.viewer, "parse"), ("", "", "")
        self._choices = Latest(workers.viewer, "choices")
        self._recent = Latest(workers.viewer, "recent")
        models, views = Latest(workers.models, "warm_up"), Latest(workers.viewer, "warm_up_views")
        self._errands: dict[Latest, Callable[[Any], None]] = {
            models: self._on_warm,
            self._choices: self._on_choices,
            self._recent: self._on_recent,
            views: lambda _: None,
        }
        models.ask(None)
        views.ask(None)
        self._catch_up()

    @property
    def job(self) -> Job | None:
        return self._running[0] if self._running else None

    @property
    def busy(self) -> bool:
        """Whether anything that the user has asked for is still under way."""
        return bool(self._running or self.preview.busy or self._parser.busy)

    def start(self, label: str, work: Callable[[State, Job], Steps]) -> None:
        """Begin one of `jobs`, unless one is running."""
        if not self._running:
            job = Job(label)
            self._running = job, work(self, job)
            self._advance()

    def cancel(self) -> None:
        """The worker finishes the episode in hand, so that the list matches the run folder."""
        if self.job and self.job.cancelled:  # a frozen worker would never answer
            self.workers.close()
            for errand in self._errands:  # or each would report the end that was asked for
                errand.forget()
            self._advance(Cancelled())
        elif self.job and self.job.request:
            self.job.cancelled = True
            self.job.request.post("cancel")
        else:
            self._advance(Cancelled())

    def poll(self) -> None:
        """Call it every frame."""
        deadline = time.perf_counter() + _FRAME_SHARE
        while self._advance() and time.perf_counter() < deadline:
            pass
        self.preview.poll()
        self._read_instruction()
        for errand, on_result in self._errands.items():
            try:
                if answer := errand.poll():
                    on_result(answer[1])
            except DynSceneError as error:
                if not self._running and self.status.tone != "error":
                    self.status = Status("error", str(error))

    def close(self) -> None:
        try:
            if self._running:
                self._running[1].close()
        finally:
            self._running = None
            self.workers.close()

    def _advance(self, interruption: Cancelled | None = None) -> bool:
        """Whether the job can go on at once."""
        if not self._running:
            return False
        job, steps = self._running
        # What is left if the job raises something unforeseen.
        self._running, self.status = None, Status("error", "DynScene failed; see the console.")
        try:
            can_go_on = steps.throw(interruption) if interruption else next(steps)
        except StopIteration as end:
            self.status = end.value
        except Cancelled:
            self.status = Status("info", "Cancelled. What was finished is kept.")
        except (DynSceneError, OSError) as error:
            self.status = Status("error", str(error))
        else:
            self._running, self.status = (job, steps), Status("working", _progress(job))
            return can_go_on
        self._catch_up()
        return False

    def _catch_up(self) -> None:
        self._recent.ask(None, folder=str(self.home / "runs"), count=RECENT_RUNS)
        if not self.formats:  # also after the environment has been set up late
            self._choices.ask(None)

    def _on_choices(self, result: Message) -> None:
        self.formats, self.examples = result["formats"], result["examples"]

    def _on_recent(self, runs: list[Message]) -> None:
        self.recent = runs

    def _on_warm(self, _: None) -> None:
        if self.status == _LOADING:
            self.status = Status("info", "Ready.")

    def _read_instruction(self) -> None:
        typed = self.form.instruction, self.form.clutter, self.form.assets
        try:
            if self._parsed != typed:
                self._parsed = typed
                self._ask_for_reading()
            if answer := self._parser.poll():
                self.reading = Status("success", answer[1])
        except DynSceneError as error:
            self.reading = Status("error", str(error))

    def _ask_for_reading(self) -> None:
        try:
            self._parser.ask(None, **jobs.to_read(self))
        except DynSceneError:
            self._parser.forget()  # or an older answer would replace the error
            raise


def _progress(job: Job) -> str:
    if job.cancelled:
        return "Cancelling... Click Cancel again to stop at once."
    if job.total:
        return f"{job.label}: {int(job.done):,} of {job.total:,}"
    return f"{job.label}: {int(job.done):,}" if job.done else f"{job.label}..."
